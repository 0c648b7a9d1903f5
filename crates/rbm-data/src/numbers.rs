//! Real and binned columns. A data set keeps their cells as they were given, and its reading says
//! how they become units.

use std::sync::Arc;

use rbm_core::{Result, ensure, error, filled, gathered};
use rbm_kernels::BitMatrix;

use crate::{Binarize, Bins, Cells, ColumnKind, ColumnType, Dataset, MISSING, Reading, Scaling};
use crate::{annotated_like, cells_of, check_reading, codes_of, column_in_words, copy_codes};
use crate::{from_cells, from_codes, gaps_of, kinds_of, with_gaps, with_notes, with_reading};

/// The most deviations by which a cell may lie from its column's center. Its square must fit an f32.
const FARTHEST: f64 = 1e15;

/// One such column, apart from its data set.
pub struct Numbers {
    /// Its place, from 0.
    pub column: usize,
    /// Its kind.
    pub kind: ColumnKind,
    /// Its cell in each row, which is NaN where it is missing.
    pub cells: Vec<f64>,
}

impl ColumnKind {
    /// The real or binned kind that fits a column's `cells`, which are finite or missing.
    pub fn fitting(wanted: ColumnType, cells: &[f64], bins: Option<usize>) -> Result<Self> {
        let known = Vec::from_iter(cells.iter().copied().filter(|cell| !cell.is_nan()));
        ensure!(!known.is_empty(), InvalidData, "every cell is missing, so it has no scale");
        Ok(match wanted {
            ColumnType::Binned => Self::Binned(Arc::new(Bins::of(&known, bins)?)),
            _ => Self::Real(Scaling::of(&known)),
        })
    }

    /// What a model sees of a stored cell: a standardised value, or a code.
    #[inline]
    pub(crate) fn seen(&self, cell: f64) -> f32 {
        match self {
            Self::Real(scaling) => scaling.standardised(cell) as f32,
            Self::Binned(bins) => bins.code(cell) as f32,
            Self::Binary | Self::Categorical(_) => cell as f32,
        }
    }
}

/// The cells of a real or binned column.
pub fn numbers_in(data: &Dataset, column: usize) -> Option<impl Iterator<Item = f64>> {
    let Cells::Numbers(all) = cells_of(data) else { return None };
    let cell = move |(row, &cell): (usize, &f64)| {
        if gaps_of(data).is_some_and(|gaps| gaps.get(row, column)) { f64::NAN } else { cell }
    };
    let cells = all[column..].iter().step_by(data.columns()).enumerate().map(cell);
    data.reading().has_numbers(column).then_some(cells)
}

/// The rows of `rest`, with these columns in place of its own.
pub fn with_numbers(rest: Dataset, numbers: &[Numbers]) -> Result<Dataset> {
    if numbers.is_empty() {
        return Ok(rest);
    }
    let (rows, columns, mut reading) = (rest.rows(), rest.columns(), rest.reading().clone());
    ensure!(
        matches!(reading.binarize, None | Some(Binarize::Threshold)),
        InvalidOption,
        "beside real or binned columns, option 'binarize' can only be threshold"
    );
    let mut kinds = reading.kinds.to_vec();
    kinds.resize(columns, ColumnKind::Binary);
    for Numbers { column, kind, .. } in numbers {
        kinds[*column] = kind.clone();
        reading.own_words.remove(column);
    }
    reading.kinds = kinds.into();
    check_reading(&reading, columns)?;

    let (mut all, mut codes) = (filled(0.0, rows, columns)?, vec![0; columns]);
    for (row, cells) in all.chunks_mut(columns).enumerate() {
        copy_codes(&rest, row, &mut codes);
        for (cell, &code) in cells.iter_mut().zip(&codes) {
            *cell = if code == MISSING { f64::NAN } else { code.into() };
        }
        for Numbers { column, kind, cells: own } in numbers {
            let cell = own[row];
            if cell.is_infinite() || f64::from(kind.seen(cell).abs()) > FARTHEST {
                let (row, place) = (row + 1, column_in_words(&reading, *column));
                let problem = match cell.is_infinite() {
                    true => "is not a finite number; if it marks a missing value, write NaN",
                    false => "lies too far from the training data to have a density",
                };
                return Err(error!(InvalidData, "row {row}, {place}: {cell:e} {problem}"));
            }
            cells[*column] = cell;
        }
    }
    let gaps = BitMatrix::from_fn(rows, columns, |row, at| all[row * columns + at].is_nan())?;
    let data = with_gaps(from_cells(columns, Cells::Numbers(all), reading)?, gaps);
    Ok(with_notes(annotated_like(data, &rest), rest.notes().iter().cloned()))
}

/// The same reading, in which real and binned columns are binary ones.
pub fn reading_without_numbers(reading: &Reading) -> Reading {
    let kind = |(column, kind): (usize, &ColumnKind)| {
        if reading.has_numbers(column) { ColumnKind::Binary } else { kind.clone() }
    };
    Reading { kinds: kinds_of(reading.kinds.iter().enumerate().map(kind)), ..reading.clone() }
}

/// Undoes [`with_numbers`]. In the rest, every cell of those columns is missing.
pub fn without_numbers(data: &Dataset) -> Result<(Dataset, Vec<Numbers>)> {
    let (mut numbers, columns) = (Vec::new(), data.columns());
    for (column, kind) in data.reading().kinds.iter().cloned().enumerate() {
        if let Some(cells) = numbers_in(data, column) {
            numbers.push(Numbers { column, kind, cells: gathered(data.rows(), cells)? });
        }
    }
    if numbers.is_empty() {
        return Ok((data.clone(), numbers));
    }
    let mut codes = codes_of(data)?;
    for row in codes.chunks_mut(columns) {
        numbers.iter().for_each(|it| row[it.column] = MISSING);
    }
    let rest = from_codes(codes, columns, reading_without_numbers(data.reading()))?;
    Ok((with_notes(annotated_like(rest, data), data.notes().iter().cloned()), numbers))
}

/// The same rows with each real column binned, so that every cell has a code.
pub fn bins_for_numbers(data: &Dataset) -> Result<Dataset> {
    let mut kinds = data.reading().kinds.to_vec();
    for (column, kind) in kinds.iter_mut().enumerate() {
        if let (ColumnKind::Real(scaling), Some(cells)) = (&*kind, numbers_in(data, column)) {
            let known = Vec::from_iter(cells.filter(|cell| !cell.is_nan()));
            let known = if known.is_empty() { vec![scaling.center] } else { known };
            *kind = ColumnKind::Binned(Arc::new(Bins::of(&known, None)?));
        }
    }
    Ok(with_reading(data.clone(), |reading| reading.kinds = kinds.into()))
}

/// What each row's ln p gains on the way from the model's units to the data's own: −ln scale for each
/// known real cell, and the density within its bin for each binned one.
pub fn log_jacobians(data: &Dataset) -> Result<Vec<f64>> {
    let mut sums = filled(0.0, data.rows(), 1)?;
    for (column, kind) in data.reading().kinds.iter().enumerate() {
        let cells = sums.iter_mut().zip(numbers_in(data, column).into_iter().flatten());
        for (sum, cell) in cells.filter(|(_, cell)| !cell.is_nan()) {
            *sum += match kind {
                ColumnKind::Real(scaling) => -scaling.scale.ln(),
                ColumnKind::Binned(bins) => bins.log_density(cell),
                ColumnKind::Binary | ColumnKind::Categorical(_) => 0.0,
            };
        }
    }
    Ok(sums)
}
