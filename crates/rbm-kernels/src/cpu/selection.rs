//! Rows of bits as lists of the places that they select.

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

/// The places of each byte's ones.
static PLACES: [[u32; 8]; 256] = {
    let (mut places, mut at) = ([[0; 8]; 256], 0_usize);
    while at < 256 * 8 {
        let (byte, bit) = (at / 8, at % 8);
        if byte >> bit & 1 == 1 {
            places[byte][(byte & ((1 << bit) - 1)).count_ones() as usize] = bit as u32;
        }
        at += 1;
    }
    places
};

/// Rows of bits, each as the list of its ones, or of its zeros where those are fewer.
#[derive(Default)]
pub struct Selection {
    pub(super) numbers: Vec<u32>,
    pub(super) lists: Vec<List>,
}

pub struct List {
    pub start: usize,
    pub end: usize,
    pub of_zeros: bool,
}

impl Selection {
    /// Lists rows of `columns` bits, which follow one another in `words`.
    #[inline(always)]
    pub fn list<S: Simd>(&mut self, simd: S, words: &[u64], columns: usize) {
        self.lists.clear();
        let mut end = 0;
        for row in words.chunks_exact(columns.div_ceil(64)) {
            // Eight numbers are stored for each byte, so leave room past the longest list.
            let (start, room) = (end, end + columns / 2 + 128);
            if self.numbers.len() < room {
                self.numbers.resize(room, 0);
            }
            let ones = count_ones(row);
            let of_zeros = 2 * ones > columns;
            let (flip, numbers) = (if of_zeros { u8::MAX } else { 0 }, &mut self.numbers[..]);
            let mut first = u32x8::splat(simd, 0);
            for byte in &bytemuck::cast_slice::<_, u8>(row)[..columns.div_ceil(8)] {
                let byte = byte ^ flip;
                let places = u32x8::load_array_ref(simd, &PLACES[usize::from(byte)]) + first;
                places.store_slice(&mut numbers[end..end + 8]);
                (first, end) = (first + 8, end + byte.count_ones() as usize);
            }
            // The zeros past the last column came last, and are dropped here.
            end = start + if of_zeros { columns - ones } else { ones };
            self.lists.push(List { start, end, of_zeros });
        }
    }

    /// For each row, Σ `values[i]` over its ones. `total` is the sum of all values.
    #[inline(always)]
    pub fn dots(&self, values: &[f32], total: f32) -> impl Iterator<Item = f32> {
        self.lists.iter().map(move |list| {
            let (fours, rest) = self.numbers[list.start..list.end].as_chunks::<4>();
            let four = |numbers: &[u32; 4]| numbers.map(|at| values[at as usize]);
            let sum: f32 = fours.iter().map(four).map(|[a, b, c, d]| (a + b) + (c + d)).sum();
            let sum = rest.iter().fold(sum, |sum, &at| sum + values[at as usize]);
            if list.of_zeros { total - sum } else { sum }
        })
    }
}

#[inline(always)]
pub fn count_ones(words: &[u64]) -> usize {
    let mut count = 0;
    for word in words {
        count += word.count_ones() as usize;
    }
    count
}
