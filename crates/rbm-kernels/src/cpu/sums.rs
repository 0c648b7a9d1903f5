//! The product of a matrix with rows of bits: a sum of the matrix rows that the bits select.
//!
//! A layer's input and the gradient's ⟨vhᵀ⟩ are both such sums.

use fearless_simd::prelude::*;

use super::lanes::{load, splat, store};
use super::matrix::{Block, Matrix, TILE_BLOCKS};
use super::patch::Patch;
use super::selection::{List, Selection};

/// The blocks that are summed before they are handed on.
const PATCH_BLOCKS: usize = 64;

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
    /// Hands `sink` the sum of each row of `selection`, in patches. A row's tiles come in order.
    #[inline(always)]
    pub fn sum<S: Simd>(self, simd: S, selection: &Selection, mut sink: impl FnMut(Patch<'_>)) {
        let mut room = [Block::default(); PATCH_BLOCKS];
        for tile in 0..self.rows.tiles() {
            let width = self.rows.tile_blocks(tile);
            let height = PATCH_BLOCKS / width;
            for (number, lists) in selection.lists.chunks(height).enumerate() {
                let (blocks, numbers) = (&mut room[..lists.len() * width], &selection.numbers[..]);
                match width {
                    1 => self.sum_tile::<S, 1>(simd, tile, lists, numbers, blocks),
                    2 => self.sum_tile::<S, 2>(simd, tile, lists, numbers, blocks),
                    3 => self.sum_tile::<S, 3>(simd, tile, lists, numbers, blocks),
                    _ => self.sum_tile::<S, TILE_BLOCKS>(simd, tile, lists, numbers, blocks),
                }
                let rows = number * height..number * height + lists.len();
                sink(Patch { rows, tile, width, blocks });
            }
        }
    }

    #[inline(always)]
    fn sum_tile<S: Simd, const N: usize>(
        self,
        simd: S,
        tile: usize,
        lists: &[List],
        numbers: &[u32],
        blocks: &mut [Block],
    ) {
        let (addends, _) = self.rows.tile(tile).as_chunks::<N>();
        let first = tile * TILE_BLOCKS;
        let (none, all) = (&self.none[first..first + N], &self.all[first..first + N]);
        for (list, blocks) in lists.iter().zip(blocks.as_chunks_mut::<N>().0) {
            let mut sums = [splat(simd, 0.0); N];
            let mut numbers = &numbers[list.start..list.end];
            // With few sums, adding rows in pairs halves the chain of additions that must wait.
            while let ([a, b, rest @ ..], true) = (numbers, N <= 2) {
                let (a, b) = (&addends[*a as usize], &addends[*b as usize]);
                for k in 0..N {
                    sums[k] += load(simd, &a[k]) + load(simd, &b[k]);
                }
                numbers = rest;
            }
            for &number in numbers {
                let addend = &addends[number as usize];
                for k in 0..N {
                    sums[k] += load(simd, &addend[k]);
                }
            }
            let (start, sign) = if list.of_zeros { (all, -1.0) } else { (none, 1.0) };
            for k in 0..N {
                store(sums[k].mul_add(sign, load(simd, &start[k])), &mut blocks[k]);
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
