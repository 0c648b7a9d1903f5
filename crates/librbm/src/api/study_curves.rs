//! A study's learning curves

use rbm::study::{MeanPoint, Point};

use super::study_results::rbm_results;
use crate::aliases::Text;
use crate::arguments::{item, require, utf8};
use crate::failure::{Result, guard};
use crate::grid::Target;
use crate::outputs::{Growing, Out};
use crate::types::matrix::rbm_buffer;
use crate::types::status::rbm_status;

/// One measure over the finished runs of a cell, after some number of updates.
#[repr(C)]
pub struct rbm_mean_point {
    size: usize,
    /// The updates that had been made.
    updates: u64,
    /// The number of runs, or 0 if there is no such point.
    runs: usize,
    /// The mean of their values.
    mean: f64,
    /// The sample standard deviation of their values, if there are two or more.
    spread: f64,
    /// The mean of their own standard errors, if they are estimates.
    std_error: f64,
}

impl From<Option<MeanPoint>> for rbm_mean_point {
    fn from(point: Option<MeanPoint>) -> Self {
        Self {
            size: 0,
            updates: point.map_or(0, |it| it.updates),
            runs: point.map_or(0, |it| it.runs),
            mean: point.map_or(f64::NAN, |it| it.mean),
            spread: point.and_then(|it| it.spread).unwrap_or(f64::NAN),
            std_error: point.and_then(|it| it.std_error).unwrap_or(f64::NAN),
        }
    }
}

fn write<const COLUMNS: usize>(
    rows: Vec<[f64; COLUMNS]>,
    points: Option<&rbm_buffer>,
    count: Option<Out<usize>>,
) -> Result<()> {
    if points.is_some() || count.is_none() {
        Target::matrix(points, "points", [rows.len(), COLUMNS])?.write(rows.as_flattened());
    }
    if let Some(slot) = count {
        slot.write(rows.len());
    }
    Ok(())
}

/// Gives one measure over one run, oldest first. There are no points if it was not measured.
///
/// @param[in]  results  The results.
/// @param[in]  cell     The index of a cell.
/// @param[in]  run      The index of a run in that cell.
/// @param[in]  measure  The measure's name.
/// @param[out] points   A row for each point, of three columns: updates, value and standard error.
///                      NULL to learn their number.
/// @param[out] count    The number of points, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_results_get_curve(
    results: Option<&rbm_results>,
    cell: usize,
    run: usize,
    measure: Text<'_>,
    points: Option<&rbm_buffer>,
    count: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(results);
        let run = item(&item(&results.found.cells, cell, "cell")?.runs, run, "run")?;
        let row = |it: &Point| [it.updates as f64, it.value, it.std_error.unwrap_or(f64::NAN)];
        write(run.curve(utf8(measure, "measure")?).iter().map(row).collect(), points, count)
    })
}

/// Gives one measure's mean over the finished runs of a cell, oldest first.
///
/// @param[in]  results  The results.
/// @param[in]  cell     The index of a cell.
/// @param[in]  measure  The measure's name.
/// @param[out] points   A row for each point, of five columns: updates, runs, mean, spread and
///                      std_error, as in rbm_mean_point. NULL to learn their number.
/// @param[out] count    The number of points, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_results_get_mean_curve(
    results: Option<&rbm_results>,
    cell: usize,
    measure: Text<'_>,
    points: Option<&rbm_buffer>,
    count: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(results);
        let curve = item(&results.found.cells, cell, "cell")?.mean_curve(utf8(measure, "measure")?);
        let row = |point| {
            let it = rbm_mean_point::from(Some(point));
            [it.updates as f64, it.runs as f64, it.mean, it.spread, it.std_error]
        };
        write(curve.into_iter().map(row).collect(), points, count)
    })
}

/// Gives two points of that mean curve.
///
/// @param[in]  results  The results.
/// @param[in]  cell     The index of a cell.
/// @param[in]  measure  The measure's name.
/// @param[out] best     The highest likelihood or the lowest error. Other measures have no best.
/// @param[out] last     The end of the runs.
/// @see rbm_results_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_results_get_summary(
    results: Option<&rbm_results>,
    cell: usize,
    measure: Text<'_>,
    best: *mut rbm_mean_point,
    last: *mut rbm_mean_point,
) -> rbm_status {
    guard(|| {
        require!(results);
        // SAFETY: the caller vouches for the structs' sizes.
        let (best, last) = unsafe { (Growing::new(best, "best")?, Growing::new(last, "last")?) };
        let summary = item(&results.found.cells, cell, "cell")?.summary(utf8(measure, "measure")?);
        best.write(summary.and_then(|it| it.best).into());
        last.write(summary.map(|it| it.last).into());
        Ok(())
    })
}
