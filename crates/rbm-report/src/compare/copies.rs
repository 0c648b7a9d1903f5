//! Rows that repeat a row of the data to the last digit, which bins cannot tell.

use rbm_core::{Result, gathered};
use rbm_kernels::Key;

use super::numbers::Numbers;

/// For each set, the share of its weight whose cells and gaps are those of another row of the data.
/// The sets must have numbers, and their levels in common.
pub(super) fn exact(sets: &[Numbers; 2]) -> Result<[f64; 2]> {
    let rows = sets[0].rows.rows();
    let mut known = gathered(rows, (0..rows).map(|row| fingerprint(&sets[0], row)))?;
    known.sort_unstable();
    Ok([0, 1].map(|side| {
        let (set, itself) = (&sets[side], usize::from(side == 0));
        let is_copy = |&row: &usize| {
            let own = fingerprint(set, row);
            known.get(known.partition_point(|&it| it < own) + itself) == Some(&own)
        };
        let add = |sum: f64, row: usize| sum + set.weight(row);
        (0..set.rows.rows()).filter(is_copy).fold(0.0, add) / (0..set.rows.rows()).fold(0.0, add)
    }))
}

/// A number that all but surely differs between different rows.
fn fingerprint(set: &Numbers, row: usize) -> u64 {
    let bits = |column| set.cell(row, column).map_or(u64::MAX, |cell| (cell + 0.0).to_bits());
    (0..set.rows.columns()).map(bits).fold(Key(0), Key::branch).0
}
