//! One update, on whichever device holds the model.

use std::collections::BTreeMap;
use std::ops::Range;

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rbm_context::Context;
use rbm_core::{Poll, Result};
use rbm_data::Batch;
use rbm_kernels::{
    Ascent, Device, GradientRule, Key, Layer, Outputs, Parameters, PerLayer, Phase, Purpose, Rbm,
    RowCopy, Step, Tensors, Threads, Units,
};
use rbm_model::{Model, parameters_of, rbm_of};
use rbm_sampler::{ChainState, Mixing};

use crate::Sampler;
use crate::average::{Average, RunningAverage};
use crate::brake::Brake;
use crate::negative::{Negative, zeros_like};
use crate::phase::{GapSteps, PhaseBuffers, weighted};
use crate::plan::Plan;
use crate::sizes::Sizes;
use crate::state::State;

/// From so many rows and chains on, the processor's sums are quicker in 16 bits.
const ROUNDED_ROWS: usize = 32;

/// The rows of one update.
pub(crate) struct UpdateRows<'a> {
    pub batch: &'a Batch,
    pub gaps: Option<GapSteps>,
    /// They take the place of the sampler.
    pub negatives: Option<&'a Batch>,
}

/// A model in training, with its device's type erased.
pub(crate) trait Engine: Send {
    /// Slides the offsets and finds the gradient of the update that follows `done` others. Takes the
    /// `step` if there is one, and otherwise keeps the gradient. If `poll` ends it, only the chains
    /// have changed.
    fn update(
        &mut self,
        rows: UpdateRows<'_>,
        step: Option<&Step>,
        done: u64,
        poll: Poll<'_>,
    ) -> Result<()>;

    /// Starts the persistent `chains` with these numbers anew, at rows of `batch`.
    fn renew(&mut self, batch: &Batch, chains: Range<usize>, key: Key) -> Result<()>;

    /// Takes the parameters into their mean, if the plan averages them.
    fn add_to_average(&mut self) -> Result<()>;

    /// That mean so far.
    fn average(&self) -> Result<Option<Average>>;

    /// Goes on from that.
    fn set_average(&mut self, average: &Average) -> Result<()>;

    /// Forgets the parameters so far, once `model` has replaced them.
    fn clear_average(&mut self, model: &Model) -> Result<()>;

    /// The last gradient that was kept.
    fn gradient(&self) -> Result<Parameters>;

    /// Adds `change` to the centered parameters.
    fn apply(&mut self, change: &Parameters) -> Result<()>;

    /// Waits until the device has made every update so far.
    fn finish(&self) -> Result<()>;

    /// The parameters and the offsets as they are now, finite or not.
    fn read(&self) -> Result<(Parameters, PerLayer<Vec<f32>>)>;

    /// Replaces the parameters and the offsets with those of a model of the same size.
    fn write(&mut self, model: &Model) -> Result<()>;

    /// The persistent chains, if there are any.
    fn chains(&mut self) -> Result<Option<ChainState>>;

    /// Puts them back to that.
    fn set_chains(&mut self, state: Option<&ChainState>) -> Result<()>;

    fn state(&mut self) -> Result<State>;

    /// Goes on from a state whose parts have the shapes of its own.
    fn restore(&mut self, state: &State) -> Result<()>;

    fn mixing(&self) -> Mixing;
}

/// Puts `model` on the device of `context`.
pub(crate) fn engine(
    context: &Context,
    model: &Model,
    plan: &Plan,
    brake: Brake,
) -> Result<Box<dyn Engine>> {
    let (Sizes { batch, chains, .. }, threads) = (plan.sizes, context.threads());
    let is_large = rbm_of(model).repays_rounding() && batch.min(chains) >= ROUNDED_ROWS;
    let cpu = match is_large && plan.options.sampler != Sampler::Exact {
        true => context.cpu().clone().with_rounded_sums(),
        false => context.cpu().clone(),
    };
    Ok(match context.gpu()? {
        None => Box::new(DeviceEngine::new(cpu, threads, model, plan, brake)?),
        Some(gpu) => Box::new(DeviceEngine::new(gpu.clone(), threads, model, plan, brake)?),
    })
}

struct DeviceEngine<D: Device> {
    device: D,
    visible: Units,
    machine: D::Machine,
    offsets: PerLayer<D::Reals>,
    negative: Negative<D>,
    rule: GradientRule,
    brake: Brake,
    /// The optimizer's running averages.
    memory: Vec<Tensors<D::Reals>>,
    average: Option<RunningAverage<D>>,
    key: Key,
    data: PhaseBuffers<D>,
    /// Room for the hidden states at which renewed chains start.
    starts: D::States,
    own_negatives: PhaseBuffers<D>,
    /// Room for the moments of the data and of the model, when their rows have weights.
    moments: [Tensors<D::Reals>; 2],
    gradient: Tensors<D::Reals>,
    /// For a symmetric model, the room for the biases' gradient. Zeros take its place in `gradient`.
    discarded: Option<PerLayer<D::Reals>>,
}

impl<D: Device> DeviceEngine<D> {
    fn new(device: D, threads: &Threads, model: &Model, plan: &Plan, brake: Brake) -> Result<Self> {
        let (rbm, key) = (rbm_of(model), Key::new(plan.options.run.seed, Purpose::Chains));
        let averages = 0..plan.step(0).direction.memory();
        Ok(Self {
            negative: Negative::new(&device, threads, &rbm, plan, key.branch(0))?,
            machine: device.write_machine(&rbm)?,
            visible: rbm.visible.clone(),
            offsets: device.vectors(&PerLayer::from_fn(|layer| model.offset(layer)))?,
            rule: plan.gradient_rule(&rbm.visible),
            memory: averages
                .map(|_| device.tensors(&zeros_like(rbm.parameters)?))
                .collect::<Result<_>>()?,
            average: (plan.averaging())
                .map(|_| RunningAverage::new(&device, &rbm.visible, rbm.parameters))
                .transpose()?,
            key,
            brake,
            starts: Default::default(),
            data: PhaseBuffers::new(),
            own_negatives: PhaseBuffers::new(),
            moments: Default::default(),
            gradient: Tensors {
                bias: device.vectors(&PerLayer::from_fn(|layer| vec![0.0; model.units(layer)]))?,
                ..Default::default()
            },
            discarded: plan.options.symmetric.then(Default::default),
            device,
        })
    }

    fn ascend(&mut self, step: &Step) -> Result<()> {
        let Self { device, machine, gradient, offsets, memory, brake, .. } = self;
        let mut step = *step;
        if let Some(slopes) = &mut gradient.precision {
            let mut found = device.read_reals(slopes)?;
            step.rate *= brake.apply(&mut found);
            device.write_reals(&found, found.len(), slopes)?;
        }
        device.ascend(machine, gradient, offsets, &step, memory)
    }
}

impl<D: Device> Engine for DeviceEngine<D> {
    fn update(
        &mut self,
        UpdateRows { batch, gaps, negatives }: UpdateRows<'_>,
        step: Option<&Step>,
        done: u64,
        poll: Poll<'_>,
    ) -> Result<()> {
        // These have work to do between the gradient and the step.
        let is_plain = !self.visible.has_gaussians()
            && self.discarded.is_none()
            && !matches!(self.negative, Negative::Fast(..));
        let Self { device, machine, offsets, negative, gradient, moments, .. } = self;
        let (key, is_contrastive) = (self.key.branch(1 + done), negative.is_contrastive());
        let (visible, means) = self.data.load(device, machine, batch, gaps)?;
        let outputs = negative.data_outputs(means, key.branch(0));
        device.half_step(machine, Layer::Hidden, visible, outputs)?;
        let (model, shares) = match negatives {
            // A chain that starts at a row has that row's weight.
            None if is_contrastive => {
                (negative.phase(device, machine, key.branch(1), poll)?, &batch.shares[..])
            }
            None => (negative.phase(device, machine, key.branch(1), poll)?, &[][..]),
            Some(negatives) => {
                let (visible, means) = self.own_negatives.load(device, machine, negatives, None)?;
                device.half_step(machine, Layer::Hidden, visible, Outputs::Means(means))?;
                (Phase::Rows(visible, means), &negatives.shares[..])
            }
        };
        let [of_data, of_model] = moments;
        let data = weighted(device, Phase::Rows(visible, means), &batch.shares, of_data)?;
        let model = weighted(device, model, shares, of_model)?;
        if let Some(step) = step.filter(|_| is_plain) {
            let ascent = Ascent { machine, step, memory: &mut self.memory };
            return device.update([data, model], &self.rule, offsets, gradient, ascent);
        }
        self.discarded.iter_mut().for_each(|it| std::mem::swap(it, &mut gradient.bias));
        let found = device.gradient(data, model, &self.rule, offsets, gradient);
        self.discarded.iter_mut().for_each(|it| std::mem::swap(it, &mut gradient.bias));
        found?;
        negative.follow(device, gradient, offsets)?;
        step.map_or(Ok(()), |step| self.ascend(step))
    }

    fn renew(&mut self, batch: &Batch, renewed: Range<usize>, key: Key) -> Result<()> {
        let Self { device, machine, negative, data, starts, .. } = self;
        let Some(chains) = negative.chains() else { return Ok(()) };
        let (visible, _) = data.load(device, machine, batch, None)?;
        device.half_step(machine, Layer::Hidden, visible, Outputs::States(starts, key))?;
        let rows = match batch.probabilities.len() {
            0 => batch.states.rows(),
            cells => cells / batch.columns(),
        };
        // A batch of all rows holds each once, whatever its weight.
        let (choice, mut random) = (WeightedIndex::new(&batch.shares), key.generator());
        let ((hidden, coldest), mut origins) = (chains.coldest(), BTreeMap::new());
        for chain in renewed {
            let row = match &choice {
                Ok(choice) => random.sample(choice),
                Err(_) => random.random_range(0..rows),
            };
            origins.insert(coldest[chain % coldest.len()], row);
        }
        let copies = Vec::from_iter(origins.into_iter().map(|(to, from)| RowCopy { from, to }));
        device.copy_rows(starts, &copies, hidden)
    }

    fn add_to_average(&mut self) -> Result<()> {
        self.average.iter_mut().try_for_each(|it| it.add(&self.device, &self.machine))
    }

    fn average(&self) -> Result<Option<Average>> {
        self.average.as_ref().map(|it| it.read(&self.device)).transpose()
    }

    fn set_average(&mut self, average: &Average) -> Result<()> {
        self.average = Some(RunningAverage::restored(&self.device, &self.visible, average)?);
        Ok(())
    }

    fn clear_average(&mut self, model: &Model) -> Result<()> {
        if let Some(average) = &mut self.average {
            *average = RunningAverage::new(&self.device, &self.visible, parameters_of(model))?;
        }
        Ok(())
    }

    fn gradient(&self) -> Result<Parameters> {
        let mut gradient = self.device.read_tensors(&self.gradient)?;
        let slopes = gradient.precision.iter_mut().flatten().enumerate();
        slopes.filter(|it| self.visible.precision(it.0) == 0.0).for_each(|it| *it.1 = 0.0);
        Ok(gradient)
    }

    fn apply(&mut self, change: &Parameters) -> Result<()> {
        let (change, step) = (self.device.tensors(change)?, Step { rate: 1.0, ..Step::default() });
        self.device.ascend(&mut self.machine, &change, &self.offsets, &step, &mut [])
    }

    fn finish(&self) -> Result<()> {
        self.device.finish()
    }

    fn read(&self) -> Result<(Parameters, PerLayer<Vec<f32>>)> {
        let offsets = PerLayer::try_from_fn(|layer| self.device.read_reals(&self.offsets[layer]))?;
        Ok((self.device.read_machine(&self.machine)?, offsets))
    }

    fn write(&mut self, model: &Model) -> Result<()> {
        self.machine = self.device.write_machine(&rbm_of(model))?;
        self.offsets = self.device.vectors(&PerLayer::from_fn(|layer| model.offset(layer)))?;
        Ok(())
    }

    fn chains(&mut self) -> Result<Option<ChainState>> {
        self.negative.chains().map(|chains| chains.state(&self.device)).transpose()
    }

    fn set_chains(&mut self, state: Option<&ChainState>) -> Result<()> {
        let both = self.negative.chains().zip(state);
        both.map_or(Ok(()), |(chains, state)| chains.restore(&self.device, state))
    }

    fn state(&mut self) -> Result<State> {
        let chains = self.chains()?;
        let Self { device, negative, memory, .. } = self;
        Ok(State {
            averages: memory.iter().map(|it| device.read_tensors(it)).collect::<Result<_>>()?,
            chains,
            fast: match negative {
                Negative::Fast(_, weights) => Some(device.read_machine(&weights.fast)?),
                _ => None,
            },
        })
    }

    fn restore(&mut self, state: &State) -> Result<()> {
        self.set_chains(state.chains.as_ref())?;
        let Self { device, negative, memory, .. } = self;
        *memory = state.averages.iter().map(|it| device.tensors(it)).collect::<Result<_>>()?;
        if let (Negative::Fast(_, weights), Some(fast)) = (negative, &state.fast) {
            weights.fast =
                device.write_machine(&Rbm { visible: self.visible.clone(), parameters: fast })?;
        }
        Ok(())
    }

    fn mixing(&self) -> Mixing {
        self.negative.mixing()
    }
}
