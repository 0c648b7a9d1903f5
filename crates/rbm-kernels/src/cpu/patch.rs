//! The piece of a product that the kernels work on at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::lanes::{exp_minus_each, load, store};
use super::matrix::{Block, Matrix, TILE_BLOCKS};

/// The sums of a few rows within one tile, while they are in the nearest cache.
///
/// A processor overlaps the turns of a short loop better than those of a long one, so the work on
/// a patch is done in several passes.
pub struct Patch<'a> {
    pub rows: Range<usize>,
    pub tile: usize,
    /// The blocks in each row.
    pub width: usize,
    pub blocks: &'a mut [Block],
}

impl Patch<'_> {
    /// The numbers of its blocks among all of a row's.
    #[inline(always)]
    pub fn columns(&self) -> Range<usize> {
        self.tile * TILE_BLOCKS..self.tile * TILE_BLOCKS + self.width
    }

    /// Each row's number and blocks.
    #[inline(always)]
    pub fn lines(&mut self) -> impl Iterator<Item = (usize, &mut [Block])> {
        self.rows.clone().zip(self.blocks.chunks_exact_mut(self.width))
    }

    /// Its part of a tile that has the same rows.
    #[inline(always)]
    pub fn within<'t>(&self, tile: &'t mut [Block]) -> &'t mut [Block] {
        &mut tile[self.rows.start * self.width..self.rows.end * self.width]
    }

    /// Replaces each input by the odds against its unit being on.
    #[inline(always)]
    pub fn make_odds<S: Simd>(&mut self, simd: S) {
        let (pairs, rest) = self.blocks.as_chunks_mut::<2>();
        for [a, b] in pairs {
            let odds = exp_minus_each(simd, [load(simd, a), load(simd, b)]);
            store(odds[0], a);
            store(odds[1], b);
        }
        for block in rest {
            store(exp_minus_each(simd, [load(simd, block)])[0], block);
        }
    }
}

/// Hands `sink` each tile of a matrix as a patch.
#[inline(always)]
pub fn patches(matrix: &mut Matrix, mut sink: impl FnMut(Patch<'_>)) {
    for tile in 0..matrix.tiles() {
        let (rows, width) = (0..matrix.rows(), matrix.tile_blocks(tile));
        sink(Patch { rows, tile, width, blocks: matrix.tile_mut(tile) });
    }
}
