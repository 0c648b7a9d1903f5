//! The score of a pair of columns (Tubiana, Cocco and Monasson, 2019).
//!
//! To second order in the weights, level a of column i and level b of column j are coupled by
//!
//! ```text
//! J_ij(a, b) = Σ_m w_im(a) w_jm(b) ⟨Var(h_m | v)⟩
//! ```

use rbm_core::{ProgressSink, Result};
use rbm_data::{Dataset, states_of, weights_of};
use rbm_dense::Dense;
use rbm_kernels::{Kind, Span, Threads};
use rbm_model::Marginal;

/// The columns that a thread takes between two reports of progress.
const SLICE: usize = 8;

/// For each pair of columns, the Frobenius norm of J less the average product correction (Dunn, Wahl
/// and Gloor, 2008). `marginal` is the view from the visible layer.
pub(crate) fn scores(
    marginal: &Marginal,
    rows: &Dataset,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<Dense> {
    let spans: Vec<Span> = marginal.units().spans().collect();
    let (factors, columns) =
        (factors(marginal, &spans, &hidden_variances(marginal, rows)?)?, spans.len());
    let (units, hidden) = (marginal.bias().len(), marginal.other_bias().len());
    let transposed = Dense::from_rows(hidden, units, |m, row| {
        row.iter_mut().enumerate().for_each(|(unit, slot)| *slot = factors.row(unit)[m]);
    })?;
    let norms_of = |own: &Span| -> Result<Vec<f64>> {
        let copy = |level: usize, row: &mut [f64]| {
            row.copy_from_slice(factors.row(own.units.start + level))
        };
        let mut couplings = Dense::zeros(own.units.len(), units)?;
        couplings.add_product(&Dense::from_rows(own.units.len(), hidden, copy)?, &transposed);
        let norm = |other: &Span| {
            let block =
                (0..own.units.len()).flat_map(|level| &couplings.row(level)[other.units.clone()]);
            if other.units == own.units { 0.0 } else { block.map(|j| j * j).sum::<f64>().sqrt() }
        };
        Ok(spans.iter().map(norm).collect())
    };
    let (mut norms, slice) = (Dense::zeros(columns, columns)?, SLICE * threads.count());
    for (part, first) in spans.chunks(slice).zip((0..).step_by(slice)) {
        sink.now_and_then(first as u64, columns as u64)?;
        let found =
            threads.map(part.len() * units * hidden, part.len(), |at| Some(norms_of(&part[at])));
        for (found, column) in found.into_iter().flatten().zip(first..) {
            norms.row_mut(column).copy_from_slice(&found?);
        }
    }
    let means = Vec::from_iter(
        (0..columns).map(|it| norms.row(it).iter().sum::<f64>() / (columns - 1) as f64),
    );
    let mean = (means.iter().sum::<f64>() / columns as f64).max(f64::MIN_POSITIVE);
    for (column, own) in means.iter().enumerate() {
        norms
            .row_mut(column)
            .iter_mut()
            .zip(&means)
            .for_each(|(norm, other)| *norm -= own * other / mean);
    }
    Ok(norms)
}

/// ⟨Var(h_m | v)⟩ over the rows.
fn hidden_variances(marginal: &Marginal, rows: &Dataset) -> Result<Vec<f64>> {
    let (states, mut sums, mut total) =
        (states_of(rows, 0)?, vec![0.0; marginal.other_bias().len()], 0.0);
    for row in 0..states.rows() {
        let weight = weights_of(rows).map_or(1.0, |weights| weights[row]);
        total += weight;
        let means = marginal.other_means(states.active(row));
        sums.iter_mut().zip(means).for_each(|(sum, mean)| *sum += weight * mean * (1.0 - mean));
    }
    Ok(sums.into_iter().map(|sum| sum / total).collect())
}

/// The F with J = FFᵀ, where each column's weights have their mean over its values taken out. A real
/// column counts in its own standard deviations.
fn factors(marginal: &Marginal, spans: &[Span], variances: &[f64]) -> Result<Dense> {
    let mut factors = Dense::zeros(marginal.bias().len(), variances.len())?;
    for Span { kind, units } in spans {
        for (m, variance) in variances.iter().enumerate() {
            let weight = |unit| f64::from(marginal.weights_of(unit)[m]);
            let mean = match kind.values() {
                0 => 0.0,
                values => units.clone().map(weight).sum::<f64>() / values as f64,
            };
            // A bit's one unit stands for two values, whose weights are opposite.
            let values = if *kind == Kind::Binary { 2.0 } else { 1.0 };
            for unit in units.clone() {
                factors.row_mut(unit)[m] = (weight(unit) - mean) * (values * variance).sqrt();
            }
        }
    }
    Ok(factors)
}
