//! The columns of a matrix of bits, as rows.

use std::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;

use super::matrix::TILE;
use super::selected::{Form, Selected};
use super::stripes::STRIPE;
use crate::BitMatrix;
use crate::lanes::{LANES, splat, transposed};

/// A row of each of sixteen squares of bits, which are transposed side by side.
type Squares<S> = [u32x16<S>; TILE];

/// Makes `selected` of these `columns`, which start at a tile and will select from so many `tiles`, and
/// adds their ones to `counts`. In the form of ones it lists the rows instead. `scratch` is any memory.
#[inline(always)]
pub fn select_columns<S: Simd>(
    simd: S,
    bits: &BitMatrix,
    columns: Range<usize>,
    tiles: usize,
    selected: &mut Selected,
    counts: &mut [u32],
    [low, high]: &mut [Vec<u32>; 2],
) {
    let Selected { form, words, stripes, ones } = selected;
    if *form == Form::Ones {
        ones.list(bits.words(), bits.stride(), columns);
        return ones.rows().flatten().for_each(|&unit| counts[unit as usize] += 1);
    }
    words.clear(columns.len());
    stripes.clear(columns.len(), tiles);
    for first in (0..bits.rows()).step_by(STRIPE) {
        for (first, half) in [(first, &mut *low), (first + TILE, &mut *high)] {
            columns_of(simd, bits, first, columns.clone(), half);
            for (count, word) in counts.iter_mut().zip(&*half) {
                *count += word.count_ones();
            }
            if *form == Form::Tables && first < bits.rows() {
                words.push(half.iter().copied(), bits.rows() - first);
            }
        }
        if let Form::Rounded(_) = form {
            stripes.push(
                simd,
                low.iter().zip(&*high).map(|(&a, &b)| u64::from(a) | u64::from(b) << TILE),
            );
        }
    }
}

/// A word for each of the `columns`, with its bits in a tile's worth of rows from the `first` on.
#[inline(always)]
fn columns_of<S: Simd>(
    simd: S,
    bits: &BitMatrix,
    first: usize,
    columns: Range<usize>,
    words: &mut Vec<u32>,
) {
    let (all, stride) = (bytemuck::cast_slice::<_, u32>(bits.words()), 2 * bits.stride());
    words.resize(columns.len().next_multiple_of(LANES * TILE), 0);
    let tiles = (columns.start / TILE..).step_by(LANES);
    for (tile, words) in tiles.zip(words.as_chunks_mut::<{ LANES * TILE }>().0) {
        let mut squares = [u32x16::splat(simd, 0); TILE];
        for (row, lanes) in (first..bits.rows()).zip(&mut squares) {
            // Lanes past the end of a row are never used, whatever they hold.
            let (rest, mut last) = (&all[row * stride + tile..], [0; LANES]);
            let whole = rest.first_chunk().unwrap_or_else(|| {
                last[..rest.len()].copy_from_slice(rest);
                &last
            });
            *lanes = u32x16::load_array_ref(simd, whole);
        }
        swap_corners::<S, 16>(&mut squares);
        swap_corners::<S, 8>(&mut squares);
        swap_corners::<S, 4>(&mut squares);
        swap_corners::<S, 2>(&mut squares);
        swap_corners::<S, 1>(&mut squares);
        for (half, rows) in squares.as_chunks::<LANES>().0.iter().enumerate() {
            let mut vectors = [splat(simd, 0.0); LANES];
            for (vector, row) in vectors.iter_mut().zip(rows) {
                *vector = row.bitcast();
            }
            for (square, vector) in transposed(vectors).iter().enumerate() {
                vector
                    .bitcast::<u32x16<S>>()
                    .store_slice(&mut words[square * TILE + half * LANES..][..LANES]);
            }
        }
    }
    words.truncate(columns.len());
}

/// In each square of side 2`N`, exchanges the two quarters that lie off its diagonal.
#[inline(always)]
fn swap_corners<S: Simd, const N: usize>(squares: &mut Squares<S>) {
    let left_halves = u32::MAX / ((1 << N) + 1);
    for rows in squares.chunks_exact_mut(2 * N) {
        let (upper, lower) = rows.split_at_mut(N);
        for (upper, lower) in upper.iter_mut().zip(lower) {
            let change = ((*upper >> N as u32) ^ *lower) & left_halves;
            *upper ^= change << N as u32;
            *lower ^= change;
        }
    }
}
