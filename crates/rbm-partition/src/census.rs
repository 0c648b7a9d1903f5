//! Weighted states that stand for a model's whole distribution, the data's own modes included.

use std::collections::BTreeSet;

use rbm_context::{Context, on_device};
use rbm_core::{ProgressSink, Result};
use rbm_data::{Dataset, as_sampled, representatives, starts_of};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Device, Key, Layer, PerLayer};
use rbm_model::{Marginal, Model, rbm_of};
use rbm_modes::State;
use rbm_sampler::draw_layer;

use crate::exact::{CORE_TERMS_PER_SECOND, ExactSum};
use crate::{Effort, Found, Guarded, Verdict, half_step_seconds};

/// The exact draws, where the sum is affordable.
const DRAWS: usize = 8192;
/// The rows of data whose states are listed, however little mass they have.
const ROWS: usize = 512;
/// A sum of this nominal time is always affordable.
const SHORT_SECONDS: f64 = 0.3;

/// One state, and the part of Z that it stands for.
#[derive(Clone, Debug)]
pub struct Term {
    /// The state.
    pub state: State,
    /// The logarithm of that part.
    pub log_mass: f64,
    /// The variance of that part, over its square: 0 if it is exact, and 1 for a lone chain.
    pub noise: f64,
}

/// States of the smaller layer whose masses add up to about Z.
#[derive(Clone, Debug)]
pub struct Census {
    /// That layer.
    pub layer: Layer,
    /// The states.
    pub terms: Vec<Term>,
    /// ln Z.
    pub log_z: f64,
    /// Its standard error, which is zero if it is exact.
    pub std_error: f64,
    /// Whether the estimate rests on enough chains, and agrees with itself.
    pub is_converged: bool,
}

/// The nominal time of one Gibbs step of one annealed chain, on one core.
pub fn step_seconds(units: PerLayer<usize>) -> f64 {
    2.5 * half_step_seconds(units)
}

impl Census {
    /// The best census that the work of about so many Gibbs `steps` gives.
    pub fn of(
        context: &Context,
        model: &Model,
        data: &Dataset,
        steps: f64,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Self> {
        let (rbm, cpu, data) = (rbm_of(model), context.cpu(), &as_sampled(data));
        let sum = ExactSum::new(&rbm)?;
        let seconds = steps * step_seconds(PerLayer::from_fn(|layer| model.units(layer)));
        // Exact draws pass over the states twice.
        let is_exact = sum.seconds(CORE_TERMS_PER_SECOND, 1) <= SHORT_SECONDS.max(seconds / 2.0);
        let layer = if is_exact { sum.layer() } else { rbm.smaller_layer() };
        let marginal = Marginal::new(&rbm, layer)?;
        let weighed = |states: BTreeSet<State>| -> Result<Vec<(State, f64)>> {
            let states = Vec::from_iter(states);
            let log_weights = marginal.map_rows(states.len(), cpu.threads(), |at, inputs| {
                marginal.log_weight(states[at].ones(), inputs)
            })?;
            Ok(states.into_iter().zip(log_weights).collect())
        };

        let mut census = if is_exact {
            let (draws, log_z) = sum.draws(cpu, DRAWS, key.branch(0), sink)?;
            // A state counts once, over its chance of being drawn (Horvitz and Thompson, 1952).
            let term = |(state, log_weight): (State, f64)| {
                let log_missed = DRAWS as f64 * (-(log_weight - log_z).min(0.0).exp()).ln_1p();
                let log_mass = log_weight - (-log_missed.exp_m1()).ln();
                Term { state, log_mass, noise: log_missed.exp() }
            };
            let terms = weighed(draws.into_iter().collect())?.into_iter().map(term).collect();
            Self { layer, terms, log_z, std_error: 0.0, is_converged: true }
        } else {
            let (data, effort, seed) = (Some(data), Effort::within(steps), key.branch(1).0);
            let Found { estimate, guard, terms, summed, .. } = on_device!(context, device => {
                Guarded { device, cpu, model, data, effort, seed, draws: 0 }.estimate(sink)?
            });
            let term =
                |(at, (state, log_mass))| Term { state, log_mass, noise: (at >= summed).into() };
            Self {
                layer,
                terms: terms.into_iter().enumerate().map(term).collect(),
                log_z: estimate.value,
                std_error: estimate.std_error,
                is_converged: guard.verdict != Verdict::Unconverged,
            }
        };

        let rows = representatives(data, ROWS, key.branch(2))?;
        let mut states = starts_of(&rows, key.branch(3).0)?;
        if layer == Layer::Hidden {
            states = draw_layer(cpu, &cpu.write_machine(&rbm)?, layer, &states, key.branch(4))?;
        }
        let listed = BTreeSet::from_iter(State::rows(states.bits()));
        census.terms.retain(|term| !listed.contains(&term.state));
        let exact = |(state, log_mass)| Term { state, log_mass, noise: 0.0 };
        census.terms.extend(weighed(listed)?.into_iter().map(exact));
        Ok(census)
    }

    /// The logarithm of the terms' sum.
    pub fn log_total(&self) -> f64 {
        log_sum_exp(self.terms.iter().map(|term| term.log_mass))
    }

    /// Each term's share of their sum.
    pub fn shares(&self) -> Vec<f64> {
        let total = self.log_total();
        self.terms.iter().map(|term| (term.log_mass - total).exp()).collect()
    }

    /// One over the independent draws that the terms are worth.
    pub fn noise(&self) -> f64 {
        self.terms.iter().zip(self.shares()).map(|(term, share)| term.noise * share * share).sum()
    }
}
