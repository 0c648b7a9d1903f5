//! Binary states, packed.

use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rbm_core::{Result, reserve};

use crate::{Key, Threads, lanes};

/// A matrix of bits. Column `c` of a row is bit `c % 64` of its word `c / 64`, and the bits past
/// the last column are zero.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct BitMatrix {
    rows: usize,
    columns: usize,
    words: Vec<u64>,
}

impl BitMatrix {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Result<Self> {
        let mut matrix = Self::default();
        matrix.reshape(rows, columns)?;
        Ok(matrix)
    }

    /// The matrix whose entry is `bit(row, column)`, asked for row by row.
    pub fn from_fn(
        rows: usize,
        columns: usize,
        mut bit: impl FnMut(usize, usize) -> bool,
    ) -> Result<Self> {
        let mut matrix = Self::zeros(rows, columns)?;
        for row in 0..rows {
            matrix.fill_row(row, |column| bit(row, column));
        }
        Ok(matrix)
    }

    /// Rows of independent bits, each column on with its probability.
    pub fn drawn(rows: usize, probabilities: &[f32], key: Key) -> Result<Self> {
        let mut matrix = Self::zeros(rows, probabilities.len())?;
        (0..rows).for_each(|row| matrix.draw_row(row, probabilities, key.branch(row as u64)));
        Ok(matrix)
    }

    /// A matrix of these `rows`, in their order.
    pub fn select(&self, rows: impl ExactSizeIterator<Item = usize>) -> Result<Self> {
        let mut matrix = Self::zeros(rows.len(), self.columns)?;
        rows.enumerate().for_each(|(to, from)| matrix.row_mut(to).copy_from_slice(self.row(from)));
        Ok(matrix)
    }

    /// Gives the matrix this shape, reusing its memory. A new shape clears it.
    pub fn reshape(&mut self, rows: usize, columns: usize) -> Result<()> {
        if (rows, columns) != (self.rows, self.columns) {
            (self.rows, self.columns) = (0, columns);
            self.words.clear();
            self.add_rows(rows)?;
        }
        Ok(())
    }

    /// Appends rows of zeros.
    pub fn add_rows(&mut self, count: usize) -> Result<()> {
        let stride = self.stride();
        reserve(&mut self.words, count, stride)?;
        self.rows += count;
        self.words.resize(self.rows * stride, 0);
        Ok(())
    }

    /// Keeps the first `columns` of each row, in place. The bits past them must be zero.
    pub fn truncate_columns(&mut self, columns: usize) {
        let (old, new) = (self.stride(), columns.div_ceil(64));
        (0..self.rows)
            .for_each(|row| self.words.copy_within(row * old..row * old + new, row * new));
        self.words.truncate(self.rows * new);
        self.columns = columns;
    }

    /// The number of rows.
    #[inline]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// The number of columns.
    #[inline]
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// The number of words in a row.
    #[inline]
    pub fn stride(&self) -> usize {
        self.columns.div_ceil(64)
    }

    /// All words, row after row.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// All words. The bits past the last column must stay zero.
    #[inline]
    pub fn words_mut(&mut self) -> &mut [u64] {
        &mut self.words
    }

    /// The words of some neighbouring rows.
    #[inline]
    pub fn words_of(&self, rows: Range<usize>) -> &[u64] {
        &self.words[rows.start * self.stride()..rows.end * self.stride()]
    }

    /// The words of one row.
    #[inline]
    pub fn row(&self, row: usize) -> &[u64] {
        &self.words[row * self.stride()..][..self.stride()]
    }

    /// The words of one row. The bits past the last column must stay zero.
    #[inline]
    pub fn row_mut(&mut self, row: usize) -> &mut [u64] {
        let stride = self.stride();
        &mut self.words[row * stride..][..stride]
    }

    /// One entry.
    #[inline]
    pub fn get(&self, row: usize, column: usize) -> bool {
        self.row(row)[column / 64] >> (column % 64) & 1 == 1
    }

    /// Sets one entry.
    #[inline]
    pub fn set(&mut self, row: usize, column: usize, bit: bool) {
        let word = &mut self.row_mut(row)[column / 64];
        *word = *word & !(1 << (column % 64)) | u64::from(bit) << (column % 64);
    }

    /// Sets each entry of a row to `bit(column)`.
    #[inline]
    pub fn fill_row(&mut self, row: usize, mut bit: impl FnMut(usize) -> bool) {
        let columns = self.columns;
        for (word, first) in self.row_mut(row).iter_mut().zip((0..).step_by(64)) {
            let offsets = 0..(columns - first).min(64);
            *word = offsets.fold(0, |word, offset| word | u64::from(bit(first + offset)) << offset);
        }
    }

    /// Sets each entry of a row to one with its probability.
    pub fn draw_row(&mut self, row: usize, probabilities: &[f32], key: Key) {
        lanes::draw_row(&probabilities[..self.columns], key, self.row_mut(row));
    }

    /// Draws each row `r` with `key.branch(r)`, from the probabilities that `write(r, room)` gives.
    pub fn draw_rows(
        &mut self,
        threads: &Threads,
        key: Key,
        write: impl Fn(usize, &mut [f32]) + Sync,
    ) {
        /// The rows in a task, and the vector operations that a cell is worth if it comes from memory.
        const TASK_ROWS: usize = 8;
        const CELL_WORK: usize = 4;
        let (columns, stride) = (self.columns, self.stride());
        let tasks = self.words.chunks_mut(TASK_ROWS * stride).zip((0..).step_by(TASK_ROWS));
        threads.share(CELL_WORK * self.rows * columns, tasks, |tasks| {
            let mut room = vec![0.0; columns];
            for (words, row) in
                tasks.flat_map(|(words, first)| words.chunks_mut(stride).zip(first..))
            {
                dispatch!(Level::new(), _ => write(row, &mut room));
                lanes::draw_row(&room, key.branch(row as u64), words);
            }
        });
    }

    /// Takes the entries of `other` where `mask` has a one. Those two have the same shape,
    /// and may lack the last rows.
    pub fn copy_where(&mut self, mask: &Self, other: &Self) {
        for ((word, mask), other) in self.words.iter_mut().zip(&mask.words).zip(&other.words) {
            *word = *word & !mask | other & mask;
        }
    }

    /// Exchanges two rows.
    #[inline]
    pub fn swap_rows(&mut self, a: usize, b: usize) {
        let stride = self.stride();
        for word in 0..stride {
            self.words.swap(a * stride + word, b * stride + word);
        }
    }

    /// The columns of a row that hold a one, in order.
    #[inline]
    pub fn ones(&self, row: usize) -> impl Iterator<Item = usize> {
        self.row(row).iter().enumerate().flat_map(|(index, &word)| {
            let nonzero = |word: u64| (word != 0).then_some(word);
            std::iter::successors(nonzero(word), move |word| nonzero(word & (word - 1)))
                .map(move |word| index * 64 + word.trailing_zeros() as usize)
        })
    }
}
