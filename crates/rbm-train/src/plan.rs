//! From options to the numbers that each update uses. Every `auto` is decided here.

use std::f64::consts::PI;

use rbm_core::{Result, ensure};
use rbm_data::Dataset;
use rbm_kernels::{Direction, GradientRule, PerLayer, Step};
use rbm_options::Options;

use crate::{Optimizer, Sampler, Schedule, TrainOptions};

const BATCH_SIZE: usize = 100;
const GIBBS_STEPS: usize = 3;
const ADAM_RATE: f64 = 0.002;
/// A run of no stated length makes this many updates or this many epochs, whichever is more.
const LEAST_UPDATES: u64 = 20_000;
const LEAST_EPOCHS: u64 = 20;

/// A step moves the energies more, the more weights there are, and is noisier in a smaller batch.
/// The rule is a fit to the rates that did well on validation rows, from 0.3 at 10×10 to 0.05 at
/// 784×500.
fn sgd_rate(visible: usize, hidden: usize, batch_size: usize) -> f64 {
    let weights = visible.max(hidden) as f64 * hidden as f64;
    let steadiness = (batch_size as f64 / BATCH_SIZE as f64).min(1.0).sqrt();
    let rate = (1.2 / weights.sqrt().sqrt()).min(0.3) * steadiness;
    (1000.0 * rate.max(0.01)).round() / 1000.0
}

/// The options of a run, checked and decided.
#[derive(Clone, Debug)]
pub(crate) struct Plan {
    pub options: TrainOptions,
    pub batch_size: usize,
    pub chains: usize,
    pub gibbs_steps: usize,
    pub learning_rate: f64,
    /// What the watch has left of that rate.
    pub rate_share: f64,
    /// The updates of the run, once that is known.
    length: Option<u64>,
    default_length: u64,
}

impl Plan {
    /// The plan for this data.
    pub fn new(options: &TrainOptions, data: &Dataset) -> Result<Self> {
        options.check()?;
        let rows = data.rows();
        ensure!(
            options.updates.is_none() || options.epochs.is_none(),
            InvalidOption,
            "options 'updates' and 'epochs' both give the length of the run: set only one"
        );
        ensure!(
            options.optimizer == Optimizer::Sgd || options.momentum == 0.0,
            InvalidOption,
            "option 'momentum' belongs to optimizer 'sgd'; Adam has 'adam.beta1'"
        );
        ensure!(
            !options.jumps || !matches!(options.sampler, Sampler::Cd | Sampler::Exact),
            InvalidOption,
            "option 'jumps' moves persistent chains, and sampler '{}' keeps none",
            options.sampler
        );
        let batch_size = options.batch_size.unwrap_or(BATCH_SIZE).min(rows);
        let updates_in = |epochs: u64| epochs.saturating_mul(rows.div_ceil(batch_size) as u64);
        Ok(Self {
            options: options.clone(),
            batch_size,
            chains: options.chain.chains.unwrap_or(batch_size),
            gibbs_steps: options.chain.gibbs_steps.unwrap_or(GIBBS_STEPS),
            learning_rate: options.learning_rate.unwrap_or(match options.optimizer {
                Optimizer::Sgd => {
                    sgd_rate(data.columns(), options.hidden, batch_size) * (1.0 - options.momentum)
                }
                Optimizer::Adam => ADAM_RATE,
            }),
            rate_share: 1.0,
            length: options.updates.or(options.epochs.map(updates_in)),
            default_length: LEAST_UPDATES.max(updates_in(LEAST_EPOCHS)),
        })
    }

    /// The updates of a whole run. If the options gave none, the rate decays from now on.
    pub fn fix_length(&mut self) -> u64 {
        *self.length.get_or_insert(self.default_length)
    }

    /// Whether the run is known to end after `done` updates.
    pub fn ends_at(&self, done: u64) -> bool {
        self.length == Some(done)
    }

    /// The learning rate after `done` updates. With no length to decay over, it is constant.
    pub fn rate(&self, done: u64) -> f64 {
        let first = self.learning_rate * self.rate_share;
        let Some(length) = self.options.schedule_length.or(self.length) else {
            return first;
        };
        let x = (done as f64 / length as f64).min(1.0);
        first
            * match self.options.schedule {
                Schedule::Constant => 1.0,
                Schedule::Linear => 1.0 - x,
                Schedule::Cosine => 0.5 * (1.0 + (PI * x).cos()),
                Schedule::Exponential => 0.01f64.powf(x),
                Schedule::Inverse => 1.0 / (1.0 + 99.0 * x),
            }
    }

    pub fn gradient_rule(&self) -> GradientRule {
        let options = &self.options;
        GradientRule {
            sliding: options.sliding as f32,
            shares: PerLayer::from_fn(|layer| options.offsets.of(layer).shares()),
            sparsity_cost: options.sparsity_target.map_or(0.0, |_| options.sparsity_cost as f32),
            sparsity_target: options.sparsity_target.unwrap_or(0.0) as f32,
        }
    }

    /// The step that follows `done` updates.
    pub fn step(&self, done: u64) -> Step {
        let options = &self.options;
        let direction = match options.optimizer {
            Optimizer::Sgd if options.momentum == 0.0 => Direction::Gradient,
            Optimizer::Sgd => Direction::Momentum(options.momentum as f32),
            Optimizer::Adam => {
                let decay = [options.adam_beta1 as f32, options.adam_beta2 as f32];
                let correction =
                    |decay: f32| (1.0 - f64::from(decay).powf((done + 1) as f64)).recip() as f32;
                Direction::Adam {
                    decay,
                    correction: decay.map(correction),
                    epsilon: options.adam_epsilon as f32,
                }
            }
        };
        let (l1, l2) = (options.l1 as f32, options.l2.unwrap_or(0.0) as f32);
        Step { rate: self.rate(done) as f32, l1, l2, direction }
    }

    /// The options that give this plan, in this or a later version.
    pub fn decided(&self) -> TrainOptions {
        let mut options = self.options.clone();
        (options.updates, options.epochs) = (self.length, None);
        (options.batch_size, options.learning_rate) =
            (Some(self.batch_size), Some(self.learning_rate));
        (options.chain.chains, options.chain.gibbs_steps) =
            (Some(self.chains), Some(self.gibbs_steps));
        options.l2.get_or_insert(0.0);
        // The thread count changes no result, so it changes no byte of a file either.
        options.run.threads = None;
        options
    }

    /// The options that would repeat the first `done` updates, in this or a later version.
    pub fn record(&self, done: u64) -> TrainOptions {
        let mut options = self.decided();
        options.schedule_length =
            options.schedule_length.or(self.length).filter(|&length| length > 0);
        if options.schedule_length.is_none() {
            options.schedule = Schedule::Constant;
        }
        options.updates = Some(done);
        options
    }
}
