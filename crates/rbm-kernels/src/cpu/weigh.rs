//! The moments of weighted rows. Each sum takes the rows in order, however the work was cut.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::Given;
use super::matrix::{Matrix, Part, TILE};
use super::processor::Cpu;
use crate::Tensors;
use crate::lanes::{Block, load, store};

pub fn weigh(
    cpu: &Cpu,
    visible: Given<'_>,
    hidden: &Matrix,
    shares: &[f32],
    Tensors { weights, bias, .. }: &mut Tensors<Matrix>,
) -> Result<()> {
    let units = match visible {
        Given::Bits(bits) => bits.columns(),
        Given::Reals(reals) => reals.columns(),
    };
    for (sums, rows, columns) in [
        (&mut *weights, units, hidden.columns()),
        (&mut bias.visible, 1, units),
        (&mut bias.hidden, 1, hidden.columns()),
    ] {
        sums.reshape(rows, columns)?;
        sums.data_mut().fill(Block::default());
    }

    let work = shares.len().saturating_mul(weights.data().len()) / 2;
    let grid = cpu.weight_grid(work, weights);
    cpu.threads.for_each(work, weights.parts(grid), |mut part| {
        dispatch!(cpu.level, simd => add_products(simd, visible, hidden, shares, &mut part));
    });

    let visible_sums = bytemuck::cast_slice_mut::<_, f32>(bias.visible.data_mut());
    let hidden_sums = bytemuck::cast_slice_mut::<_, f32>(bias.hidden.data_mut());
    for (row, &share) in shares.iter().enumerate() {
        for (rows, sums) in [(visible, &mut *visible_sums), (Given::Reals(hidden), hidden_sums)] {
            for (tile, sums) in sums.chunks_mut(TILE).enumerate() {
                for_each_nonzero(rows, row, tile, |unit, value| sums[unit] += share * value);
            }
        }
    }
    Ok(())
}

/// Adds Σ s vhᵀ to one region, a square at a time, which stays in the nearest cache for all rows.
#[inline(always)]
fn add_products<S: Simd>(
    simd: S,
    visible: Given<'_>,
    hidden: &Matrix,
    shares: &[f32],
    part: &mut Part<'_>,
) {
    let region = part.region();
    for tile in region.tiles {
        let width = hidden.tile_blocks(tile);
        let squares = part.tile(tile).chunks_mut(TILE * width);
        for (band, square) in (region.rows.start / TILE..).zip(squares) {
            for (row, &share) in shares.iter().enumerate() {
                let h = hidden.line(tile, row);
                for_each_nonzero(
                    visible,
                    row,
                    band,
                    #[inline(always)]
                    |unit, v| {
                        for (sum, h) in square[unit * width..].iter_mut().zip(h) {
                            store(load(simd, sum) + load(simd, h) * (share * v), sum);
                        }
                    },
                );
            }
        }
    }
}

/// Visits the cells of one row in one tile that are not zero, each with its place in the tile.
#[inline(always)]
fn for_each_nonzero(rows: Given<'_>, row: usize, tile: usize, mut visit: impl FnMut(usize, f32)) {
    match rows {
        Given::Bits(bits) => {
            let mut word = bytemuck::cast_slice::<_, u32>(bits.row(row))[tile];
            while word != 0 {
                visit(word.trailing_zeros() as usize, 1.0);
                word &= word - 1;
            }
        }
        Given::Reals(reals) => {
            let values: &[f32] = bytemuck::cast_slice(reals.line(tile, row));
            for (place, &value) in values.iter().enumerate() {
                if value != 0.0 {
                    visit(place, value);
                }
            }
        }
    }
}
