//! A model's parameters under a change of its units' coding.

use rbm_core::{Result, reserve};
use rbm_kernels::{Layer, PerLayer};
use rbm_model::{Model, parameters_of};

use crate::arrays::{Named, Written};

/// The exponent vᵀWh + bᵀv + cᵀh + constant, in units of any coding.
pub(super) struct Exponent {
    /// A row for each visible unit.
    pub weights: Vec<f64>,
    pub bias: PerLayer<Vec<f64>>,
    /// It moves log Z, and no probability.
    pub constant: f64,
}

/// The values in a vector, if there is memory for it.
pub(super) fn collected<T>(values: impl ExactSizeIterator<Item = T>) -> Result<Vec<T>> {
    let mut all = Vec::new();
    reserve(&mut all, values.len(), 1)?;
    all.extend(values);
    Ok(all)
}

fn narrowed(values: &[f64]) -> Result<Vec<f32>> {
    collected(values.iter().map(|&value| value as f32))
}

/// The columns of a matrix that has `rows` rows, one after another.
pub(super) fn transposed(values: &[f64], rows: usize) -> Result<Vec<f64>> {
    let columns = values.len() / rows.max(1);
    collected((0..values.len()).map(|at| values[at % rows * columns + at / rows]))
}

impl Exponent {
    pub fn of(model: &Model) -> Result<Self> {
        let parameters = parameters_of(model);
        let widened = |values: &[f32]| collected(values.iter().map(|&value| f64::from(value)));
        let bias = PerLayer::try_from_fn(|layer| widened(&parameters.bias[layer]))?;
        Ok(Self { weights: widened(&parameters.weights)?, bias, constant: 0.0 })
    }

    /// The model of the same distribution, which has no constant.
    pub fn model(&self) -> Result<Model> {
        let PerLayer { visible, hidden } = &self.bias;
        Model::new(narrowed(&self.weights)?, narrowed(visible)?, narrowed(hidden)?)
    }

    /// Puts `scale` × a new unit + `shift` in the place of each unit of a layer.
    pub fn substitute(&mut self, layer: Layer, scale: f64, shift: f64) {
        self.constant += shift * self.bias[layer].iter().sum::<f64>();
        self.add_to_other(layer, |_| shift);
        self.weights.iter_mut().chain(&mut self.bias[layer]).for_each(|value| *value *= scale);
    }

    /// Lets the weights couple units that are divided by their `scales`.
    pub fn divide_weights(&mut self, scales: &PerLayer<Vec<f64>>) {
        let hidden = scales.hidden.len();
        for (at, weight) in self.weights.iter_mut().enumerate() {
            *weight /= scales.visible[at / hidden] * scales.hidden[at % hidden];
        }
    }

    /// Lets the weights couple units less their `offsets`: (v − μ)ᵀW(h − λ) in the place of vᵀWh.
    pub fn subtract_offsets(&mut self, offsets: &PerLayer<Vec<f64>>) {
        let hidden = offsets.hidden.len();
        for (at, weight) in self.weights.iter().enumerate() {
            self.constant += offsets.visible[at / hidden] * weight * offsets.hidden[at % hidden];
        }
        for layer in [Layer::Visible, Layer::Hidden] {
            self.add_to_other(layer, |unit| -offsets[layer][unit]);
        }
    }

    /// Adds to the other layer's biases what this one gives them in the `state`.
    fn add_to_other(&mut self, layer: Layer, state: impl Fn(usize) -> f64) {
        let hidden = self.bias.hidden.len().max(1);
        for (at, weight) in self.weights.iter().enumerate() {
            match layer {
                Layer::Visible => self.bias.hidden[at % hidden] += weight * state(at / hidden),
                Layer::Hidden => self.bias.visible[at / hidden] += weight * state(at % hidden),
            }
        }
    }
}

pub(super) fn singles(values: &[f64]) -> Result<Written> {
    narrowed(values).map(Written::Singles)
}

pub(super) fn doubles(values: &[f64]) -> Result<Written> {
    collected(values.iter().copied()).map(Written::Doubles)
}

/// The weights and the biases, under these names.
pub(super) fn arrays(
    Exponent { weights, bias, .. }: &Exponent,
    names: [&'static str; 3],
    store: fn(&[f64]) -> Result<Written>,
) -> Result<[Named<'static>; 3]> {
    let (visible, hidden) = (bias.visible.len(), bias.hidden.len());
    Ok([
        Named { name: names[0], shape: vec![visible, hidden], values: store(weights)? },
        Named { name: names[1], shape: vec![visible], values: store(&bias.visible)? },
        Named { name: names[2], shape: vec![hidden], values: store(&bias.hidden)? },
    ])
}
