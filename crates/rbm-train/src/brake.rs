//! What keeps Gaussian units from blowing up. Unlike bits, they put no bound on a gradient.

use rbm_data::{Dataset, units_of};

/// A step is cut short once the chains' ⟨v²⟩ exceeds the batch's by this. That of the data is 1.
const EXCESS: f32 = 1.0;

pub(crate) struct Brake {
    /// For each unit, the share of the rate at which its precision learns. The farthest row then moves
    /// it no more than a usual batch does, and still counts in full beside the others.
    paces: Vec<f32>,
}

impl Brake {
    pub fn new(data: &Dataset, batch: usize) -> Self {
        let units = units_of(data);
        let gaussians = Vec::from_iter(units.gaussians());
        let mut paces = vec![0.0f32; units.count()];
        gaussians.iter().for_each(|&unit| paces[unit] = 1.0);
        for row in (0..data.rows()).filter(|_| !gaussians.is_empty()) {
            let values = units.encode(&data.row(row));
            for &unit in &gaussians {
                paces[unit] = paces[unit].min(batch as f32 / values[unit].powi(2));
            }
        }
        Self { paces }
    }

    /// Slows the `slopes` of the precisions, and returns the share of the rate that this step may
    /// take. The likelihood curves as sharply as ⟨v²⟩ is large, so chains far out need short steps.
    pub fn apply(&self, slopes: &mut [f32]) -> f32 {
        let mut excess = EXCESS;
        for (slope, pace) in slopes.iter_mut().zip(&self.paces) {
            excess = excess.max(2.0 * *slope);
            *slope *= pace;
        }
        EXCESS / excess
    }
}
