//! Parameters as the GPU's kernels keep them.

use rbm_core::{Result, filled};
use rbm_kernels::{Layer, Parameters, PerLayer};

use crate::driver::Stream;
use crate::matrix::{Reals, View};

/// W, its transpose and the biases.
pub struct Machine {
    /// The weights into each layer, a row for each unit of the other.
    pub(crate) weights: PerLayer<Reals>,
    pub(crate) bias: PerLayer<Reals>,
}

/// `Layer` of `units.cuh`.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct LayerView {
    weights: View,
    bias: View,
}

impl Machine {
    pub(crate) fn new(stream: &Stream, parameters: &Parameters) -> Result<Self> {
        let units = PerLayer::from_fn(|layer| parameters.units(layer));
        assert_eq!(parameters.weights.len(), units.visible * units.hidden);
        let mut transpose = filled(0.0, units.hidden, units.visible)?;
        for (visible, row) in parameters.weights.chunks(units.hidden).enumerate() {
            for (hidden, &weight) in row.iter().enumerate() {
                transpose[hidden * units.visible + visible] = weight;
            }
        }
        let mut weights = PerLayer::<Reals>::default();
        weights.hidden.write(stream, &parameters.weights, units.hidden)?;
        weights.visible.write(stream, &transpose, units.visible)?;
        let mut bias = PerLayer::<Reals>::default();
        for layer in [Layer::Visible, Layer::Hidden] {
            bias[layer].write(stream, &parameters.bias[layer], units[layer])?;
        }
        Ok(Self { weights, bias })
    }

    pub(crate) fn parameters(&self) -> Result<Parameters> {
        let bias = PerLayer::try_from_fn(|layer| self.bias[layer].read())?;
        Ok(Parameters { weights: self.weights.hidden.read()?, bias, precision: None })
    }

    pub(crate) fn units(&self, layer: Layer) -> usize {
        self.bias[layer].columns()
    }

    pub(crate) fn layer(&self, stream: &Stream, layer: Layer) -> LayerView {
        LayerView { weights: self.weights[layer].view(stream), bias: self.bias[layer].view(stream) }
    }
}
