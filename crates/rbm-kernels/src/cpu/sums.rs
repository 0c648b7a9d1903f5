//! The product of rows of bits with a matrix: sums of the matrix rows that the bits select.
//!
//! A layer's input and the gradient's ⟨vhᵀ⟩ are both such sums. The matrix is taken 32 rows of one
//! tile at a time. All 16 sums of each four of these rows go into a table that stays in the nearest
//! cache, and then four bits cost one addition (the method of the Four Russians).

use fearless_simd::prelude::*;

use super::matrix::{Matrix, TILE, TILE_BLOCKS};
use super::selection::{Selection, Word, Words};
use crate::lanes::{Block, Vector, load, splat, store};

/// The bits that one table answers for.
const GROUP: usize = 4;
const GROUPS: usize = TILE / GROUP;
const ENTRIES: usize = 1 << GROUP;
/// The ones that can be added one by one in the time that one table takes to build.
const ONES_PER_TABLE: usize = 10;

type Table = [[Block; TILE_BLOCKS]; ENTRIES];
type Row<S, const N: usize> = [Vector<S>; N];

/// Room for the tables of one word. The first entry of each, the empty sum, is always zero.
#[derive(Default)]
pub struct Tables(Box<[Table; GROUPS]>);

/// The rows of one tile of a matrix, each to be multiplied by `scale`.
#[derive(Clone, Copy)]
pub struct Addends<'a> {
    pub blocks: &'a [Block],
    /// The blocks in each row.
    pub width: usize,
    pub scale: f32,
}

impl<'a> Addends<'a> {
    #[inline(always)]
    pub fn new(matrix: &'a Matrix, tile: usize, scale: f32) -> Self {
        Self { blocks: matrix.tile(tile), width: matrix.tile_blocks(tile), scale }
    }

    /// Adds to each row of `sums` the addends that the same row of `selection` selects.
    #[inline(always)]
    pub fn add_to<S: Simd>(
        self,
        simd: S,
        selection: &Selection,
        tables: &mut Tables,
        sums: &mut [Block],
    ) {
        for (tile, blocks) in self.blocks.chunks(TILE * self.width).enumerate() {
            let (words, scale) = (selection.tile(tile), self.scale);
            match self.width {
                1 => Square::<S, 1>::new(simd, blocks, scale).add(&words, tables, sums),
                _ => Square::<S, TILE_BLOCKS>::new(simd, blocks, scale).add(&words, tables, sums),
            }
        }
    }
}

/// The addends that one word selects from, each `N` blocks wide.
///
/// With tables or without, the addends of a group are added in order, and then the groups in order.
/// So the choice changes no bit, and a row's sum does not depend on the other rows.
struct Square<'a, S, const N: usize> {
    simd: S,
    rows: &'a [[Block; N]],
    scale: f32,
}

impl<'a, S: Simd, const N: usize> Square<'a, S, N> {
    #[inline(always)]
    fn new(simd: S, blocks: &'a [Block], scale: f32) -> Self {
        Self { simd, rows: blocks.as_chunks().0, scale }
    }

    #[inline(always)]
    fn add(&self, words: &Words<'_>, Tables(tables): &mut Tables, sums: &mut [Block]) {
        let (sums, groups) = (sums.as_chunks_mut::<N>().0, self.rows.len().div_ceil(GROUP));
        if words.ones < groups * ONES_PER_TABLE + words.mixed.len() * groups / 3 {
            for word in words.mixed {
                let sum = &mut sums[word.row as usize];
                write(self.one_by_one(self.read(sum), word.bits), sum);
            }
        } else {
            self.tabulate(&mut tables[..]);
            // With a constant number of tables, the compiler unrolls the loop over them.
            match groups {
                1 | 2 => self.look_up::<2>(tables, words.mixed, sums),
                3 | 4 => self.look_up::<4>(tables, words.mixed, sums),
                5 | 6 => self.look_up::<6>(tables, words.mixed, sums),
                7 => self.look_up::<7>(tables, words.mixed, sums),
                _ => self.look_up::<GROUPS>(tables, words.mixed, sums),
            }
        }
        if let Some(first) = words.full.first() {
            let total = self.one_by_one([splat(self.simd, 0.0); N], first.bits);
            for word in words.full {
                let sum = &mut sums[word.row as usize];
                write(plus(self.read(sum), total), sum);
            }
        }
    }

    #[inline(always)]
    fn one_by_one(&self, mut sum: Row<S, N>, mut bits: u32) -> Row<S, N> {
        while bits != 0 {
            let first = bits.trailing_zeros() as usize;
            let (mut part, group) = (self.addend(first), 0b1111 << (first / GROUP * GROUP));
            bits &= bits - 1;
            while bits & group != 0 {
                part = plus(part, self.addend(bits.trailing_zeros() as usize));
                bits &= bits - 1;
            }
            sum = plus(sum, part);
        }
        sum
    }

    #[inline(always)]
    fn tabulate(&self, tables: &mut [Table]) {
        let (groups, rest) = self.rows.as_chunks::<GROUP>();
        for (rows, table) in groups.iter().zip(&mut *tables) {
            self.fill(rows.each_ref(), table);
        }
        if let Some(last) = rest.last() {
            // No bit selects a row past the last, so any will do for those.
            let rows = std::array::from_fn(|row| rest.get(row).unwrap_or(last));
            self.fill(rows, &mut tables[groups.len()]);
        }
    }

    #[inline(always)]
    fn fill(&self, [a, b, c, d]: [&[Block; N]; GROUP], table: &mut Table) {
        let Self { simd, scale, .. } = *self;
        for k in 0..N {
            let (a, b) = (load(simd, &a[k]) * scale, load(simd, &b[k]) * scale);
            let (c, d) = (load(simd, &c[k]) * scale, load(simd, &d[k]) * scale);
            store(d, &mut table[8][k]);
            for (entry, sum) in (1..8).zip([a, b, a + b, c, a + c, b + c, a + b + c]) {
                store(sum, &mut table[entry][k]);
                store(sum + d, &mut table[entry + 8][k]);
            }
        }
    }

    #[inline(always)]
    fn look_up<const USED: usize>(
        &self,
        tables: &[Table; GROUPS],
        words: &[Word],
        sums: &mut [[Block; N]],
    ) {
        for &Word { row, mut bits } in words {
            let target = &mut sums[row as usize];
            let mut sum = self.read(target);
            for table in &tables[..USED] {
                sum = plus(sum, self.read(&table[bits as usize % ENTRIES]));
                bits >>= GROUP;
            }
            write(sum, target);
        }
    }

    #[inline(always)]
    fn addend(&self, row: usize) -> Row<S, N> {
        let mut addend = self.read(&self.rows[row]);
        for vector in &mut addend {
            *vector *= self.scale;
        }
        addend
    }

    #[inline(always)]
    fn read(&self, blocks: &[Block]) -> Row<S, N> {
        let mut row = [splat(self.simd, 0.0); N];
        for k in 0..N {
            row[k] = load(self.simd, &blocks[k]);
        }
        row
    }
}

#[inline(always)]
fn write<S: Simd, const N: usize>(row: Row<S, N>, blocks: &mut [Block; N]) {
    for k in 0..N {
        store(row[k], &mut blocks[k]);
    }
}

#[inline(always)]
fn plus<S: Simd, const N: usize>(mut left: Row<S, N>, right: Row<S, N>) -> Row<S, N> {
    for k in 0..N {
        left[k] += right[k];
    }
    left
}
