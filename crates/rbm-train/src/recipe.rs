//! The values that `auto` stands for. Each rule is a fit to what did well on validation rows.

use rbm_kernels::PerLayer;
use rbm_options::DeviceKind;
use rbm_partition::half_step_seconds;

pub(crate) const BATCH_SIZE: usize = 100;
pub(crate) const GIBBS_STEPS: usize = 3;
pub(crate) const ADAM_RATE: f64 = 0.002;
/// A run of no stated length makes this many updates or this many epochs, whichever is more.
pub(crate) const LEAST_UPDATES: u64 = 20_000;
pub(crate) const LEAST_EPOCHS: u64 = 20;
/// Chains that jump follow the model well enough for this many times the usual rate.
pub(crate) const JUMPING_RATE: f64 = 2.0;
/// A GPU's updates count as this much quicker than a core's.
const GPU_SPEED: f64 = 20.0;

/// The sizes that decide the work of an update.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Sizes {
    pub units: PerLayer<usize>,
    pub batch: usize,
    pub chains: usize,
}

impl Sizes {
    /// A step moves the energies more, the more weights there are, and is noisier in a smaller
    /// batch. This gives 0.3 at 10×10 and 0.05 at 784×500.
    pub fn sgd_rate(self) -> f64 {
        let PerLayer { visible, hidden } = self.units;
        let weights = visible.max(hidden) as f64 * hidden as f64;
        let steadiness = (self.batch as f64 / BATCH_SIZE as f64).min(1.0).sqrt();
        let rate = (1.2 / weights.sqrt().sqrt()).min(0.3) * steadiness;
        (1000.0 * rate.max(0.01)).round() / 1000.0
    }

    /// The nominal time of an update. It is counted, not measured.
    pub fn update_seconds(self, gibbs_steps: usize, device: DeviceKind) -> f64 {
        let half_steps =
            2.0 * self.batch as f64 + self.chains as f64 * (1.0 + 2.0 * gibbs_steps as f64);
        let speed = if device == DeviceKind::Cpu { 1.0 } else { GPU_SPEED };
        half_steps * half_step_seconds(self.units) / speed
    }

    /// More time goes partly into more updates and partly into better samples for each.
    pub fn gibbs_steps(self, seconds: f64, device: DeviceKind) -> usize {
        let updates = seconds / self.update_seconds(1, device);
        (updates / 20_000.0).sqrt().round().clamp(1.0, 25.0) as usize
    }

    /// Rows that fill no batch are taken to be the whole distribution, not a sample of it.
    pub fn weight_decay(self, rows: f64) -> f64 {
        if rows <= BATCH_SIZE as f64 {
            return 0.0;
        }
        let weights = self.units.visible as f64 * self.units.hidden as f64;
        (1e6 * (10.0 * weights.sqrt() / rows.powf(1.7)).min(0.03)).round() / 1e6
    }

    /// The modes of a small hidden layer are far apart, and a mixture can describe them.
    pub fn gains_by_jumps(self) -> bool {
        self.units.hidden <= 32
    }
}
