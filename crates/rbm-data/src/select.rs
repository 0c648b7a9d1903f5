//! Some of a data set's rows or columns.

use std::sync::Arc;

use rbm_core::{Result, gathered, reserve};
use rbm_kernels::BitMatrix;

use crate::dataset::Cells;
use crate::{Dataset, Label, Reading, from_codes, gaps_of, has_any_numbers, weights_of, with_gaps};

/// These rows, in this order, with their gaps, weights and labels.
pub fn select_rows(data: &Dataset, rows: &[usize]) -> Result<Dataset> {
    let columns = data.columns();
    let of_bits = |bits: &BitMatrix| bits.select(rows.iter().copied());
    let places = rows.iter().flat_map(|row| row * columns..(row + 1) * columns);
    let mut chosen = select(data, [rows.len(), columns], of_bits, places, data.reading.clone())?;
    let label = |Label { column, name, cells }: &Label| Label {
        column: *column,
        name: name.clone(),
        cells: rows.iter().map(|&row| cells[row].clone()).collect(),
    };
    chosen.annotations.labels = data.labels().iter().map(label).collect();
    if let Some(all) = weights_of(data) {
        chosen = chosen.with_weights(&rows.iter().map(|&row| all[row]).collect::<Vec<_>>())?;
        chosen.reading.reweight = data.reading.reweight;
    }
    Ok(chosen)
}

/// These columns, in this order, which `reading` describes.
pub fn select_columns(data: &Dataset, columns: &[usize], reading: Reading) -> Result<Dataset> {
    let (rows, width) = (data.rows(), data.columns());
    let of_bits = |bits: &BitMatrix| {
        BitMatrix::from_fn(rows, columns.len(), |row, at| bits.get(row, columns[at]))
    };
    let places = (0..rows).flat_map(|row| columns.iter().map(move |column| row * width + column));
    let mut chosen = select(data, [rows, columns.len()], of_bits, places, reading)?;
    chosen.annotations.weights = data.annotations.weights.clone();
    chosen.annotations.labels = Arc::clone(&data.annotations.labels);
    Ok(chosen)
}

/// `of_bits` chooses from a matrix of bits the cells that lie at `places` of any other.
fn select(
    data: &Dataset,
    shape: [usize; 2],
    of_bits: impl Fn(&BitMatrix) -> Result<BitMatrix>,
    places: impl Iterator<Item = usize>,
    reading: Reading,
) -> Result<Dataset> {
    let cells = match &*data.cells {
        Cells::Bits(bits) => Cells::Bits(of_bits(bits)?),
        Cells::Levels(levels) => Cells::Levels(picked(levels, shape, places)?),
        Cells::Codes(codes) if reading.kinds.is_empty() => {
            let codes = picked(codes, shape, places)?;
            Cells::Bits(BitMatrix::from_fn(shape[0], shape[1], |r, c| {
                codes[r * shape[1] + c] == 1
            })?)
        }
        Cells::Codes(codes) => Cells::Codes(picked(codes, shape, places)?),
        Cells::Numbers(cells) if has_any_numbers(&reading) => {
            Cells::Numbers(picked(cells, shape, places)?)
        }
        Cells::Numbers(cells) => {
            let codes = gathered(shape[0] * shape[1], places.map(|place| cells[place] as u8))?;
            Cells::clone(&from_codes(codes, shape[1], reading.clone())?.cells)
        }
        Cells::Probabilities(values) => Cells::Probabilities(picked(values, shape, places)?),
    };
    let gaps = gaps_of(data).map(of_bits).transpose()?.unwrap_or_default();
    Ok(with_gaps(crate::from_cells(shape[1], cells, reading)?, gaps))
}

fn picked<T: Copy>(
    values: &[T],
    [rows, columns]: [usize; 2],
    places: impl Iterator<Item = usize>,
) -> Result<Vec<T>> {
    let mut chosen = Vec::new();
    reserve(&mut chosen, rows, columns)?;
    chosen.extend(places.map(|place| values[place]));
    Ok(chosen)
}
