//! ln p(v) = ln p*(v) − ln Z, for each row and on average.

use std::ops::ControlFlow;
use std::time::Instant;

use rbm_conditionals::{Inference, LogWeights};
use rbm_context::Context;
use rbm_core::{Progress, ProgressSink, Result, unwatched};
use rbm_data::{Dataset, as_bits, log_jacobians, mean_over, weighty_rows, without_weightless_rows};
use rbm_kernels::Layer;
use rbm_model::{Model, independent_log_probabilities, rows_for};
use rbm_options::Options;
use rbm_partition::{AisPlan, Estimate, Guard, LogZ, LogZJob, Method};

use crate::entropy::entropy;
use crate::over_rows::error_over_rows;
use crate::{Entropy, EvalOptions};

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
    /// With real or binned columns, p is a density in the units of the data.
    pub log_likelihood: Option<f64>,
    /// The standard error of that mean over the rows: how far it would differ on as many others.
    /// One row has none.
    pub rows_std_error: Option<f64>,
    /// The same mean for the independent columns that fit these very rows best.
    pub independent_log_likelihood: Option<f64>,
    /// The standard error of the gain on those, from each row's own gain and from `std_error`.
    pub gain_std_error: Option<f64>,
    /// The model's entropy, if the options ask for it.
    pub entropy: Option<Entropy>,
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
    let data = data.map(without_weightless_rows).transpose()?;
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
    let context = Context::new(&options.run);
    let (start, sink) = (Instant::now(), &mut ProgressSink::new(&mut progress));
    let (mut found, log_z) = match options.entropy {
        false => weighed(&context, model, data, options, sink)?,
        true => sink.stage(0.0..0.4, |sink| weighed(&context, model, data, options, sink))?,
    };
    if let Some(data) = data {
        beside_independent_columns(
            &mut found,
            &rows_for(model, Layer::Visible, data)?,
            options.run.seed,
        )?;
    }
    if options.entropy {
        found.evaluation.entropy =
            Some(sink.stage(0.4..1.0, |sink| entropy(&context, model, log_z, options, sink))?);
        sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
    }
    found.evaluation.seconds = start.elapsed().as_secs_f64();
    Ok(found)
}

/// Adds the baseline, and the errors over rows.
fn beside_independent_columns(found: &mut Scores, data: &Dataset, seed: u64) -> Result<()> {
    let (rows, own) = (without_weightless_rows(&as_bits(data, seed)?)?, &found.log_probabilities);
    let own = Vec::from_iter(weighty_rows(data).map(|row| own[row]));
    let independent =
        independent_log_probabilities(&rows, &rows).into_iter().zip(log_jacobians(&rows)?);
    let independent = Vec::from_iter(independent.map(|(value, jacobian)| value + jacobian));
    let gains = Vec::from_iter(own.iter().zip(&independent).map(|(own, other)| own - other));
    let found = &mut found.evaluation;
    found.rows_std_error = error_over_rows(&rows, &own);
    found.independent_log_likelihood = Some(mean_over(&rows, &independent));
    found.gain_std_error = error_over_rows(&rows, &gains).map(|it| it.hypot(found.std_error));
    Ok(())
}

/// [`score`] in the caller's context, with checked options, and with no baseline, errors over rows or
/// entropy. With no data it finds log Z alone.
pub fn scores_in(
    context: &Context,
    model: &Model,
    data: Option<&Dataset>,
    options: &EvalOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<Scores> {
    weighed(context, model, data, options, sink).map(|(scores, _)| scores)
}

/// The same, and log Z with its own error.
fn weighed(
    context: &Context,
    model: &Model,
    data: Option<&Dataset>,
    options: &EvalOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<(Scores, Estimate)> {
    context.gpu()?;
    let data = data.map(|data| rows_for(model, Layer::Visible, data)).transpose()?;
    let data = data.as_ref();
    let (start, seed) = (Instant::now(), options.run.seed);
    let EvalOptions { method, exact_max_seconds, ref ais, ref missing, .. } = *options;
    let plan = AisPlan::new(ais);
    let job = LogZJob { context, model, data, method, exact_max_seconds, plan, seed };
    let limit = (method == Method::Exact).then_some(exact_max_seconds);
    let inference = Inference { context, missing, seed };
    // The data goes first, so that what is wrong with it is reported before the long part.
    let (mut rows, LogZ { method, estimate, guard }) = match data {
        None => (LogWeights::default(), job.run(sink)?),
        Some(data) if data.missing() == 0 => {
            (inference.log_weights(model, data, limit, sink)?, job.run(sink)?)
        }
        Some(data) => {
            let rows = sink.stage(0.0..0.5, |it| inference.log_weights(model, data, limit, it))?;
            let log_z = sink.stage(0.5..1.0, |it| job.run(it))?;
            sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
            (rows, log_z)
        }
    };
    let jacobians = data.map(log_jacobians).transpose()?.unwrap_or_default();
    rows.values.iter_mut().zip(jacobians).for_each(|(value, jacobian)| *value += jacobian);
    let Estimate { value: log_z, std_error, effective_samples } = estimate;
    let evaluation = Evaluation {
        method,
        log_z,
        std_error: data.map_or(std_error, |data| std_error.hypot(rows.error_of_mean(data))),
        effective_samples: (method != Method::Exact).then_some(effective_samples),
        guard,
        rows: data.map(Dataset::rows),
        log_likelihood: data.map(|data| mean_over(data, &rows.values) - log_z),
        rows_std_error: None,
        independent_log_likelihood: None,
        gain_std_error: None,
        entropy: None,
        seconds: start.elapsed().as_secs_f64(),
    };
    let scores = Scores {
        log_probabilities: rows.values.iter().map(|value| value - log_z).collect(),
        std_errors: rows.std_errors.iter().map(|own| own.hypot(std_error)).collect(),
        evaluation,
    };
    Ok((scores, estimate))
}
