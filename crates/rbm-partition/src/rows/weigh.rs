//! ln p*(v) of each row, with its missing cells summed out.

use rbm_core::{ProgressSink, Result, ensure};
use rbm_data::{Dataset, as_bits, gaps_of};
use rbm_kernels::{Layer, Threads};
use rbm_model::Model;

use super::each_row;
use super::gaps::{LITTLE_SECONDS, sum_seconds};
use crate::exact::duration;
use crate::{EvalOptions, Method};

/// A value for each row.
#[derive(Default)]
pub struct LogWeights {
    /// ln p*(v).
    pub values: Vec<f64>,
    /// Its standard error, which is zero unless the row's gaps were annealed.
    pub std_errors: Vec<f64>,
}

impl LogWeights {
    /// The standard error of their mean, by the weights of `data`.
    pub(crate) fn error_of_mean(&self, data: &Dataset) -> f64 {
        let weights = data.weights().unwrap_or_else(|| vec![1.0; data.rows()]);
        let total: f64 = weights.iter().sum();
        let terms = self.std_errors.iter().zip(weights);
        terms.map(|(error, weight)| (error * weight / total).powi(2)).sum::<f64>().sqrt()
    }
}

/// The method `exact` anneals no row, and refuses if that would take too long.
pub fn log_weights(
    model: &Model,
    data: &Dataset,
    options: &EvalOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<LogWeights> {
    let (run, is_exact) = (&options.run, options.method == Method::Exact);
    if gaps_of(data).is_none() {
        let mut values = model.free_energy(Layer::Visible, data, run)?;
        values.iter_mut().for_each(|value| *value = -*value);
        return Ok(LogWeights { std_errors: vec![0.0; values.len()], values });
    }
    let seconds = row_seconds(model, data).sum::<f64>() / Threads::new(run.threads).count() as f64;
    ensure!(
        !is_exact || seconds <= options.exact_max_seconds,
        TooSlow,
        "the exact sums over the missing cells would take {}; use method 'auto', which anneals \
         them, or raise 'exact.max-seconds' from {}",
        duration(seconds),
        options.exact_max_seconds
    );
    let mut found = LogWeights { values: Vec::new(), std_errors: Vec::new() };
    let keep = |_, [value, std_error]: [f64; 2]| {
        found.values.push(value);
        found.std_errors.push(std_error);
    };
    let (data, how) = (as_bits(data, run.seed)?, (&options.missing, run));
    each_row(model, &data, how, sink, |gaps| gaps.log_weight(is_exact), keep)?;
    Ok(found)
}

/// The nominal time that the gaps of an average row add to [`log_weights`], on one core.
pub fn log_weights_seconds(model: &Model, data: &Dataset) -> f64 {
    row_seconds(model, data).map(|it| it.min(LITTLE_SECONDS)).sum::<f64>() / data.rows() as f64
}

fn row_seconds(model: &Model, data: &Dataset) -> impl Iterator<Item = f64> {
    let hidden = model.units(Layer::Hidden);
    gaps_of(data).into_iter().flat_map(move |gaps| {
        (0..gaps.rows()).map(move |row| sum_seconds(gaps.ones(row).count(), hidden))
    })
}
