//! Which rows each update sees.

use rand::seq::SliceRandom;
use rbm_core::{Result, filled, reserve};
use rbm_kernels::{BitMatrix, Key, Purpose};

use crate::dataset::Cells;
use crate::{Binarize, Dataset};

/// The rows of one update. Its memory is reused from one to the next.
#[derive(Debug, Default)]
pub struct Batch {
    /// The rows, unless they are probabilities.
    pub bits: BitMatrix,
    /// The rows one after another if they are probabilities, and otherwise empty.
    pub probabilities: Vec<f32>,
}

impl Batch {
    /// Fills the batch with these rows of `data`. `key` draws those binarized by sampling.
    pub fn gather(
        &mut self,
        data: &Dataset,
        rows: impl ExactSizeIterator<Item = usize>,
        key: Key,
    ) -> Result<()> {
        let columns = data.columns();
        self.probabilities.clear();
        if data.reading().binarize == Some(Binarize::None) {
            reserve(&mut self.probabilities, rows.len(), columns)?;
            self.probabilities.resize(rows.len() * columns, 0.0);
            for (row, values) in rows.zip(self.probabilities.chunks_mut(columns)) {
                data.copy_row(row, values);
            }
            return Ok(());
        }
        self.bits.reshape(rows.len(), columns)?;
        if let Cells::Bits(bits) = &*data.cells {
            for (place, row) in rows.enumerate() {
                self.bits.row_mut(place).copy_from_slice(bits.row(row));
            }
        } else {
            let mut values = vec![0.0; columns];
            for (place, row) in rows.enumerate() {
                data.copy_row(row, &mut values);
                self.bits.draw_row(place, &values, key.branch(place as u64));
            }
        }
        Ok(())
    }
}

/// Cuts a data set into batches, epoch after epoch. The last batch of an epoch may be short.
#[derive(Debug)]
pub struct Batches {
    size: usize,
    shuffling: Option<Key>,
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
        Ok(Self { size: size.min(rows), shuffling, order: filled(0, rows, 1)?, epoch: None })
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
            self.order.iter_mut().enumerate().for_each(|(row, slot)| *slot = row);
            if let Some(key) = self.shuffling {
                self.order.shuffle(&mut key.branch(epoch).generator());
            }
        }
        let first = batch as usize * self.size;
        &self.order[first..self.order.len().min(first + self.size)]
    }
}
