//! From what a model sees back to the terms of the caller's data.

use crate::{Cells, Dataset, Reading, cells_of, numbers_of};

impl Dataset {
    /// A copy of one row as it was given: any flip is undone. On is 1 and off is 0, however they
    /// were spelt, and a missing cell is NaN. A categorical cell is its level if all the column's
    /// levels are numbers, and otherwise the level's code. A real or binned cell is its number.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn decoded_row(&self, row: usize) -> Vec<f32> {
        self.decoded_numbers(row).into_iter().map(|value| value as f32).collect()
    }

    /// The same in f64, in which the numbers of real and binned columns keep all their digits.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn decoded_numbers(&self, row: usize) -> Vec<f64> {
        let mut values = Vec::from_iter(self.row(row).into_iter().map(f64::from));
        for (column, value) in values.iter_mut().enumerate().filter(|(_, value)| !value.is_nan()) {
            *value = match (self.reading().levels(column), cells_of(self)) {
                (Some(levels), _) => numbers_of(levels)
                    .and_then(|_| levels[*value as usize].parse().ok())
                    .unwrap_or(*value),
                (None, Cells::Numbers(all)) => all[row * self.columns() + column],
                (None, _) => decoded(self.reading(), *value),
            };
        }
        values
    }
}

/// A visible unit's state or mean, in the terms of the data that was read so.
pub fn decoded(reading: &Reading, value: f64) -> f64 {
    if reading.flip { 1.0 - value } else { value }
}

/// The words that 0, 1 and so on stand for in a column of decoded rows, unless its values are numbers.
pub fn decoded_words(reading: &Reading, column: usize) -> Option<Vec<&str>> {
    let are_numbers = match reading.levels(column) {
        Some(levels) => numbers_of(levels).is_some(),
        None if reading.has_numbers(column) => true,
        None => reading.words(column).iter().all(|word| word.parse::<f64>().is_ok()),
    };
    (!are_numbers).then(|| reading.values(column))
}

/// Reorders a value for each visible state, so that its place spells the decoded state in binary.
pub fn decode_order<T>(reading: &Reading, by_state: &mut [T]) {
    // Exchanging zeros and ones takes state k of n to state n − 1 − k.
    if reading.flip {
        by_state.reverse();
    }
}
