//! Products with rows of probabilities, through faer.
//!
//! faer's rounding depends on the shapes that it is given. These are always one tile by one tile,
//! on one thread, so it does not depend on the thread count.

use std::ops::Range;

use faer::linalg::matmul::matmul;
use faer::{Accum, MatMut, MatRef, Par};

use super::matrix::{LANES, Matrix, TILE};

/// `product` = these rows of `given` × `weights`. It must have that shape already.
pub fn rows_times(given: &Matrix, rows: Range<usize>, weights: &Matrix, product: &mut Matrix) {
    for tile in 0..weights.tiles() {
        for part in 0..given.tiles() {
            let depth = (given.columns() - part * TILE).min(TILE);
            let left = view(given, part).submatrix(rows.start, 0, rows.len(), depth);
            let right = view(weights, tile).subrows(part * TILE, depth);
            let how = if part == 0 { Accum::Replace } else { Accum::Add };
            matmul(view_mut(product, tile), how, left, right, 1.0, Par::Seq);
        }
    }
}

/// `product` = (one tile of `visible`)ᵀ × `hidden`. It must have that shape already.
pub fn tile_transposed_times(visible: &Matrix, part: usize, hidden: &Matrix, product: &mut Matrix) {
    let left = view(visible, part).subcols(0, product.rows()).transpose();
    for tile in 0..hidden.tiles() {
        matmul(view_mut(product, tile), Accum::Replace, left, view(hidden, tile), 1.0, Par::Seq);
    }
}

fn view(matrix: &Matrix, tile: usize) -> MatRef<'_, f32> {
    let (rows, columns) = (matrix.rows(), matrix.tile_blocks(tile) * LANES);
    MatRef::from_row_major_slice(bytemuck::cast_slice(matrix.tile(tile)), rows, columns)
}

fn view_mut(matrix: &mut Matrix, tile: usize) -> MatMut<'_, f32> {
    let (rows, columns) = (matrix.rows(), matrix.tile_blocks(tile) * LANES);
    MatMut::from_row_major_slice_mut(bytemuck::cast_slice_mut(matrix.tile_mut(tile)), rows, columns)
}
