//! The product of a matrix with rows of bits: a sum of the matrix rows that the bits select.
//!
//! A layer's input and the gradient's ⟨vhᵀ⟩ are both such sums.

use fearless_simd::mask32x16;
use fearless_simd::prelude::*;

use super::lanes::{Vector, as_lanes, column_numbers, load, real_lanes, splat, store};
use super::matrix::{Block, LANES, Matrix, TILE_BLOCKS};

/// Rows of bits, each as the list of its ones, or of its zeros where those are fewer.
#[derive(Default)]
pub struct Selection {
    numbers: Vec<u32>,
    lists: Vec<List>,
}

struct List {
    start: usize,
    end: usize,
    of_zeros: bool,
}

impl Selection {
    /// Lists rows of `columns` bits, which follow one another in `words`.
    #[inline(always)]
    pub fn list<S: Simd>(&mut self, simd: S, words: &[u64], columns: usize) {
        self.lists.clear();
        let mut end = 0;
        for row in words.chunks_exact(columns.div_ceil(64)) {
            // A whole vector is stored each time, so leave room past the longest possible list.
            let (start, room) = (end, end + columns / 2 + LANES);
            if self.numbers.len() < room {
                self.numbers.resize(room, 0);
            }
            let numbers = self.numbers.as_mut_slice();
            let of_zeros = 2 * count_ones(row) > columns;
            let flip = if of_zeros { u16::MAX } else { 0 };
            let last = (columns - 1) / LANES;
            for (block, &lanes) in as_lanes(row)[..last].iter().enumerate() {
                end += write_numbers(simd, block, lanes ^ flip, &mut numbers[end..]);
            }
            let lanes = (as_lanes(row)[last] ^ flip) & real_lanes(last, columns);
            end += write_numbers(simd, last, lanes, &mut numbers[end..]);
            self.lists.push(List { start, end, of_zeros });
        }
    }
}

#[inline(always)]
pub fn count_ones(words: &[u64]) -> usize {
    let mut count = 0;
    for word in words {
        count += word.count_ones() as usize;
    }
    count
}

/// Writes the column numbers of the set lanes, and returns how many they are.
#[inline(always)]
fn write_numbers<S: Simd>(simd: S, block: usize, lanes: u16, numbers: &mut [u32]) -> usize {
    let chosen = column_numbers(simd, block).compress(mask32x16::from_bitmask(simd, lanes.into()));
    chosen.store_slice(&mut numbers[..LANES]);
    lanes.count_ones() as usize
}

/// A matrix whose rows are summed, with the results for the two extreme selections.
#[derive(Clone, Copy)]
pub struct Addends<'a> {
    pub rows: &'a Matrix,
    /// Where every sum starts.
    pub none: &'a [Block],
    /// `none` plus all rows.
    pub all: &'a [Block],
}

impl Addends<'_> {
    /// Calls `sink(row, block, sum)` for every block of the sum of each row of `selection`, while
    /// that sum is still in registers. For one row, blocks come in order.
    #[inline(always)]
    pub fn sum<S: Simd>(
        self,
        simd: S,
        selection: &Selection,
        mut sink: impl FnMut(usize, usize, Vector<S>),
    ) {
        for tile in 0..self.rows.tiles() {
            match self.rows.tile_blocks(tile) {
                1 => self.sum_tile::<S, 1>(simd, tile, selection, &mut sink),
                2 => self.sum_tile::<S, 2>(simd, tile, selection, &mut sink),
                3 => self.sum_tile::<S, 3>(simd, tile, selection, &mut sink),
                _ => self.sum_tile::<S, TILE_BLOCKS>(simd, tile, selection, &mut sink),
            }
        }
    }

    #[inline(always)]
    fn sum_tile<S: Simd, const N: usize>(
        self,
        simd: S,
        tile: usize,
        selection: &Selection,
        sink: &mut impl FnMut(usize, usize, Vector<S>),
    ) {
        let (addends, _) = self.rows.tile(tile).as_chunks::<N>();
        let first = tile * TILE_BLOCKS;
        let (none, all) = (&self.none[first..first + N], &self.all[first..first + N]);
        for (row, list) in selection.lists.iter().enumerate() {
            let mut sums = [splat(simd, 0.0); N];
            // Adding rows in pairs halves the chain of additions that wait for each other.
            let (pairs, odd) = selection.numbers[list.start..list.end].as_chunks::<2>();
            for &[a, b] in pairs {
                let (a, b) = (&addends[a as usize], &addends[b as usize]);
                for k in 0..N {
                    sums[k] += load(simd, &a[k]) + load(simd, &b[k]);
                }
            }
            for &a in odd {
                for (sum, addend) in sums.iter_mut().zip(&addends[a as usize]) {
                    *sum += load(simd, addend);
                }
            }
            let (start, sign) = if list.of_zeros { (all, -1.0) } else { (none, 1.0) };
            for k in 0..N {
                sink(row, first + k, sums[k].mul_add(sign, load(simd, &start[k])));
            }
        }
    }
}

/// Writes the sum of all rows of `matrix`.
#[inline(always)]
pub fn sum_rows<S: Simd>(simd: S, matrix: &Matrix, sums: &mut [Block]) {
    for (tile, sums) in sums.chunks_mut(TILE_BLOCKS).enumerate() {
        sum_tile_rows(simd, matrix.tile(tile), sums);
    }
}

/// Writes the sum of the rows of one tile, each as wide as `sums`.
#[inline(always)]
pub fn sum_tile_rows<S: Simd>(simd: S, tile: &[Block], sums: &mut [Block]) {
    let mut running = [splat(simd, 0.0); TILE_BLOCKS];
    for row in tile.chunks_exact(sums.len()) {
        for (sum, block) in running.iter_mut().zip(row) {
            *sum += load(simd, block);
        }
    }
    for (sum, block) in running.into_iter().zip(sums) {
        store(sum, block);
    }
}
