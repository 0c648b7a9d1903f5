//! The independent units, in both layers, from which annealing starts.

use rbm_core::Result;
use rbm_data::Dataset;
use rbm_kernels::{BitMatrix, Device, Key, Layer, PerLayer, Rbm};
use rbm_model::{Independent, Model, rbm_of};
use rbm_sampler::{Chains, Gibbs};

use crate::{AisBase, AisPlan};

/// Base rates stay this far from 0 and 1, so that the base gives every state some mass.
pub(crate) const LEAST_RATE: f64 = 1e-3;
/// The chains, and their Gibbs steps, that measure a model's own base rates.
const PILOT: [usize; 2] = [256, 200];

/// An [`Independent`] for each layer, exactly as a device holds it.
pub struct Base(PerLayer<Independent>);

impl Base {
    /// The base that `plan` asks for. `machine` is `model` on `device`.
    pub(crate) fn new<D: Device>(
        device: &D,
        machine: &D::Machine,
        model: &Model,
        data: Option<&Dataset>,
        plan: &AisPlan,
        key: Key,
    ) -> Result<Self> {
        let rbm = rbm_of(model);
        let mut layers = PerLayer::from_fn(|layer| Independent::uniform(&rbm.units(layer)));
        if plan.base == AisBase::Rates {
            let offset = model.offset(Layer::Visible);
            let mut rates = match data {
                Some(data) => data.means(),
                None if offset.iter().any(|&mu| mu > 0.0) => {
                    offset.into_iter().map(f64::from).collect()
                }
                None => pilot_means(device, machine, &rbm, key)?,
            };
            rates.iter_mut().for_each(|rate| *rate += plan.smoothing);
            layers.visible = Independent::with_means(&rbm.visible, rates, LEAST_RATE).rounded();
        }
        Ok(Self(layers))
    }

    /// The base whose units have these means.
    pub fn with_means(rbm: &Rbm<'_>, means: &PerLayer<Vec<f64>>) -> Self {
        Self(PerLayer::from_fn(|layer| {
            Independent::with_means(&rbm.units(layer), means[layer].clone(), LEAST_RATE).rounded()
        }))
    }

    /// The base that fits some `states` of each layer.
    pub fn fitted(rbm: &Rbm<'_>, states: &PerLayer<BitMatrix>) -> Self {
        Self(PerLayer::from_fn(|layer| {
            let ones = (0..states[layer].rows()).map(|row| states[layer].ones(row));
            Independent::fitted(&rbm.units(layer), ones, LEAST_RATE).rounded()
        }))
    }

    pub(crate) fn biases(&self) -> PerLayer<Vec<f32>> {
        PerLayer::from_fn(|layer| self.0[layer].biases())
    }

    pub(crate) fn log_z(&self) -> f64 {
        self.0.visible.log_z() + self.0.hidden.log_z()
    }

    /// Exact draws of the visible layer.
    pub(crate) fn draw(&self, chains: usize, key: Key) -> Result<BitMatrix> {
        self.0.visible.draws(chains, key)
    }
}

fn pilot_means<D: Device>(
    device: &D,
    machine: &D::Machine,
    rbm: &Rbm<'_>,
    key: Key,
) -> Result<Vec<f64>> {
    let ([chains, steps], hidden) = (PILOT, rbm.parameters.units(Layer::Hidden));
    let mut gibbs = Gibbs::from_coins(device, chains, hidden, steps, key.branch(0))?;
    let states = device.read_bits(gibbs.advance(device, machine, key.branch(1))?.0)?;
    let ones = (0..chains).map(|row| states.ones(row));
    Ok(Independent::fitted(&rbm.visible, ones, 0.0).means().to_vec())
}
