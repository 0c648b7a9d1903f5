//! From checked values to a data set.

use rbm_core::{Result, ensure, error, reserve};
use rbm_kernels::BitMatrix;

use crate::dataset::Cells;
use crate::{Binarize, DataOptions, Dataset, MAX_UNITS, Reading, with_gaps};

/// Collects rows one at a time. They stay packed until a value has to be kept as a probability.
pub struct Builder {
    binarize: Option<Binarize>,
    flip: bool,
    saw_fraction: bool,
    bits: BitMatrix,
    probabilities: Vec<f32>,
    rows: usize,
    /// It ends with the last row that has a gap.
    gaps: BitMatrix,
}

impl Builder {
    /// A builder of rows with this many columns.
    pub fn new(columns: usize, options: &DataOptions) -> Result<Self> {
        check_width(columns)?;
        Ok(Self {
            binarize: options.binarize,
            flip: options.flip == Some(true),
            saw_fraction: false,
            bits: BitMatrix::zeros(0, columns)?,
            probabilities: Vec::new(),
            rows: 0,
            gaps: BitMatrix::zeros(0, columns)?,
        })
    }

    /// Adds a row, in which NaN is a missing value. An error names the column, from 1; the caller
    /// knows which row it was.
    pub fn push(&mut self, row: &[f64]) -> Result<()> {
        let (found, columns, flip) = (row.len(), self.bits.columns(), self.flip);
        ensure!(found == columns, InvalidData, "expected {columns} values, found {found}");
        if !row.iter().fold(true, |binary, &value| binary & (value == 0.0 || value == 1.0)) {
            self.check_fractions(row)?;
            self.saw_fraction |= row.iter().any(|&value| 0.0 < value && value < 1.0);
            if row.iter().any(|value| value.is_nan()) {
                self.gaps.add_rows(self.rows + 1 - self.gaps.rows())?;
                self.gaps.fill_row(self.rows, |column| row[column].is_nan());
            }
        }
        self.rows += 1;
        if self.keeps_probabilities() {
            self.unpack()?;
            reserve(&mut self.probabilities, 1, columns)?;
            self.probabilities.extend(row.iter().map(|&p| if flip { 1.0 - p } else { p } as f32));
        } else {
            self.bits.add_rows(1)?;
            self.bits.fill_row(self.bits.rows() - 1, |column| (row[column] > 0.5) != flip);
        }
        Ok(())
    }

    /// The data set of all rows so far.
    pub fn finish(mut self) -> Result<Dataset> {
        let binarize = self.binarize.filter(|_| self.saw_fraction);
        let reading = Reading { binarize, flip: self.flip, ..Reading::default() };
        let columns = self.bits.columns();
        if self.gaps.rows() > 0 {
            self.gaps.add_rows(self.rows - self.gaps.rows())?;
        }
        let cells = if self.keeps_probabilities() {
            Cells::Probabilities(self.probabilities)
        } else {
            Cells::Bits(self.bits)
        };
        Ok(with_gaps(Dataset::new(columns, cells, reading)?, self.gaps))
    }

    fn keeps_probabilities(&self) -> bool {
        self.saw_fraction && self.binarize != Some(Binarize::Threshold)
    }

    fn check_fractions(&self, row: &[f64]) -> Result<()> {
        for (&value, column) in row.iter().zip(1usize..) {
            let problem = match (self.binarize, (0.0..=1.0).contains(&value)) {
                _ if value == 0.0 || value == 1.0 || value.is_nan() => continue,
                (Some(_), true) => continue,
                (Some(_), false) => "is not between 0 and 1",
                (None, true) => "is not 0 or 1; for probabilities, set 'binarize'",
                (None, false) => "is not 0 or 1",
            };
            return Err(error!(InvalidData, "column {column}: {value} {problem}"));
        }
        Ok(())
    }

    /// Moves the packed rows, if there are any, to the probabilities.
    fn unpack(&mut self) -> Result<()> {
        let (rows, columns) = (self.bits.rows(), self.bits.columns());
        reserve(&mut self.probabilities, rows, columns)?;
        for row in 0..rows {
            self.probabilities.extend((0..columns).map(|at| f32::from(self.bits.get(row, at))));
        }
        self.bits.reshape(0, columns)
    }
}

/// A data set of bytes that run from 0 to 255, thresholded unless `options` say otherwise.
///
/// Bytes that are all 0 or 1, or all 0 or 255, are bits already.
pub fn from_grey_levels(
    mut levels: Vec<u8>,
    columns: usize,
    options: &DataOptions,
) -> Result<Dataset> {
    check_width(columns)?;
    let is_binary = [1, 255].iter().any(|&on| levels.iter().all(|&x| x == 0 || x == on));
    let binarize = (!is_binary).then(|| options.binarize.unwrap_or(Binarize::Threshold));
    let flip = options.flip == Some(true);
    let cells = if let None | Some(Binarize::Threshold) = binarize {
        let least_on = if is_binary { 1 } else { 128 };
        let bit = |row, column| (levels[row * columns + column] >= least_on) != flip;
        Cells::Bits(BitMatrix::from_fn(levels.len() / columns, columns, bit)?)
    } else {
        if flip {
            levels.iter_mut().for_each(|level| *level = 255 - *level);
        }
        Cells::Levels(levels)
    };
    Dataset::new(columns, cells, Reading { binarize, flip, ..Reading::default() })
}

fn check_width(columns: usize) -> Result<()> {
    ensure!(columns > 0, InvalidData, "the data has no columns");
    ensure!(columns <= MAX_UNITS, TooLarge, "{columns} columns are past the limit of {MAX_UNITS}");
    Ok(())
}
