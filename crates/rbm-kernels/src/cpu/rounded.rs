//! The sums of [`sums`](super::sums) in 16-bit integers, of which a vector holds twice as many.
//!
//! The addends are taken 64 rows of one tile at a time. Each column of those is scaled so that the sum
//! of its sizes just fits 16 bits, and rounded. So no sum overflows, and an addend is off by at most
//! a thousandth of its column's mean size. Two columns share a 32-bit lane: the sum of a + 2¹⁶ b
//! holds that of a in its low half, and that of b in its high one.
//!
//! Addends that lie on a [`Lattice`](crate::Lattice) need no scaling, and their sums are exact.

use fearless_simd::i32x16;
use fearless_simd::prelude::*;

use super::matrix::TILE_BLOCKS;
use super::stripes::{Entries, GROUP, GROUPS, LISTS, RUNG, STRIPE, Stripes};
use super::sums::Addends;
use crate::lanes::{Block, LANES, ROUNDER, Vector, load, splat, store};

/// The integers in the table of one group.
const TABLE: usize = (1 << GROUP) * LANES;
/// The largest sum, which leaves room for every addend to be rounded up.
const LARGEST: f32 = (i16::MAX as usize - STRIPE) as f32;

/// The tables of one stripe.
#[repr(align(64))]
struct Cells([i32; GROUPS * TABLE]);

/// Room for those. The first entry of each table, the empty sum, is always zero.
pub struct RoundedTables(Box<Cells>);

impl Default for RoundedTables {
    fn default() -> Self {
        Self(Box::new(Cells([0; _])))
    }
}

impl RoundedTables {
    /// Adds to each row of `sums` the `addends` that the same row of `stripes` selects. `step` is that of
    /// their lattice, if they lie on one.
    #[inline(always)]
    pub fn add<S: Simd>(
        &mut self,
        simd: S,
        stripes: &Stripes,
        addends: Addends<'_>,
        step: Option<f32>,
        sums: &mut [Block],
    ) {
        let (Self(cells), factors) = (self, (addends.scale, step));
        for (stripe, blocks) in addends.blocks.chunks(STRIPE * addends.width).enumerate() {
            let lists = stripes.lists(stripe);
            match addends.width {
                _ if lists.iter().all(|list| list.is_empty()) => {}
                1 => add_stripe::<S, 1>(simd, blocks, factors, lists, cells, sums),
                _ => add_stripe::<S, TILE_BLOCKS>(simd, blocks, factors, lists, cells, sums),
            }
        }
    }
}

#[inline(always)]
fn add_stripe<S: Simd, const N: usize>(
    simd: S,
    blocks: &[Block],
    (scale, step): (f32, Option<f32>),
    lists: [&[Entries]; LISTS],
    cells: &mut Cells,
    sums: &mut [Block],
) {
    let (rows, sums) = (blocks.as_chunks::<N>().0, sums.as_chunks_mut::<N>().0);
    let mut steps = match step {
        Some(step) => [splat(simd, step); N],
        None => finest_steps(simd, rows),
    };
    tabulate(simd, rows, steps, cells);
    for step in &mut steps {
        *step *= scale / (1 << 16) as f32;
    }
    // With a constant number of entries, the compiler unrolls the loop over them.
    look_up::<S, N, RUNG>(simd, cells, steps, lists[0], sums);
    look_up::<S, N, { 2 * RUNG }>(simd, cells, steps, lists[1], sums);
    look_up::<S, N, { 3 * RUNG }>(simd, cells, steps, lists[2], sums);
    look_up::<S, N, GROUPS>(simd, cells, steps, lists[3], sums);
}

/// The least that an integer's step can stand for in each column.
#[inline(always)]
fn finest_steps<S: Simd, const N: usize>(simd: S, rows: &[[Block; N]]) -> [Vector<S>; N] {
    let ((groups, rest), mut sizes) = (rows.as_chunks::<GROUP>(), [splat(simd, 1e-30); N]);
    for [a, b, c, d] in groups {
        for k in 0..N {
            let first = load(simd, &a[k]).abs() + load(simd, &b[k]).abs();
            sizes[k] += first + (load(simd, &c[k]).abs() + load(simd, &d[k]).abs());
        }
    }
    for (k, size) in sizes.iter_mut().enumerate() {
        for row in rest {
            *size += load(simd, &row[k]).abs();
        }
        *size *= LARGEST.recip();
    }
    sizes
}

#[inline(always)]
fn tabulate<S: Simd, const N: usize>(
    simd: S,
    rows: &[[Block; N]],
    mut scales: [Vector<S>; N],
    Cells(cells): &mut Cells,
) {
    for scale in &mut scales {
        *scale = splat(simd, 1.0) / *scale;
    }
    let ((groups, rest), tables) = (rows.as_chunks::<GROUP>(), cells.as_chunks_mut::<TABLE>().0);
    for (group, table) in groups.iter().zip(&mut *tables) {
        fill(simd, group.each_ref(), scales, table);
    }
    if let Some(last) = rest.last() {
        // No bit selects a row past the last, so any will do for those.
        let group = std::array::from_fn(|row| rest.get(row).unwrap_or(last));
        fill(simd, group, scales, &mut tables[groups.len()]);
    }
}

#[inline(always)]
fn fill<S: Simd, const N: usize>(
    simd: S,
    [a, b, c, d]: [&[Block; N]; GROUP],
    scales: [Vector<S>; N],
    table: &mut [i32; TABLE],
) {
    let (a, b) = (packed(simd, a, scales), packed(simd, b, scales));
    let (c, d) = (packed(simd, c, scales), packed(simd, d, scales));
    let table = table.as_chunks_mut::<LANES>().0;
    d.store_array(&mut table[8]);
    for (entry, sum) in (1..8).zip([a, b, a + b, c, a + c, b + c, a + b + c]) {
        sum.store_array(&mut table[entry]);
        (sum + d).store_array(&mut table[entry + 8]);
    }
}

/// A row, rounded, with its second block in the high halves.
#[inline(always)]
fn packed<S: Simd, const N: usize>(simd: S, row: &[Block; N], scales: [Vector<S>; N]) -> i32x16<S> {
    let low = load(simd, &row[0]).mul_add(scales[0], ROUNDER).bitcast::<i32x16<S>>();
    let high = load(simd, &row[N - 1]).mul_add(scales[N - 1], ROUNDER).bitcast::<i32x16<S>>();
    let low = low - ROUNDER.to_bits() as i32;
    if N == 1 { low } else { low + (high << 16) }
}

/// Adds to the sum of each row in the `list` its first `USED` entries.
#[inline(always)]
fn look_up<S: Simd, const N: usize, const USED: usize>(
    simd: S,
    Cells(cells): &Cells,
    steps: [Vector<S>; N],
    list: &[Entries],
    sums: &mut [[Block; N]],
) {
    for Entries { row, places } in list {
        let mut sum = i32x16::splat(simd, 0);
        for &place in &places[..USED] {
            sum += i32x16::from_slice(simd, &cells[usize::from(place) * LANES..][..LANES]);
        }
        // A negative low half has borrowed from the high one.
        let (halves, target) =
            ([sum << 16, (sum + (1 << 15)) & (-1 << 16)], &mut sums[*row as usize]);
        for k in 0..N {
            let half: Vector<S> = halves[k].to_float();
            store(half.mul_add(steps[k], load(simd, &target[k])), &mut target[k]);
        }
    }
}
