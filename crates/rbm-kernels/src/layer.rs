//! The two layers, and values that come one per layer or one per parameter.

use std::ops::{Index, IndexMut};

/// One of a machine's two layers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layer {
    /// The units that hold the data.
    Visible,
    /// The latent units.
    Hidden,
}

impl Layer {
    /// The layer that this one is connected to.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Visible => Self::Hidden,
            Self::Hidden => Self::Visible,
        }
    }
}

impl std::fmt::Display for Layer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.pad(match self {
            Self::Visible => "visible",
            Self::Hidden => "hidden",
        })
    }
}

/// A value for each layer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PerLayer<T> {
    /// The visible layer's.
    pub visible: T,
    /// The hidden layer's.
    pub hidden: T,
}

impl<T> PerLayer<T> {
    /// Asks `value` for each layer's.
    pub fn from_fn(mut value: impl FnMut(Layer) -> T) -> Self {
        Self { visible: value(Layer::Visible), hidden: value(Layer::Hidden) }
    }

    /// Asks `value` for each layer's, up to the first error.
    pub fn try_from_fn<E>(mut value: impl FnMut(Layer) -> Result<T, E>) -> Result<Self, E> {
        Ok(Self { visible: value(Layer::Visible)?, hidden: value(Layer::Hidden)? })
    }
}

impl<T> Index<Layer> for PerLayer<T> {
    type Output = T;

    fn index(&self, layer: Layer) -> &T {
        match layer {
            Layer::Visible => &self.visible,
            Layer::Hidden => &self.hidden,
        }
    }
}

impl<T> IndexMut<Layer> for PerLayer<T> {
    fn index_mut(&mut self, layer: Layer) -> &mut T {
        match layer {
            Layer::Visible => &mut self.visible,
            Layer::Hidden => &mut self.hidden,
        }
    }
}

/// Anything shaped like a machine's parameters: they themselves, a gradient, or moments.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Tensors<T> {
    /// One value per connection: a row for each visible unit.
    pub weights: T,
    /// One value per unit.
    pub bias: PerLayer<T>,
    /// One value per visible unit, if any is Gaussian: its 1 / σ², and zero for the other kinds.
    /// Among moments it is ⟨v²⟩.
    pub precision: Option<T>,
}

/// The uncentered parameters W, b and c in ordinary memory.
pub type Parameters = Tensors<Vec<f32>>;

impl Parameters {
    /// The number of units in a layer.
    pub fn units(&self, layer: Layer) -> usize {
        self.bias[layer].len()
    }

    /// The weights from one unit of `layer` to each unit of the other layer.
    pub fn weights_of(&self, layer: Layer, unit: usize) -> impl Iterator<Item = f32> {
        let hidden = self.units(Layer::Hidden);
        let (first, step) =
            if layer == Layer::Visible { (unit * hidden, 1) } else { (unit, hidden) };
        self.weights[first..].iter().step_by(step).take(self.units(layer.other())).copied()
    }

    /// Whether no value is infinite or NaN.
    pub fn is_finite(&self) -> bool {
        [&self.weights, &self.bias.visible, &self.bias.hidden]
            .into_iter()
            .chain(&self.precision)
            .all(|values| crate::math::are_finite(values))
    }
}
