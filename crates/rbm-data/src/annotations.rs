//! What rows carry besides their values: gaps, weights, labels, and the notes of their reading.

use std::sync::Arc;

use rbm_core::{Result, ensure, error};
use rbm_kernels::BitMatrix;

use crate::dataset::{Annotations, Cells, Dataset, gaps_of, weights_of};
use crate::label::Label;

impl Dataset {
    /// The same rows, each counting as much as its weight in training and in every mean.
    ///
    /// Only the ratios matter. No weight may be negative, and one must be positive.
    pub fn with_weights(mut self, weights: &[f64]) -> Result<Self> {
        let (found, rows) = (weights.len(), self.rows());
        ensure!(found == rows, ShapeMismatch, "{found} weights do not fit {rows} rows");
        if let Some(at) = weights.iter().position(|it| !(0.0..f64::INFINITY).contains(it)) {
            let (row, weight) = (at + 1, weights[at]);
            return Err(error!(InvalidData, "row {row}: a weight must be 0 or more, not {weight}"));
        }
        let total: f64 = weights.iter().sum();
        ensure!(total > 0.0, InvalidData, "all row weights are zero");
        ensure!(total.is_finite(), InvalidData, "the row weights are too large to add up");
        (self.annotations.weights, self.reading.reweight) = (Some(weights.into()), None);
        Ok(self)
    }

    /// The same rows, with the cells missing where `mask` is true. It holds row after row.
    pub fn with_missing(self, mask: &[bool]) -> Result<Self> {
        let (found, rows, columns) = (mask.len(), self.rows(), self.columns());
        ensure!(
            found == rows * columns,
            ShapeMismatch,
            "a mask of {found} cells does not fit {rows} rows of {columns} columns"
        );
        let gaps = BitMatrix::from_fn(rows, columns, |row, column| mask[row * columns + column])?;
        Ok(with_gaps(self, gaps))
    }

    /// A copy of the rows' weights, if they have any.
    pub fn weights(&self) -> Option<Vec<f64>> {
        weights_of(self).map(Vec::from)
    }

    /// The number of missing cells.
    pub fn missing(&self) -> u64 {
        let words = gaps_of(self).map_or(&[][..], BitMatrix::words);
        words.iter().map(|word| u64::from(word.count_ones())).sum()
    }

    /// The columns of the file that were left out, and label the rows.
    pub fn labels(&self) -> &[Label] {
        &self.annotations.labels
    }

    /// What was skipped, left out or assumed when the file was read. Show these to the user.
    pub fn notes(&self) -> &[String] {
        &self.annotations.notes
    }
}

/// The same rows, with the cells also missing where `gaps`, of the same shape, has a one.
pub fn with_gaps(mut data: Dataset, mut gaps: BitMatrix) -> Dataset {
    if gaps.words().iter().all(|&word| word == 0) {
        return data;
    }
    let columns = data.columns();
    let places = || {
        (0..gaps.rows()).flat_map(|row| gaps.ones(row).map(move |column| row * columns + column))
    };
    match Arc::make_mut(&mut data.cells) {
        Cells::Bits(bits) => {
            bits.words_mut().iter_mut().zip(gaps.words()).for_each(|(word, gap)| *word &= !gap);
        }
        Cells::Levels(bytes) | Cells::Codes(bytes) => places().for_each(|place| bytes[place] = 0),
        Cells::Probabilities(values) => places().for_each(|place| values[place] = 0.0),
        Cells::Numbers(cells) => places().for_each(|place| {
            cells[place] = data.reading.scaling(place % columns).map_or(0.0, |[center, _]| center)
        }),
    }
    if let Some(earlier) = gaps_of(&data) {
        gaps.words_mut().iter_mut().zip(earlier.words()).for_each(|(word, gap)| *word |= gap);
    }
    data.annotations.gaps = Some(Arc::new(gaps));
    data
}

/// The same rows with these labels, each of which has a cell for every row.
pub fn with_labels(mut data: Dataset, labels: Vec<Label>) -> Dataset {
    data.annotations.labels = labels.into();
    data
}

/// The same rows with further notes.
pub fn with_notes(mut data: Dataset, notes: impl IntoIterator<Item = String>) -> Dataset {
    data.annotations.notes = data.notes().iter().cloned().chain(notes).collect();
    data
}

/// The same rows with the weights and labels of `source`, which has as many.
pub fn annotated_like(mut data: Dataset, source: &Dataset) -> Dataset {
    let Annotations { weights, labels, .. } = source.annotations.clone();
    data.annotations = Annotations { weights, labels, ..data.annotations };
    data
}
