//! The measures that need no log Z.

use rbm_conditionals::Inference;
use rbm_context::Context;
use rbm_core::{ProgressSink, Result};
use rbm_data::{Dataset, Reading, from_probabilities, log_jacobians, mean_over, states_of};
use rbm_kernels::{Layer, Threads};
use rbm_likelihood::EvalOptions;
use rbm_model::{Marginal, Model, conditional_means, parameters_of, rbm_of};

/// The rows of the pseudo-likelihood that a thread takes between two reports of progress.
const SLICE_ROWS: usize = 64;

pub(super) fn weight_norm(model: &Model) -> f64 {
    parameters_of(model).weights.iter().map(|&weight| f64::from(weight).powi(2)).sum::<f64>().sqrt()
}

/// Missing cells are summed out.
pub(super) fn mean_free_energy(
    context: &Context,
    model: &Model,
    data: &Dataset,
    options: &EvalOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<f64> {
    let inference = Inference { context, missing: &options.missing, seed: options.run.seed };
    let own = mean_over(data, &inference.log_weights(model, data, None, sink)?.values);
    Ok(-own - mean_over(data, &log_jacobians(data)?))
}

/// The squared distance from a row to the visible means, given the hidden means, given the row.
pub(super) fn reconstruction_error(
    model: &Model,
    data: &Dataset,
    threads: &Threads,
) -> Result<f64> {
    let hidden = conditional_means(model, Layer::Hidden, data, threads)?;
    let hidden = from_probabilities(hidden, model.units(Layer::Hidden), &Reading::default())?;
    let visible = conditional_means(model, Layer::Visible, &hidden, threads)?;
    let units = rbm_of(model).visible;
    let distance = |(row, means): (usize, &[f32])| {
        units
            .encode(&data.row(row))
            .iter()
            .zip(means)
            .map(|(value, mean)| f64::from(value - mean).powi(2))
            .sum()
    };
    let distances: Vec<f64> = visible.chunks(units.count()).enumerate().map(distance).collect();
    Ok(mean_over(data, &distances))
}

/// The mean of Σᵢ ln p(vᵢ | the other cells).
pub(super) fn pseudo_likelihood(
    model: &Model,
    data: &Dataset,
    seed: u64,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<f64> {
    let (bits, marginal) = (states_of(data, seed)?, Marginal::new(&rbm_of(model), Layer::Visible)?);
    let jacobians = log_jacobians(data)?;
    let of_row = |row: usize| marginal.pseudo_likelihood(&bits, row) + jacobians[row];
    let (rows, slice, mut sums) = (bits.rows(), SLICE_ROWS * threads.count(), Vec::new());
    for first in (0..rows).step_by(slice) {
        sink.now_and_then(first as u64, rows as u64)?;
        let count = slice.min(rows - first);
        sums.extend(marginal.map_rows(count, threads, |at, _| of_row(first + at))?);
    }
    Ok(mean_over(data, &sums))
}
