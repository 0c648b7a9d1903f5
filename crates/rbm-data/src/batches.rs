//! Which rows each update sees.

use rand::seq::SliceRandom;
use rbm_core::{Result, filled, gathered, reserve};
use rbm_kernels::{BitMatrix, Key, Purpose, States, Threads};

use crate::dataset::Cells;
use crate::shares::in_proportion;
use crate::states::encode_rows;
use crate::{Binarize, Dataset, gaps_of, units_of, weights_of};

/// The rows of one update. Its memory is reused from one to the next.
#[derive(Debug, Default)]
pub struct Batch {
    /// The states of the units, unless the rows are probabilities.
    pub states: States,
    /// The rows one after another if they are probabilities, and otherwise empty.
    pub probabilities: Vec<f32>,
    /// Each row's share of the batch's weight. It is empty if they all count alike.
    pub shares: Vec<f32>,
    /// A one for each unit of a missing cell. Rows past its last have no such cell.
    gaps: BitMatrix,
}

impl Batch {
    /// Fills the batch with these rows of `data`. `key` draws those binarized by sampling.
    pub fn gather(
        &mut self,
        data: &Dataset,
        rows: impl ExactSizeIterator<Item = usize> + Clone,
        key: Key,
        threads: &Threads,
    ) -> Result<()> {
        if let Cells::Codes(_) | Cells::Numbers(_) = &*data.cells {
            return self.encode(data, rows);
        }
        let columns = data.columns();
        self.gaps.reshape(gaps_of(data).map_or(0, |_| rows.len()), columns)?;
        if let Some(gaps) = gaps_of(data) {
            for (place, row) in rows.clone().enumerate() {
                self.gaps.row_mut(place).copy_from_slice(gaps.row(row));
            }
        }
        self.weigh(data, rows.clone());
        self.probabilities.clear();
        if data.reading().binarize == Some(Binarize::None) {
            reserve(&mut self.probabilities, rows.len(), columns)?;
            self.probabilities.resize(rows.len() * columns, 0.0);
            for (row, values) in rows.zip(self.probabilities.chunks_mut(columns)) {
                data.copy_row(row, values);
            }
            return Ok(());
        }
        self.states.reshape(rows.len(), columns, false)?;
        let states = self.states.bits_mut();
        if let Cells::Bits(bits) = &*data.cells {
            for (place, row) in rows.enumerate() {
                states.row_mut(place).copy_from_slice(bits.row(row));
            }
        } else {
            let rows = gathered(rows.len(), rows)?;
            states.draw_rows(
                threads,
                key,
                #[inline(always)]
                |place, values| data.copy_row(rows[place], values),
            );
        }
        Ok(())
    }

    /// Fills the batch with the states that rows of codes or numbers stand for. Those with gaps come first, so
    /// that a few ambiguous letters do not make every row pay for Gibbs steps.
    fn encode(&mut self, data: &Dataset, rows: impl Iterator<Item = usize>) -> Result<()> {
        let (units, gaps) = (units_of(data), gaps_of(data));
        let is_incomplete = |row: &usize| gaps.is_some_and(|gaps| gaps.ones(*row).next().is_some());
        let (mut order, whole): (Vec<usize>, Vec<usize>) = rows.partition(is_incomplete);
        self.gaps = match gaps {
            Some(gaps) => units.widen(&gaps.select(order.iter().copied())?)?,
            None => BitMatrix::default(),
        };
        order.extend(whole);
        self.weigh(data, order.iter().copied());
        self.probabilities.clear();
        encode_rows(data, order.into_iter(), &mut self.states)
    }

    fn weigh(&mut self, data: &Dataset, rows: impl ExactSizeIterator<Item = usize>) {
        // Of smaller batches, `Batches` has chosen the rows by their weights already.
        self.shares.clear();
        if let Some(weights) = weights_of(data).filter(|all| all.len() == rows.len()) {
            let total: f64 = weights.iter().sum();
            self.shares.extend(rows.map(|row| (weights[row] / total) as f32));
        }
    }

    /// The number of probabilities in a row.
    pub fn columns(&self) -> usize {
        self.gaps.columns()
    }

    /// A one for each unit of a missing cell, in the first rows. The others are whole.
    pub fn gaps(&self) -> &BitMatrix {
        &self.gaps
    }

    /// The number of those rows, if a cell of one is missing.
    pub fn rows_if_incomplete(&self) -> Option<usize> {
        self.gaps.words().iter().any(|&word| word != 0).then_some(self.gaps.rows())
    }

    /// Takes the missing cells from `states`. They stay marked as missing.
    pub fn fill_gaps(&mut self, states: &States) {
        if self.probabilities.is_empty() {
            return self.states.copy_where(&self.gaps, states);
        }
        for (row, values) in self.probabilities.chunks_mut(states.columns()).enumerate() {
            self.gaps.ones(row).for_each(|at| values[at] = states.get(row, at));
        }
    }
}

/// Cuts a data set into batches, epoch after epoch. The last batch of an epoch may be short.
#[derive(Debug)]
pub struct Batches {
    size: usize,
    shuffling: Option<Key>,
    /// The weights by which rows are chosen, and the source of their rounding.
    weighing: Option<(Vec<f64>, Key)>,
    order: Vec<usize>,
    /// The epoch that `order` belongs to.
    epoch: Option<u64>,
}

impl Batches {
    /// Batches of `size` out of `rows`, shuffled anew for each epoch if there is a seed.
    pub fn new(rows: usize, size: usize, shuffle_seed: Option<u64>) -> Result<Self> {
        // The order within a batch changes nothing but the rounding.
        let shuffling = shuffle_seed.filter(|_| size < rows);
        let shuffling = shuffling.map(|seed| Key::new(seed, Purpose::Shuffling));
        let order = filled(0, rows, 1)?;
        Ok(Self { size: size.min(rows), shuffling, weighing: None, order, epoch: None })
    }

    /// Lets an epoch hold each row as often as its weight says, unless it is a single batch. So no
    /// heavy row makes a huge step.
    #[must_use]
    pub fn weighing(mut self, data: &Dataset, seed: u64) -> Self {
        let key = Key::new(seed, Purpose::Shuffling).branch(u64::MAX);
        self.weighing = data.weights().filter(|_| self.per_epoch() > 1).map(|all| (all, key));
        self
    }

    /// The rows in a full batch.
    pub fn size(&self) -> usize {
        self.size
    }

    /// The number of batches in an epoch.
    pub fn per_epoch(&self) -> u64 {
        self.order.len().div_ceil(self.size) as u64
    }

    /// The rows of the update with this number, counted from 0.
    pub fn rows(&mut self, update: u64) -> &[usize] {
        let (epoch, batch) = (update / self.per_epoch(), update % self.per_epoch());
        if self.epoch.replace(epoch) != Some(epoch) {
            match &self.weighing {
                Some((weights, key)) => {
                    in_proportion(weights, &mut self.order, &mut key.branch(epoch).generator());
                }
                None => self.order.iter_mut().enumerate().for_each(|(row, slot)| *slot = row),
            }
            if let Some(key) = self.shuffling {
                self.order.shuffle(&mut key.branch(epoch).generator());
            }
        }
        let first = batch as usize * self.size;
        &self.order[first..self.order.len().min(first + self.size)]
    }
}
