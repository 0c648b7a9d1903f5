//! Products with rows of probabilities, or of Gaussian units.
//!
//! A tile is too narrow for a general library's kernels, and here each sum has one order however
//! the work was cut.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::matrix::{Matrix, TILE, TILE_BLOCKS};
use super::sums::Addends;
use crate::lanes::{Block, LANES, Vector, load, splat, store};

/// Adds to `sums` these rows of `given` × `weights`.
#[inline(always)]
pub fn add_inputs<S: Simd>(
    simd: S,
    given: &Matrix,
    rows: Range<usize>,
    weights: Addends<'_>,
    sums: &mut [Block],
) {
    for (tile, blocks) in weights.blocks.chunks(TILE * weights.width).enumerate() {
        let width = given.tile_blocks(tile);
        let values = bytemuck::cast_slice(&given.tile(tile)[rows.start * width..]);
        let factors = Factors { values, stride: width * LANES, is_transposed: false };
        factors.add(simd, Addends { blocks, ..weights }, sums);
    }
}

/// Adds to `sums` (the columns of `visible` from the tile that starts at `first`)ᵀ × `hidden`.
#[inline(always)]
pub fn add_moments<S: Simd>(
    simd: S,
    visible: &Matrix,
    first: usize,
    hidden: Addends<'_>,
    sums: &mut [Block],
) {
    for (tile, sums) in (first / TILE..).zip(sums.chunks_mut(TILE * hidden.width)) {
        let values = bytemuck::cast_slice(visible.tile(tile));
        let factors =
            Factors { values, stride: visible.tile_blocks(tile) * LANES, is_transposed: true };
        factors.add(simd, hidden, sums);
    }
}

/// How much of each addend goes into each sum. `values` has a line of `stride` for each sum, or else for
/// each addend.
#[derive(Clone, Copy)]
struct Factors<'a> {
    values: &'a [f32],
    stride: usize,
    is_transposed: bool,
}

impl Factors<'_> {
    #[inline(always)]
    fn add<S: Simd>(self, simd: S, addends: Addends<'_>, sums: &mut [Block]) {
        // As many sums together as the registers hold. No result depends on the choice.
        match (addends.width, S::f32s::LEN == LANES) {
            (1, false) => self.add_rows::<S, 1, 4>(simd, addends, sums),
            (_, false) => self.add_rows::<S, TILE_BLOCKS, 2>(simd, addends, sums),
            (1, true) => self.add_rows::<S, 1, 8>(simd, addends, sums),
            (_, true) => self.add_rows::<S, TILE_BLOCKS, 8>(simd, addends, sums),
        }
    }

    #[inline(always)]
    #[expect(clippy::needless_range_loop, reason = "the indices name registers")]
    fn add_rows<S: Simd, const N: usize, const TOGETHER: usize>(
        self,
        simd: S,
        addends: Addends<'_>,
        sums: &mut [Block],
    ) {
        let (rows, sums) = (addends.blocks.as_chunks::<N>().0, sums.as_chunks_mut::<N>().0);
        for (first, sums) in (0..).step_by(TOGETHER).zip(sums.chunks_mut(TOGETHER)) {
            let mut found = [[splat(simd, 0.0); N]; TOGETHER];
            // Each layout has a loop of its own, in which no index needs a check.
            if self.is_transposed {
                for (row, line) in rows.iter().zip(self.values.chunks_exact(self.stride)) {
                    let factors = &line[first..first + TOGETHER];
                    for r in 0..TOGETHER {
                        add_multiple(simd, factors[r], row, &mut found[r]);
                    }
                }
            } else {
                let mut lines = [&self.values[..rows.len()]; TOGETHER];
                for r in 0..TOGETHER {
                    // Where the sums run out, the last is found again.
                    lines[r] =
                        &self.values[(first + r.min(sums.len() - 1)) * self.stride..][..rows.len()];
                }
                for at in 0..rows.len() {
                    for r in 0..TOGETHER {
                        add_multiple(simd, lines[r][at], &rows[at], &mut found[r]);
                    }
                }
            }
            for r in 0..TOGETHER {
                let Some(sum) = sums.get_mut(r) else { break };
                for k in 0..N {
                    store(found[r][k].mul_add(addends.scale, load(simd, &sum[k])), &mut sum[k]);
                }
            }
        }
    }
}

#[inline(always)]
fn add_multiple<S: Simd, const N: usize>(
    simd: S,
    factor: f32,
    row: &[Block; N],
    sums: &mut [Vector<S>; N],
) {
    let factor = splat(simd, factor);
    for k in 0..N {
        sums[k] = load(simd, &row[k]).mul_add(factor, sums[k]);
    }
}
