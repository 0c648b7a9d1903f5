//! Where rows lie on the data's first two principal components.

use rbm_core::{ProgressSink, Result};
use rbm_dense::principal_axes;
use rbm_kernels::Key;

use super::set::Set;

/// The components are fitted to about this many cells.
const FITTED_CELLS: usize = 1 << 22;
/// Data with more columns than this is fitted by at most as many rows, and at least half as many.
const WIDE: usize = 1000;

/// For each set and each component, where up to `most` rows lie on it.
pub(super) fn of(
    sets: &[Set; 2],
    most: usize,
    key: Key,
    sink: &mut ProgressSink<'_>,
) -> Result<[[Vec<f64>; 2]; 2]> {
    let (bits, means) = (&sets[0].whole, sets[0].means());
    let count = FITTED_CELLS / means.len();
    let count = if means.len() > WIDE { count.clamp(WIDE / 2, WIDE) } else { count };
    let fitted = sets[0].some_rows(count, key);
    let cell = |row: usize, column: usize| f64::from(bits.get(fitted[row], column)) - means[column];
    let axes = principal_axes([fitted.len(), means.len()], &cell, 2, sink)?;

    let places = |set: &Set, axis: &[f64]| {
        let centre: f64 = means.iter().zip(axis).map(|(mean, entry)| mean * entry).sum();
        let place = |row| set.whole.ones(row).map(|column| axis[column]).sum::<f64>() - centre;
        set.some_rows(most, key).into_iter().map(place).collect()
    };
    Ok(sets.each_ref().map(|set| [0, 1].map(|axis| places(set, axes.row(axis)))))
}
