//! Gibbs steps, at temperature 1 and along an annealing path.

use rbm_core::{Result, filled};
use rbm_kernels::{Key, Layer, Outputs, Path, PerLayer, Rows};

use crate::buffer::Buffer;
use crate::driver::{Stream, launch, warps};
use crate::gpu::Cuda;
use crate::machine::Machine;
use crate::matrix::{Bits, RowsView, View};

pub fn half_step(
    stream: &Stream,
    machine: &Machine,
    layer: Layer,
    given: Rows<'_, Cuda>,
    outputs: Outputs<'_, Cuda>,
) -> Result<()> {
    let given = RowsView::new(stream, given);
    let (rows, units) = (given.shape().rows(), machine.units(layer));
    given.shape().assert_is(rows, machine.units(layer.other()));
    let (means, states, key) = match outputs {
        Outputs::Means(means) => (means.shaped(stream, rows, units)?, View::default(), Key(0)),
        Outputs::States(states, key) => (View::default(), states.shaped(stream, rows, units)?, key),
        Outputs::Both(means, states, key) => {
            (means.shaped(stream, rows, units)?, states.shaped(stream, rows, units)?, key)
        }
    };
    let grid = warps(means.shape.tiles().max(states.shape.tiles()));
    // SAFETY: the input is as wide as the other layer, and the outputs were just shaped to fit.
    unsafe {
        launch!(stream, half_step[grid](machine.layer(stream, layer), given, means, states, key.0))
    }
}

pub fn anneal(
    stream: &Stream,
    machine: &Machine,
    path: &Path<'_, Cuda>,
    visible: &mut Bits,
    log_weights: &mut [f64],
) -> Result<()> {
    let visible = visible.view(stream).of_shape(log_weights.len(), machine.units(Layer::Visible));
    let mut hidden = Bits::default();
    let hidden = hidden.shaped(stream, visible.shape.rows(), machine.units(Layer::Hidden))?;
    let parts = Buffer::<f64>::zeros(stream, hidden.shape.tiles())?;
    let (base, layers) = (
        PerLayer::from_fn(|layer| path.base[layer].view(stream).of_shape(1, machine.units(layer))),
        PerLayer::from_fn(|layer| machine.layer(stream, layer)),
    );

    let (bias, grids) =
        (machine.bias.visible.view(stream), [hidden, visible].map(|v| warps(v.shape.tiles())));
    for (from, to, keys) in path.steps() {
        // SAFETY: every matrix is as wide as its layer, and `parts` has a sum for each hidden tile.
        unsafe {
            launch!(
                stream,
                weigh_and_draw_hidden[grids[0]](
                    layers.hidden,
                    bias,
                    base.visible,
                    base.hidden,
                    visible,
                    hidden,
                    parts.address(stream),
                    from,
                    to,
                    keys.hidden.0,
                )
            )?;
            launch!(
                stream,
                draw_visible[grids[1]](
                    layers.visible,
                    base.visible,
                    hidden,
                    visible,
                    to,
                    keys.visible.0,
                )
            )?;
        }
    }

    let mut growth = filled(0.0, hidden.shape.tiles(), 1)?;
    parts.read(&mut growth)?;
    for (sum, parts) in log_weights.iter_mut().zip(growth.chunks(hidden.shape.tiles_in_row())) {
        *sum += parts.iter().sum::<f64>();
    }
    Ok(())
}
