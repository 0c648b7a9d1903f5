//! The means, principal axes and moments of states.

use rbm_core::{ProgressSink, Result};
use rbm_dense::{Dense, principal_axes};
use rbm_kernels::States;

/// The mean of each column.
pub fn means_of(states: &States) -> Vec<f64> {
    states.weighted_sum(&vec![1.0 / states.rows() as f64; states.rows()])
}

/// The sum of the units' variances.
pub fn total_variance(states: &States) -> f64 {
    let (means, rows) = (means_of(states), 0..states.rows());
    // A bit is its own square.
    let excess: f64 = rows.flat_map(|row| states.active(row)).map(|(_, it)| it * it - it).sum();
    means.iter().map(|mean| mean * (1.0 - mean)).sum::<f64>() + excess / states.rows() as f64
}

/// Up to `count` principal axes of `states`.
pub fn axes_of(
    states: &States,
    count: usize,
    sink: &mut ProgressSink<'_>,
) -> Result<Vec<Vec<f64>>> {
    let means = means_of(states);
    let cell = |row: usize, unit: usize| f64::from(states.get(row, unit)) - means[unit];
    let axes: Dense = principal_axes([states.rows(), means.len()], &cell, count, sink)?;
    let all = (0..count).map(|axis| axes.row(axis).to_vec());
    Ok(all.filter(|axis| axis.iter().any(|&entry| entry != 0.0)).collect())
}

pub(crate) fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// Where each row lies on an axis.
pub fn places_on(axis: &[f64], rows: &States) -> Vec<f64> {
    (0..rows.rows())
        .map(|row| rows.active(row).map(|(unit, value)| value * axis[unit]).sum())
        .collect()
}
