//! Models in the layouts of other programs.

mod export;
mod import;

pub use export::{ExportOptions, ModelFormat, export_model};
pub(crate) use import::model_in;

use rbm_core::Result;
use rbm_kernels::{Layer, PerLayer};
use rbm_model::Model;

/// What each layout calls the weights, the visible biases and the hidden biases.
const NUMPY: [&str; 3] = ["weights", "visible_bias", "hidden_bias"];
const MATLAB: [&str; 3] = ["vishid", "visbiases", "hidbiases"];
const ISING: [&str; 3] = ["couplings", "visible_fields", "hidden_fields"];
const RBMS: [&str; 3] = ["weight_matrix", "vbias", "hbias"];
const JULIA: [&str; 3] = ["weights", "visible_par", "hidden_par"];
const JULIA_VERSION: (&str, &str) = ("rbm_hdf5_file_format_version", "1.0.0");

/// The exponent vᵀWh + bᵀv + cᵀh, in units of any coding.
struct Exponent {
    /// A row for each visible unit.
    weights: Vec<f64>,
    bias: PerLayer<Vec<f64>>,
}

impl Exponent {
    fn of(model: &Model) -> Self {
        let widened = |values: Vec<f32>| values.into_iter().map(f64::from).collect();
        let bias = PerLayer::from_fn(|layer| widened(model.bias(layer)));
        Self { weights: widened(model.weights()), bias }
    }

    fn model(&self) -> Result<Model> {
        let narrowed = |values: &[f64]| values.iter().map(|&value| value as f32).collect();
        Model::new(
            narrowed(&self.weights),
            narrowed(&self.bias.visible),
            narrowed(&self.bias.hidden),
        )
    }

    /// Puts `scale` × a new unit + `shift` in the place of each unit of a layer.
    fn substitute(&mut self, layer: Layer, scale: f64, shift: f64) {
        self.add_to_other(layer, |_| shift);
        self.weights.iter_mut().chain(&mut self.bias[layer]).for_each(|value| *value *= scale);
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

/// The columns of a matrix that has `rows` rows, one after another.
fn transposed(values: &[f64], rows: usize) -> Vec<f64> {
    let columns = values.len() / rows.max(1);
    (0..values.len()).map(|at| values[at % rows * columns + at / rows]).collect()
}
