//! One side of the gradient: rows, with their gaps filled and their weights applied.

use rbm_core::{Result, filled};
use rbm_data::Batch;
use rbm_kernels::{Device, Key, Layer, Outputs, Parameters, PerLayer, Phase, Rows, Tensors};

/// The memory for one phase's rows, and for their hidden probabilities.
pub(crate) struct Side<D: Device> {
    bits: D::Bits,
    probabilities: D::Reals,
    means: D::Reals,
}

impl<D: Device> Side<D> {
    pub fn new() -> Self {
        Self {
            bits: Default::default(),
            probabilities: Default::default(),
            means: Default::default(),
        }
    }

    /// Copies `batch` to the device. Returns its rows, and the place for their means.
    pub fn load(&mut self, device: &D, batch: &Batch) -> Result<(Rows<'_, D>, &mut D::Reals)> {
        if batch.probabilities.is_empty() {
            device.write_bits(&batch.bits, &mut self.bits)?;
            Ok((Rows::Bits(&self.bits), &mut self.means))
        } else {
            device.write_reals(&batch.probabilities, batch.columns(), &mut self.probabilities)?;
            Ok((Rows::Reals(&self.probabilities), &mut self.means))
        }
    }

    /// Gibbs steps in which the known cells are clamped, so that the gaps tend to p(gaps | known).
    pub fn redraw_gaps(
        &mut self,
        device: &D,
        machine: &D::Machine,
        batch: &mut Batch,
        steps: u64,
        key: Key,
    ) -> Result<()> {
        let [mut hidden, mut visible] = <[D::Bits; 2]>::default();
        for step in 0..steps {
            let outputs = Outputs::States(&mut hidden, key.branch(2 * step));
            device.half_step(machine, Layer::Hidden, self.load(device, batch)?.0, outputs)?;
            let outputs = Outputs::States(&mut visible, key.branch(2 * step + 1));
            device.half_step(machine, Layer::Visible, Rows::Bits(&hidden), outputs)?;
            batch.fill_gaps(&device.read_bits(&visible)?);
        }
        Ok(())
    }
}

/// The phase in which each row counts as much as its share. With no shares it is `phase` itself.
pub(crate) fn weighted<'a, D: Device>(
    device: &D,
    phase: Phase<'a, D>,
    shares: &[f32],
    moments: &'a mut Tensors<D::Reals>,
) -> Result<Phase<'a, D>> {
    let (Phase::Rows(visible, hidden), false) = (&phase, shares.is_empty()) else {
        return Ok(phase);
    };
    let visible = match *visible {
        Rows::Reals(reals) => device.read_reals(reals)?,
        Rows::Bits(bits) => {
            let bits = device.read_bits(bits)?;
            let mut values = filled(0.0, bits.rows(), bits.columns())?;
            for (row, values) in values.chunks_mut(bits.columns()).enumerate() {
                bits.ones(row).for_each(|column| values[column] = 1.0);
            }
            values
        }
    };
    let rows = PerLayer { visible, hidden: device.read_reals(hidden)? };
    let units = PerLayer::from_fn(|layer| rows[layer].len() / shares.len());
    let bias = PerLayer::from_fn(|layer| vec![0.0; units[layer]]);
    let mut sums = Parameters { weights: filled(0.0, units.visible, units.hidden)?, bias };
    let add = |sums: &mut [f32], factor: f32, values: &[f32]| {
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += factor * value);
    };
    let pairs = rows.visible.chunks(units.visible).zip(rows.hidden.chunks(units.hidden));
    for ((v, h), &share) in pairs.zip(shares) {
        add(&mut sums.bias.visible, share, v);
        add(&mut sums.bias.hidden, share, h);
        for (sums, &v) in sums.weights.chunks_mut(units.hidden).zip(v).filter(|it| *it.1 != 0.0) {
            add(sums, share * v, h);
        }
    }
    *moments = device.tensors(&sums)?;
    Ok(Phase::Moments(moments))
}
