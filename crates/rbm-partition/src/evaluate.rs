//! The choice of method and device, and the likelihood.

use std::ops::ControlFlow;
use std::time::Instant;

use rbm_core::{Progress, ProgressSink, Result, unwatched};
use rbm_cuda::Cuda;
use rbm_data::{Dataset, mean_over, rows_that_count};
use rbm_kernels::{Cpu, Device};
use rbm_model::{Model, parameters_of};
use rbm_options::{DeviceKind, Options};

use crate::ais::{Annealer, Estimate};
use crate::exact::{CORE_TERMS_PER_SECOND, ExactSum, GPU_TERMS_PER_SECOND, LITTLE_WORK_SECONDS};
use crate::guarded::{Found, Guarded};
use crate::options::AisPlan;
use crate::{EvalOptions, Guard, LogWeights, Method, log_weights};

/// A model's log Z and, given data, its likelihood.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Evaluation {
    /// How log Z was found. Never [`Method::Auto`].
    pub method: Method,
    /// ln Z of the uncentered model.
    pub log_z: f64,
    /// The standard error of `log_z`, and so of `log_likelihood`. Zero if they are exact. Where
    /// missing cells were annealed it has their error too, which is the likelihood's alone.
    ///
    /// It measures the spread among the chains, and cannot show mass that none of them reached.
    pub std_error: f64,
    /// For an estimate, how many equally weighted chains it is worth: (Σw)² / Σw².
    pub effective_samples: Option<f64>,
    /// For the guarded estimate, its verdict and its bound.
    pub guard: Option<Guard>,
    /// The number of rows of the data. [`evaluate`] leaves out those of weight zero.
    pub rows: Option<usize>,
    /// The mean of ln p(v) over those rows, by their weights, in nats. Missing cells are summed out.
    pub log_likelihood: Option<f64>,
    /// The time that the evaluation took.
    pub seconds: f64,
}

/// Finds log Z and, if there is data, the mean log-likelihood of its rows.
pub fn evaluate(
    model: &Model,
    data: Option<&Dataset>,
    options: &EvalOptions,
) -> Result<Evaluation> {
    evaluate_with_progress(model, data, options, unwatched)
}

/// [`evaluate`], with a callback that can cancel.
pub fn evaluate_with_progress(
    model: &Model,
    data: Option<&Dataset>,
    options: &EvalOptions,
    progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Evaluation> {
    let data = data.map(rows_that_count).transpose()?;
    Ok(scores(model, data.as_ref(), options, progress)?.evaluation)
}

/// The log-probability of each row.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Scores {
    /// ln p(v) of each row's known cells, in nats.
    pub log_probabilities: Vec<f64>,
    /// The standard error of each: that of log Z, which all rows share, and that of annealing its
    /// missing cells.
    pub std_errors: Vec<f64>,
    /// log Z, and the mean of the rows.
    pub evaluation: Evaluation,
}

/// [`evaluate`], and each row's own log-probability.
pub fn score(model: &Model, data: &Dataset, options: &EvalOptions) -> Result<Scores> {
    score_with_progress(model, data, options, unwatched)
}

/// [`score`], with a callback that can cancel.
pub fn score_with_progress(
    model: &Model,
    data: &Dataset,
    options: &EvalOptions,
    progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Scores> {
    scores(model, Some(data), options, progress)
}

fn scores(
    model: &Model,
    data: Option<&Dataset>,
    options: &EvalOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Scores> {
    options.check()?;
    let cuda = (options.run.device == DeviceKind::Cuda).then(Cuda::new).transpose()?;
    let (start, cpu) = (Instant::now(), Cpu::new(options.run.threads));
    let job = Job { model, data, options, cpu: &cpu };
    let log_z = |sink: &mut ProgressSink<'_>| match &cuda {
        Some(cuda) => job.log_z(cuda, GPU_TERMS_PER_SECOND, 1, sink),
        None => job.log_z(&cpu, CORE_TERMS_PER_SECOND, cpu.threads().count(), sink),
    };
    // The data goes first, so that what is wrong with it is reported before the long part.
    let sink = &mut ProgressSink::new(&mut progress);
    let (rows, mut evaluation) = match data {
        None => (LogWeights::default(), log_z(sink)?),
        Some(data) if data.missing() == 0 => {
            (log_weights(model, data, options, sink)?, log_z(sink)?)
        }
        Some(data) => {
            let rows = sink.stage(0.0..0.5, |it| log_weights(model, data, options, it))?;
            let evaluation = sink.stage(0.5..1.0, log_z)?;
            sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
            (rows, evaluation)
        }
    };
    let Evaluation { log_z, std_error, .. } = evaluation;
    if let Some(data) = data {
        evaluation.rows = Some(data.rows());
        evaluation.log_likelihood = Some(mean_over(data, &rows.values) - log_z);
        evaluation.std_error = std_error.hypot(rows.error_of_mean(data));
    }
    evaluation.seconds = start.elapsed().as_secs_f64();
    Ok(Scores {
        log_probabilities: rows.values.iter().map(|value| value - log_z).collect(),
        std_errors: rows.std_errors.iter().map(|own| own.hypot(std_error)).collect(),
        evaluation,
    })
}

struct Job<'a> {
    model: &'a Model,
    data: Option<&'a Dataset>,
    options: &'a EvalOptions,
    cpu: &'a Cpu,
}

impl Job<'_> {
    /// The device has `cores`, each of which sums `terms_per_second`.
    fn log_z<D: Device>(
        &self,
        device: &D,
        terms_per_second: f64,
        cores: usize,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Evaluation> {
        let Self { model, data, options, cpu } = *self;
        let threads = cpu.threads();
        let found = |method, log_z, std_error, effective_samples| Evaluation {
            method,
            log_z,
            std_error,
            effective_samples,
            guard: None,
            rows: None,
            log_likelihood: None,
            seconds: 0.0,
        };
        if let Method::Auto | Method::Exact = options.method {
            let sum = ExactSum::new(parameters_of(model))?;
            if options.method == Method::Exact {
                let seconds = sum.seconds(terms_per_second * cores as f64, threads.count());
                sum.check_time(seconds, options.exact_max_seconds)?;
            }
            if options.method == Method::Exact
                || sum.seconds(terms_per_second, 1) <= LITTLE_WORK_SECONDS
            {
                let log_z = sum.log_z(device, terms_per_second, threads, sink)?;
                return Ok(found(Method::Exact, log_z, 0.0, None));
            }
        }
        let (plan, seed) = (AisPlan::new(&options.ais), options.run.seed);
        let annealer = || Annealer::new(device, model, data, plan, seed);
        let (method, estimate, guard) = match options.method {
            Method::Ais => (Method::Ais, annealer()?.forward(sink)?.estimate()?, None),
            Method::ReverseAis => (Method::ReverseAis, annealer()?.reverse(sink)?, None),
            _ => {
                let guarded = Guarded { device, cpu, model, data, plan, seed, draws: 0 };
                let Found { estimate, guard, .. } = guarded.estimate(sink)?;
                (Method::Guarded, estimate, Some(guard))
            }
        };
        let Estimate { value, std_error, effective_samples } = estimate;
        Ok(Evaluation { guard, ..found(method, value, std_error, Some(effective_samples)) })
    }
}
