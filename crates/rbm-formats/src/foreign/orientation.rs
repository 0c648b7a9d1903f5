//! Which layer the rows of a file's weights belong to.

use rbm_core::{Result, ensure, error};
use rbm_kernels::{Layer, PerLayer};

use super::exponent::{Exponent, transposed};
use crate::arrays::Archive;

rbm_options::options! {
    /// How to read a model of another program.
    pub struct LoadOptions {
        /// The file's weights have a row for each hidden unit, as in PyTorch. `auto` goes by
        /// their shape, and takes square ones to have a row for each visible unit.
        "hidden-first" hidden_first: Option<bool> = None;
    }
}

impl LoadOptions {
    pub(super) fn first(&self) -> Option<Layer> {
        self.hidden_first.map(|is_so| if is_so { Layer::Hidden } else { Layer::Visible })
    }

    /// Refuses to contradict a layout that always has the layer `first` first.
    pub(crate) fn check_fixed(&self, first: Layer, layout: &str) -> Result<()> {
        ensure!(
            self.first().is_none_or(|asked| asked == first),
            InvalidOption,
            "option 'hidden-first' does not apply to {layout}, whose order is known"
        );
        Ok(())
    }
}

/// An array's shape, and its values with the last axis fastest.
pub(super) fn flat(file: &mut dyn Archive, name: &str) -> Result<(Vec<usize>, Vec<f64>)> {
    let found = file.array(name).and_then(|array| Ok((array.flat()?, array.shape)));
    let (values, shape) = found.map_err(|error| error.at(format_args!("array {name:?}")))?;
    Ok((shape, values))
}

/// Reads three arrays, of which the weights have a row for each unit of `first`. Where that is not
/// known their shape decides, and a note says what was assumed.
pub(super) fn read(
    file: &mut dyn Archive,
    names: [&str; 3],
    first: Option<Layer>,
) -> Result<(Exponent, Option<String>)> {
    let (name, (shape, mut weights)) = (names[0], flat(file, names[0])?);
    let bias = PerLayer { visible: flat(file, names[1])?.1, hidden: flat(file, names[2])?.1 };
    let (visible, hidden) = (bias.visible.len(), bias.hidden.len());
    let fits = |&layer: &Layer| {
        first.is_none_or(|first| first == layer)
            && shape.first() == Some(&bias[layer].len())
            && visible.checked_mul(hidden) == Some(weights.len())
    };
    let found = [Layer::Visible, Layer::Hidden].into_iter().find(fits).ok_or_else(|| {
        let order = first.map(|layer| format!(", and the {layer} ones come first"));
        error!(
            ShapeMismatch,
            "{name:?} has the shape {shape:?}, but there are {visible} visible and {hidden} hidden \
             units{}",
            order.unwrap_or_default()
        )
    })?;
    let is_mirrored = |at: usize| weights[at] == weights[at % hidden * hidden + at / hidden];
    let note = match (first, found) {
        (None, Layer::Hidden) => {
            Some(format!("by its shape, {name:?} was read as [hidden, visible]"))
        }
        (None, _) if visible == hidden && !(0..weights.len()).all(is_mirrored) => Some(format!(
            "{name:?} is square, and was read as [visible, hidden]; if it is [hidden, visible], as \
             PyTorch and QuCumber have it, set 'hidden-first'"
        )),
        _ => None,
    };
    if found == Layer::Hidden {
        weights = transposed(&weights, hidden)?;
    }
    Ok((Exponent { weights, bias, constant: 0.0 }, note))
}
