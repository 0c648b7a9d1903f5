//! Rows of bits, in the form in which they select the addends of their sums quickest.

use fearless_simd::prelude::*;

use super::ones::Ones;
use super::rounded::RoundedTables;
use super::selection::Selection;
use super::stripes::{STRIPE, Stripes};
use super::sums::{Addends, Tables};
use crate::Lattice;
use crate::lanes::Block;

/// How sums are taken.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Form {
    /// From tables of f32.
    #[default]
    Tables,
    /// From tables of 16-bit integers, which are exact for addends on a lattice.
    Rounded(Option<Lattice>),
    /// One by one, since few bits are on.
    Ones,
}

impl Form {
    /// The same, unless the layer that selects is sparse.
    #[inline(always)]
    pub fn unless_sparse(self, is_sparse: bool) -> Self {
        if is_sparse { Self::Ones } else { self }
    }
}

/// Only the field that `form` names is in use.
#[derive(Default)]
pub struct Selected {
    pub form: Form,
    pub words: Selection,
    pub stripes: Stripes,
    pub ones: Ones,
}

/// Room for the tables of either form.
pub type TableRoom = (Tables, RoundedTables);

impl Selected {
    /// Takes rows of `columns` bits, which follow one another in `words` like those of a `BitMatrix`.
    /// They will select from so many `tiles`.
    #[inline(always)]
    pub fn of_rows<S: Simd>(
        &mut self,
        simd: S,
        form: Form,
        words: &[u64],
        columns: usize,
        tiles: usize,
    ) {
        self.form = form;
        let stride = columns.div_ceil(STRIPE);
        match form {
            Form::Tables => self.words.of_rows(words, columns),
            Form::Rounded(_) => {
                self.stripes.clear(words.len() / stride, tiles);
                for stripe in 0..stride {
                    self.stripes.push(simd, words.chunks_exact(stride).map(|row| row[stripe]));
                }
            }
            Form::Ones => self.ones.list(words, stride, 0..columns),
        }
    }

    #[inline(always)]
    pub fn rows(&self) -> usize {
        match self.form {
            Form::Tables => self.words.rows(),
            Form::Rounded(_) => self.stripes.rows(),
            Form::Ones => self.ones.rows().len(),
        }
    }

    /// Adds to each row of `sums` the `addends` that the same row here selects.
    #[inline(never)]
    pub fn add<S: Simd>(
        &self,
        simd: S,
        addends: Addends<'_>,
        room: &mut TableRoom,
        sums: &mut [Block],
    ) {
        // A call of its own keeps one copy of these loops for each instruction set.
        simd.vectorize(
            #[inline(always)]
            || match self.form {
                Form::Tables => addends.add_to(simd, &self.words, &mut room.0, sums),
                Form::Rounded(lattice) => {
                    room.1.add(simd, &self.stripes, addends, lattice.map(Lattice::step), sums)
                }
                Form::Ones => self.ones.gather(simd, addends, sums),
            },
        );
    }
}
