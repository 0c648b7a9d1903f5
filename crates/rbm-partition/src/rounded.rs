//! A long annealing run goes to the model with its weights on a [`Lattice`], whose sums are quicker.
//! The last step, from that model to the true one, is one more importance weight. So the estimate
//! stays unbiased for the true model.

use rbm_core::Result;
use rbm_kernels::{Device, Lattice, Layer, Rbm, States, Threads};
use rbm_model::{Marginal, Model, rbm_of};

use crate::AisPlan;

/// The fewest chains and temperatures that repay the rounding.
const LEAST_CHAINS: usize = 32;
const LEAST_TEMPERATURES: usize = 500;
/// The largest step times the root of the number of weights. The last log weight then varies by about
/// a fifth of a nat at most, if half of the units are on.
const COARSEST: f64 = 1.5;

pub(crate) struct RoundedModel<D: Device> {
    pub lattice: Lattice,
    pub machine: D::Machine,
    own: Marginal,
    truth: Marginal,
}

/// Whether a run is long enough to go to a [`RoundedModel`].
pub(crate) fn repays_rounding(plan: &AisPlan) -> bool {
    plan.chains >= LEAST_CHAINS && plan.temperatures >= LEAST_TEMPERATURES
}

impl<D: Device> RoundedModel<D> {
    /// `None` if the model is too small to gain by it, or its lattice too coarse.
    pub fn of(device: &D, model: &Model) -> Result<Option<Self>> {
        let truth = rbm_of(model);
        let acting = (truth.visible.columns() * model.units(Layer::Hidden)) as f64;
        let is_fine = |lattice: &Lattice| f64::from(lattice.step()) * acting.sqrt() <= COARSEST;
        let lattice = truth.repays_rounding().then(|| Lattice::of(truth.parameters));
        let Some(lattice) = lattice.filter(is_fine) else { return Ok(None) };
        let own = Rbm { parameters: &lattice.rounded(truth.parameters)?, ..truth.clone() };
        Ok(Some(Self {
            lattice,
            machine: device.write_machine(&own)?,
            own: Marginal::new(&own, Layer::Visible)?,
            truth: Marginal::new(&truth, Layer::Visible)?,
        }))
    }

    /// ln p*(v) of the true model less that of this one, for each of the visible `states`.
    pub fn log_ratios(&self, states: &States, threads: &Threads) -> Result<Vec<f64>> {
        let Self { own, truth, .. } = self;
        truth.map_rows(states.rows(), threads, |row, inputs| {
            truth.log_weight(states.active(row), inputs)
                - own.log_weight(states.active(row), inputs)
        })
    }
}
