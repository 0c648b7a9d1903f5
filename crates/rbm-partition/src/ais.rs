//! Annealed importance sampling (Neal, 2001; Salakhutdinov and Murray, 2008), forward and reverse.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rbm_core::{Report, Result, ensure, error, filled};
use rbm_data::{Dataset, bits_of};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{BitMatrix, Device, Key, Path, PerLayer, Purpose};
use rbm_model::{Model, parameters_of};

use crate::base::Base;
use crate::options::AisPlan;

/// The weights × chains × temperatures between two reports of progress.
const SLICE_WORK: usize = 1 << 33;
/// The most temperatures between two reports.
const MAX_SLICE: usize = 1024;

/// An estimate of a logarithm.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub value: f64,
    pub std_error: f64,
    pub effective_samples: f64,
}

impl Estimate {
    /// The logarithm of the mean weight. Its error is the relative standard error of that mean.
    fn of_mean(log_weights: &[f64]) -> Result<Self> {
        let count = log_weights.len() as f64;
        let value = log_sum_exp(log_weights.iter().copied()) - count.ln();
        ensure!(value.is_finite(), InvalidData, "the model's parameters are too large to anneal");
        let squares: f64 = log_weights.iter().map(|x| (x - value).exp_m1().powi(2)).sum();
        Ok(Self {
            value,
            std_error: (squares / (count - 1.0) / count).sqrt(),
            effective_samples: count / (1.0 + squares / count),
        })
    }
}

/// The random streams of one estimate.
#[derive(Clone, Copy)]
enum Stream {
    Base,
    ForwardStart,
    Forward,
    ReverseStart,
    Reverse,
}

/// A model on a device, and the path between it and its base.
pub(crate) struct Annealer<'a, D: Device> {
    device: &'a D,
    machine: D::Machine,
    data: Option<&'a Dataset>,
    base: Base,
    base_bias: PerLayer<D::Reals>,
    plan: AisPlan,
    seed: u64,
    slice: usize,
}

impl<'a, D: Device> Annealer<'a, D> {
    pub fn new(
        device: &'a D,
        model: &Model,
        data: Option<&'a Dataset>,
        plan: AisPlan,
        seed: u64,
    ) -> Result<Self> {
        let parameters = parameters_of(model);
        let machine = device.write_machine(parameters)?;
        let base = Base::new(device, &machine, model, data, &plan, key(seed, Stream::Base))?;
        let slice = (SLICE_WORK / parameters.weights.len() / plan.chains).clamp(1, MAX_SLICE);
        Ok(Self {
            device,
            machine,
            data,
            base_bias: device.vectors(&base.bias)?,
            base,
            plan,
            seed,
            slice,
        })
    }

    /// From exact draws of the base, the mean weight is an unbiased estimate of Z / Z_base.
    pub fn forward(&self, report: &mut Report<'_>) -> Result<Estimate> {
        let (_, log_weights) = self.forward_pass(1, report)?;
        let ratio = Estimate::of_mean(&log_weights)?;
        Ok(Estimate { value: self.base.log_z() + ratio.value, ..ratio })
    }

    /// From exact draws of the model, the mean weight would be an unbiased estimate of Z_base / Z.
    /// Rows of the data stand in for them, or else the reweighted ends of a forward pass.
    pub fn reverse(&self, report: &mut Report<'_>) -> Result<Estimate> {
        let mut random = key(self.seed, Stream::ReverseStart).generator();
        let (start, pass) = match self.data {
            Some(data) => {
                let rows = bits_of(data, self.seed)?;
                (rows.select(self.plan.chains, || random.random_range(0..rows.rows()))?, [0, 1])
            }
            None => {
                let (ends, log_weights) = self.forward_pass(2, report)?;
                let mean = Estimate::of_mean(&log_weights)?.value;
                let choice = WeightedIndex::new(log_weights.iter().map(|x| (x - mean).exp()))
                    .map_err(|cause| {
                        error!(InvalidData, "the chains cannot be reweighted: {cause}")
                    })?;
                (ends.select(self.plan.chains, || random.sample(&choice))?, [1, 2])
            }
        };
        let last = self.plan.temperatures - 1;
        let beta = |number| self.plan.beta(last - number);
        let (_, log_weights) = self.pass(&start, beta, Stream::Reverse, pass, report)?;
        let ratio = Estimate::of_mean(&log_weights)?;
        Ok(Estimate { value: self.base.log_z() - ratio.value, ..ratio })
    }

    fn forward_pass(
        &self,
        passes: usize,
        report: &mut Report<'_>,
    ) -> Result<(BitMatrix, Vec<f64>)> {
        let start = self.base.draw(self.plan.chains, key(self.seed, Stream::ForwardStart))?;
        self.pass(&start, |number| self.plan.beta(number), Stream::Forward, [0, passes], report)
    }

    /// Takes chains through all temperatures. Returns their ends and their log weights.
    fn pass(
        &self,
        start: &BitMatrix,
        beta: impl Fn(usize) -> f32,
        stream: Stream,
        [pass, passes]: [usize; 2],
        report: &mut Report<'_>,
    ) -> Result<(BitMatrix, Vec<f64>)> {
        let (mut visible, mut log_weights) = (D::Bits::default(), filled(0.0, start.rows(), 1)?);
        self.device.write_bits(start, &mut visible)?;
        let (steps, key) = (self.plan.temperatures - 1, key(self.seed, stream));
        for first in (0..steps).step_by(self.slice) {
            let last = steps.min(first + self.slice);
            let betas: Vec<f32> = (first..=last).map(&beta).collect();
            let path = Path { base: &self.base_bias, betas: &betas, key, first: first as u64 };
            self.device.anneal(&self.machine, &path, &mut visible, &mut log_weights)?;
            report.reached((pass * steps + last) as u64, (passes * steps) as u64)?;
        }
        Ok((self.device.read_bits(&visible)?, log_weights))
    }
}

fn key(seed: u64, stream: Stream) -> Key {
    Key::new(seed, Purpose::Annealing).branch(stream as u64)
}
