//! How much work each stage of the guarded estimate may take. A step is one Gibbs step of one chain.

use crate::{AisBase, AisPlan, AisSpacing};

/// More chains are annealed while the standard error of log Z is above this.
const WANTED_ERROR: f64 = 0.03;
/// The most independent draws that the chains behind samples should be worth.
const WANTED_DRAWS: usize = 4000;
/// The steps that may go into each of those.
const STEPS_PER_DRAW: f64 = 3000.0;

/// The limits of a guarded estimate, and what it aims for.
#[derive(Clone, Copy, Debug)]
pub struct Effort {
    /// The plain AIS.
    pub(super) ais: AisPlan,
    /// The evaluations of a state and its flips that the search may take.
    pub(super) search: u64,
    /// The heaviest states, which are summed exactly.
    pub(super) heaviest: usize,
    /// The same, in a model whose chains often end in those.
    pub(super) most_heaviest: usize,
    /// The most peaks from which chains spread out.
    pub(super) clouds: u64,
    /// The temperatures of the pilot chains, and of the first chains from each cell.
    pub(super) temperatures: usize,
    /// The most steps of further chains.
    pub(super) refining_steps: f64,
    /// The variance of log Z at which it needs none.
    pub(super) wanted_variance: f64,
    /// The independent draws that its chains should be worth.
    pub(super) wanted_draws: f64,
}

impl Effort {
    /// For log Z, and for `draws` states, beside this plain AIS.
    pub fn beside(ais: AisPlan, draws: usize) -> Self {
        let wanted_draws = draws.min(WANTED_DRAWS) as f64;
        // Whoever shortens AIS wants a quick answer, and gets shorter chains throughout.
        let patience = (ais.temperatures as f64 / 10_000.0).min(1.0);
        Self {
            ais,
            search: 20_000,
            heaviest: 2000,
            most_heaviest: (20_000.0 * patience).max(2000.0) as usize,
            clouds: 48,
            temperatures: ais.temperatures.div_ceil(10).max(2),
            refining_steps: (ais.chains as f64 * ais.temperatures as f64)
                .max(wanted_draws * STEPS_PER_DRAW * patience),
            wanted_variance: WANTED_ERROR.powi(2),
            wanted_draws,
        }
    }

    /// For the best weighted states that about so many `steps` give.
    pub fn within(steps: f64) -> Self {
        let temperatures = (steps / 6000.0).clamp(20.0, 500.0) as usize;
        let search = (steps / 600.0).clamp(100.0, 4000.0);
        Self {
            ais: AisPlan {
                chains: 64,
                temperatures: 4 * temperatures,
                spacing: AisSpacing::Even,
                base: AisBase::Rates,
                smoothing: 0.0,
            },
            search: search as u64,
            heaviest: search as usize / 2,
            most_heaviest: search as usize / 2,
            clouds: (steps / 100_000.0).clamp(2.0, 16.0) as u64,
            temperatures,
            refining_steps: 0.6 * steps,
            wanted_variance: WANTED_ERROR.powi(2),
            wanted_draws: WANTED_DRAWS as f64,
        }
    }
}
