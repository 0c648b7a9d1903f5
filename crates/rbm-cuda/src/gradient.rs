//! The centered gradient.

use rbm_core::Result;
use rbm_kernels::{GradientRule, Layer, PerLayer, Phase, Rows, Tensors};

use crate::buffer::Address;
use crate::driver::{LANES, blocks, launch, warps};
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
    let PerLayer { visible, hidden } = PerLayer::try_from_fn(|layer| -> Result<_> {
        let phases = phases.each_ref().map(|phase| rows(phase, layer));
        assert!(phases.iter().all(|rows| rows.shape().columns() == units[layer]));
        Ok(Centering {
            phases,
            offset: offsets[layer].view(),
            difference: scratch.differences[layer].shaped(stream, 1, units[layer])?.data,
            gradient: gradient.bias[layer].shaped(stream, 1, units[layer])?.data,
            shares: rule.shares[layer],
            sparsity_cost: if layer == Layer::Hidden { rule.sparsity_cost } else { 0.0 },
            sparsity_target: rule.sparsity_target,
        })
    })?;
    let height = |rows: RowsView| rows.shape().rows();
    assert_eq!(visible.phases.map(height), hidden.phases.map(height));
    let [data, model] = phases.map(|phase| match phase {
        Phase::Rows(..) => View::default(),
        Phase::Moments(moments) => moments.weights.view(),
    });
    let weights = gradient.weights.shaped(stream, units.visible, units.hidden)?;

    let grid = blocks(units.visible.div_ceil(LANES) + units.hidden.div_ceil(LANES));
    // SAFETY: each phase has as many rows in both layers, and every matrix is as wide as its layer.
    unsafe {
        launch!(stream, slide_offsets[grid](visible, hidden, rule.sliding))?;
        let grid = warps(weights.shape.tiles());
        launch!(stream, weight_gradient[grid](visible, hidden, data, model, weights))
    }
}

/// The rows whose mean is a layer's mean.
fn rows(phase: &Phase<'_, Cuda>, layer: Layer) -> RowsView {
    RowsView::new(match (phase, layer) {
        (Phase::Rows(visible, _), Layer::Visible) => *visible,
        (Phase::Rows(_, hidden), Layer::Hidden) => Rows::Reals(*hidden),
        (Phase::Moments(moments), _) => Rows::Reals(&moments.bias[layer]),
    })
}
