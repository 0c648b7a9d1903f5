//! What the default recipe asks of the data.

use std::collections::HashSet;

use rbm_core::{ProgressSink, Result, unwatched};
use rbm_data::{Dataset, weights_of};
use rbm_dense::principal_axes;
use rbm_kernels::Key;

use crate::rows::some_bits;

/// The rows that show the first principal component. They are the same whatever the seed.
const ROWS: usize = 128;
/// Up to so many rows, of up to so many columns, may list a distribution rather than sample it.
const LISTING: [usize; 2] = [100, 32];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Survey {
    /// The rows, or the sum of their weights if that is more: counts stand for so many rows.
    pub evidence: f64,
    /// The share of the cells that are not missing.
    pub known: f64,
    /// The variance along the first principal component.
    pub first_variance: f64,
    /// The share of the variance that does not lie along it.
    pub rest: f64,
    /// Whether the rows are taken to be a whole distribution, which cannot be overfitted.
    pub is_whole: bool,
}

impl Survey {
    pub fn of(data: &Dataset) -> Result<Self> {
        let (bits, rows, columns) = (some_bits(data, ROWS, Key(0))?, data.rows(), data.columns());
        let mut means = vec![0.0; columns];
        (0..ROWS).flat_map(|row| bits.ones(row)).for_each(|at| means[at] += 1.0 / ROWS as f64);
        let cell = |row: usize, column: usize| f64::from(bits.get(row, column)) - means[column];
        let axes =
            principal_axes([ROWS, columns], &cell, 1, &mut ProgressSink::new(&mut unwatched))?;
        let place = |row| (0..columns).map(|at| cell(row, at) * axes.row(0)[at]).sum::<f64>();
        let along = (0..ROWS).map(|row| place(row).powi(2)).sum::<f64>() / ROWS as f64;
        let total: f64 = means.iter().map(|mean| mean * (1.0 - mean)).sum();

        let distinct = || (0..ROWS).map(|row| bits.row(row)).collect::<HashSet<_>>().len();
        let is_few = rows <= LISTING[0] && data.missing() == 0;
        // Rounded, so that no processor's own rounding reaches the run.
        let rounded = |value: f64| (20.0 * value).round() / 20.0;
        Ok(Self {
            evidence: weights_of(data).map_or(0.0, |it| it.iter().sum()).max(rows as f64),
            known: 1.0 - data.missing() as f64 / (rows as f64 * columns as f64),
            first_variance: rounded(along),
            rest: if total > 0.0 { rounded((1.0 - along / total).max(0.0)) } else { 1.0 },
            is_whole: is_few && (columns <= LISTING[1] || 2 * distinct() <= rows),
        })
    }
}
