//! From values to a data set.

use rbm_core::{Result, ensure, error, filled, gathered, reserve};
use rbm_kernels::BitMatrix;
use rbm_options::Options;

use crate::array_types::{needs_types, with_types};
use crate::categories::{categorical_columns, with_categories};
use crate::{Binarize, Cells, Coding, DataOptions, Dataset, MAX_UNITS, Reading};
use crate::{from_cells, refuse_file_options, reweighted, scale_of, shaped, with_gaps};

impl Dataset {
    /// Takes `values` as one row after another, each of `columns` values.
    ///
    /// Values must be 0 and 1, or −1 and 1, or between 0 and 1 if `options` say how to binarize.
    /// NaN is a missing value. In a column that is [`categorical`](DataOptions::categorical), each
    /// distinct number is a level. Where the options [follow](DataOptions::following) data whose levels
    /// are words, such a column holds their codes. A [`real`](DataOptions::real) or
    /// [`binned`](DataOptions::binned) column holds any finite numbers.
    pub fn from_values<T: Copy + Into<f64>>(
        values: &[T],
        columns: usize,
        options: &DataOptions,
    ) -> Result<Self> {
        options.check()?;
        refuse_file_options(options, "rows in memory")?;
        check_columns(columns)?;
        if needs_types(options) {
            let values = gathered(values.len(), values.iter().map(|&value| value.into()))?;
            let read =
                |rest: Vec<f64>, options: &_| Self::from_values::<f64>(&rest, columns, options);
            return with_types(values, &vec![false; columns], options, read);
        }
        let categorical = categorical_columns(columns, options)?;
        if !categorical.is_empty() {
            return reweighted(with_categories(values, columns, &categorical, options)?, options);
        }
        let scale = scale_of(options, || values.iter().any(|&value| value.into() > 1.0));
        let mut builder = Builder::new(columns, options)?.scaled(scale);
        let mut row = filled(0.0, 1, columns)?;
        for (chunk, number) in values.chunks(columns).zip(1u64..) {
            row.clear();
            row.extend(chunk.iter().map(|&value| value.into()));
            builder.push(&row).map_err(|error| error.at(format_args!("row {number}")))?;
        }
        reweighted(builder.finish()?, options)
    }
}

/// Collects rows one at a time. They stay packed until a value has to be kept as a probability.
pub struct Builder {
    binarize: Option<Binarize>,
    scale: Option<f64>,
    flip: bool,
    image_shape: Option<[usize; 2]>,
    /// That of rows with nothing but ones.
    usual_coding: Coding,
    /// What a refusal ends with.
    offer: &'static str,
    seen: Seen,
    bits: BitMatrix,
    probabilities: Vec<f32>,
    rows: usize,
    /// It ends with the last row that has a gap.
    gaps: BitMatrix,
}

/// The kinds of value so far, besides 1.
#[derive(Clone, Copy, Default)]
struct Seen {
    zero: bool,
    minus_one: bool,
    fraction: bool,
}

impl Builder {
    /// A builder of rows with this many columns.
    pub fn new(columns: usize, options: &DataOptions) -> Result<Self> {
        check_columns(columns)?;
        Ok(Self {
            binarize: options.binarize,
            scale: None,
            flip: options.flip == Some(true),
            image_shape: options.image_shape,
            usual_coding: options.earlier.reading.coding,
            offer: match options.earlier.units {
                None => "; to model numbers as they are, set 'types' to auto",
                Some(_) => "",
            },
            seen: Seen::default(),
            bits: BitMatrix::zeros(0, columns)?,
            probabilities: Vec::new(),
            rows: 0,
            gaps: BitMatrix::zeros(0, columns)?,
        })
    }

    /// The same, for values that are to be divided by `scale`.
    #[must_use]
    pub fn scaled(self, scale: Option<f64>) -> Self {
        let binarize = self.binarize.or(scale.map(|_| Binarize::Threshold));
        Self { scale, binarize, ..self }
    }

    /// Adds a row, in which NaN is a missing value. After an error the builder is of no use.
    pub fn push(&mut self, row: &[f64]) -> Result<()> {
        let Some(scale) = self.scale else { return self.push_shares(row) };
        if let Some(at) = row.iter().position(|&value| value < 0.0 || value > scale) {
            let (column, value) = (at + 1, row[at]);
            return Err(error!(
                InvalidData,
                "column {column}: {value} is not between 0 and {scale}"
            ));
        }
        self.push_shares(&row.iter().map(|value| value / scale).collect::<Vec<_>>())
    }

    fn push_shares(&mut self, row: &[f64]) -> Result<()> {
        let (found, columns, flip) = (row.len(), self.bits.columns(), self.flip);
        ensure!(found == columns, InvalidData, "expected {columns} values, found {found}");
        let count = |wanted: f64| row.iter().filter(|&&value| value == wanted).count();
        let (off, has_off) = match self.seen.minus_one {
            true => (-1.0, true),
            false => (0.0, self.seen.zero),
        };
        if !has_off || count(off) + count(1.0) < columns {
            for (column, &value) in row.iter().enumerate().filter(|(_, value)| **value != 1.0) {
                if value.is_nan() {
                    self.mark_gap(self.rows, column)?;
                } else if let Some(problem) = self.see(value) {
                    return Err(error!(
                        InvalidData,
                        "column {}: {value} {problem}{}",
                        column + 1,
                        self.offer
                    ));
                }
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
        let binarize = self.binarize.filter(|_| self.seen.fraction);
        let coding = match self.seen {
            Seen { minus_one: true, .. } => Coding::Spins,
            Seen { zero: false, fraction: false, .. } => self.usual_coding,
            _ => Coding::Bits,
        };
        let reading =
            Reading { binarize, scale: self.scale, flip: self.flip, coding, ..Reading::default() };
        let columns = self.bits.columns();
        if self.gaps.rows() > 0 {
            self.gaps.add_rows(self.rows - self.gaps.rows())?;
        }
        let cells = if self.keeps_probabilities() {
            Cells::Probabilities(self.probabilities)
        } else {
            Cells::Bits(self.bits)
        };
        shaped(with_gaps(from_cells(columns, cells, reading)?, self.gaps), self.image_shape)
    }

    fn keeps_probabilities(&self) -> bool {
        self.seen.fraction && self.binarize != Some(Binarize::Threshold)
    }

    fn mark_gap(&mut self, row: usize, column: usize) -> Result<()> {
        if row >= self.gaps.rows() {
            self.gaps.add_rows(row + 1 - self.gaps.rows())?;
        }
        self.gaps.row_mut(row)[column / 64] |= 1 << (column % 64);
        Ok(())
    }

    /// Takes note of a value other than 1, or says what is wrong with it.
    fn see(&mut self, value: f64) -> Option<&'static str> {
        let (seen, is_fraction) = (&mut self.seen, 0.0 < value && value < 1.0);
        match value {
            -1.0 if seen.zero || seen.fraction => {
                return Some("is not 0 or 1; if it marks a missing value, write NA or NaN");
            }
            -1.0 => seen.minus_one = true,
            _ if seen.minus_one => return Some("is not -1 or 1, like the values before it"),
            0.0 => seen.zero = true,
            _ if is_fraction && self.binarize.is_some() => seen.fraction = true,
            _ if value > 2.0 && value <= 255.0 && self.binarize.is_none() => {
                return Some("is not 0 or 1; for grey levels, set 'scale' to 255");
            }
            _ => return Some(problem_with(value, self.binarize)),
        }
        None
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

/// Why a number cannot be the state of a unit.
pub fn problem_with(value: f64, binarize: Option<Binarize>) -> &'static str {
    match binarize {
        Some(_) if value > 1.0 => "is not between 0 and 1; 'scale' says which value is fully on",
        Some(_) => "is not between 0 and 1",
        None if 0.0 < value && value < 1.0 => "is not 0 or 1; for probabilities, set 'binarize'",
        None => "is not 0 or 1",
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
    check_columns(columns)?;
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
    let reading = Reading { binarize, flip, ..Reading::default() };
    shaped(from_cells(columns, cells, reading)?, options.image_shape)
}

/// Refuses a number of columns that no data set can have.
pub fn check_columns(columns: usize) -> Result<()> {
    ensure!(columns > 0, InvalidData, "the data has no columns");
    ensure!(columns <= MAX_UNITS, TooLarge, "{columns} columns are past the limit of {MAX_UNITS}");
    Ok(())
}
