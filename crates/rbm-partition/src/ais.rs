//! Annealed importance sampling (Neal, 2001; Salakhutdinov and Murray, 2008), forward and reverse.

use std::cell::OnceCell;

use rand::RngExt;
use rbm_core::{ProgressSink, Result, ensure, filled};
use rbm_data::{Dataset, starts_of};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Device, Key, Purpose, States, Threads};
use rbm_model::{Model, rbm_of};

use crate::pass::{Pass, side_by_side};
use crate::rounded::{RoundedModel, repays_rounding};
use crate::{AisPlan, Base, by_weight};

/// An estimate of a logarithm.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// The logarithm.
    pub value: f64,
    /// Its standard error.
    pub std_error: f64,
    /// The equally weighted chains that it is worth.
    pub effective_samples: f64,
}

impl Estimate {
    /// The logarithm of the mean weight. Its error is the relative standard error of that mean.
    pub fn of_mean(log_weights: &[f64]) -> Result<Self> {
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

impl Stream {
    fn of(self, key: Key) -> Key {
        key.branch(self as u64)
    }
}

/// Where annealed chains ended. The mean of their weights is an unbiased estimate of Z.
pub struct Ends {
    /// A row for each chain.
    pub visible: States,
    /// The logarithm of each chain's weight.
    pub log_weights: Vec<f64>,
}

impl Ends {
    /// ln Z.
    pub fn estimate(&self) -> Result<Estimate> {
        Estimate::of_mean(&self.log_weights)
    }
}

/// A model on a device, and the path between it and its base.
pub struct Annealer<'a, D: Device> {
    /// The device.
    pub device: &'a D,
    /// The model there.
    pub machine: D::Machine,
    /// The same in ordinary memory.
    pub model: &'a Model,
    /// The size of a run from its own base.
    pub plan: AisPlan,
    pub(crate) data: Option<&'a Dataset>,
    pub(crate) base: Base,
    seed: u64,
    key: Key,
    threads: &'a Threads,
    /// Made for the first run that is long enough.
    rounded: OnceCell<Option<RoundedModel<D>>>,
}

impl<'a, D: Device> Annealer<'a, D> {
    /// Copies `model` to the device, and finds the base that `plan` asks for.
    pub fn new(
        device: &'a D,
        threads: &'a Threads,
        model: &'a Model,
        data: Option<&'a Dataset>,
        plan: AisPlan,
        seed: u64,
    ) -> Result<Self> {
        let key = Key::new(seed, Purpose::Annealing);
        let machine = device.write_machine(&rbm_of(model))?;
        let base = Base::new(device, &machine, model, data, &plan, Stream::Base.of(key))?;
        Ok(Self {
            device,
            machine,
            model,
            data,
            base,
            plan,
            seed,
            key,
            threads,
            rounded: OnceCell::new(),
        })
    }

    /// Anneals from its own base.
    pub fn forward(&self, sink: &mut ProgressSink<'_>) -> Result<Ends> {
        self.forward_from(&self.base, self.plan, self.key, sink)
    }

    /// Anneals from exact draws of any base.
    pub(crate) fn forward_from(
        &self,
        base: &Base,
        plan: AisPlan,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Ends> {
        self.forward_each(&[(base, plan, key)], sink).map(|mut ends| ends.remove(0))
    }

    /// The same for several runs, side by side.
    pub fn forward_each(
        &self,
        runs: &[(&Base, AisPlan, Key)],
        sink: &mut ProgressSink<'_>,
    ) -> Result<Vec<Ends>> {
        let pass = |&(base, plan, key): &(&Base, AisPlan, Key)| {
            let start = base.draw(plan.chains, Stream::ForwardStart.of(key))?;
            self.pass(&start, base, plan, false, Stream::Forward.of(key))
        };
        let mut passes = runs.iter().map(pass).collect::<Result<Vec<_>>>()?;
        side_by_side(self.device, self.model, &mut passes, sink)?;
        let ends = |(pass, &(base, plan, _)): (Pass<'_, D>, &(&Base, AisPlan, Key))| {
            let mut ends = Ends {
                visible: self.device.read_states(&pass.visible)?,
                log_weights: pass.log_weights,
            };
            let (log_ratios, log_z) = (self.log_ratios(&plan, &ends.visible)?, base.log_z());
            ends.log_weights
                .iter_mut()
                .zip(log_ratios)
                .for_each(|(it, ratio)| *it = *it + ratio + log_z);
            Ok(ends)
        };
        passes.into_iter().zip(runs).map(ends).collect()
    }

    /// From exact draws of the model, the mean weight would be an unbiased estimate of Z_base / Z.
    /// Rows of the data stand in for them, or else the reweighted ends of a forward pass.
    pub fn reverse(&self, sink: &mut ProgressSink<'_>) -> Result<Estimate> {
        let mut random = Stream::ReverseStart.of(self.key).generator();
        let chains = 0..self.plan.chains;
        let (start, done) = match self.data {
            Some(data) => {
                let rows = starts_of(data, self.seed)?;
                (rows.select(chains.map(|_| random.random_range(0..rows.rows())))?, 0.0)
            }
            None => {
                let ends = sink.stage(0.0..0.5, |sink| self.forward(sink))?;
                let choice = by_weight(&ends.log_weights)?;
                (ends.visible.select(chains.map(|_| random.sample(&choice)))?, 0.5)
            }
        };
        let mut passes =
            [self.pass(&start, &self.base, self.plan, true, Stream::Reverse.of(self.key))?];
        sink.stage(done..1.0, |sink| side_by_side(self.device, self.model, &mut passes, sink))?;
        let [Pass { mut log_weights, .. }] = passes;
        log_weights
            .iter_mut()
            .zip(self.log_ratios(&self.plan, &start)?)
            .for_each(|(it, ratio)| *it -= ratio);
        let ratio = Estimate::of_mean(&log_weights)?;
        sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
        Ok(Estimate { value: self.base.log_z() - ratio.value, ..ratio })
    }

    /// Chains at their `start`, each with a weight of 1.
    fn pass<'b>(
        &'b self,
        start: &States,
        base: &Base,
        plan: AisPlan,
        is_reverse: bool,
        key: Key,
    ) -> Result<Pass<'b, D>> {
        let (rounded, mut visible) = (self.rounded(&plan)?, D::States::default());
        self.device.write_states(start, &mut visible)?;
        Ok(Pass {
            machine: rounded.map_or(&self.machine, |it| &it.machine),
            lattice: rounded.map(|it| it.lattice),
            base: self.device.vectors(&base.biases())?,
            precision: base.precisions().map(Vec::from),
            plan,
            is_reverse,
            key,
            visible,
            log_weights: filled(0.0, start.rows(), 1)?,
        })
    }

    /// The model that takes the true one's place in a run with this `plan`, if any does.
    fn rounded(&self, plan: &AisPlan) -> Result<Option<&RoundedModel<D>>> {
        if !repays_rounding(plan) {
            return Ok(None);
        }
        if self.rounded.get().is_none() {
            let rounded = RoundedModel::of(self.device, self.model)?;
            self.rounded.get_or_init(|| rounded);
        }
        Ok(self.rounded.get().and_then(Option::as_ref))
    }

    /// For each of the visible `states`, the log weight of the step from that model to the true one.
    fn log_ratios(&self, plan: &AisPlan, states: &States) -> Result<Vec<f64>> {
        match self.rounded(plan)? {
            Some(rounded) => rounded.log_ratios(states, self.threads),
            None => filled(0.0, states.rows(), 1),
        }
    }
}
