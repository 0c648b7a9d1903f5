//! Cells as the codes of their values, whatever the kind of their column.

use rbm_core::{Result, ensure, error, filled};
use rbm_kernels::BitMatrix;

use crate::{Cells, Dataset, Reading, cells_of, check_columns, check_reading, column_in_words};
use crate::{from_cells, gaps_of, units_in, with_gaps};

/// The code of a missing cell, on its way into a data set or out of one.
pub const MISSING: u8 = u8::MAX;

/// A data set of rows of `codes`, whose kinds `reading` gives.
pub fn from_codes(mut codes: Vec<u8>, columns: usize, reading: Reading) -> Result<Dataset> {
    check_columns(columns)?;
    check_reading(&reading, columns)?;
    ensure!(codes.len().is_multiple_of(columns), InvalidData, "the last row is cut short");
    let rows = codes.len() / columns;
    let mut gaps = BitMatrix::zeros(if codes.contains(&MISSING) { rows } else { 0 }, columns)?;
    let counts = Vec::from_iter(units_in(&reading, columns).spans().map(|span| span.kind.values()));
    for (row, codes) in codes.chunks_mut(columns).enumerate() {
        for (column, (code, &count)) in codes.iter_mut().zip(&counts).enumerate() {
            if *code == MISSING {
                gaps.set(row, column, true);
                *code = 0;
            } else if usize::from(*code) >= count {
                let place = column_in_words(&reading, column);
                return Err(error!(
                    InvalidData,
                    "row {}, {place}: no value has the code {code}",
                    row + 1
                ));
            }
        }
    }
    let cells = match reading.kinds.is_empty() {
        true => Cells::Bits(BitMatrix::from_fn(rows, columns, |r, c| codes[r * columns + c] == 1)?),
        false => Cells::Codes(codes),
    };
    Ok(with_gaps(from_cells(columns, cells, reading)?, gaps))
}

/// Writes the code of each cell of one row. A probability counts as the likelier value. That of a real
/// cell means nothing.
pub fn copy_codes(data: &Dataset, row: usize, codes: &mut [u8]) {
    match cells_of(data) {
        Cells::Codes(all) => codes.copy_from_slice(&all[row * codes.len()..][..codes.len()]),
        Cells::Numbers(_) => {
            codes.iter_mut().zip(data.row(row)).for_each(|(code, it)| *code = it as u8)
        }
        _ => codes.iter_mut().zip(data.row(row)).for_each(|(code, it)| *code = (it > 0.5).into()),
    }
    gaps_of(data).into_iter().flat_map(|gaps| gaps.ones(row)).for_each(|at| codes[at] = MISSING);
}

/// Those of all rows.
pub fn codes_of(data: &Dataset) -> Result<Vec<u8>> {
    let mut codes = filled(0, data.rows(), data.columns())?;
    for (row, codes) in codes.chunks_mut(data.columns()).enumerate() {
        copy_codes(data, row, codes);
    }
    Ok(codes)
}
