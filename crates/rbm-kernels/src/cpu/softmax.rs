//! The means and the draws of a layer that has categorical columns.
//!
//! A column can straddle a tile, and has any number of levels. So each tile's inputs are transposed,
//! and a vector then holds one unit of sixteen rows: a column's softmax needs no sum across lanes.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::matrix::{Part, TILE};
use super::squares::sixteen_rows;
use crate::lanes::{
    Block, LANES, Vector, exp_minus, load, splat, store, transposed, uniforms_of_rows,
};
use crate::{Key, Kind, Span};

/// The memory of a [`Softmax`].
#[derive(Default)]
pub struct Sheet {
    /// For each sixteen rows, a ring with the inputs of the latest units.
    rings: Vec<Block>,
    /// For each sixteen rows, the two halves of their keys.
    keys: Vec<[[u32; LANES]; 2]>,
}

/// Some columns of some rows. They get their inputs tile by tile, and are drawn once they have all.
pub struct Softmax<'a, 'part> {
    /// The columns that still wait.
    spans: &'a [Span],
    sheet: &'a mut Sheet,
    /// The length of a ring, which is a power of two.
    ring: usize,
    rows: usize,
    /// The rows' states, and the words in each row.
    states: Option<(&'a mut [u64], usize)>,
    pub means: Option<&'a mut Part<'part>>,
}

impl<'a, 'part> Softmax<'a, 'part> {
    /// These columns of these `rows`. Row `r` is drawn by `key.branch(r)`, into words in which
    /// these columns are zero.
    #[inline(always)]
    pub fn new(
        spans: &'a [Span],
        rows: Range<usize>,
        states: Option<(&'a mut [u64], Key)>,
        means: Option<&'a mut Part<'part>>,
        sheet: &'a mut Sheet,
    ) -> Self {
        let widest = spans.iter().map(|span| span.units.len()).max().unwrap_or(0);
        let (ring, groups) = ((widest + TILE).next_power_of_two(), rows.len().div_ceil(LANES));
        if sheet.rings.len() < groups * ring {
            sheet.rings.resize(groups * ring, Block::default());
        }
        sheet.keys.resize(groups, Default::default());
        let states = states.map(|(words, key)| {
            for (at, row) in rows.clone().enumerate() {
                let [low, high] = &mut sheet.keys[at / LANES];
                [low[at % LANES], high[at % LANES]] = key.branch(row as u64).halves();
            }
            let stride = words.len() / rows.len();
            (words, stride)
        });
        Self { spans, sheet, ring, rows: rows.len(), states, means }
    }

    /// The tiles whose inputs it must be given, in this order.
    #[inline(always)]
    pub fn tiles(&self) -> Range<usize> {
        let ends = self.spans.first().zip(self.spans.last());
        ends.map_or(0..0, |(first, last)| first.units.start / TILE..last.units.end.div_ceil(TILE))
    }

    /// Takes the `inputs` of all rows in one tile, and finishes the columns that end there.
    #[inline(always)]
    pub fn take<S: Simd>(&mut self, simd: S, tile: usize, inputs: &[Block]) {
        let width = inputs.len() / self.rows;
        let ready =
            self.spans.iter().take_while(|span| span.units.end <= (tile + 1) * TILE).count();
        let (spans, waiting) = self.spans.split_at(ready);
        self.spans = waiting;
        for (group, inputs) in inputs.chunks(LANES * width).enumerate() {
            let ring = &mut self.sheet.rings[group * self.ring..][..self.ring];
            for k in 0..width {
                let rows = sixteen_rows(simd, inputs, width, [0, k]);
                let slots = &mut ring[(tile * TILE + k * LANES) & (self.ring - 1)..][..LANES];
                for (vector, slot) in transposed(rows).into_iter().zip(slots) {
                    store(vector, slot);
                }
            }
            for span in spans {
                self.finish(simd, span, group);
            }
        }
    }

    #[inline(always)]
    fn finish<S: Simd>(&mut self, simd: S, Span { kind, units }: &Span, group: usize) {
        let (ring, last) = (&mut self.sheet.rings[group * self.ring..][..self.ring], self.ring - 1);
        let (zero, one) = (splat(simd, 0.0), splat(simd, 1.0));

        // Each input becomes its unit's chance, over that of the column's likeliest value.
        let is_bit = *kind == Kind::Binary;
        let mut largest = if is_bit { zero } else { load(simd, &ring[units.start & last]) };
        for unit in units.clone() {
            largest = largest.max(load(simd, &ring[unit & last]));
        }
        let mut total = if is_bit { exp_minus(simd, largest) } else { zero };
        for unit in units.clone() {
            let chance = exp_minus(simd, largest - load(simd, &ring[unit & last]));
            store(chance, &mut ring[unit & last]);
            total += chance;
        }

        let rows = group * LANES..self.rows.min((group + 1) * LANES);
        if let Some((words, stride)) = &mut self.states {
            let mut rest = uniforms_of_rows(simd, &self.sheet.keys[group], units.start) * total;
            let mut passed = zero;
            // A bit that is passed is off. Of levels, the last is what rounding leaves.
            for unit in units.start..units.end - usize::from(!is_bit) {
                rest -= load(simd, &ring[unit & last]);
                passed += rest.simd_lt(zero).select(zero, one);
            }
            for (row, passed) in rows.clone().zip(array(passed)) {
                let (unit, passed) =
                    (units.start + if is_bit { 0 } else { passed as usize }, passed as u64);
                words[row * *stride + unit / 64] |=
                    if is_bit { 1 - passed } else { 1 } << (unit % 64);
            }
        }
        if let Some(means) = &mut self.means {
            for unit in units.clone() {
                let blocks = means.tile(unit / TILE);
                let width = blocks.len() / self.rows;
                for (row, mean) in rows.clone().zip(array(load(simd, &ring[unit & last]) / total)) {
                    blocks[row * width + unit % TILE / LANES].0[unit % LANES] = mean;
                }
            }
        }
    }
}

#[inline(always)]
fn array<S: Simd>(vector: Vector<S>) -> [f32; LANES] {
    let mut block = Block::default();
    store(vector, &mut block);
    block.0
}
