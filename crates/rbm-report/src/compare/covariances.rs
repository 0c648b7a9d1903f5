//! The covariances of pairs of columns, counted on bits.

use rbm_core::{ProgressSink, Result};
use rbm_data::{bits_with_gaps, gaps_of};
use rbm_kernels::{BitMatrix, Key, Threads};

use super::Side;

/// With these, a covariance is within about 0.001 of that of all rows.
const MOST_ROWS: usize = 100_000;

/// For each side, the covariance of every pair among `most` columns at even steps.
pub(super) fn of(
    sides: &[Side; 2],
    most: usize,
    key: Key,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<[Vec<f64>; 2]> {
    let (width, count) = (sides[0].rows.columns(), sides[0].rows.columns().min(most));
    let mut found = [Vec::new(), Vec::new()];
    for ((side, found), done) in sides.iter().zip(&mut found).zip([0, count]) {
        let rows = side.some_rows(MOST_ROWS, key);
        let across = |bits: &BitMatrix, is_inverted: bool| {
            let bit =
                |at: usize, row: usize| bits.get(rows[row], at * width / count) != is_inverted;
            BitMatrix::from_fn(count, rows.len(), bit)
        };
        let ones = across(&*bits_with_gaps(&side.rows, 0)?, false)?;
        let known = gaps_of(&side.rows).map(|gaps| across(gaps, true)).transpose()?;
        let totals: Vec<f64> = (0..count).map(|at| ones.ones(at).count() as f64).collect();
        let covariance = |a: usize, b: usize| {
            let [rows, sum_a, sum_b] = match &known {
                None => [rows.len() as f64, totals[a], totals[b]],
                Some(known) => [(known, known), (&ones, known), (known, &ones)]
                    .map(|(of_a, of_b)| shared(of_a.row(a), of_b.row(b))),
            };
            let rows = rows.max(1.0);
            shared(ones.row(a), ones.row(b)) / rows - sum_a * sum_b / (rows * rows)
        };
        for a in 1..count {
            sink.now_and_then((done + a) as u64, 2 * count as u64)?;
            found.extend(threads.map(a * ones.stride(), a, |b| covariance(a, b)));
        }
    }
    Ok(found)
}

fn shared(a: &[u64], b: &[u64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| (a & b).count_ones()).sum::<u32>().into()
}
