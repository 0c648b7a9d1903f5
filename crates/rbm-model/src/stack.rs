//! RBMs on top of each other.

use rbm_core::{Result, ensure};
use rbm_kernels::Layer;

use crate::{Model, rbm_of};

/// RBMs of which each models the hidden layer of the one below. The first models the data.
#[derive(Clone, Debug, PartialEq)]
pub struct Stack {
    layers: Vec<Model>,
}

impl Stack {
    /// A stack of one model or more, the lowest first.
    pub fn new(layers: Vec<Model>) -> Result<Self> {
        ensure!(!layers.is_empty(), InvalidData, "a stack needs at least one layer");
        for (number, [below, above]) in layers.array_windows().enumerate() {
            rbm_of(above).visible.need_binary("a layer above the first")?;
            let (hidden, visible) = (below.units(Layer::Hidden), above.units(Layer::Visible));
            ensure!(
                hidden == visible,
                ShapeMismatch,
                "layer {number} has {hidden} hidden units, but the next has {visible} visible ones"
            );
        }
        Ok(Self { layers })
    }

    /// Its models, the lowest first.
    pub fn layers(&self) -> &[Model] {
        &self.layers
    }
}

impl AsRef<[Model]> for Stack {
    fn as_ref(&self) -> &[Model] {
        &self.layers
    }
}

/// A model is a stack of one.
impl AsRef<[Self]> for Model {
    fn as_ref(&self) -> &[Self] {
        std::slice::from_ref(self)
    }
}
