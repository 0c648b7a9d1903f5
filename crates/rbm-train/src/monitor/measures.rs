//! The measures that need no log Z.

use rbm_core::Result;
use rbm_data::{Binarize, DataOptions, Dataset, bits_of};
use rbm_kernels::math::{softplus, softplus_sum};
use rbm_kernels::{Layer, Marginal, Threads};
use rbm_model::{Model, parameters_of};
use rbm_options::RunOptions;

pub(super) fn weight_norm(model: &Model) -> f64 {
    parameters_of(model).weights.iter().map(|&weight| f64::from(weight).powi(2)).sum::<f64>().sqrt()
}

pub(super) fn mean_free_energy(model: &Model, data: &Dataset, run: &RunOptions) -> Result<f64> {
    Ok(mean(&model.free_energy(Layer::Visible, data, run)?))
}

/// The squared distance from a row to the visible means, given the hidden means, given the row.
pub(super) fn reconstruction_error(model: &Model, data: &Dataset, run: &RunOptions) -> Result<f64> {
    let hidden = model.conditional(Layer::Hidden, data, run)?;
    let hidden = rows_of(&hidden, model.units(Layer::Hidden), Binarize::None)?;
    let visible = model.conditional(Layer::Visible, &hidden, run)?;
    let values = (0..data.rows()).flat_map(|row| data.row(row));
    let squares = values.zip(visible).map(|(value, mean)| f64::from(value - mean).powi(2));
    Ok(squares.sum::<f64>() / data.rows() as f64)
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
    Ok(mean(&sums))
}

pub(super) fn rows_of(values: &[f32], columns: usize, binarize: Binarize) -> Result<Dataset> {
    let mut options = DataOptions::default();
    options.binarize = Some(binarize);
    Dataset::from_values(values, columns, &options)
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}
