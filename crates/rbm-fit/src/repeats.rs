//! What the repetition of whole rows says of the data.

use std::collections::HashMap;

use rbm_core::Result;
use rbm_data::{representative_rows, states_with_gaps, units_of, weights_of};
use rbm_kernels::{BitMatrix, Key};

use crate::Pair;

/// The most rows that are counted.
const ROWS: usize = 4096;

impl Pair<'_> {
    /// The nats that a model could surely gain on independent columns: the entropy that the rows gain
    /// when each column is shuffled. That sees what no pair of columns shows. The data stands for so
    /// many independent rows as its `evidence`.
    pub(crate) fn patterns(&self, evidence: f64, key: Key) -> Result<f64> {
        let (rows, is_weighted) = (self.data.rows(), weights_of(self.data).is_some());
        // Only weights that are counts say that a row came again.
        let has_counts = evidence > 2.0 * rows as f64;
        if self.data.missing() > 0
            || units_of(self.data).has_gaussians()
            || is_weighted && !has_counts
        {
            return Ok(0.0);
        }
        let count = ROWS.min(evidence as usize);
        let places = match has_counts {
            true => representative_rows(self.data, count, key.branch(0)),
            false => (0..count).map(|part| part * rows / count).collect(),
        };
        let rows = self.rows(&places)?;
        let bits = states_with_gaps(&rows, key.0)?.into_bits();
        let units = units_of(&rows);
        let columns = Vec::from_iter(
            units.spans().zip(0..).flat_map(|(span, column)| span.units.map(move |_| column)),
        );
        let other = |row: usize, column: usize| {
            key.branch(1 + column as u64).branch(row as u64).0 as usize % count
        };
        let shuffled =
            BitMatrix::from_fn(count, bits.columns(), |r, c| bits.get(other(r, columns[c]), c))?;
        // Chance moves the entropy of n rows by about 1 / √n.
        Ok(entropy(&shuffled) - entropy(&bits) - 3.0 / (count as f64).sqrt())
    }
}

/// The entropy of the rows' own distribution.
fn entropy(rows: &BitMatrix) -> f64 {
    let mut counts = HashMap::<&[u64], f64>::new();
    (0..rows.rows()).for_each(|row| *counts.entry(rows.row(row)).or_default() += 1.0);
    let surprise = |row: usize| (rows.rows() as f64 / counts[rows.row(row)]).ln();
    (0..rows.rows()).map(surprise).sum::<f64>() / rows.rows() as f64
}
