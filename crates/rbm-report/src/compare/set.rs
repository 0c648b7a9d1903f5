//! One of the two sets of rows that are compared.

use rbm_core::Result;
use rbm_data::{Dataset, as_bits, as_sampled, rows_that_count, starts_of, weights_of};
use rbm_kernels::{BitMatrix, Key};

pub(super) struct Set {
    /// Its rows as bits, with their gaps and weights.
    pub rows: Dataset,
    /// The same with no gaps and no flip.
    pub whole: BitMatrix,
}

impl Set {
    pub fn of(data: &Dataset, seed: u64) -> Result<Self> {
        let drawn = as_sampled(&rows_that_count(data)?);
        let rows = as_bits(&drawn, seed)?;
        let mut whole = starts_of(&rows, seed)?.into_owned();
        if rows.reading().flip {
            whole = BitMatrix::from_fn(rows.rows(), rows.columns(), |row, at| !whole.get(row, at))?;
        }
        Ok(Self { rows, whole })
    }

    pub fn means(&self) -> Vec<f64> {
        let flip = self.rows.reading().flip;
        self.rows.means().into_iter().map(|mean| if flip { 1.0 - mean } else { mean }).collect()
    }

    pub fn row_sums(&self) -> Vec<f64> {
        let weight = |row: usize| weights_of(&self.rows).map_or(1.0, |weights| weights[row]);
        let sums = (0..self.whole.rows()).map(|row| (self.whole.ones(row).count(), weight(row)));
        histogram(sums, self.whole.columns() + 1)
    }

    /// Up to `most` rows that stand for all.
    pub fn some_rows(&self, most: usize, key: Key) -> Vec<usize> {
        match (weights_of(&self.rows), self.rows.rows()) {
            (None, rows) if rows <= most => (0..rows).collect(),
            _ => rbm_data::representative_rows(&self.rows, most, key),
        }
    }
}

/// The share of the weight at each of `length` values.
pub(super) fn histogram(values: impl Iterator<Item = (usize, f64)>, length: usize) -> Vec<f64> {
    let mut sums = vec![0.0; length];
    values.for_each(|(value, weight)| sums[value] += weight);
    let total: f64 = sums.iter().sum();
    sums.into_iter().map(|sum| sum / total).collect()
}
