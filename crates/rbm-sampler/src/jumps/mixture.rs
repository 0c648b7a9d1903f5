//! An even mixture of distributions of independent units.

use rbm_kernels::BitMatrix;
use rbm_kernels::math::logit;

/// Means stay this far from 0 and 1, so that every state can be drawn.
const LEAST_MEAN: f32 = 1e-4;
/// The rounds in which rows choose a cluster, and clusters move to their rows.
const CLUSTER_ROUNDS: usize = 4;

/// A distribution over the states of one layer, with a part for each mode.
pub struct Mixture {
    units: usize,
    /// A row for each part.
    means: Vec<f32>,
    logits: Vec<f64>,
    /// For each part, ln q of the state with all units off.
    constants: Vec<f64>,
}

impl Mixture {
    /// The mixture whose parts have these `means`, a row of `units` for each.
    pub fn new(means: &[f32], units: usize) -> Self {
        let inside = |mean: f32| mean.clamp(LEAST_MEAN, 1.0 - LEAST_MEAN);
        let means: Vec<f32> =
            means.iter().map(|&mean| if mean.is_nan() { 0.5 } else { inside(mean) }).collect();
        let all_off = |part: &[f32]| part.iter().map(|&mean| (-f64::from(mean)).ln_1p()).sum();
        Self {
            units,
            logits: means.iter().map(|&mean| logit(mean.into())).collect(),
            constants: means.chunks(units).map(all_off).collect(),
            means,
        }
    }

    /// `parts` clusters of `states`, which start at the first rows.
    pub(super) fn of_clusters(states: &BitMatrix, parts: usize) -> Self {
        let (rows, units) = (states.rows(), states.columns());
        let fitted = |members: Vec<(usize, usize)>| {
            // Laplace's rule of succession.
            let (mut ones, mut sizes) = (vec![1.0; parts * units], vec![2.0; parts]);
            for (row, part) in members {
                sizes[part] += 1.0;
                states.ones(row).for_each(|unit| ones[part * units + unit] += 1.0);
            }
            ones.iter_mut().enumerate().for_each(|(at, count)| *count /= sizes[at / units]);
            Self::new(&ones, units)
        };
        let first = fitted((0..parts).map(|part| (part % rows, part)).collect());
        (0..CLUSTER_ROUNDS).fold(first, |clusters, _| {
            fitted((0..rows).map(|row| (row, clusters.likeliest(states, row))).collect())
        })
    }

    /// The number of parts.
    pub fn parts(&self) -> usize {
        self.constants.len()
    }

    /// The means of all parts, row after row.
    pub fn means(&self) -> &[f32] {
        &self.means
    }

    /// The part under which a row of `states` is likeliest.
    pub fn likeliest(&self, states: &BitMatrix, row: usize) -> usize {
        let parts = self.log_parts(states, row).enumerate();
        parts.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(part, _)| part)
    }

    pub(super) fn part(&self, part: usize) -> &[f32] {
        &self.means[part * self.units..][..self.units]
    }

    /// ln q of a row of `states`, under each part.
    pub(super) fn log_parts(&self, states: &BitMatrix, row: usize) -> impl Iterator<Item = f64> {
        let on: Vec<usize> = states.ones(row).collect();
        (self.logits.chunks(self.units).zip(&self.constants)).map(move |(logits, constant)| {
            constant + on.iter().map(|&unit| logits[unit]).sum::<f64>()
        })
    }
}
