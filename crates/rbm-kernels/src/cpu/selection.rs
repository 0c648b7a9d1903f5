//! Rows of bits, sorted by the work that each of their words asks for.

use super::matrix::TILE;

/// One row's bits within one tile of columns.
#[derive(Clone, Copy, Default)]
pub struct Word {
    pub row: u32,
    pub bits: u32,
}

/// The words of one tile of columns. Those that are all zeros are left out.
pub struct Words<'a> {
    /// Those with both zeros and ones.
    pub mixed: &'a [Word],
    /// The ones in those.
    pub ones: usize,
    /// Those that are all ones.
    pub full: &'a [Word],
}

/// The words of some rows, tile by tile.
#[derive(Default)]
pub struct Selection {
    rows: usize,
    /// Each tile has room for all rows. Mixed words fill it from the front, full ones from the back.
    words: Vec<Word>,
    /// For each tile, where the mixed words end, where the full ones start, and `Words::ones`.
    marks: Vec<[usize; 3]>,
}

impl Selection {
    /// Sorts rows of `columns` bits, which follow one another in `words` like those of a `BitMatrix`.
    #[inline(always)]
    pub fn of_rows(&mut self, words: &[u64], columns: usize) {
        let (words, stride) = (bytemuck::cast_slice::<_, u32>(words), 2 * columns.div_ceil(64));
        self.clear(words.len() / stride);
        for (tile, first) in (0..columns).step_by(TILE).enumerate() {
            self.push(words.chunks_exact(stride).map(|row| row[tile]), columns - first);
        }
    }

    /// Starts anew, with this many rows and no columns.
    #[inline(always)]
    pub fn clear(&mut self, rows: usize) {
        self.rows = rows;
        self.marks.clear();
    }

    /// Adds a tile, from each row's bits in it. It is short if fewer columns than a tile's are `left`.
    #[inline(always)]
    pub fn push(&mut self, rows: impl Iterator<Item = u32>, left: usize) {
        let start = self.marks.len() * self.rows;
        if self.words.len() < start + self.rows {
            self.words.resize(start + self.rows, Word::default());
        }
        let (words, all) = (&mut self.words[start..], u32::MAX >> TILE.saturating_sub(left));
        let (mut front, mut back, mut ones) = (0, self.rows, 0);
        for (row, bits) in (0..).zip(rows) {
            // The kind of a word is hard to predict, so it is stored at both ends without a branch.
            words[front] = Word { row, bits };
            words[back - 1] = Word { row, bits };
            front += usize::from(bits.wrapping_sub(1) < all - 1);
            back -= usize::from(bits == all);
            ones += bits.count_ones() as usize;
        }
        self.marks.push([front, back, ones - (self.rows - back) * left.min(TILE)]);
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        self.rows
    }

    #[inline(always)]
    pub fn tile(&self, tile: usize) -> Words<'_> {
        let (words, [front, back, ones]) =
            (&self.words[tile * self.rows..][..self.rows], self.marks[tile]);
        Words { mixed: &words[..front], ones, full: &words[back..] }
    }
}
