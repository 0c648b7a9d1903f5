//! The independent units, in both layers, from which annealing starts.

use rbm_core::Result;
use rbm_data::{Dataset, fitted_units};
use rbm_kernels::{Device, Key, Layer, PerLayer, Rbm, States, Units};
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
            let units = data.map_or_else(|| rbm.visible.standard(), fitted_units);
            let smoothed = rates.iter_mut().enumerate().filter(|it| units.precision(it.0) == 0.0);
            smoothed.for_each(|(_, rate)| *rate += plan.smoothing);
            // No base is narrower than the model is given a hidden state.
            let variance = |unit| units.precision(unit).min(rbm.visible.precision(unit)).recip();
            let units = units.with_variances(&Vec::from_iter((0..rates.len()).map(variance)));
            layers.visible = Independent::with_means(&units, rates, LEAST_RATE).rounded();
        }
        Ok(Self(layers))
    }

    /// The base whose units have these means. The `visible` means scatter over chains as its rows do.
    pub fn with_means(rbm: &Rbm<'_>, means: &PerLayer<Vec<f64>>, visible: &[f32]) -> Self {
        let count = means.visible.len();
        let variance = |unit: usize| {
            let own = visible[unit..].iter().step_by(count).map(|&mean| mean.into());
            rbm.visible.precision(unit).recip() + mean_square(own, means.visible[unit])
        };
        let units = widened(rbm, variance);
        Self(PerLayer::from_fn(|layer| {
            Independent::with_means(&units[layer], means[layer].clone(), LEAST_RATE).rounded()
        }))
    }

    /// The base that fits some `states` of each layer.
    pub fn fitted(rbm: &Rbm<'_>, states: &PerLayer<States>) -> Self {
        let rows = states.visible.rows();
        let variance = |unit: usize| {
            let values = || (0..rows).map(|row| f64::from(states.visible.get(row, unit)));
            let own = mean_square(values(), values().sum::<f64>() / rows as f64);
            own.max(rbm.visible.precision(unit).recip())
        };
        let units = widened(rbm, variance);
        Self(PerLayer::from_fn(|layer| {
            let active = (0..states[layer].rows()).map(|row| states[layer].active(row));
            Independent::fitted(&units[layer], active, LEAST_RATE).rounded()
        }))
    }

    pub(crate) fn precisions(&self) -> Option<&[f32]> {
        self.0.visible.precisions()
    }

    pub(crate) fn biases(&self) -> PerLayer<Vec<f32>> {
        PerLayer::from_fn(|layer| self.0[layer].biases())
    }

    pub(crate) fn log_z(&self) -> f64 {
        self.0.visible.log_z() + self.0.hidden.log_z()
    }

    /// Exact draws of the visible layer.
    pub(crate) fn draw(&self, chains: usize, key: Key) -> Result<States> {
        self.0.visible.draws(chains, key)
    }
}

/// The units of both layers, with this `variance` for each Gaussian one.
fn widened(rbm: &Rbm<'_>, variance: impl Fn(usize) -> f64) -> PerLayer<Units> {
    let mut variances = vec![0.0; rbm.visible.count()];
    rbm.visible.gaussians().for_each(|unit| variances[unit] = variance(unit));
    PerLayer::from_fn(|layer| rbm.units(layer).with_variances(&variances))
}

fn mean_square(values: impl ExactSizeIterator<Item = f64>, center: f64) -> f64 {
    let count = values.len() as f64;
    values.map(|value| (value - center).powi(2)).sum::<f64>() / count
}

fn pilot_means<D: Device>(
    device: &D,
    machine: &D::Machine,
    rbm: &Rbm<'_>,
    key: Key,
) -> Result<Vec<f64>> {
    let ([chains, steps], hidden) = (PILOT, rbm.parameters.units(Layer::Hidden));
    let mut gibbs = Gibbs::from_coins(device, chains, hidden, steps, key.branch(0))?;
    let states = device.read_states(gibbs.advance(device, machine, key.branch(1))?.0)?;
    let active = (0..chains).map(|row| states.active(row));
    Ok(Independent::fitted(&rbm.visible, active, 0.0).means().to_vec())
}
