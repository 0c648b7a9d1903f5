//! Where rows lie on the data's first two principal components.

use std::f64::consts::FRAC_1_SQRT_2;

use rbm_core::{ProgressSink, Result};
use rbm_data::units_of;
use rbm_dense::principal_axes;
use rbm_kernels::{Key, Kind};

use super::numbers::Numbers;
use super::set::Set;

/// The components are fitted to about this many cells.
const FITTED_CELLS: usize = 1 << 22;
/// Data with more units than this is fitted by at most as many rows, and at least half as many.
const WIDE: usize = 1000;

/// For each set and each component, where up to `most` rows lie on it.
pub(super) fn of(
    sets: &[Set; 2],
    numbers: &[Numbers; 2],
    most: usize,
    key: Key,
    sink: &mut ProgressSink<'_>,
) -> Result<[[Vec<f64>; 2]; 2]> {
    let (bits, means, data) = (&sets[0].whole, sets[0].means(), &numbers[0]);
    // A change of level moves two units. At this scale it goes as far as a change of a bit.
    let scale = |kind| if kind == Kind::Binary { 1.0 } else { FRAC_1_SQRT_2 };
    let mut units = Vec::new();
    for (column, span) in units_of(&sets[0].rows).spans().enumerate() {
        if !data.rows.reading().has_numbers(column) {
            units.extend(span.units.map(|unit| (unit, scale(span.kind))));
        }
    }
    // A column of numbers is one direction, with the deviation of a fair bit. A gap is at the mean.
    let number = |side: usize, row: usize, at: usize| {
        let cell = numbers[side].cell(row, data.columns[at]).filter(|_| data.deviations[at] > 0.0);
        cell.map_or(0.0, |cell| (cell - data.means[at]) / data.deviations[at] / 2.0)
    };
    let width = units.len() + data.columns.len();
    let count = FITTED_CELLS / width;
    let count = if width > WIDE { count.clamp(WIDE / 2, WIDE) } else { count };
    let fitted = sets[0].some_rows(count, key);
    let cell = |row: usize, at: usize| match units.get(at) {
        Some(&(unit, scale)) => scale * (f64::from(bits.get(fitted[row], unit)) - means[unit]),
        None => number(0, fitted[row], at - units.len()),
    };
    let axes = principal_axes([fitted.len(), width], &cell, 2, sink)?;

    let places = |side: usize, axis: &[f64]| {
        let (set, mut of_units) = (&sets[side], vec![0.0; means.len()]);
        units.iter().zip(axis).for_each(|(&(unit, scale), entry)| of_units[unit] = entry * scale);
        let centre: f64 = means.iter().zip(&of_units).map(|(mean, entry)| mean * entry).sum();
        let place = |row| {
            let start = set.whole.ones(row).map(|unit| of_units[unit]).sum::<f64>() - centre;
            let of_numbers = axis[units.len()..].iter().enumerate();
            of_numbers.fold(start, |sum, (at, entry)| sum + entry * number(side, row, at))
        };
        set.some_rows(most, key).into_iter().map(place).collect()
    };
    Ok([0, 1].map(|side| [0, 1].map(|axis| places(side, axes.row(axis)))))
}
