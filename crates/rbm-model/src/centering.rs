//! The centered parametrisation, E(v, h) = −(v−μ)ᵀb′ − c′ᵀ(h−λ) − (v−μ)ᵀW(h−λ).
//!
//! It equals the uncentered energy up to a constant when b′ = b + Wλ and c′ = c + Wᵀμ.

use std::sync::Arc;

use rbm_core::{Result, ensure, error};
use rbm_kernels::{Layer, PerLayer};

use crate::Model;

impl Model {
    /// A model from its weights, its centered biases b′ and c′, and its offsets μ and λ.
    pub fn from_centered(
        weights: Vec<f32>,
        visible_bias: Vec<f32>,
        hidden_bias: Vec<f32>,
        visible_offset: &[f32],
        hidden_offset: &[f32],
    ) -> Result<Self> {
        let mut model = Self::new(weights, visible_bias, hidden_bias)?;
        model.recenter(visible_offset, hidden_offset)?;
        let bias = PerLayer::from_fn(|layer| model.shifted_bias(layer, -1.0));
        Arc::make_mut(&mut model.parameters).bias = bias;
        ensure!(model.parameters.is_finite(), InvalidData, "the uncentered biases overflow");
        Ok(model)
    }

    /// A layer's biases in the centered parametrisation: b′ = b + Wλ, or c′ = c + Wᵀμ.
    pub fn centered_bias(&self, layer: Layer) -> Vec<f32> {
        self.shifted_bias(layer, 1.0)
    }

    /// Moves the offsets, which must lie in [0, 1].
    ///
    /// The centered biases move with them, by W(λ_new − λ) and Wᵀ(μ_new − μ), so that every
    /// probability, energy and log Z stays as it was.
    pub fn recenter(&mut self, visible_offset: &[f32], hidden_offset: &[f32]) -> Result<()> {
        let given = PerLayer { visible: visible_offset, hidden: hidden_offset };
        self.offsets = PerLayer::try_from_fn(|layer| {
            let (offset, units) = (given[layer], self.units(layer));
            ensure!(
                offset.len() == units,
                ShapeMismatch,
                "{layer}_offset has {} values for {units} units",
                offset.len()
            );
            match offset.iter().position(|value| !(0.0..=1.0).contains(value)) {
                Some(at) => Err(error!(
                    InvalidData,
                    "{layer}_offset[{at}] is {}, outside [0, 1]", offset[at]
                )),
                None => Ok(offset.to_vec()),
            }
        })?;
        Ok(())
    }

    /// A layer's biases, plus `sign` times the input that the other layer's offsets would give it.
    fn shifted_bias(&self, layer: Layer, sign: f64) -> Vec<f32> {
        let shifted = |(unit, &bias): (usize, &f32)| {
            let pairs = self.parameters.weights_of(layer, unit).zip(&self.offsets[layer.other()]);
            let shift: f64 = pairs.map(|(w, &offset)| f64::from(w) * f64::from(offset)).sum();
            (f64::from(bias) + sign * shift) as f32
        };
        self.parameters.bias[layer].iter().enumerate().map(shifted).collect()
    }
}
