//! The distribution of independent units from which annealing starts.

use rbm_core::Result;
use rbm_data::Dataset;
use rbm_kernels::math::{logit, sigmoid, softplus};
use rbm_kernels::{BitMatrix, Device, Key, Layer, PerLayer};
use rbm_model::Model;
use rbm_sampler::{Chains, Gibbs};

use crate::AisBase;
use crate::options::AisPlan;

/// Base rates stay this far from 0 and 1, so that the base gives every state some mass.
pub(crate) const LEAST_RATE: f64 = 1e-3;
/// The chains, and their Gibbs steps, that measure a model's own base rates.
const PILOT: [usize; 2] = [256, 200];

/// Independent units with these biases.
pub(crate) struct Base {
    pub bias: PerLayer<Vec<f32>>,
}

impl Base {
    /// The base that `plan` asks for. `machine` is `model` on `device`.
    pub fn new<D: Device>(
        device: &D,
        machine: &D::Machine,
        model: &Model,
        data: Option<&Dataset>,
        plan: &AisPlan,
        key: Key,
    ) -> Result<Self> {
        let mut bias = PerLayer::from_fn(|layer| vec![0.0; model.units(layer)]);
        if plan.base == AisBase::Rates {
            let offset = model.offset(Layer::Visible);
            let rates = match data {
                Some(data) => data.means(),
                None if offset.iter().any(|&mu| mu > 0.0) => {
                    offset.into_iter().map(f64::from).collect()
                }
                None => chain_means(device, machine, model, key)?,
            };
            bias.visible = rates.into_iter().map(|rate| bias_for(rate + plan.smoothing)).collect();
        }
        Ok(Self { bias })
    }

    /// The base whose units are on at these rates.
    pub fn with_rates(rates: &PerLayer<Vec<f64>>) -> Self {
        Self {
            bias: PerLayer::from_fn(|layer| rates[layer].iter().copied().map(bias_for).collect()),
        }
    }

    /// How often each unit is on, by Laplace's rule of succession: a few chains cannot show that a
    /// unit is never on.
    pub fn rates_in(states: &BitMatrix) -> Vec<f64> {
        let mut counts = vec![1.0; states.columns()];
        (0..states.rows()).flat_map(|row| states.ones(row)).for_each(|unit| counts[unit] += 1.0);
        counts.into_iter().map(|count| count / (states.rows() + 2) as f64).collect()
    }

    /// ln Z of the base.
    pub fn log_z(&self) -> f64 {
        self.bias.visible.iter().chain(&self.bias.hidden).map(|&bias| softplus(bias.into())).sum()
    }

    /// Exact draws of the visible layer.
    pub fn draw(&self, chains: usize, key: Key) -> Result<BitMatrix> {
        let rates: Vec<f32> =
            self.bias.visible.iter().map(|&bias| sigmoid(bias.into()) as f32).collect();
        BitMatrix::drawn(chains, &rates, key)
    }
}

fn bias_for(rate: f64) -> f32 {
    logit(rate.clamp(LEAST_RATE, 1.0 - LEAST_RATE)) as f32
}

fn chain_means<D: Device>(
    device: &D,
    machine: &D::Machine,
    model: &Model,
    key: Key,
) -> Result<Vec<f64>> {
    let [chains, steps] = PILOT;
    let mut gibbs =
        Gibbs::from_coins(device, chains, model.units(Layer::Hidden), steps, key.branch(0))?;
    Ok(Base::rates_in(&device.read_bits(gibbs.advance(device, machine, key.branch(1))?.0)?))
}
