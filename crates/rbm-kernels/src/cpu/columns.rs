//! The columns of a matrix of bits, as rows.

use std::ops::Range;

use super::matrix::TILE;
use super::selection::Selection;
use crate::BitMatrix;

/// The squares of bits that are transposed side by side, one in each lane of a vector.
const SQUARES: usize = 8;

type Squares = [[u32; SQUARES]; TILE];

/// Makes `selection` of these `columns`, which start at a tile, and adds their ones to `counts`.
/// `words` is scratch memory.
#[inline(always)]
pub fn select_columns(
    bits: &BitMatrix,
    columns: Range<usize>,
    selection: &mut Selection,
    counts: &mut [u32],
    words: &mut Vec<u32>,
) {
    let (all, stride) = (bytemuck::cast_slice::<_, u32>(bits.words()), 2 * bits.stride());
    selection.clear(columns.len());
    words.resize(columns.len().next_multiple_of(TILE), 0);
    for first in (0..bits.rows()).step_by(TILE) {
        let tiles = (columns.start / TILE..).step_by(SQUARES);
        for (tile, words) in tiles.zip(words.chunks_mut(SQUARES * TILE)) {
            let mut squares = Squares::default();
            for (row, lanes) in (first..bits.rows()).zip(&mut squares) {
                // Lanes past the end of a row are never used, whatever they hold.
                let rest = &all[row * stride + tile..];
                match rest.first_chunk() {
                    Some(whole) => *lanes = *whole,
                    None => lanes[..rest.len()].copy_from_slice(rest),
                }
            }
            transpose(&mut squares);
            for (lane, words) in (0..SQUARES).zip(words.as_chunks_mut::<TILE>().0) {
                for (word, lanes) in words.iter_mut().zip(&squares) {
                    *word = lanes[lane];
                }
            }
        }
        for (count, word) in counts.iter_mut().zip(&words[..columns.len()]) {
            *count += word.count_ones();
        }
        selection.push(words[..columns.len()].iter().copied(), bits.rows() - first);
    }
}

#[inline(always)]
fn transpose(squares: &mut Squares) {
    swap_corners::<16>(squares);
    swap_corners::<8>(squares);
    swap_corners::<4>(squares);
    swap_corners::<2>(squares);
    swap_corners::<1>(squares);
}

/// In each square of side 2`N`, exchanges the two quarters that lie off its diagonal.
#[inline(always)]
fn swap_corners<const N: usize>(squares: &mut Squares) {
    let left_halves = u32::MAX / ((1 << N) + 1);
    for rows in squares.chunks_exact_mut(2 * N) {
        let (upper, lower) = rows.split_at_mut(N);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            for (upper, lower) in upper.iter_mut().zip(lower) {
                let change = (*upper >> N ^ *lower) & left_halves;
                *upper ^= change << N;
                *lower ^= change;
            }
        }
    }
}
