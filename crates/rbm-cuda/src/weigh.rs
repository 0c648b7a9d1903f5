//! The moments of weighted rows.

use rbm_core::Result;
use rbm_kernels::{Layer, PerLayer, Rows, Tensors};

use crate::driver::{LANES, blocks, launch, warps};
use crate::gpu::Cuda;
use crate::matrix::{Reals, RowsView, View};

pub fn weigh(
    cuda: &Cuda,
    visible: Rows<'_, Cuda>,
    hidden: &Reals,
    shares: &[f32],
    moments: &mut Tensors<Reals>,
) -> Result<()> {
    let (stream, mut scratch, count) = (&cuda.stream, cuda.scratch(), shares.len());
    let rows = PerLayer { visible, hidden: Rows::Reals(hidden) };
    let rows = PerLayer::from_fn(|layer| RowsView::new(stream, rows[layer]));
    let units = PerLayer::from_fn(|layer| rows[layer].shape().columns());
    let shares = scratch.factors.holding(stream, shares)?;
    let scaled = scratch.scaled.shaped(stream, count, units.hidden)?;

    for (layer, scaled) in [(Layer::Visible, View::default()), (Layer::Hidden, scaled)] {
        rows[layer].shape().assert_is(count, units[layer]);
        let sums = moments.bias[layer].shaped(stream, 1, units[layer])?;
        let grid = blocks(units[layer].div_ceil(LANES));
        // SAFETY: there is a share for each row, and the outputs were just shaped to fit.
        unsafe { launch!(stream, weigh_rows[grid](rows[layer], shares, scaled, sums))? };
    }
    let sums = moments.weights.shaped(stream, units.visible, units.hidden)?;
    // SAFETY: both layers have as many rows, and the output was just shaped to fit.
    unsafe {
        launch!(stream, weigh_products[warps(sums.shape.tiles())](rows.visible, scaled, sums))
    }
}
