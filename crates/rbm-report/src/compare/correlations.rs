//! Pearson's correlations of pairs of numeric columns, each over the rows in which both are known.

use rbm_core::{ProgressSink, Result, reserve};
use rbm_data::{gaps_of, representative_rows};
use rbm_dense::gram;
use rbm_kernels::Key;

use super::covariances::{at_even_steps, step_of_listed};
use super::likeness::Likeness;
use super::numbers::Numbers;

/// The rows that are summed: as many as take this many products, between these bounds.
const PRODUCTS: usize = 1 << 35;
const ROWS: [usize; 2] = [10_000, 100_000];
/// A variance below this share of the mean square is rounding.
const FLAT: f64 = 1e-11;

/// The root-mean-square difference over the pairs among `most` columns that have a correlation in
/// both sets, and each set's correlation for some of the pairs.
pub(super) fn of(
    [data, other]: &[Numbers; 2],
    most: usize,
    key: Key,
    sink: &mut ProgressSink<'_>,
) -> Result<(f64, [Vec<f64>; 2])> {
    let chosen = at_even_steps(data.columns.len(), most);
    if chosen.len() < 2 {
        return Ok((f64::NAN, Default::default()));
    }
    let all = [
        sink.stage(0.0..0.5, |sink| of_set(data, &chosen, key, sink))?,
        sink.stage(0.5..1.0, |sink| of_set(other, &chosen, key, sink))?,
    ];
    let mut likeness = Likeness::default();
    let pairs = all[0].iter().zip(&all[1]).filter(|(a, b)| !a.is_nan() && !b.is_nan());
    pairs.for_each(|(&a, &b)| likeness.add([a, b], 1.0));
    let step = step_of_listed(chosen.len());
    Ok((likeness.rmse(), all.map(|values| values.into_iter().step_by(step).collect())))
}

fn of_set(
    set: &Numbers,
    chosen: &[usize],
    key: Key,
    sink: &mut ProgressSink<'_>,
) -> Result<Vec<f64>> {
    // After its values, a row has a one for each known cell, and then their squares. Without gaps,
    // a single one serves for all, and the sums of squares are on the diagonal.
    let (count, has_gaps) = (chosen.len(), gaps_of(&set.rows).is_some());
    let width = if has_gaps { 3 * count } else { count + 1 };
    let mark = |at: usize| if has_gaps { count + at } else { count };
    let most = (PRODUCTS / width.pow(2)).clamp(ROWS[0], ROWS[1]);
    let rows: Vec<(usize, f64)> = match set.rows.rows() {
        all if all <= most => (0..all).map(|row| (row, set.weight(row).sqrt())).collect(),
        _ => representative_rows(&set.rows, most, key).into_iter().map(|it| (it, 1.0)).collect(),
    };
    let fill = |place: usize, values: &mut [f64]| {
        let (row, root_of_weight) = rows[place];
        for (at, &own) in chosen.iter().enumerate() {
            let Some(cell) = set.cell(row, set.columns[own]) else { continue };
            // An outlier moves the mean so far that the other cells would cancel around it.
            let value = (cell - set.medians[own]) / set.deviations[own].max(f64::MIN_POSITIVE);
            (values[at], values[mark(at)]) = (root_of_weight * value, root_of_weight);
            if has_gaps {
                values[2 * count + at] = root_of_weight * value * value;
            }
        }
    };
    let lower = gram([rows.len(), width], &fill, sink)?;
    let sum = |a: usize, b: usize| lower.row(a.max(b))[a.min(b)];
    let correlation = |a: usize, b: usize| {
        let total = sum(mark(a), mark(b));
        let [(mean_a, deviation_a), (mean_b, deviation_b)] =
            [(a, b), (b, a)].map(|(own, other)| {
                let mean = sum(own, mark(other)) / total;
                let squares =
                    if has_gaps { sum(2 * count + own, mark(other)) } else { sum(own, own) };
                let variance = squares / total - mean * mean;
                (mean, if variance > FLAT * squares / total { variance.sqrt() } else { f64::NAN })
            });
        ((sum(a, b) / total - mean_a * mean_b) / (deviation_a * deviation_b)).clamp(-1.0, 1.0)
    };
    let mut found = Vec::new();
    reserve(&mut found, count, count / 2)?;
    (1..count).for_each(|a| found.extend((0..a).map(|b| correlation(a, b))));
    Ok(found)
}
