//! Gibbs chains over a row's gaps and the hidden units, and their averages.

use rbm_core::{Result, filled};
use rbm_kernels::{Device, Key, Layer, Outputs, PerLayer, Rows, Units};

/// A hidden unit whose variance is far below this cannot show that chains are apart.
const QUIET: f64 = 1e-3;

/// Weighted chains. Gibbs steps keep their weights valid.
pub(crate) struct Walk<'a, D: Device> {
    pub device: &'a D,
    pub machine: &'a D::Machine,
    pub units: PerLayer<&'a Units>,
    /// A step starts from the visible ones.
    pub states: PerLayer<D::States>,
    /// The chains' weights, which add up to 1.
    pub shares: Vec<f64>,
}

/// Weighted averages over chains and steps, for each unit.
pub(crate) struct Averages {
    /// Of its mean given the other layer.
    pub means: PerLayer<Vec<f64>>,
    /// Of its state.
    pub states: PerLayer<Vec<f64>>,
    /// For a Gaussian unit, the variance of its mean given the hidden layer.
    pub variances: Vec<f64>,
    /// The average and the variance of its mean, at the last step alone.
    pub last: PerLayer<Vec<[f64; 2]>>,
    /// The largest part of a hidden unit's variance that lies between the chains' own averages. It
    /// is near 1 if any chain stays in another mode, and falls as 1 / steps if all mix.
    pub separation: f64,
}

impl<D: Device> Walk<'_, D> {
    /// Takes so many Gibbs steps.
    pub fn advance(&mut self, steps: u64, key: Key) -> Result<()> {
        half_steps(steps, key).try_for_each(|(layer, key)| self.draw(layer, None, key))
    }

    /// The same, with their averages.
    pub fn averages(&mut self, steps: u64, key: Key) -> Result<Averages> {
        let (chains, counts) = (self.shares.len(), PerLayer::from_fn(|it| self.units[it].count()));
        let gaussians = Vec::from_iter(self.units.visible.gaussians());
        let mut sums = PerLayer::try_from_fn(|layer| filled(0f32, chains, counts[layer]))?;
        let mut states = PerLayer::from_fn(|layer| vec![0.0; counts[layer]]);
        let mut variances = vec![0.0; counts.visible];
        let (mut now, mut last) =
            (PerLayer::<D::Reals>::default(), PerLayer::<Vec<f32>>::default());
        for (layer, key) in half_steps(steps, key) {
            self.draw(layer, Some(&mut now[layer]), key)?;
            last[layer] = self.device.read_reals(&now[layer])?;
            sums[layer].iter_mut().zip(&last[layer]).for_each(|(sum, mean)| *sum += mean);
            let drawn = self.device.read_states(&self.states[layer])?.weighted_sum(&self.shares);
            states[layer].iter_mut().zip(drawn).for_each(|(sum, it)| *sum += it / steps as f64);
            for &unit in gaussians.iter().filter(|_| layer == Layer::Visible) {
                let means = last.visible[unit..].iter().step_by(counts.visible).zip(&self.shares);
                variances[unit] +=
                    means.map(|(&mean, share)| share * f64::from(mean).powi(2)).sum::<f64>()
                        / steps as f64;
            }
        }

        let own = PerLayer::from_fn(|layer| self.moments(&sums[layer], steps as f64));
        let means = PerLayer::from_fn(|layer| Vec::from_iter(own[layer].iter().map(|it| it[0])));
        for unit in gaussians {
            variances[unit] = (variances[unit] - means.visible[unit].powi(2)).max(0.0);
        }
        let part = |[mean, between]: &[f64; 2]| between / (mean * (1.0 - mean) + QUIET);
        let separation = own.hidden.iter().map(part).fold(0.0, f64::max);
        let last = PerLayer::from_fn(|layer| self.moments(&last[layer], 1.0));
        Ok(Averages { means, states, variances, last, separation })
    }

    fn draw(&mut self, layer: Layer, means: Option<&mut D::Reals>, key: Key) -> Result<()> {
        let mut drawn = std::mem::take(&mut self.states[layer]);
        let outputs = match means {
            Some(means) => Outputs::Both(means, &mut drawn, key),
            None => Outputs::States(&mut drawn, key),
        };
        let given = Rows::States(&self.states[layer.other()]);
        self.device.half_step(self.machine, layer, given, outputs)?;
        self.states[layer] = drawn;
        Ok(())
    }

    /// The mean and the variance of each unit's value / `scale`, from a row for each chain.
    fn moments(&self, rows: &[f32], scale: f64) -> Vec<[f64; 2]> {
        let mut sums = vec![[0.0; 2]; rows.len() / self.shares.len()];
        for (row, share) in rows.chunks(sums.len()).zip(&self.shares) {
            for ([sum, squares], &value) in sums.iter_mut().zip(row) {
                *sum += share * f64::from(value);
                *squares += share * f64::from(value).powi(2);
            }
        }
        let scaled =
            |[sum, squares]: [f64; 2]| [sum / scale, (squares - sum * sum) / scale.powi(2)];
        sums.into_iter().map(scaled).collect()
    }
}

/// The layer that each half step draws, and its key.
fn half_steps(steps: u64, key: Key) -> impl Iterator<Item = (Layer, Key)> {
    let halves = move |step| {
        [Layer::Hidden, Layer::Visible].map(|layer| (layer, key.branch(2 * step + layer as u64)))
    };
    (0..steps).flat_map(halves)
}
