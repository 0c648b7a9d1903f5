//! The visible layer of chains that are away from temperature 1, whatever its kinds of units.

use std::ops::Range;

use fearless_simd::Simd;
use rbm_core::Result;

use super::machine::Machine;
use super::matrix::Matrix;
use super::patch::Inputs;
use super::selected::Form;
use crate::lanes::Block;
use crate::{Layer, States};

/// How far the model's `own` values lie above those of the `base`.
pub fn less(own: &[Block], base: &[f32]) -> Vec<Block> {
    let mut excess = own.to_vec();
    let pairs = bytemuck::cast_slice_mut::<_, f32>(&mut excess).iter_mut().zip(base);
    pairs.for_each(|(own, base)| *own -= base);
    excess
}

/// At an inverse temperature β, the precisions are the model's `own` less (1 − β) × `excess`.
pub struct Precisions<'a> {
    pub own: &'a [Block],
    pub excess: Vec<Block>,
}

impl<'a> Precisions<'a> {
    /// `base` is as in a [`Path`](crate::Path).
    pub fn new(machine: &'a Machine, base: Option<&[f32]>) -> Self {
        let own = machine.precisions(Layer::Visible).unwrap_or_default();
        let ones = bytemuck::cast_slice::<_, f32>(own).iter().map(|&it| f32::from(it > 0.0));
        Self { own, excess: less(own, base.unwrap_or(&Vec::from_iter(ones))) }
    }
}

/// The visible states of one task.
pub enum Visible<'a> {
    Words(&'a mut [u64]),
    Values(&'a mut Matrix),
}

/// States, cut into tasks of `height` rows. Values lie in tiles, so each task has a copy of its own.
pub struct Pieces<'a> {
    states: &'a mut States,
    height: usize,
    copies: Vec<Matrix>,
}

impl<'a> Pieces<'a> {
    pub fn new(states: &'a mut States, height: usize) -> Result<Self> {
        let mut copies = Vec::new();
        if let States::Values(all) = states {
            for first in (0..all.rows()).step_by(height) {
                let mut copy = Matrix::zeros(height.min(all.rows() - first), all.columns())?;
                (0..copy.rows()).for_each(|row| copy.copy_row(row, all, first + row));
                copies.push(copy);
            }
        }
        Ok(Self { states, height, copies })
    }

    pub fn each(&mut self) -> Vec<Visible<'_>> {
        match self.states {
            States::Bits(bits) => {
                let words = self.height * bits.stride();
                bits.words_mut().chunks_mut(words).map(Visible::Words).collect()
            }
            States::Values(_) => self.copies.iter_mut().map(Visible::Values).collect(),
        }
    }

    /// Writes any copies over the states.
    pub fn put_back(self) {
        let Self { states: States::Values(all), height, copies } = self else { return };
        (0..all.rows()).for_each(|row| all.copy_row(row, &copies[row / height], row % height));
    }
}

impl Visible<'_> {
    pub fn reborrow(&mut self) -> Visible<'_> {
        match self {
            Self::Words(words) => Visible::Words(words),
            Self::Values(values) => Visible::Values(values),
        }
    }

    /// Readies `inputs` for the hidden layer. Returns the rows that they must then be given, if any.
    #[inline(always)]
    pub fn select<S: Simd>(
        &self,
        simd: S,
        machine: &Machine,
        inputs: &mut Inputs,
        form: Form,
    ) -> Option<(&Matrix, Range<usize>)> {
        match self {
            Self::Words(words) => inputs.select(simd, machine, Layer::Visible, words, form),
            Self::Values(values) => return Some((values, 0..values.rows())),
        }
        None
    }
}
