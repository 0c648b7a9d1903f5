//! One update, on whichever device holds the model.

use rbm_core::Result;
use rbm_cuda::Cuda;
use rbm_data::Batch;
use rbm_kernels::{
    Cpu, Device, GradientRule, Key, Layer, Outputs, Parameters, PerLayer, Phase, Purpose, Step,
    Tensors,
};
use rbm_model::{Model, parameters_of};
use rbm_options::DeviceKind;
use rbm_sampler::{Mixing, StartChains, start_chains, start_cpu_chains};

use crate::negative::{Negative, zeros_like};
use crate::plan::Plan;
use crate::side::{Side, weighted};
use crate::state::State;

/// A model in training, with its device's type erased.
pub(crate) trait Engine: Send {
    /// Moves the missing cells of `batch` toward a draw given its known ones.
    fn redraw_gaps(&mut self, batch: &mut Batch, steps: u64, key: Key) -> Result<()>;

    /// Slides the offsets and finds the gradient of the update that follows `done` others.
    /// `negatives` take the place of the sampler.
    fn find_gradient(&mut self, batch: &Batch, negatives: Option<&Batch>, done: u64) -> Result<()>;

    /// The last gradient that was found.
    fn gradient(&self) -> Result<Parameters>;

    /// Takes a step along that gradient.
    fn ascend(&mut self, step: &Step) -> Result<()>;

    /// Adds `change` to the centered parameters.
    fn apply(&mut self, change: &Parameters) -> Result<()>;

    /// Waits until the device has made every update so far.
    fn finish(&self) -> Result<()>;

    /// The parameters and the offsets as they are now, finite or not.
    fn read(&self) -> Result<(Parameters, PerLayer<Vec<f32>>)>;

    /// Replaces the parameters and the offsets with those of a model of the same size.
    fn write(&mut self, model: &Model) -> Result<()>;

    fn state(&mut self) -> Result<State>;

    /// Goes on from a state whose parts have the shapes of its own.
    fn restore(&mut self, state: &State) -> Result<()>;

    fn mixing(&self) -> Mixing;
}

/// Puts `model` on the device that the plan names.
pub(crate) fn engine(model: &Model, plan: &Plan) -> Result<Box<dyn Engine>> {
    let run = &plan.options.run;
    match run.device {
        DeviceKind::Cpu => {
            Ok(Box::new(On::new(Cpu::new(run.threads), start_cpu_chains, model, plan)?))
        }
        _ => Ok(Box::new(On::new(Cuda::new()?, start_chains, model, plan)?)),
    }
}

/// The model that [`Engine::read`] describes.
pub(crate) fn model_of(parameters: Parameters, offsets: &PerLayer<Vec<f32>>) -> Result<Model> {
    let Parameters { weights, bias } = parameters;
    let mut model = Model::new(weights, bias.visible, bias.hidden)?;
    model.recenter(&offsets.visible, &offsets.hidden)?;
    Ok(model)
}

struct On<D: Device> {
    device: D,
    machine: D::Machine,
    offsets: PerLayer<D::Reals>,
    negative: Negative<D>,
    rule: GradientRule,
    /// The optimizer's running averages.
    memory: Vec<Tensors<D::Reals>>,
    key: Key,
    data: Side<D>,
    own_negatives: Side<D>,
    /// Those of each phase, where its rows have weights.
    moments: [Tensors<D::Reals>; 2],
    gradient: Tensors<D::Reals>,
}

impl<D: Device> On<D> {
    fn new(device: D, start: StartChains<D>, model: &Model, plan: &Plan) -> Result<Self> {
        let (parameters, key) =
            (parameters_of(model), Key::new(plan.options.run.seed, Purpose::Chains));
        let averages = 0..plan.step(0).direction.memory();
        Ok(Self {
            negative: Negative::new(&device, start, parameters, plan, key.branch(0))?,
            machine: device.write_machine(parameters)?,
            offsets: device.vectors(&PerLayer::from_fn(|layer| model.offset(layer)))?,
            rule: plan.gradient_rule(),
            memory: averages
                .map(|_| device.tensors(&zeros_like(parameters)?))
                .collect::<Result<_>>()?,
            key,
            data: Side::new(),
            own_negatives: Side::new(),
            moments: Default::default(),
            gradient: Default::default(),
            device,
        })
    }
}

impl<D: Device> Engine for On<D> {
    fn redraw_gaps(&mut self, batch: &mut Batch, steps: u64, key: Key) -> Result<()> {
        self.data.redraw_gaps(&self.device, &self.machine, batch, steps, key)
    }

    fn find_gradient(&mut self, batch: &Batch, negatives: Option<&Batch>, done: u64) -> Result<()> {
        let Self { device, machine, offsets, negative, gradient, moments, .. } = self;
        let (key, is_contrastive) = (self.key.branch(1 + done), negative.is_contrastive());
        let (visible, means) = self.data.load(device, batch)?;
        let outputs = negative.data_outputs(means, key.branch(0));
        device.half_step(machine, Layer::Hidden, visible, outputs)?;
        let (model, shares) = match negatives {
            // A chain that starts at a row has that row's weight.
            None if is_contrastive => {
                (negative.phase(device, machine, key.branch(1))?, &batch.shares[..])
            }
            None => (negative.phase(device, machine, key.branch(1))?, &[][..]),
            Some(negatives) => {
                let (visible, means) = self.own_negatives.load(device, negatives)?;
                device.half_step(machine, Layer::Hidden, visible, Outputs::Means(means))?;
                (Phase::Rows(visible, means), &negatives.shares[..])
            }
        };
        let [of_data, of_model] = moments;
        let data = weighted(device, Phase::Rows(visible, means), &batch.shares, of_data)?;
        let model = weighted(device, model, shares, of_model)?;
        device.gradient(data, model, &self.rule, offsets, gradient)?;
        negative.follow(device, gradient, offsets)
    }

    fn gradient(&self) -> Result<Parameters> {
        self.device.read_tensors(&self.gradient)
    }

    fn ascend(&mut self, step: &Step) -> Result<()> {
        let Self { device, machine, gradient, offsets, memory, .. } = self;
        device.ascend(machine, gradient, offsets, step, memory)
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
        self.machine = self.device.write_machine(parameters_of(model))?;
        self.offsets = self.device.vectors(&PerLayer::from_fn(|layer| model.offset(layer)))?;
        Ok(())
    }

    fn state(&mut self) -> Result<State> {
        let Self { device, negative, memory, .. } = self;
        Ok(State {
            averages: memory.iter().map(|it| device.read_tensors(it)).collect::<Result<_>>()?,
            chains: negative.chains().map(|chains| chains.state(device)).transpose()?,
            fast: match negative {
                Negative::Fast(_, weights) => Some(device.read_machine(&weights.fast)?),
                _ => None,
            },
        })
    }

    fn restore(&mut self, state: &State) -> Result<()> {
        let Self { device, negative, memory, .. } = self;
        *memory = state.averages.iter().map(|it| device.tensors(it)).collect::<Result<_>>()?;
        if let Some((chains, state)) = negative.chains().zip(state.chains.as_ref()) {
            chains.restore(device, state)?;
        }
        if let (Negative::Fast(_, weights), Some(fast)) = (negative, &state.fast) {
            weights.fast = device.write_machine(fast)?;
        }
        Ok(())
    }

    fn mixing(&self) -> Mixing {
        self.negative.mixing()
    }
}
