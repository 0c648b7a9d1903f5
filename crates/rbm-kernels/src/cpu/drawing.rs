//! The drawing of a layer's states, from the odds against its units.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::matrix::TILE_BLOCKS;
use super::patch::Patch;
use crate::Key;
use crate::lanes::{Block, Vector, draw, load, real_lanes, splat};

/// Some rows of a layer that are being drawn.
pub struct Drawing<'a> {
    lanes: &'a mut [u16],
    /// The elements of `lanes` in a row.
    stride: usize,
    units: usize,
    keys: &'a [Key],
}

impl<'a> Drawing<'a> {
    /// `words` are these `rows` of a layer of `units`. `keys` is scratch memory.
    #[inline(always)]
    pub fn new(
        words: &'a mut [u64],
        units: usize,
        key: Key,
        rows: Range<usize>,
        keys: &'a mut Vec<Key>,
    ) -> Self {
        keys.clear();
        keys.extend(rows.map(|row| key.branch(row as u64)));
        Self { lanes: bytemuck::cast_slice_mut(words), stride: units.div_ceil(64) * 4, units, keys }
    }

    /// Draws one block of a row, each unit on with probability `numerator` / (1 + `odds`).
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
        block: usize,
        numerator: Vector<S>,
        odds: Vector<S>,
    ) -> u16 {
        let on = draw(simd, numerator, odds, self.keys[row], block) & real_lanes(block, self.units);
        self.lanes[row * self.stride + block] = on;
        on
    }

    /// Draws a patch of odds, each unit on with probability 1 / (1 + odds).
    #[inline(always)]
    pub fn draw_patch<S: Simd>(&mut self, simd: S, patch: &Patch<'_>) {
        match patch.width {
            1 => self.draw_lines::<S, 1>(simd, patch),
            _ => self.draw_lines::<S, TILE_BLOCKS>(simd, patch),
        }
    }

    #[inline(always)]
    fn draw_lines<S: Simd, const N: usize>(&mut self, simd: S, patch: &Patch<'_>) {
        let (first, one) = (patch.columns().start, splat(simd, 1.0));
        let real: [u16; N] = std::array::from_fn(|k| real_lanes(first + k, self.units));
        let lines: &[[Block; N]] = patch.blocks.as_chunks().0;
        let rows = self.lanes[patch.first * self.stride..].chunks_exact_mut(self.stride);
        for ((odds, &key), row) in lines.iter().zip(&self.keys[patch.first..]).zip(rows) {
            let lanes = &mut row[first..first + N];
            for k in 0..N {
                lanes[k] = draw(simd, one, load(simd, &odds[k]), key, first + k) & real[k];
            }
        }
    }
}
