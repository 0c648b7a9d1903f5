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
    entries: Vec<Entries>,
    /// A zero, and then where each list of each stripe ends in those.
    ends: Vec<usize>,
    sorter: Sorter,
}

impl Stripes {
    /// Starts anew, with this many `rows` and no columns. They will select from so many `tiles`.
    #[inline(always)]
    pub fn clear(&mut self, rows: usize, tiles: usize) {
        (self.rows, self.is_sorted) = (rows, tiles >= SORTED_TILES);
        self.ends.clear();
        self.ends.push(0);
    }

    /// Adds a stripe, from each row's bits in it.
    #[inline(always)]
    pub fn push<S: Simd>(&mut self, simd: S, rows: impl Iterator<Item = u64>) {
        let mut end = self.ends[self.ends.len() - 1];
        if self.entries.len() < end + self.rows {
            self.entries.resize(end + self.rows, Entries::default());
        }
        if self.is_sorted {
            for list in self.sorter.sort(simd, self.rows, rows) {
                self.entries[end..][..list.len()].copy_from_slice(list);
                end += list.len();
                self.ends.push(end);
            }
        } else {
            self.ends.extend([end; LISTS - 1]);
            for (row, bits) in (0..).zip(rows) {
                self.entries[end] = Entries { row, places: all_places(bits) };
                end += usize::from(bits != 0);
            }
            self.ends.push(end);
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    /// Those of one stripe. In list k, a row's places after the first (k + 1) × [`RUNG`] are empty sums.
    #[inline(always)]
    pub fn lists(&self, stripe: usize) -> [&[Entries]; LISTS] {
        let mut lists = [&[][..]; LISTS];
        for (list, ends) in lists.iter_mut().zip(self.ends[stripe * LISTS..].windows(2)) {
            *list = &self.entries[ends[0]..ends[1]];
        }
        lists
    }
}

/// The memory in which one stripe's rows are sorted into lists.
#[derive(Default)]
struct Sorter {
    /// The words that are not zero, and their rows.
    words: Vec<u64>,
    rows: Vec<u32>,
    /// Each list has room for all rows.
    lists: Vec<Entries>,
}

impl Sorter {
    /// `bits` has a word for each of so many rows, the `height`.
    #[inline(always)]
    fn sort<S: Simd>(
        &mut self,
        simd: S,
        height: usize,
        bits: impl Iterator<Item = u64>,
    ) -> impl Iterator<Item = &[Entries]> {
        let (Self { words, rows, lists }, mut count, mut counts) = (self, 0, [0; LISTS]);
        words.resize(height.next_multiple_of(8), 0);
        rows.resize(height, 0);
        lists.resize(lists.len().max(LISTS * height), Entries::default());
        for (row, bits) in (0..).zip(bits) {
            (words[count], rows[count]) = (bits, row);
            count += usize::from(bits != 0);
        }
        for (words, rows) in words.as_chunks().0.iter().zip(rows[..count].chunks(8)) {
            let words = u64x8::load_array_ref(simd, words);
            let (low, high) = (places(simd, words, 0), places(simd, words, GROUPS / 2));
            for ((&row, low), high) in rows.iter().zip(low).zip(high) {
                let [before, more] = [low, high].map(|it| 8 - it.leading_zeros() as usize / 8);
                let list = (before + more - 1) / RUNG % LISTS;
                let entries = &mut lists[list * height + counts[list]];
                *entries = Entries { row, places: u128::from(low).to_le_bytes() };
                entries.places[before..][..8].copy_from_slice(&high.to_le_bytes());
                counts[list] += 1;
            }
        }
        lists.chunks(height).zip(counts).map(|(list, count)| &list[..count])
    }
}

/// The places of a word's entries in all tables.
#[inline(always)]
fn all_places(bits: u64) -> [u8; GROUPS] {
    const EVEN_TABLES: u64 = 0xe0c0_a080_6040_2000;
    const ODD_TABLES: u64 = 0xf0d0_b090_7050_3010;
    const LOW_HALVES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
    bytemuck::cast([bits & LOW_HALVES | EVEN_TABLES, bits >> GROUP & LOW_HALVES | ODD_TABLES])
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
