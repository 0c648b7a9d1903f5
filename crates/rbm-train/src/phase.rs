//! One phase of the gradient on a device: rows, with their gaps filled and their weights applied.

use rbm_core::Result;
use rbm_data::Batch;
use rbm_kernels::{Device, Key, Layer, Outputs, PerLayer, Phase, RowCopy, Rows, RowsMut, Tensors};

/// The Gibbs steps that move a batch's missing cells toward a draw given its known ones.
#[derive(Clone, Copy)]
pub(crate) struct GapSteps {
    pub count: u64,
    pub key: Key,
}

/// The memory for one phase's rows, and for their hidden probabilities.
pub(crate) struct PhaseBuffers<D: Device> {
    bits: D::States,
    probabilities: D::Reals,
    means: D::Reals,
    gaps: D::States,
    /// The first rows, if only those have gaps.
    incomplete: D::States,
    /// The draws of the Gibbs steps that fill the gaps.
    drawn: PerLayer<D::States>,
}

impl<D: Device> PhaseBuffers<D> {
    pub fn new() -> Self {
        Self {
            bits: Default::default(),
            probabilities: Default::default(),
            means: Default::default(),
            gaps: Default::default(),
            incomplete: Default::default(),
            drawn: Default::default(),
        }
    }

    /// Copies `batch` to the device, and there takes Gibbs steps with its known cells clamped, so
    /// that its gaps tend to p(gaps | known). Returns its rows, and the place for their means.
    pub fn load(
        &mut self,
        device: &D,
        machine: &D::Machine,
        batch: &Batch,
        steps: Option<GapSteps>,
    ) -> Result<(Rows<'_, D>, &mut D::Reals)> {
        let Self { bits, probabilities, means, gaps, incomplete, drawn } = self;
        let mut rows = if batch.probabilities.is_empty() {
            device.write_states(&batch.states, bits)?;
            RowsMut::States(bits)
        } else {
            device.write_reals(&batch.probabilities, batch.columns(), probabilities)?;
            RowsMut::Reals(probabilities)
        };
        let Some(GapSteps { count, key }) = steps else { return Ok((rows.into(), means)) };
        device.write_bits(batch.gaps(), gaps)?;
        let mut fill = |mut rows: RowsMut<'_, D>| {
            (0..count).try_for_each(|step| {
                let hidden = Outputs::States(&mut drawn.hidden, key.branch(2 * step));
                device.half_step(machine, Layer::Hidden, rows.reborrow().into(), hidden)?;
                let visible = Outputs::States(&mut drawn.visible, key.branch(2 * step + 1));
                device.half_step(machine, Layer::Visible, Rows::States(&drawn.hidden), visible)?;
                device.clamp(rows.reborrow(), gaps, &drawn.visible)
            })
        };
        match (rows.reborrow(), batch.gaps().rows()) {
            (RowsMut::States(all), first) if first < batch.states.rows() => {
                let copies = Vec::from_iter((0..first).map(|row| RowCopy { from: row, to: row }));
                // The gaps give it its shape.
                device.write_bits(batch.gaps(), incomplete)?;
                device.copy_rows(all, &copies, incomplete)?;
                fill(RowsMut::States(incomplete))?;
                device.copy_rows(incomplete, &copies, all)?;
            }
            (all, _) => fill(all)?,
        }
        Ok((rows.into(), means))
    }
}

/// The phase in which each row counts as much as its share. With no shares it is `phase` itself.
pub(crate) fn weighted<'a, D: Device>(
    device: &D,
    phase: Phase<'a, D>,
    shares: &[f32],
    moments: &'a mut Tensors<D::Reals>,
) -> Result<Phase<'a, D>> {
    match phase {
        Phase::Rows(visible, hidden) if !shares.is_empty() => {
            device.weigh(visible, hidden, shares, moments)?;
            Ok(Phase::Moments(moments))
        }
        _ => Ok(phase),
    }
}
