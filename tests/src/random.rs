//! Seeded cases. They come from a generator that the kernels' draws do not use.

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Dxsm;
use rbm::{DataOptions, Dataset, Model};

/// A source of test cases.
pub struct Random(Pcg64Dxsm);

impl Random {
    /// The same seed gives the same cases.
    pub fn new(seed: u64) -> Self {
        Self(Pcg64Dxsm::seed_from_u64(seed))
    }

    /// Values that are uniform between `low` and `high`.
    pub fn values(&mut self, count: usize, low: f32, high: f32) -> Vec<f32> {
        (0..count).map(|_| low + (high - low) * self.0.random::<f32>()).collect()
    }

    /// Zeros and ones, each a one with probability `density`.
    pub fn bits(&mut self, count: usize, density: f64) -> Vec<f32> {
        (0..count).map(|_| f32::from(self.0.random_bool(density))).collect()
    }

    /// A model whose weights and biases are uniform in ±`scale`.
    pub fn model(&mut self, visible: usize, hidden: usize, scale: f32) -> Model {
        let [weights, b, c] =
            [visible * hidden, visible, hidden].map(|count| self.values(count, -scale, scale));
        Model::new(weights, b, c).expect("the shapes agree")
    }
}

/// A model whose weights and biases are uniform in ±`scale`.
pub fn random_model(visible: usize, hidden: usize, scale: f32, seed: u64) -> Model {
    Random::new(seed).model(visible, hidden, scale)
}

/// Rows of independent bits, each a one with probability `density`.
pub fn random_data(rows: usize, columns: usize, density: f64, seed: u64) -> Dataset {
    let bits = Random::new(seed).bits(rows * columns, density);
    Dataset::from_values(&bits, columns, &DataOptions::default()).expect("the values are bits")
}

/// Noisy copies of random patterns, with so many rows of each, one cluster after another.
pub fn clustered_data(sizes: &[usize], columns: usize, seed: u64) -> Dataset {
    let (mut random, mut cells) = (Random::new(seed), Vec::new());
    for size in sizes {
        let (pattern, noise) = (random.bits(columns, 0.5), random.bits(size * columns, 0.08));
        cells.extend(noise.iter().zip(pattern.iter().cycle()).map(|(a, b)| (a - b).abs()));
    }
    Dataset::from_values(&cells, columns, &Default::default()).expect("the cells are bits")
}
