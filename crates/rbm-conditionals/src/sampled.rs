//! Markov chains in place of the sum over a row's gaps.
//!
//! The known cells often leave a single mode, in which the units are nearly independent. Gibbs chains
//! from random states then soon agree. Their averages give the means, and a bridge to independent
//! units with those means gives ln Z. Any other row is annealed.

use std::ops::RangeInclusive;

use rand::RngExt;
use rbm_core::{Result, filled};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Cpu, Device, Key, PerLayer, States};
use rbm_model::{Independent, Model, rbm_of};
use rbm_partition::{AisBase, AisPlan, AisSpacing, Annealer, Ends, by_weight};
use rbm_sampler::{Chains, Gibbs};

use crate::MissingOptions;
use crate::annealed::Annealed;
use crate::bridge::bridged;
use crate::gaps::{Gaps, Posterior};
use crate::response::corrected_means;
use crate::walk::{Averages, Walk};

/// How chains from random states are run and judged.
struct Trial {
    burn_in: usize,
    steps: u64,
    /// The most [`Averages::separation`] of chains that agree.
    separation: f64,
}

/// For the base of a bridge, and for means. Both were fitted to be as accurate as annealing.
const FOR_BASE: Trial = Trial { burn_in: 4, steps: 8, separation: 0.35 };
const FOR_MEANS: Trial = Trial { burn_in: 10, steps: 24, separation: 0.15 };
/// Fewer chains would too often agree by chance.
const LEAST_CHAINS: usize = 16;
/// With fewer temperatures annealing is as quick. More than the default ask for a search for modes,
/// which only annealing makes.
const TEMPERATURES: RangeInclusive<usize> = 50..=300;
/// The base of a bridge gives every value this probability or more.
const LEAST_RATE: f64 = 1e-4;
/// The steps in which chains forget that the base was fitted to them, which would lower ln Z.
const FORGETTING_STEPS: u64 = 4;
/// The standard error at which a bridge stops, times the root of the number of chains.
const TOLERANCE: f64 = 0.36;
/// The Gibbs steps after annealing, over which means are averaged.
const AVERAGED_STEPS: u64 = 100;
/// The most chains for which rounded sums are used. They are quicker, and move a mean by far less than
/// the noise of so few chains.
const ROUNDED_CHAINS: usize = 64;

/// The random streams of one row.
enum Stream {
    Annealing,
    Averaging,
    Trial,
    Forgetting,
    Bridge,
}

/// ln Z of `gaps`, and its standard error.
pub(crate) fn sampled_log_z(gaps: &Gaps<'_>) -> Result<[f64; 2]> {
    let model = &gaps.marginal.model()?;
    match gaps.context.gpu()? {
        Some(gpu) => Sampled::new(gpu, gpu, model, gaps)?.log_z(),
        None => Sampled::new(gaps.context.cpu(), &quick_cpu(gaps, model), model, gaps)?.log_z(),
    }
}

pub(crate) fn sampled_posterior(gaps: &Gaps<'_>) -> Result<Posterior> {
    let model = &gaps.marginal.model()?;
    match gaps.context.gpu()? {
        Some(gpu) => Sampled::new(gpu, gpu, model, gaps)?.posterior(),
        None => Sampled::new(gaps.context.cpu(), &quick_cpu(gaps, model), model, gaps)?.posterior(),
    }
}

fn quick_cpu(gaps: &Gaps<'_>, model: &Model) -> Cpu {
    let is_rounded = rbm_of(model).repays_rounding() && gaps.options.chains <= ROUNDED_CHAINS;
    let cpu = gaps.context.cpu().clone();
    if is_rounded { cpu.with_rounded_sums() } else { cpu }
}

/// One row's smaller RBM on a device.
struct Sampled<'a, D: Device> {
    gaps: &'a Gaps<'a>,
    annealer: Annealer<'a, D>,
    /// The same device, but it may round its sums. So it weighs no state.
    quick: &'a D,
}

impl<'a, D: Device> Sampled<'a, D> {
    /// `model` is that of `gaps`.
    fn new(device: &'a D, quick: &'a D, model: &'a Model, gaps: &'a Gaps<'a>) -> Result<Self> {
        let MissingOptions { chains, temperatures } = *gaps.options;
        let (spacing, base) = (AisSpacing::Even, AisBase::Uniform);
        let plan = AisPlan { chains, temperatures, spacing, base, smoothing: 0.0 };
        let annealer =
            Annealer::new(device, gaps.context.threads(), model, None, plan, gaps.key.0)?;
        Ok(Self { gaps, annealer, quick })
    }

    fn log_z(&self) -> Result<[f64; 2]> {
        if let Some((mut walk, Averages { means, mut variances, .. })) = self.agreeing(FOR_BASE)? {
            let units = walk.units.visible;
            units.gaussians().for_each(|unit| variances[unit] += units.precision(unit).recip());
            let units = &units.with_variances(&variances);
            let base = &Independent::with_means(units, means.visible, LEAST_RATE).rounded();
            walk.advance(FORGETTING_STEPS, self.key(Stream::Forgetting))?;
            walk.device = self.annealer.device;
            let tolerance = TOLERANCE / (self.annealer.plan.chains as f64).sqrt();
            let (most, key) = (self.annealer.plan.temperatures, self.key(Stream::Bridge));
            if let Some(found) = bridged(&walk, base, tolerance, most, key)? {
                return Ok(found);
            }
        }
        self.annealed()?.log_z()
    }

    fn posterior(&self) -> Result<Posterior> {
        let (walk, averages, chain) = match self.agreeing(FOR_MEANS)? {
            Some((walk, averages)) => (walk, averages, 0),
            None => {
                let Ends { visible, log_weights } = self.annealed()?.pooled()?;
                let (choice, key) = (by_weight(&log_weights)?, self.key(Stream::Averaging));
                let mut walk = self.walk(self.annealer.device, &visible, &log_weights)?;
                let averages = walk.averages(AVERAGED_STEPS, key)?;
                (walk, averages, key.generator().sample(choice))
            }
        };
        let visible = walk.device.read_states(&walk.states.visible)?;
        let draw = (0..visible.columns()).map(|unit| visible.get(chain, unit)).collect();
        let means = corrected_means(&self.gaps.marginal, &averages);
        Ok(Posterior { means, variances: averages.variances, draw })
    }

    /// Chains from random states and their averages, if they come to agree.
    fn agreeing(&self, trial: Trial) -> Result<Option<(Walk<'_, D>, Averages)>> {
        let AisPlan { chains, temperatures, .. } = self.annealer.plan;
        if chains < LEAST_CHAINS || !TEMPERATURES.contains(&temperatures) {
            return Ok(None);
        }
        let key = self.key(Stream::Trial);
        let start = self.burnt_in(trial.burn_in, key.branch(0))?;
        let mut walk = self.walk(self.quick, &start, &filled(0.0, chains, 1)?)?;
        let mut averages = walk.averages(trial.steps, key.branch(1))?;
        // Twice the steps halve the separation of chains that are only slow.
        if (1.0..2.0).contains(&(averages.separation / trial.separation)) {
            averages = walk.averages(2 * trial.steps, key.branch(2))?;
        }
        Ok((averages.separation < trial.separation).then_some((walk, averages)))
    }

    fn annealed(&self) -> Result<Annealed> {
        Annealed::new(&self.annealer, self.quick, self.key(Stream::Annealing))
    }

    /// The visible states of chains from random ones, after so many Gibbs steps.
    fn burnt_in(&self, steps: usize, key: Key) -> Result<States> {
        let (device, hidden) = (self.quick, self.gaps.units().hidden);
        let mut gibbs =
            Gibbs::from_coins(device, self.annealer.plan.chains, hidden, steps, key.branch(0))?;
        device.read_states(gibbs.advance(device, &self.annealer.machine, key.branch(1))?.0)
    }

    fn walk(&self, device: &'a D, visible: &States, log_weights: &[f64]) -> Result<Walk<'_, D>> {
        let (marginal, mut states) = (&self.gaps.marginal, PerLayer::<D::States>::default());
        device.write_states(visible, &mut states.visible)?;
        let units = PerLayer { visible: marginal.units(), hidden: marginal.other_units() };
        let total = log_sum_exp(log_weights.iter().copied());
        let shares = log_weights.iter().map(|log_weight| (log_weight - total).exp()).collect();
        Ok(Walk { device, machine: &self.annealer.machine, units, states, shares })
    }

    fn key(&self, stream: Stream) -> Key {
        self.gaps.key.branch(stream as u64)
    }
}
