//! What the default recipe asks of the data.

use std::collections::HashSet;

use rbm_core::{ProgressSink, Result, unwatched};
use rbm_data::{Dataset, has_any_numbers, units_of, weights_of};
use rbm_fit::{axes_of, places_on, total_variance};
use rbm_kernels::math::central_moment;
use rbm_kernels::{Key, Kind};

use crate::rows::some_states;

/// The rows that show the first principal component. They are the same whatever the seed.
const ROWS: usize = 128;
/// Up to so many rows, of up to so many bits, may list a distribution rather than sample it.
const LISTING: [usize; 2] = [100, 32];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Survey {
    /// The rows, or the sum of their weights if those are counts or come from reweighting.
    pub evidence: f64,
    /// The share of the cells that are not missing.
    pub known: f64,
    /// The share of the columns that are categorical or binned, and the share that are real.
    pub categorical: f64,
    pub real: f64,
    /// The variance along the first principal component.
    pub first_variance: f64,
    /// The share of the variance that does not lie along it.
    pub rest: f64,
    /// Whether the rows are taken to be a whole distribution, which cannot be overfitted.
    pub is_whole: bool,
}

impl Survey {
    pub fn of(data: &Dataset) -> Result<Self> {
        let (bits, sink) = (some_states(data, ROWS, Key(0))?, &mut unwatched);
        let axes = axes_of(&bits, 1, &mut ProgressSink::new(sink))?;
        let along = axes.first().map_or(0.0, |axis| central_moment(&places_on(axis, &bits), 2));
        let total = total_variance(&bits);
        // Rounded, so that no processor's own rounding reaches the run.
        let rounded = |value: f64| (20.0 * value).round() / 20.0;
        let share = |is_wanted: fn(Kind) -> bool| {
            units_of(data).spans().filter(|it| is_wanted(it.kind)).count() as f64
                / data.columns() as f64
        };
        Ok(Self {
            evidence: evidence(data),
            known: 1.0 - data.missing() as f64 / (data.rows() as f64 * data.columns() as f64),
            categorical: share(|kind| matches!(kind, Kind::Categorical(_))),
            real: share(|kind| kind == Kind::Gaussian),
            first_variance: rounded(along),
            rest: if total > 0.0 { rounded((1.0 - along / total).max(0.0)) } else { 1.0 },
            is_whole: is_whole(data)?,
        })
    }
}

/// See [`Survey::evidence`].
pub(crate) fn evidence(data: &Dataset) -> f64 {
    let total = weights_of(data).map(|it| it.iter().sum::<f64>());
    let counted =
        total.filter(|&total| total > data.rows() as f64 || data.reading().reweight.is_some());
    counted.unwrap_or(data.rows() as f64)
}

/// See [`Survey::is_whole`].
pub(crate) fn is_whole(data: &Dataset) -> Result<bool> {
    if data.rows() > LISTING[0] || data.missing() > 0 || has_any_numbers(data.reading()) {
        return Ok(false);
    }
    Ok(units_of(data).bits() <= LISTING[1] as f64 || 2 * distinct_rows(data)? <= data.rows())
}

/// Whether rows that are taken to be whole could as well be a small sample. They could not if they mostly
/// repeat, or hold half of all states, or give every column the same mean, as Bars-and-Stripes does.
pub(crate) fn may_be_sample(data: &Dataset) -> Result<bool> {
    let (twice, means) = (2.0 * distinct_rows(data)? as f64, data.means());
    let is_symmetric = means.iter().all(|mean| (mean - means[0]).abs() < 1e-9);
    Ok(twice > evidence(data) && twice < units_of(data).bits().exp2() && !is_symmetric)
}

fn distinct_rows(data: &Dataset) -> Result<usize> {
    let bits = some_states(data, ROWS, Key(0))?.into_bits();
    Ok((0..ROWS).map(|row| bits.row(row)).collect::<HashSet<_>>().len())
}
