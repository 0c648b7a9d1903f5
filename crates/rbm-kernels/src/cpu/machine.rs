//! Parameters as the processor's kernels keep them.

use fearless_simd::prelude::*;
use rbm_core::Result;

use super::matrix::Matrix;
use super::sums::Addends;
use crate::lanes::{Block, load, store};
use crate::{Kind, Layer, Parameters, PerLayer, Rbm, Span};

/// W and its transpose, and the biases.
#[derive(Clone, Debug)]
pub struct Machine {
    /// The weights into each layer, a row for each unit of the other: W and Wᵀ.
    pub(super) weights: PerLayer<Matrix>,
    pub(super) bias: PerLayer<Matrix>,
    pub(super) precision: Option<Matrix>,
    /// Room for a step's δW λ and δWᵀμ, with a row for each tile of the other layer. The rows are
    /// added in order, whichever threads wrote them.
    pub(super) shifts: PerLayer<Matrix>,
    /// The binary and the categorical visible columns, unless all are binary.
    spans: Vec<Span>,
    is_sparse: bool,
}

impl Machine {
    /// A machine whose Wᵀ is still zero.
    pub(super) fn without_transpose(Rbm { visible, parameters }: &Rbm<'_>) -> Result<Self> {
        let units = PerLayer::from_fn(|layer| parameters.units(layer));
        let mut machine = Self {
            weights: PerLayer::try_from_fn(|to| Matrix::zeros(units[to.other()], units[to]))?,
            bias: PerLayer::default(),
            shifts: PerLayer::default(),
            precision: None,
            spans: match visible.is_binary() {
                true => Vec::new(),
                false => visible.spans().filter(|span| span.kind != Kind::Gaussian).collect(),
            },
            is_sparse: visible.is_sparse(),
        };
        machine.weights.hidden.assign(&parameters.weights, units.hidden)?;
        for layer in [Layer::Visible, Layer::Hidden] {
            machine.bias[layer].assign(&parameters.bias[layer], units[layer])?;
        }
        if let Some(precision) = &parameters.precision {
            machine.precision.insert(Matrix::default()).assign(precision, units.visible)?;
        }
        Ok(machine)
    }

    pub(super) fn parameters(&self) -> Result<Parameters> {
        let bias = PerLayer::try_from_fn(|layer| self.bias[layer].to_vec())?;
        let precision = self.precision.as_ref().map(Matrix::to_vec).transpose()?;
        Ok(Parameters { weights: self.weights.hidden.to_vec()?, bias, precision })
    }

    /// The number of units in a layer.
    #[inline(always)]
    pub fn units(&self, layer: Layer) -> usize {
        self.bias[layer].columns()
    }

    /// The columns of a layer, if they need a [`Softmax`](super::softmax::Softmax).
    #[inline(always)]
    pub(super) fn spans(&self, layer: Layer) -> Option<&[Span]> {
        Some(&self.spans[..]).filter(|spans| layer == Layer::Visible && !spans.is_empty())
    }

    /// The precisions of a layer, if it has Gaussian units.
    #[inline(always)]
    pub(super) fn precisions(&self, layer: Layer) -> Option<&[Block]> {
        self.precision.as_ref().filter(|_| layer == Layer::Visible).map(Matrix::data)
    }

    /// See [`Units::is_sparse`](crate::Units::is_sparse).
    #[inline(always)]
    pub(super) fn is_sparse(&self, layer: Layer) -> bool {
        layer == Layer::Visible && self.is_sparse
    }

    /// The weights into one tile of a layer.
    #[inline(always)]
    pub(super) fn addends(&self, layer: Layer, tile: usize) -> Addends<'_> {
        Addends::new(&self.weights[layer], tile, 1.0)
    }

    /// The vector operations of half a Gibbs step on one row, at a typical density.
    #[inline(always)]
    pub(super) fn work(&self, layer: Layer) -> usize {
        let weights = &self.weights[layer];
        let per_addition = if self.precisions(layer.other()).is_some() { 1 } else { 4 };
        weights.blocks() * (weights.rows() / per_addition + 20) + weights.rows() / 8
    }

    #[inline(always)]
    pub(super) fn blend<S: Simd>(&mut self, simd: S, keep: f32, other: &Self, share: f32) {
        let Self { weights, bias, precision, .. } = self;
        let pairs = [
            (&mut weights.visible, &other.weights.visible),
            (&mut weights.hidden, &other.weights.hidden),
            (&mut bias.visible, &other.bias.visible),
            (&mut bias.hidden, &other.bias.hidden),
        ];
        for (ours, theirs) in pairs.into_iter().chain(precision.iter_mut().zip(&other.precision)) {
            for (ours, theirs) in ours.data_mut().iter_mut().zip(theirs.data()) {
                store(load(simd, ours).mul_add(keep, load(simd, theirs) * share), ours);
            }
        }
    }
}
