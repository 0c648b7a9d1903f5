//! The real and binned columns of a set, in their own units.

use rbm_core::{ProgressSink, Result};
use rbm_data::{Cells, Dataset, cells_of, gaps_of, weights_of};

use super::histogram::Histogram;
use super::marginal::Marginal;

pub(super) struct Numbers {
    /// All columns of the set, with the numbers as they were given.
    pub rows: Dataset,
    /// The places of the real and binned ones. All lists here have an item for each.
    pub columns: Vec<usize>,
    pub means: Vec<f64>,
    pub deviations: Vec<f64>,
    pub medians: Vec<f64>,
}

/// One such column of both sets.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Difference {
    pub ks_distance: f64,
    pub histogram: Histogram,
}

impl Numbers {
    /// Those of two sets that have numbers in the same columns, and how each column differs.
    pub fn both(
        sets: [Dataset; 2],
        sink: &mut ProgressSink<'_>,
    ) -> Result<([Self; 2], Vec<Difference>)> {
        let reading = sets[0].reading();
        let columns =
            Vec::from_iter((0..reading.kinds.len()).filter(|&it| reading.has_numbers(it)));
        let mut both = sets.map(|rows| Self {
            rows,
            columns: columns.clone(),
            means: Vec::new(),
            deviations: Vec::new(),
            medians: Vec::new(),
        });
        let mut differences = Vec::new();
        for at in 0..columns.len() {
            sink.now_and_then(at as u64, columns.len() as u64)?;
            let marginals = [both[0].marginal(at)?, both[1].marginal(at)?];
            for (set, marginal) in both.iter_mut().zip(&marginals) {
                let [mean, deviation] = marginal.moments();
                set.means.push(mean);
                set.deviations.push(deviation);
                set.medians.push(marginal.quantile(0.5));
            }
            let ks_distance = marginals[0].ks_distance(&marginals[1]);
            differences.push(Difference { ks_distance, histogram: Histogram::of(&marginals) });
        }
        Ok((both, differences))
    }

    /// A known cell of any column of the set: its number, or the code of its value.
    pub fn cell(&self, row: usize, column: usize) -> Option<f64> {
        let Cells::Numbers(all) = cells_of(&self.rows) else { return None };
        let is_known = gaps_of(&self.rows).is_none_or(|gaps| !gaps.get(row, column));
        is_known.then(|| all[row * self.rows.columns() + column])
    }

    pub fn weight(&self, row: usize) -> f64 {
        weights_of(&self.rows).map_or(1.0, |weights| weights[row])
    }

    fn marginal(&self, at: usize) -> Result<Marginal> {
        let known = |row| Some((self.cell(row, self.columns[at])?, self.weight(row)));
        Marginal::of(self.rows.rows(), (0..self.rows.rows()).filter_map(known))
    }
}
