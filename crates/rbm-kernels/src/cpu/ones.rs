//! Rows with few ones, as lists of those.
//!
//! Of a categorical column only one unit is on. Tables of sums would be nearly all in vain there, and
//! a loop over each word's bits would end where no processor can foresee it.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::matrix::TILE_BLOCKS;
use super::sums::Addends;
use crate::lanes::{Block, load, splat, store};

/// The columns that hold a one, row after row.
#[derive(Default)]
pub struct Ones {
    columns: Vec<u32>,
    /// Where each row's end.
    ends: Vec<usize>,
}

impl Ones {
    /// Lists these `columns`, counted from the first, of rows that follow one another in `words`, each
    /// `stride` long.
    #[inline(always)]
    pub fn list(&mut self, words: &[u64], stride: usize, columns: Range<usize>) {
        /// So many bits of a word are looked at whether it has them or not, which needs no branch.
        const BLIND: usize = 4;
        let own = columns.start / 64..columns.end.div_ceil(64);
        let (mut masks, mut end) = (vec![u64::MAX; own.len()], 0);
        masks[0] <<= columns.start % 64;
        masks[own.len() - 1] &= u64::MAX >> (64 * own.end - columns.end);
        self.ends.clear();
        for row in words.chunks_exact(stride) {
            if self.columns.len() < end + columns.len() + BLIND {
                self.columns.resize(end + columns.len() + BLIND, 0);
            }
            let mut first = ((columns.start % 64) as u32).wrapping_neg();
            for (word, mask) in row[own.clone()].iter().zip(&masks) {
                let (mut rest, mut at) = (word & mask, end);
                end += rest.count_ones() as usize;
                loop {
                    for slot in &mut self.columns[at..at + BLIND] {
                        (*slot, rest) = (
                            first.wrapping_add(rest.trailing_zeros()),
                            rest & rest.wrapping_sub(1),
                        );
                    }
                    at += BLIND;
                    if rest == 0 {
                        break;
                    }
                }
                first = first.wrapping_add(64);
            }
            self.ends.push(end);
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> impl ExactSizeIterator<Item = &[u32]> {
        let mut start = 0;
        self.ends.iter().map(move |&end| &self.columns[std::mem::replace(&mut start, end)..end])
    }

    /// Adds to each row of `sums` the `addends` that the same row here selects.
    #[inline(always)]
    pub fn gather<S: Simd>(&self, simd: S, addends: Addends<'_>, sums: &mut [Block]) {
        match addends.width {
            1 => self.gather_rows::<S, 1>(simd, addends, sums),
            _ => self.gather_rows::<S, TILE_BLOCKS>(simd, addends, sums),
        }
    }

    #[inline(always)]
    fn gather_rows<S: Simd, const N: usize>(
        &self,
        simd: S,
        addends: Addends<'_>,
        sums: &mut [Block],
    ) {
        let rows = addends.blocks.as_chunks::<N>().0;
        for (ones, sum) in self.rows().zip(sums.as_chunks_mut::<N>().0) {
            let mut found = [splat(simd, 0.0); N];
            for &one in ones {
                for (found, block) in found.iter_mut().zip(&rows[one as usize]) {
                    *found += load(simd, block);
                }
            }
            for (found, sum) in found.into_iter().zip(sum) {
                store(found.mul_add(addends.scale, load(simd, sum)), sum);
            }
        }
    }

    /// Adds each row of `addends` to those of `sums` that the same row here selects.
    #[inline(always)]
    pub fn scatter<S: Simd>(&self, simd: S, addends: Addends<'_>, sums: &mut [Block]) {
        match addends.width {
            1 => self.scatter_rows::<S, 1>(simd, addends, sums),
            _ => self.scatter_rows::<S, TILE_BLOCKS>(simd, addends, sums),
        }
    }

    #[inline(always)]
    fn scatter_rows<S: Simd, const N: usize>(
        &self,
        simd: S,
        addends: Addends<'_>,
        sums: &mut [Block],
    ) {
        let sums = sums.as_chunks_mut::<N>().0;
        for (ones, row) in self.rows().zip(addends.blocks.as_chunks::<N>().0) {
            let mut addend = [splat(simd, 0.0); N];
            for (vector, block) in addend.iter_mut().zip(row) {
                *vector = load(simd, block) * addends.scale;
            }
            for &one in ones {
                for (sum, &vector) in sums[one as usize].iter_mut().zip(&addend) {
                    store(load(simd, sum) + vector, sum);
                }
            }
        }
    }
}
