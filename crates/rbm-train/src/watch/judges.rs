//! The rows on which the watch compares models.

use rbm_core::Result;
use rbm_data::{
    Cells, Dataset, Reading, cells_of, from_states, gaps_of, representatives, with_gaps,
};
use rbm_kernels::{BitMatrix, Key};

use crate::rows::some_states;

/// The most rows on which models are compared. They are the same at every check.
pub(super) const ROWS: usize = 2000;
/// The same where cells are missing, which makes a row far more work.
pub(super) const INCOMPLETE_ROWS: usize = 500;

/// Some rows of `data`. Grey values are drawn, and missing ones stay missing.
pub(super) fn judges(data: &Dataset, key: Key) -> Result<Dataset> {
    if data.missing() == 0 {
        return from_states(some_states(data, data.rows().min(ROWS), key)?, data.reading(), key);
    }
    let rows = representatives(data, data.rows().min(INCOMPLETE_ROWS), key)?;
    if let Cells::Bits(_) | Cells::Codes(_) | Cells::Numbers(_) = cells_of(data) {
        return Ok(rows);
    }
    let bits = BitMatrix::from_fn(rows.rows(), rows.columns(), {
        let values: Vec<_> = (0..rows.rows()).map(|row| rows.row(row)).collect();
        move |row, column| key.branch(row as u64).uniform(column) < values[row][column]
    })?;
    let gaps = gaps_of(&rows).cloned().unwrap_or_default();
    Ok(with_gaps(from_states(bits.into(), &Reading::default(), key)?, gaps))
}
