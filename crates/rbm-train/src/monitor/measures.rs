//! The measures that need no log Z.

use rbm_core::{ProgressSink, Result};
use rbm_data::{Dataset, Reading, bits_of, from_probabilities, mean_over};
use rbm_kernels::math::{softplus, softplus_sum};
use rbm_kernels::{Layer, Marginal, Threads};
use rbm_model::{Model, parameters_of};
use rbm_options::RunOptions;
use rbm_partition::{EvalOptions, log_weights};

pub(super) fn weight_norm(model: &Model) -> f64 {
    parameters_of(model).weights.iter().map(|&weight| f64::from(weight).powi(2)).sum::<f64>().sqrt()
}

/// Missing cells are summed out.
pub(super) fn mean_free_energy(
    model: &Model,
    data: &Dataset,
    options: &EvalOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<f64> {
    Ok(-mean_over(data, &log_weights(model, data, options, sink)?.values))
}

/// The squared distance from a row to the visible means, given the hidden means, given the row.
pub(super) fn reconstruction_error(model: &Model, data: &Dataset, run: &RunOptions) -> Result<f64> {
    let hidden = model.conditional(Layer::Hidden, data, run)?;
    let hidden = from_probabilities(hidden, model.units(Layer::Hidden), &Reading::default())?;
    let visible = model.conditional(Layer::Visible, &hidden, run)?;
    let distance = |(row, means): (usize, &[f32])| {
        data.row(row).iter().zip(means).map(|(value, mean)| f64::from(value - mean).powi(2)).sum()
    };
    let distances: Vec<f64> = visible.chunks(data.columns()).enumerate().map(distance).collect();
    Ok(mean_over(data, &distances))
}

/// Σᵢ ln p(vᵢ | the other units) = −Σᵢ softplus(ln p*(v with unit i flipped) − ln p*(v)).
pub(super) fn pseudo_likelihood(model: &Model, data: &Dataset, run: &RunOptions) -> Result<f64> {
    let (bits, marginal) =
        (bits_of(data, run.seed)?, Marginal::new(parameters_of(model), Layer::Visible)?);
    let sums = marginal.map_rows(bits.rows(), &Threads::new(run.threads), |row, flipped| {
        let mut inputs = vec![0.0; flipped.len()];
        marginal.inputs(bits.ones(row), &mut inputs);
        let before = softplus_sum(&inputs);
        let log_conditional = |unit| {
            let sign = if bits.get(row, unit) { -1.0 } else { 1.0 };
            for ((slot, input), &weight) in
                flipped.iter_mut().zip(&inputs).zip(marginal.weights_of(unit))
            {
                *slot = input + sign * f64::from(weight);
            }
            -softplus(sign * marginal.bias()[unit] + softplus_sum(flipped) - before)
        };
        (0..bits.columns()).map(log_conditional).sum()
    })?;
    Ok(mean_over(data, &sums))
}
