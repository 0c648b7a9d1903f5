//! Chains on their way through all temperatures, a slice between two reports of progress at a time.

use rbm_core::{ProgressSink, Result};
use rbm_kernels::{Annealing, Device, Key, Lattice, Layer, Path, PerLayer};
use rbm_model::Model;

use crate::AisPlan;

/// The weights × chains × temperatures between two reports of progress.
const SLICE_WORK: usize = 1 << 33;
/// Drawing a unit costs about as much as this many weights.
const UNIT_WORK: usize = 200;
/// The most temperatures between two reports.
const MAX_SLICE: usize = 1024;

/// One run's chains, and all that they need on the device.
pub(crate) struct Pass<'a, D: Device> {
    pub machine: &'a D::Machine,
    pub lattice: Option<Lattice>,
    pub base: PerLayer<D::Reals>,
    pub precision: Option<Vec<f32>>,
    pub plan: AisPlan,
    /// Whether it goes from the model to the base.
    pub is_reverse: bool,
    pub key: Key,
    pub visible: D::States,
    pub log_weights: Vec<f64>,
}

impl<D: Device> Pass<'_, D> {
    fn steps(&self) -> usize {
        self.plan.temperatures - 1
    }

    /// The first step of one `slice` out of so many `slices`, and its inverse temperatures.
    fn slice(&self, slice: usize, slices: usize) -> (u64, Vec<f32>) {
        let [first, last] = [slice, slice + 1]
            .map(|it| (it as u128 * self.steps() as u128 / slices as u128) as usize);
        let beta =
            |number| self.plan.beta(if self.is_reverse { self.steps() - number } else { number });
        (first as u64, (first..=last).map(beta).collect())
    }
}

/// Takes all `passes` to their ends. Together they have chains for more threads than each alone.
pub(crate) fn side_by_side<D: Device>(
    device: &D,
    model: &Model,
    passes: &mut [Pass<'_, D>],
    sink: &mut ProgressSink<'_>,
) -> Result<()> {
    let PerLayer { visible, hidden } = PerLayer::from_fn(|layer: Layer| model.units(layer));
    // Layers are padded to whole vectors.
    let work = (visible * hidden + UNIT_WORK * (visible + hidden).max(64)) as f64;
    let chain_steps: f64 = passes.iter().map(|it| it.steps() as f64 * it.plan.chains as f64).sum();
    let steps = passes.iter().map(Pass::steps).max().unwrap_or(0);
    let slices = ((work * chain_steps / SLICE_WORK as f64).ceil() as usize)
        .clamp(steps.div_ceil(MAX_SLICE), steps);
    for slice in 0..slices {
        let betas = Vec::from_iter(passes.iter().map(|pass| pass.slice(slice, slices)));
        let (mut paths, mut chains) = (Vec::new(), Vec::new());
        for (pass, (first, betas)) in passes.iter_mut().zip(&betas).filter(|it| it.1.1.len() > 1) {
            let Pass { machine, lattice, base, precision, key, visible, log_weights, .. } = pass;
            let (precision, lattice, key, first) = (precision.as_deref(), *lattice, *key, *first);
            paths.push(Path { base, precision, lattice, betas, key, first });
            chains.push((*machine, visible, &mut log_weights[..]));
        }
        let set = |((machine, visible, log_weights), path)| Annealing {
            machine,
            path,
            visible,
            log_weights,
        };
        device.anneal_each(&mut Vec::from_iter(chains.into_iter().zip(&paths).map(set)))?;
        sink.reached(((slice + 1) as u128 * steps as u128 / slices as u128) as u64, steps as u64)?;
    }
    Ok(())
}
