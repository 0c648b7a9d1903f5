//! The centered gradient.

use rbm_core::Result;
use rbm_kernels::{GradientRule, Layer, PerLayer, Phase, Rows, Tensors};

use crate::buffer::Address;
use crate::driver::{LANES, Stream, blocks, launch, warps};
use crate::gpu::Cuda;
use crate::matrix::{Reals, RowsView, View};

/// `Centering` of `gradient.cuh`.
#[repr(C)]
#[derive(Clone, Copy)]
struct Centering {
    phases: [RowsView; 2],
    offset: View,
    difference: Address,
    gradient: Address,
    shares: [f32; 2],
    sparsity_cost: f32,
    sparsity_target: f32,
}

pub fn gradient(
    cuda: &Cuda,
    phases: [Phase<'_, Cuda>; 2],
    rule: &GradientRule,
    offsets: &mut PerLayer<Reals>,
    gradient: &mut Tensors<Reals>,
) -> Result<()> {
    let (stream, mut scratch) = (&cuda.stream, cuda.scratch());
    let units = PerLayer::from_fn(|layer| offsets[layer].columns());
    let phases = phases.map(|phase| PhaseView::new(stream, &phase, units));
    let PerLayer { visible, hidden } = PerLayer::try_from_fn(|layer| -> Result<_> {
        Ok(Centering {
            phases: phases.map(|phase| phase.rows[layer]),
            offset: offsets[layer].view(stream).of_shape(1, units[layer]),
            difference: scratch.differences[layer].shaped(stream, 1, units[layer])?.data,
            gradient: gradient.bias[layer].shaped(stream, 1, units[layer])?.data,
            shares: rule.shares[layer],
            sparsity_cost: if layer == Layer::Hidden { rule.sparsity_cost } else { 0.0 },
            sparsity_target: rule.sparsity_target,
        })
    })?;
    let [data, model] = phases.map(|phase| phase.correlation);
    let weights = gradient.weights.shaped(stream, units.visible, units.hidden)?;

    let grid = blocks(units.visible.div_ceil(LANES) + units.hidden.div_ceil(LANES));
    // SAFETY: `PhaseView` has checked the phases, an offset is one row as wide as its layer, and
    // the outputs were just shaped to fit.
    unsafe {
        launch!(stream, slide_offsets[grid](visible, hidden, rule.sliding))?;
        let grid = warps(weights.shape.tiles());
        launch!(stream, weight_gradient[grid](visible, hidden, data, model, weights))
    }
}

/// A phase whose matrices have the shapes that the kernels assume.
#[derive(Clone, Copy)]
struct PhaseView {
    /// The rows whose mean is a layer's mean.
    rows: PerLayer<RowsView>,
    /// ⟨vhᵀ⟩, if it is known already.
    correlation: View,
}

impl PhaseView {
    fn new(stream: &Stream, phase: &Phase<'_, Cuda>, units: PerLayer<usize>) -> Self {
        let (visible, hidden, correlation) = match *phase {
            Phase::Rows(visible, hidden) => (visible, hidden, View::default()),
            Phase::Moments(Tensors { weights, bias, .. }) => {
                let correlation = weights.view(stream).of_shape(units.visible, units.hidden);
                (Rows::Reals(&bias.visible), &bias.hidden, correlation)
            }
        };
        let rows = PerLayer { visible, hidden: Rows::Reals(hidden) };
        let rows = PerLayer::from_fn(|layer| RowsView::new(stream, rows[layer]));
        let count = rows.hidden.shape().rows();
        rows.visible.shape().assert_is(count, units.visible);
        rows.hidden.shape().assert_is(count, units.hidden);
        Self { rows, correlation }
    }
}
