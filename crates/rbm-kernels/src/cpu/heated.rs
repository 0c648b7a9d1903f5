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

/// Lends `run` the `states`, cut into tasks of `height` rows.
pub fn in_tasks(
    states: &mut States,
    height: usize,
    run: impl FnOnce(Vec<Visible<'_>>),
) -> Result<()> {
    match states {
        States::Bits(bits) => {
            let words = height * bits.stride();
            run(bits.words_mut().chunks_mut(words).map(Visible::Words).collect());
        }
        States::Values(all) => {
            let (rows, columns) = (all.rows(), all.columns());
            let part = |first: usize| Matrix::zeros(height.min(rows - first), columns);
            let mut parts = (0..rows).step_by(height).map(part).collect::<Result<Vec<_>>>()?;
            (0..rows).for_each(|row| parts[row / height].copy_row(row % height, all, row));
            run(parts.iter_mut().map(Visible::Values).collect());
            (0..rows).for_each(|row| all.copy_row(row, &parts[row / height], row % height));
        }
    }
    Ok(())
}

impl Visible<'_> {
    /// Readies `inputs` for the hidden layer. Returns the rows that they must then be given, if any.
    #[inline(always)]
    pub fn select<S: Simd>(&self, simd: S,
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
