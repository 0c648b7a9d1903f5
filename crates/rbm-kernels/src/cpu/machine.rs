//! Parameters as the processor's kernels keep them.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::matrix::{Matrix, TILE};
use super::processor::Cpu;
use super::squares::transpose_band;
use super::sums::Addends;
use crate::lanes::{Block, load, store};
use crate::{Kind, Layer, Parameters, PerLayer, Rbm, Span};

/// A blend waits for memory, so each block costs about so many vector operations.
const BLEND_WORK: usize = 16;

/// W, perhaps its transpose, and the biases.
#[derive(Clone, Debug)]
pub struct Machine {
    /// W: the weights into the hidden layer.
    pub(super) weights: Matrix,
    /// Wᵀ. A machine that changes at every update does without, since keeping it costs more than
    /// transposing each tile when it is needed.
    pub(super) transpose: Option<Matrix>,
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
    /// A machine with no Wᵀ.
    pub(super) fn without_transpose(Rbm { visible, parameters }: &Rbm<'_>) -> Result<Self> {
        let units = PerLayer::from_fn(|layer| parameters.units(layer));
        let mut machine = Self {
            weights: Matrix::default(),
            transpose: None,
            bias: PerLayer::default(),
            shifts: PerLayer::default(),
            precision: None,
            spans: match visible.is_binary() {
                true => Vec::new(),
                false => visible.spans().filter(|span| span.kind != Kind::Gaussian).collect(),
            },
            is_sparse: visible.is_sparse(),
        };
        machine.weights.assign(&parameters.weights, units.hidden)?;
        for layer in [Layer::Visible, Layer::Hidden] {
            machine.bias[layer].assign(&parameters.bias[layer], units[layer])?;
        }
        if let Some(precision) = &parameters.precision {
            machine.precision.insert(Matrix::default()).assign(precision, units.visible)?;
        }
        Ok(machine)
    }

    pub(super) fn add_transpose(&mut self, cpu: &Cpu) -> Result<()> {
        let mut transpose = Matrix::zeros(self.weights.columns(), self.weights.rows())?;
        let (mut whole, room) = (transpose.whole(), &mut Vec::new());
        dispatch!(cpu.level, simd => for tile in whole.region().tiles {
            whole.tile(tile).copy_from_slice(self.addends(simd, Layer::Visible, tile, room).blocks);
        });
        self.transpose = Some(transpose);
        Ok(())
    }

    pub(super) fn parameters(&self) -> Result<Parameters> {
        let bias = PerLayer::try_from_fn(|layer| self.bias[layer].to_vec())?;
        let precision = self.precision.as_ref().map(Matrix::to_vec).transpose()?;
        Ok(Parameters { weights: self.weights.to_vec()?, bias, precision })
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

    /// The weights into one tile of a layer. They may be put together in `room`.
    #[inline(always)]
    pub(super) fn addends<'a, S: Simd>(
        &'a self,
        simd: S,
        layer: Layer,
        tile: usize,
        room: &'a mut Vec<Block>,
    ) -> Addends<'a> {
        match (layer, &self.transpose) {
            (Layer::Hidden, _) => Addends::new(&self.weights, tile, 1.0),
            (Layer::Visible, Some(transpose)) => Addends::new(transpose, tile, 1.0),
            (Layer::Visible, None) => {
                let width = self.bias.visible.tile_blocks(tile);
                room.resize(self.weights.tiles() * TILE * width, Block::default());
                transpose_band(simd, &self.weights, tile, room);
                Addends { blocks: &room[..self.units(Layer::Hidden) * width], width, scale: 1.0 }
            }
        }
    }

    /// The vector operations of half a Gibbs step on one row, at a typical density.
    #[inline(always)]
    pub(super) fn work(&self, layer: Layer) -> usize {
        let (blocks, rows) = (self.bias[layer].blocks(), self.units(layer.other()));
        let per_addition = if self.precisions(layer.other()).is_some() { 1 } else { 4 };
        blocks * (rows / per_addition + 20) + rows / 8
    }

    pub(super) fn blend(&mut self, cpu: &Cpu, keep: f32, other: &Self, share: f32) {
        let Self { weights, transpose, bias, precision, .. } = self;
        let pairs = [
            (weights, &other.weights),
            (&mut bias.visible, &other.bias.visible),
            (&mut bias.hidden, &other.bias.hidden),
        ];
        let optional = [(transpose, &other.transpose), (precision, &other.precision)];
        let optional = optional.into_iter().flat_map(|(ours, theirs)| ours.iter_mut().zip(theirs));
        for (ours, theirs) in pairs.into_iter().chain(optional) {
            let (work, length) = (BLEND_WORK * ours.data().len(), theirs.tile(0).len());
            let tiles = ours.data_mut().chunks_mut(length).zip(theirs.data().chunks(length));
            cpu.threads.for_each(work, tiles, |(ours, theirs)| {
                dispatch!(cpu.level, simd => for (ours, theirs) in ours.iter_mut().zip(theirs) {
                    store(load(simd, ours).mul_add(keep, load(simd, theirs) * share), ours);
                });
            });
        }
    }
}
