//! The data set itself.

use std::sync::Arc;

use rbm_core::{Result, ensure};
use rbm_kernels::{BitMatrix, Key, Kind, Span};

use crate::kinds::{ColumnKind, units_of};
use crate::label::Label;
use crate::reading::{Binarize, Reading};

/// The most columns of a data set, and the most units of a layer.
pub const MAX_UNITS: usize = 1 << 24;

/// Rows of bits, levels and numbers, or of probabilities. It never changes, and clones share its memory.
#[derive(Clone)]
pub struct Dataset {
    rows: usize,
    columns: usize,
    pub(crate) cells: Arc<Cells>,
    pub(crate) reading: Reading,
    pub(crate) annotations: Annotations,
}

#[derive(Clone, Default)]
pub(crate) struct Annotations {
    /// A one for each missing cell, if there is any. Such a cell is stored as zero.
    pub gaps: Option<Arc<BitMatrix>>,
    pub weights: Option<Arc<[f64]>>,
    pub labels: Arc<[Label]>,
    pub notes: Arc<[String]>,
}

/// The values of a data set, row after row.
#[derive(Clone)]
pub enum Cells {
    /// Bits.
    Bits(BitMatrix),
    /// Probabilities in units of 1/255.
    Levels(Vec<u8>),
    /// Probabilities.
    Probabilities(Vec<f32>),
    /// The code of each cell, if a column is categorical.
    Codes(Vec<u8>),
    /// If one is real or binned, its cells as they were given, and the codes of the others.
    Numbers(Vec<f64>),
}

/// A data set of whole rows of these cells.
pub fn from_cells(columns: usize, cells: Cells, reading: Reading) -> Result<Dataset> {
    let rows = match &cells {
        Cells::Bits(bits) => bits.rows(),
        Cells::Levels(bytes) | Cells::Codes(bytes) => bytes.len() / columns,
        Cells::Probabilities(values) => values.len() / columns,
        Cells::Numbers(cells) => cells.len() / columns,
    };
    ensure!(rows > 0, InvalidData, "the data has no rows");
    let (cells, annotations) = (Arc::new(cells), Annotations::default());
    Ok(Dataset { rows, columns, cells, reading, annotations })
}

/// The values of a data set, with zero where one is missing, or the center of a real column.
pub fn cells_of(data: &Dataset) -> &Cells {
    &data.cells
}

/// A one for each missing cell, if any is missing.
pub fn gaps_of(data: &Dataset) -> Option<&BitMatrix> {
    data.annotations.gaps.as_deref()
}

/// The rows' weights, if they have any.
pub fn weights_of(data: &Dataset) -> Option<&[f64]> {
    data.annotations.weights.as_deref()
}

/// The same rows, with their reading changed.
pub fn with_reading(mut data: Dataset, change: impl FnOnce(&mut Reading)) -> Dataset {
    change(&mut data.reading);
    data
}

/// The same rows, as pictures of this shape if there is one.
pub fn shaped(data: Dataset, shape: Option<[usize; 2]>) -> Result<Dataset> {
    match shape {
        Some([height, width]) => data.with_image_shape(height, width),
        None => Ok(data),
    }
}

impl Dataset {
    /// The same rows, known to be pictures of this height and width.
    pub fn with_image_shape(mut self, height: usize, width: usize) -> Result<Self> {
        ensure!(
            height.checked_mul(width) == Some(self.columns),
            ShapeMismatch,
            "rows of {} columns are not pictures of {height}×{width}",
            self.columns
        );
        self.reading.image_shape = Some([height, width]);
        Ok(self)
    }

    /// The number of rows, at least 1.
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns, at least 1.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// How the data was read.
    pub fn reading(&self) -> &Reading {
        &self.reading
    }

    /// A copy of one row, after any thresholding and flipping. It is what a model sees: a categorical
    /// cell is the code of its [level](Reading::levels), a binned one that of its [bin](Reading::bins), a
    /// real one is [standardised](Reading::scaling), and a missing one is NaN.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn row(&self, row: usize) -> Vec<f32> {
        let mut values = vec![0.0; self.columns];
        self.copy_row(row, &mut values);
        if let Some(gaps) = gaps_of(self) {
            gaps.ones(row).for_each(|column| values[column] = f32::NAN);
        }
        values
    }

    /// The number of binary cells that are exactly 1, after any thresholding and flipping.
    pub fn ones(&self) -> u64 {
        let count = match &*self.cells {
            Cells::Bits(bits) => bits.words().iter().map(|word| word.count_ones() as usize).sum(),
            Cells::Levels(levels) => levels.iter().filter(|&&level| level == 255).count(),
            Cells::Probabilities(values) => values.iter().filter(|&&value| value == 1.0).count(),
            Cells::Codes(codes) => {
                let cells = codes.iter().zip(self.reading.kinds.iter().cycle());
                cells.filter(|&cell| cell == (&1, &ColumnKind::Binary)).count()
            }
            Cells::Numbers(cells) => {
                let cells = cells.iter().zip(self.reading.kinds.iter().cycle());
                cells.filter(|&cell| cell == (&1.0, &ColumnKind::Binary)).count()
            }
        };
        count as u64
    }

    /// The weighted mean of each unit over its column's known cells. A binary column is one unit, and
    /// a categorical or binned one has a unit for each level or bin. With no known cell, all values are
    /// equally likely. The mean of a real column is that of its standardised cells.
    pub fn means(&self) -> Vec<f64> {
        let units = units_of(self);
        let spans: Vec<Span> = units.spans().collect();
        let mut sums = vec![0.0; spans[self.columns - 1].units.end];
        let (mut total, mut unknown, mut values) =
            (0.0, vec![0.0; self.columns], vec![0.0; self.columns]);
        for row in 0..self.rows {
            let weight = weights_of(self).map_or(1.0, |weights| weights[row]);
            total += weight;
            match &*self.cells {
                Cells::Bits(bits) => bits.ones(row).for_each(|column| sums[column] += weight),
                Cells::Codes(codes) => {
                    self.units_on(codes, &spans, row).for_each(|unit| sums[unit] += weight)
                }
                Cells::Numbers(_) => {
                    let values = sums.iter_mut().zip(units.encode(&self.row(row)));
                    values
                        .filter(|it| !it.1.is_nan())
                        .for_each(|(sum, x)| *sum += weight * f64::from(x));
                }
                _ => {
                    self.copy_row(row, &mut values);
                    sums.iter_mut()
                        .zip(&values)
                        .for_each(|(sum, &x)| *sum += weight * f64::from(x));
                }
            }
            if let Some(gaps) = gaps_of(self) {
                gaps.ones(row).for_each(|column| unknown[column] += weight);
            }
        }
        for (Span { kind, units }, unknown) in spans.into_iter().zip(unknown) {
            for sum in &mut sums[units] {
                *sum = match (kind, unknown < total) {
                    (Kind::Gaussian, true) => *sum / (total - unknown),
                    (Kind::Gaussian, false) => 0.0,
                    (_, true) => (*sum / (total - unknown)).min(1.0),
                    (_, false) => 1.0 / kind.values() as f64,
                };
            }
        }
        sums
    }

    /// The units that the known cells of one row of its `codes` turn on.
    #[inline]
    pub(crate) fn units_on(
        &self,
        codes: &[u8],
        spans: &[Span],
        row: usize,
    ) -> impl Iterator<Item = usize> {
        let cells = spans.iter().zip(&codes[row * self.columns..]).enumerate();
        let gaps = gaps_of(self).filter(|gaps| gaps.ones(row).next().is_some());
        let known =
            cells.filter(move |(column, _)| gaps.is_none_or(|gaps| !gaps.get(row, *column)));
        known.filter_map(|(_, (span, &code))| span.unit_of(code.into()))
    }

    /// Copies a row as a model sees it. A missing cell is that of a zero.
    #[inline(always)]
    pub(crate) fn copy_row(&self, row: usize, values: &mut [f32]) {
        let span = row * self.columns..(row + 1) * self.columns;
        match &*self.cells {
            Cells::Bits(bits) => {
                values.fill(0.0);
                bits.ones(row).for_each(|column| values[column] = 1.0);
            }
            Cells::Levels(levels) => {
                for (value, &level) in values.iter_mut().zip(&levels[span]) {
                    *value = f32::from(level) / 255.0;
                }
            }
            Cells::Probabilities(all) => values.copy_from_slice(&all[span]),
            Cells::Codes(codes) => {
                values.iter_mut().zip(&codes[span]).for_each(|(value, &code)| *value = code.into())
            }
            Cells::Numbers(all) => {
                let cells = all[span].iter().zip(&*self.reading.kinds);
                values
                    .iter_mut()
                    .zip(cells)
                    .for_each(|(value, (&cell, kind))| *value = kind.seen(cell))
            }
        }
    }
}

impl std::fmt::Debug for Dataset {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Dataset"))
            .field("rows", &self.rows)
            .field("columns", &self.columns)
            .field("reading", &self.reading)
            .finish_non_exhaustive()
    }
}

/// A number that all but surely differs between data sets that train differently. Checkpoints store
/// it, so it may never change.
pub fn fingerprint(data: &Dataset) -> u64 {
    let as_is = data.reading.binarize == Some(Binarize::None);
    let start = Key(as_is.into()).branch(data.rows as u64).branch(data.columns as u64);
    let end = match &*data.cells {
        Cells::Bits(bits) => bits.words().iter().copied().fold(start, Key::branch),
        Cells::Levels(levels) => levels.iter().map(|&level| level.into()).fold(start, Key::branch),
        Cells::Probabilities(all) => {
            all.iter().map(|x| x.to_bits().into()).fold(start, Key::branch)
        }
        Cells::Codes(codes) => {
            let widths =
                units_of(data).spans().map(|span| span.units.len() as u64).fold(start, Key::branch);
            codes.iter().map(|&code| code.into()).fold(widths, Key::branch)
        }
        Cells::Numbers(all) => {
            let widths =
                units_of(data).spans().map(|it| it.kind.values() as u64).fold(start, Key::branch);
            all.iter().map(|cell| cell.to_bits()).fold(widths, Key::branch)
        }
    };
    let gaps = gaps_of(data).into_iter().flat_map(BitMatrix::words).copied();
    let weights = weights_of(data).into_iter().flatten().map(|weight| weight.to_bits());
    gaps.chain(weights).fold(end, Key::branch).0
}
