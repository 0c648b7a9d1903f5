//! The covariances of pairs of columns, each over the rows in which both are known.

use rbm_core::{ProgressSink, Result, reserve};
use rbm_data::{gaps_of, states_with_gaps};
use rbm_dense::gram;
use rbm_kernels::{Key, Threads};

use super::level_pairs;
use super::likeness::Likeness;
use super::set::Set;

/// With these, a covariance is within about 0.001 of that of all rows.
const MOST_ROWS: usize = 100_000;
/// The most pairs of columns that are listed.
const LISTED: usize = 5000;

/// The likeness of the sets' covariances for every pair among `most` columns at even steps, and
/// each set's covariance for some of those pairs.
pub(super) fn of(
    sets @ [data, other]: &[Set; 2],
    most: usize,
    key: Key,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<(Likeness, [Vec<f64>; 2])> {
    let columns = at_even_steps(data.rows.columns(), most);
    let step = step_of_listed(columns.len());
    if !data.is_binary() {
        return level_pairs::of(sets, &columns, step, key, threads, sink);
    }
    let all = [
        sink.stage(0.0..0.5, |sink| of_bits(data, &columns, key, sink))?,
        sink.stage(0.5..1.0, |sink| of_bits(other, &columns, key, sink))?,
    ];
    // The four pairs of values of two bits have C, −C, −C and C, so one stands for them all.
    let mut likeness = Likeness::default();
    all[0].iter().zip(&all[1]).for_each(|(&a, &b)| likeness.add([a, b], 1.0));
    Ok((likeness, all.map(|values| values.into_iter().step_by(step).collect())))
}

/// Up to `most` of so many `columns`.
pub(super) fn at_even_steps(columns: usize, most: usize) -> Vec<usize> {
    let count = columns.min(most);
    (0..count).map(|at| at * columns / count).collect()
}

/// Of the pairs of so many `columns`, one in this many is listed.
pub(super) fn step_of_listed(columns: usize) -> usize {
    (columns * (columns - 1) / 2).div_ceil(LISTED).max(1)
}

fn of_bits(
    set: &Set,
    columns: &[usize],
    key: Key,
    sink: &mut ProgressSink<'_>,
) -> Result<Vec<f64>> {
    let count = columns.len();
    let (rows, gaps) = (set.some_rows(MOST_ROWS, key), gaps_of(&set.rows));
    let bits = states_with_gaps(&set.rows, 0)?.into_bits();
    // After its values, a row has a one for each known cell. Without gaps, one serves for all.
    let marks = if gaps.is_some() { count } else { 1 };
    let mark = |at: usize| count + at.min(marks - 1);
    let fill = |row: usize, values: &mut [f64]| {
        for (at, &column) in columns.iter().enumerate() {
            values[at] = bits.get(rows[row], column).into();
            values[mark(at)] = gaps.is_none_or(|gaps| !gaps.get(rows[row], column)).into();
        }
    };
    let sums = gram([rows.len(), count + marks], &fill, sink)?;
    let covariance = |a: usize, b: usize| {
        let rows = sums.row(mark(a))[mark(b)].max(1.0);
        sums.row(a)[b] / rows - sums.row(mark(b))[a] * sums.row(mark(a))[b] / (rows * rows)
    };
    let mut found = Vec::new();
    reserve(&mut found, count, count / 2)?;
    (1..count).for_each(|a| found.extend((0..a).map(|b| covariance(a, b))));
    Ok(found)
}
