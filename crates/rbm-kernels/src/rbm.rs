//! Parameters together with the units that give them their meaning.
//!
//! The weights of any kind of unit have the same shape, so code for binary units would take them
//! and give wrong numbers. Such code asks here for what it reads, and is refused other kinds.

use rbm_core::Result;

use crate::{Layer, Parameters, Units};

/// A machine in ordinary memory. Its hidden layer is always binary.
#[derive(Clone, Debug)]
pub struct Rbm<'a> {
    /// The visible layer.
    pub visible: Units,
    /// W, b and c.
    pub parameters: &'a Parameters,
}

impl<'a> Rbm<'a> {
    /// The machine whose visible layer is binary too.
    pub fn binary(parameters: &'a Parameters) -> Self {
        Self { visible: Units::binary(parameters.units(Layer::Visible)), parameters }
    }

    /// The machine with these kinds of `visible` units. Gaussian ones get the parameters' precisions.
    pub fn new(visible: &Units, parameters: &'a Parameters) -> Self {
        let with = |precisions: &Vec<f32>| visible.with_precisions(precisions);
        let visible = parameters.precision.as_ref().map_or_else(|| visible.clone(), with);
        Self { visible, parameters }
    }

    /// The units of a layer.
    pub fn units(&self, layer: Layer) -> Units {
        match layer {
            Layer::Visible => self.visible.clone(),
            Layer::Hidden => Units::binary(self.parameters.units(layer)),
        }
    }

    /// The binary layer with the fewest states: the one to search.
    pub fn smaller_layer(&self) -> Layer {
        if self.visible.is_binary() { self.summed_layer() } else { Layer::Hidden }
    }

    /// The layer with the fewest states: the one to sum over.
    pub fn summed_layer(&self) -> Layer {
        let is_fewer = self.visible.bits() < self.parameters.units(Layer::Hidden) as f64;
        if is_fewer { Layer::Visible } else { Layer::Hidden }
    }

    /// Whether it is large enough for sums in 16 bits to be quicker. Gaussian units have no such sums.
    pub fn repays_rounding(&self) -> bool {
        const LEAST_WEIGHTS: usize = 8192;
        self.parameters.weights.len() >= LEAST_WEIGHTS && !self.visible.has_gaussians()
    }

    /// The parameters, for `what` knows binary units alone.
    pub fn binary_parameters(&self, what: &str) -> Result<&'a Parameters> {
        self.visible.need_binary(what).map(|()| self.parameters)
    }
}

/// The parameters, seen from a binary layer.
#[derive(Clone, Copy, Debug)]
pub struct View<'a> {
    other_units: &'a Units,
    weights: &'a [f32],
    bias: &'a [f64],
    other_bias: &'a [f64],
}

/// The same, where the other layer is binary too.
#[derive(Clone, Copy, Debug)]
pub struct BinaryView<'a>(pub(crate) View<'a>);

impl<'a> View<'a> {
    /// `None` unless the first of the `layers` is binary. `weights` has a row for each of its units.
    pub fn new(layers: [&'a Units; 2], weights: &'a [f32], biases: [&'a [f64]; 2]) -> Option<Self> {
        let ([units, other_units], [bias, other_bias]) = (layers, biases);
        units.is_binary().then_some(Self { other_units, weights, bias, other_bias })
    }

    /// `None` unless the other layer is binary.
    pub fn binary(self) -> Option<BinaryView<'a>> {
        self.other_units.is_binary().then_some(BinaryView(self))
    }

    pub(crate) fn other_units(&self) -> &Units {
        self.other_units
    }

    pub(crate) fn bias(&self) -> &[f64] {
        self.bias
    }

    pub(crate) fn other_bias(&self) -> &[f64] {
        self.other_bias
    }

    /// The weights from one unit to the other layer.
    pub(crate) fn weights_of(&self, unit: usize) -> &[f32] {
        &self.weights[unit * self.other_bias.len()..][..self.other_bias.len()]
    }
}
