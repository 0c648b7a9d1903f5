//! A model's parameters under a change of its units' coding.

use rbm_core::Result;
use rbm_kernels::{Layer, PerLayer};
use rbm_model::Model;

/// The exponent vᵀWh + bᵀv + cᵀh, in units of any coding.
pub(super) struct Exponent {
    /// A row for each visible unit.
    pub weights: Vec<f64>,
    pub bias: PerLayer<Vec<f64>>,
}

impl Exponent {
    pub fn of(model: &Model) -> Self {
        let widened = |values: Vec<f32>| values.into_iter().map(f64::from).collect();
        let bias = PerLayer::from_fn(|layer| widened(model.bias(layer)));
        Self { weights: widened(model.weights()), bias }
    }

    pub fn model(&self) -> Result<Model> {
        let narrowed = |values: &[f64]| values.iter().map(|&value| value as f32).collect();
        Model::new(
            narrowed(&self.weights),
            narrowed(&self.bias.visible),
            narrowed(&self.bias.hidden),
        )
    }

    /// Puts `scale` × a new unit + `shift` in the place of each unit of a layer.
    pub fn substitute(&mut self, layer: Layer, scale: f64, shift: f64) {
        self.add_to_other(layer, |_| shift);
        self.weights.iter_mut().chain(&mut self.bias[layer]).for_each(|value| *value *= scale);
    }

    /// Adds to the other layer's biases what this one gives them in the `state`.
    pub fn add_to_other(&mut self, layer: Layer, state: impl Fn(usize) -> f64) {
        let hidden = self.bias.hidden.len().max(1);
        for (at, weight) in self.weights.iter().enumerate() {
            match layer {
                Layer::Visible => self.bias.hidden[at % hidden] += weight * state(at / hidden),
                Layer::Hidden => self.bias.visible[at / hidden] += weight * state(at % hidden),
            }
        }
    }
}
