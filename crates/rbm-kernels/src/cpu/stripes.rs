//! Rows of bits, as the entries that they take from [rounded tables](super::rounded).
//!
//! A word of 64 bits is a row's part of a stripe, and each group of four bits names one entry of that
//! group's table. A look-up costs a load, so groups that are all zeros are left out.

use fearless_simd::prelude::*;
use fearless_simd::u64x8;

/// The rows that one word selects from.
pub const STRIPE: usize = crate::Lattice::STRIPE;
pub const GROUP: usize = 4;
pub const GROUPS: usize = STRIPE / GROUP;
/// The rows of a stripe go into lists by their number of entries, in steps of this many.
pub const RUNG: usize = 4;
pub const LISTS: usize = GROUPS / RUNG;
/// Sorting the rows into lists costs about as much as it saves on two tiles.
const SORTED_TILES: usize = 3;

/// What one row takes from the tables of a stripe.
#[derive(Clone, Copy, Default)]
pub struct Entries {
    pub row: u32,
    /// The numbers of its entries among those of all tables. The first of each table is the empty sum.
    pub places: [u8; GROUPS],
}

/// The words of some rows, stripe by stripe.
#[derive(Default)]
pub struct Stripes {
    rows: usize,
    is_sorted: bool,
    /// Each list of each stripe has room for all rows.
    entries: Vec<Entries>,
    counts: Vec<[usize; LISTS]>,
    /// Room for the words of one stripe that are not zero, and for their rows.
    words: (Vec<u64>, Vec<u32>),
}

impl Stripes {
    /// Starts anew, with this many `rows` and no columns. They will select from so many `tiles`.
    #[inline(always)]
    pub fn clear(&mut self, rows: usize, tiles: usize) {
        (self.rows, self.is_sorted) = (rows, tiles >= SORTED_TILES);
        self.counts.clear();
    }

    /// Adds a stripe, from each row's bits in it.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, rows: impl Iterator<Item = u64>) {
        let start = self.counts.len() * LISTS * self.rows;
        if self.entries.len() < start + LISTS * self.rows {
            self.entries.resize(start + LISTS * self.rows, Entries::default());
        }
        let counts = match self.is_sorted {
            true => self.sort(simd, start, rows),
            false => self.put_in_last_list(start, rows),
        };
        self.counts.push(counts);
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Those of one stripe. In list k, no row has more than (k + 1) × [`RUNG`] entries.
    #[inline(always)]
    pub fn lists(&self, stripe: usize) -> [&[Entries]; LISTS] {
        let mut lists = [&[][..]; LISTS];
        for (k, list) in lists.iter_mut().enumerate() {
            *list = &self.entries[(stripe * LISTS + k) * self.rows..][..self.counts[stripe][k]];
        }
        lists
    }

    #[inline(always)]
    fn put_in_last_list(
        &mut self,
        start: usize,
        rows: impl Iterator<Item = u64>,
    ) -> [usize; LISTS] {
        const EVEN_TABLES: u64 = 0xe0c0_a080_6040_2000;
        const ODD_TABLES: u64 = 0xf0d0_b090_7050_3010;
        const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
        let (list, mut counts) = (&mut self.entries[start + (LISTS - 1) * self.rows..], [0; LISTS]);
        for (row, bits) in (0..).zip(rows) {
            let places = [bits & LOW_HALVES | EVEN_TABLES, bits >> GROUP & LOW_HALVES | ODD_TABLES];
            list[counts[LISTS - 1]] = Entries { row, places: bytemuck::cast(places) };
            counts[LISTS - 1] += usize::from(bits != 0);
        }
        counts
    }

    #[inline(always)]
    fn sort<S: Simd>(
        &mut self,
        simd: S,
        start: usize,
        rows: impl Iterator<Item = u64>,
    ) -> [usize; LISTS] {
        let (lists, (words, numbers)) = (&mut self.entries[start..], &mut self.words);
        let (mut count, mut counts) = (0, [0; LISTS]);
        words.resize(self.rows.next_multiple_of(8), 0);
        numbers.resize(self.rows, 0);
        for (row, bits) in (0..).zip(rows) {
            (words[count], numbers[count]) = (bits, row);
            count += usize::from(bits != 0);
        }
        for (words, rows) in words.as_chunks().0.iter().zip(numbers[..count].chunks(8)) {
            let words = u64x8::load_array_ref(simd, words);
            let (low, high) = (places(simd, words, 0), places(simd, words, GROUPS / 2));
            for ((&row, low), high) in rows.iter().zip(low).zip(high) {
                let [before, more] = [low, high].map(|it| 8 - it.leading_zeros() as usize / 8);
                let list = (before + more - 1) / RUNG % LISTS;
                let entries = &mut lists[list * self.rows + counts[list]];
                *entries = Entries { row, places: u128::from(low).to_le_bytes() };
                entries.places[before..][..8].copy_from_slice(&high.to_le_bytes());
                counts[list] += 1;
            }
        }
        counts
    }
}

/// For each word, a byte with the place of each entry that is not an empty sum, of the eight groups from
/// the `first` on.
#[inline(always)]
fn places<S: Simd>(simd: S, words: u64x8<S>, first: usize) -> [u64; 8] {
    let (zero, mut places) = (u64x8::splat(simd, 0), u64x8::splat(simd, 0));
    for group in (first..first + GROUPS / 2).rev() {
        let bits = (words >> (GROUP * group) as u32) & 15;
        places = bits.simd_eq(zero).select(places, (places << 8) | bits | (group << GROUP) as u64);
    }
    places.into()
}
