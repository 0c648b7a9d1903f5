//! Products with rows of probabilities, through faer.
//!
//! faer's rounding depends on the shapes that it is given. These do not depend on how the work was
//! cut, and each runs on one thread.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

use super::matrix::{Block, LANES, Matrix, TILE};

/// The rows of a batch in one product. A task starts at a multiple of this.
pub const ROWS: usize = 128;

/// `sums` += these rows of `given` × one tile of `weights`.
pub fn add_inputs(
    given: &Matrix,
    rows: Range<usize>,
    weights: &Matrix,
    tile: usize,
    sums: &mut [Block],
) {
    let width = weights.tile_blocks(tile);
    for (first, sums) in rows.step_by(ROWS).zip(sums.chunks_mut(ROWS * width)) {
        for part in 0..given.tiles() {
            let depth = (given.columns() - part * TILE).min(TILE);
            let left = view(given, part).submatrix(first, 0, sums.len() / width, depth);
            let right = view(weights, tile).subrows(part * TILE, depth);
            matmul(view_mut(sums, width), Accum::Add, left, right, 1.0, Par::Seq);
        }
    }
}

/// `sums` += `scale` × (the columns of `visible` from `first` on)ᵀ × one tile of `hidden`.
pub fn add_moments(
    [visible, hidden]: [&Matrix; 2],
    first: usize,
    tile: usize,
    scale: f32,
    sums: &mut [Block],
) {
    let width = hidden.tile_blocks(tile);
    for (part, sums) in (first / TILE..).zip(sums.chunks_mut(TILE * width)) {
        let left = view(visible, part).subcols(0, sums.len() / width).transpose();
        matmul(view_mut(sums, width), Accum::Add, left, view(hidden, tile), scale, Par::Seq);
    }
}

fn view(matrix: &Matrix, tile: usize) -> MatRef<'_, f32> {
    let (rows, columns) = (matrix.rows(), matrix.tile_blocks(tile) * LANES);
    MatRef::from_row_major_slice(bytemuck::cast_slice(matrix.tile(tile)), rows, columns)
}

fn view_mut(blocks: &mut [Block], width: usize) -> MatMut<'_, f32> {
    let rows = blocks.len() / width;
    MatMut::from_row_major_slice_mut(bytemuck::cast_slice_mut(blocks), rows, width * LANES)
}
