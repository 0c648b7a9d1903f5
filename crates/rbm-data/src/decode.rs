//! From what a model sees back to the terms of the caller's data.

use crate::{Dataset, Reading, numbers_of};

impl Dataset {
    /// A copy of one row as it was given: any flip is undone. On is 1 and off is 0, however they
    /// were spelt, and a missing cell is NaN. A categorical cell is its level if all the column's
    /// levels are numbers, and otherwise the level's code.
    ///
    /// # Panics
    /// If there is no such row.
    pub fn decoded_row(&self, row: usize) -> Vec<f32> {
        let mut values = self.row(row);
        for (column, value) in values.iter_mut().enumerate().filter(|(_, value)| !value.is_nan()) {
            *value = match self.reading().levels(column) {
                None => decoded(self.reading(), (*value).into()) as f32,
                Some(levels) => {
                    numbers_of(levels).map_or(*value, |numbers| numbers[*value as usize])
                }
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
