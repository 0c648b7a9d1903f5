//! Where rows lie on the data's first two principal components.

use std::f64::consts::FRAC_1_SQRT_2;

use rbm_core::{ProgressSink, Result};
use rbm_dense::principal_axes;
use rbm_kernels::{Key, Kind};

use super::set::Set;

/// The components are fitted to about this many cells.
const FITTED_CELLS: usize = 1 << 22;
/// Data with more units than this is fitted by at most as many rows, and at least half as many.
const WIDE: usize = 1000;

/// For each set and each component, where up to `most` rows lie on it.
pub(super) fn of(
    sets: &[Set; 2],
    most: usize,
    key: Key,
    sink: &mut ProgressSink<'_>,
) -> Result<[[Vec<f64>; 2]; 2]> {
    let (bits, means) = (&sets[0].whole, sets[0].means());
    // A change of level moves two units. At this scale it goes as far as a change of a bit.
    let scale = |kind| if kind == Kind::Binary { 1.0 } else { FRAC_1_SQRT_2 };
    let scales = Vec::from_iter(sets[0].kinds().into_iter().map(scale));
    let count = FITTED_CELLS / means.len();
    let count = if means.len() > WIDE { count.clamp(WIDE / 2, WIDE) } else { count };
    let fitted = sets[0].some_rows(count, key);
    let cell = |row: usize, unit: usize| {
        scales[unit] * (f64::from(bits.get(fitted[row], unit)) - means[unit])
    };
    let axes = principal_axes([fitted.len(), means.len()], &cell, 2, sink)?;

    let places = |set: &Set, axis: &[f64]| {
        let axis = Vec::from_iter(axis.iter().zip(&scales).map(|(entry, scale)| entry * scale));
        let centre: f64 = means.iter().zip(&axis).map(|(mean, entry)| mean * entry).sum();
        let place = |row| set.whole.ones(row).map(|unit| axis[unit]).sum::<f64>() - centre;
        set.some_rows(most, key).into_iter().map(place).collect()
    };
    Ok(sets.each_ref().map(|set| [0, 1].map(|axis| places(set, axes.row(axis)))))
}
