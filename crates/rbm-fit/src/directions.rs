//! The few directions, among all of a model's parameters, in which balancing moves it.
//!
//! A layer's *place* is 1, and then where its state lies on each of the layer's axes. A direction is
//! a pair of entries a and b, and adds x_a y_b to ln p*(v, h), where x and y are the places of v and
//! h. With an entry 0 that moves biases, and otherwise weights.

use rbm_core::Result;
use rbm_kernels::math::products;
use rbm_kernels::{Layer, PerLayer};
use rbm_model::{Model, copy_of, model_like, parameters_of};

use crate::moments::dot;
use crate::pair::LAYERS;

/// The first axes of each layer, whose products are directions too. They set the shares of clusters
/// that combine, and where each cluster lies.
const COUPLED: usize = 6;

/// Principal axes of one layer's states.
pub(crate) struct Axes {
    /// The states' mean.
    pub centre: Vec<f64>,
    pub axes: Vec<Vec<f64>>,
    /// The states' standard deviation along each.
    pub spreads: Vec<f64>,
}

impl Axes {
    /// The place of units that have these means.
    pub fn place(&self, means: &[f64]) -> Vec<f64> {
        let centred: Vec<f64> =
            means.iter().zip(&self.centre).map(|(x, centre)| x - centre).collect();
        let axes = Vec::from_iter(self.axes.iter().map(Vec::as_slice));
        [1.0].into_iter().chain(products(&axes, &centred)).collect()
    }
}

pub(crate) struct Directions {
    pub layers: PerLayer<Axes>,
    /// The entry of each layer's place.
    pub entries: Vec<PerLayer<usize>>,
}

impl Directions {
    pub fn new(layers: PerLayer<Axes>) -> Self {
        let of_visible = |visible| {
            (0..=layers.hidden.axes.len()).map(move |hidden| PerLayer { visible, hidden })
        };
        let is_kept =
            |it: &PerLayer<usize>| match (it.visible.min(it.hidden), it.visible.max(it.hidden)) {
                (0, last) => last > 0,
                (_, last) => last <= COUPLED,
            };
        let entries =
            (0..=layers.visible.axes.len()).flat_map(of_visible).filter(is_kept).collect();
        Self { layers, entries }
    }

    /// x_a y_b for each direction.
    pub fn statistics(&self, places: &PerLayer<Vec<f64>>) -> Vec<f64> {
        self.entries
            .iter()
            .map(|it| places.visible[it.visible] * places.hidden[it.hidden])
            .collect()
    }

    /// About the most by which `shift` changes any unit's input in a usual state.
    pub fn largest_change(&self, shift: &[f64]) -> f64 {
        let of_unit = |layer: Layer, unit: usize| {
            let (pulls, spreads) =
                (self.pulls(shift, layer, unit), &self.layers[layer.other()].spreads);
            let squares =
                pulls[1..].iter().zip(spreads).map(|(pull, spread)| (pull * spread).powi(2));
            pulls[0].abs() + squares.sum::<f64>().sqrt()
        };
        let units =
            |layer| (0..self.layers[layer].centre.len()).map(move |unit| of_unit(layer, unit));
        LAYERS.into_iter().flat_map(units).fold(0.0, f64::max)
    }

    /// `model`, moved by `shift`. Also returns the constant that its ln p* lacks of having gained
    /// `shift` · the statistics.
    pub fn shifted(&self, model: &Model, shift: &[f64]) -> Result<(Model, f64)> {
        let at_zero = PerLayer::from_fn(|it| self.layers[it].place(&vec![0.0; model.units(it)]));
        let (mut parameters, hidden) = (copy_of(parameters_of(model))?, &self.layers.hidden.axes);
        for layer in LAYERS {
            for (unit, bias) in parameters.bias[layer].iter_mut().enumerate() {
                *bias += dot(&self.pulls(shift, layer, unit), &at_zero[layer.other()]) as f32;
            }
        }
        for (unit, row) in parameters.weights.chunks_mut(model.units(Layer::Hidden)).enumerate() {
            let pulls = self.pulls(shift, Layer::Visible, unit);
            for (other, weight) in row.iter_mut().enumerate() {
                *weight +=
                    pulls[1..].iter().zip(hidden).map(|(x, axis)| x * axis[other]).sum::<f64>()
                        as f32;
            }
        }
        let shifted =
            model_like(model, parameters, &PerLayer::from_fn(|layer| model.offset(layer)))?;
        Ok((shifted, dot(shift, &self.statistics(&at_zero))))
    }

    /// What `shift` adds to a unit's input, for each entry of the other layer's place.
    fn pulls(&self, shift: &[f64], layer: Layer, unit: usize) -> Vec<f64> {
        let mut pulls = vec![0.0; 1 + self.layers[layer.other()].axes.len()];
        for (entries, size) in self.entries.iter().zip(shift).filter(|it| it.0[layer] > 0) {
            pulls[entries[layer.other()]] +=
                size * self.layers[layer].axes[entries[layer] - 1][unit];
        }
        pulls
    }
}
