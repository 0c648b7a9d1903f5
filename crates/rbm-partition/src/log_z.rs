//! log Z by the method that was asked for, on the device that was asked for.

use rbm_context::{Context, on_device};
use rbm_core::{ProgressSink, Result};
use rbm_data::Dataset;
use rbm_kernels::Device;
use rbm_model::{Model, rbm_of};
use rbm_options::DeviceKind;

use crate::exact::{ExactSum, terms_per_second};
use crate::{AisPlan, Annealer, Choice, Effort, Estimate, Found, Guard, Guarded, Method, choose};

/// ln Z of the uncentered model.
#[derive(Clone, Debug)]
pub struct LogZ {
    /// How it was found. Never [`Method::Auto`].
    pub method: Method,
    /// The value. An exact one has no error, and is worth infinitely many chains.
    pub estimate: Estimate,
    /// What the guarded estimate adds.
    pub guard: Option<Guard>,
}

/// All that decides a [`LogZ`].
#[derive(Clone, Copy)]
pub struct LogZJob<'a> {
    /// Where it runs.
    pub context: &'a Context,
    /// The model.
    pub model: &'a Model,
    /// Rows that show estimates where to start.
    pub data: Option<&'a Dataset>,
    /// The method.
    pub method: Method,
    /// The nominal time past which [`Method::Exact`] is refused.
    pub exact_max_seconds: f64,
    /// The annealing of estimates.
    pub plan: AisPlan,
    /// The seed of estimates.
    pub seed: u64,
}

impl LogZJob<'_> {
    /// Finds log Z.
    pub fn run(&self, sink: &mut ProgressSink<'_>) -> Result<LogZ> {
        on_device!(self.context, device => self.on(device, sink))
    }

    fn on<D: Device>(&self, device: &D, sink: &mut ProgressSink<'_>) -> Result<LogZ> {
        let Self { context, model, data, method, plan, seed, .. } = *self;
        let plain = |estimate| Ok(LogZ { method, estimate, guard: None });
        let annealer = || Annealer::new(device, context.threads(), model, data, plan, seed);
        let choice = match method {
            Method::Ais => return plain(annealer()?.forward(sink)?.estimate()?),
            Method::ReverseAis => return plain(annealer()?.reverse(sink)?),
            Method::Auto => choose(&rbm_of(model), context.device())?,
            Method::Exact => Choice::Exact(Box::new(self.allowed_sum()?)),
            Method::Guarded => Choice::Guarded,
        };
        Ok(match choice {
            Choice::Exact(sum) => {
                let rate = terms_per_second(context.device());
                let value = sum.log_z(device, rate, context.cpu(), sink)?;
                let estimate = Estimate { value, std_error: 0.0, effective_samples: f64::INFINITY };
                LogZ { method: Method::Exact, estimate, guard: None }
            }
            Choice::Guarded => {
                let effort = Effort::beside(plan, 0);
                let guarded =
                    Guarded { device, cpu: context.cpu(), model, data, effort, seed, draws: 0 };
                let Found { estimate, guard, .. } = guarded.estimate(sink)?;
                LogZ { method: Method::Guarded, estimate, guard: Some(guard) }
            }
        })
    }

    fn allowed_sum(&self) -> Result<ExactSum> {
        let (device, threads) = (self.context.device(), self.context.threads().count());
        let cores = if device == DeviceKind::Cpu { threads } else { 1 };
        let sum = ExactSum::new(&rbm_of(self.model))?;
        let seconds = sum.seconds(terms_per_second(device) * cores as f64, threads);
        sum.check_time(seconds, self.exact_max_seconds).map(|()| sum)
    }
}
