//! Parameters as the processor's kernels keep them.

use fearless_simd::prelude::*;
use rbm_core::Result;

use super::Cpu;
use super::lanes::{load, splat, store, transposed};
use super::matrix::{Block, LANES, Matrix, TILE_BLOCKS};
use super::sums::Addends;
use crate::{Device, Layer, Parameters, PerLayer, Step, Tensors};

/// W and its transpose, the biases, and each layer's input when the other is all on.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The weights into each layer, a row for each unit of the other: W and Wᵀ.
    pub(super) weights: PerLayer<Matrix>,
    pub(super) bias: PerLayer<Matrix>,
    pub(super) all_on: PerLayer<Matrix>,
}

impl Machine {
    pub(super) fn new(cpu: &Cpu, parameters: &Parameters) -> Result<Self> {
        let units = PerLayer::from_fn(|layer| parameters.units(layer));
        let mut machine = Self {
            weights: PerLayer::try_from_fn(|to| Matrix::zeros(units[to.other()], units[to]))?,
            bias: cpu.vectors(&parameters.bias)?,
            all_on: PerLayer::try_from_fn(|layer| Matrix::zeros(1, units[layer]))?,
        };
        machine.weights.hidden.assign(&parameters.weights, units.hidden)?;
        // A step of no length derives the rest, with the very rounding that a trained machine has.
        // Otherwise training would not resume bit for bit.
        let zeros = Tensors {
            weights: Matrix::zeros(units.visible, units.hidden)?,
            bias: machine.all_on.clone(),
        };
        cpu.ascend(&mut machine, &zeros, &zeros.bias, &Step::default(), &mut [])?;
        Ok(machine)
    }

    pub(super) fn parameters(&self) -> Result<Parameters> {
        let bias = PerLayer::try_from_fn(|layer| self.bias[layer].to_vec())?;
        Ok(Parameters { weights: self.weights.hidden.to_vec()?, bias })
    }

    /// The number of units in a layer.
    #[inline(always)]
    pub fn units(&self, layer: Layer) -> usize {
        self.bias[layer].columns()
    }

    /// What adds up to a layer's input.
    #[inline(always)]
    pub(super) fn addends(&self, layer: Layer) -> Addends<'_> {
        let (none, all) = (self.bias[layer].data(), self.all_on[layer].data());
        Addends { rows: &self.weights[layer], none, all }
    }

    /// The vector operations of half a Gibbs step on one row, at a typical density.
    #[inline(always)]
    pub(super) fn work(&self, layer: Layer) -> usize {
        let weights = &self.weights[layer];
        weights.blocks() * (weights.rows() / 5 + 16) + weights.rows() / 8
    }

    #[inline(always)]
    pub(super) fn blend<S: Simd>(&mut self, simd: S, keep: f32, other: &Self, share: f32) {
        for layer in [Layer::Visible, Layer::Hidden] {
            for (ours, theirs) in [
                (&mut self.weights[layer], &other.weights[layer]),
                (&mut self.bias[layer], &other.bias[layer]),
                (&mut self.all_on[layer], &other.all_on[layer]),
            ] {
                for (ours, theirs) in ours.data_mut().iter_mut().zip(theirs.data()) {
                    store(load(simd, ours).mul_add(keep, load(simd, theirs) * share), ours);
                }
            }
        }
    }
}

/// Copies up to 64 rows of one tile of W, each `width` blocks wide, into the tile of Wᵀ that has
/// those rows as its columns.
#[inline(always)]
pub fn transpose_patch<S: Simd>(
    simd: S,
    patch: &[Block],
    width: usize,
    tile: usize,
    transpose: &mut [Block],
) {
    let across = (patch.len() / width).div_ceil(LANES);
    for block in 0..width {
        let target = &mut transpose[(tile * TILE_BLOCKS + block) * LANES * across..];
        for part in 0..across {
            let source = &patch[part * LANES * width + block..];
            let mut square = [splat(simd, 0.0); LANES];
            for (row, vector) in square.iter_mut().enumerate() {
                if let Some(values) = source.get(row * width) {
                    *vector = load(simd, values);
                }
            }
            for (row, vector) in transposed(square).iter().enumerate() {
                if let Some(values) = target.get_mut(row * across + part) {
                    store(*vector, values);
                }
            }
        }
    }
}
