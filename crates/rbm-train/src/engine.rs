//! One update, on whichever device holds the model.

use rbm_core::Result;
use rbm_cuda::Cuda;
use rbm_data::Batch;
use rbm_kernels::{
    Cpu, Device, GradientRule, Key, Layer, Outputs, Parameters, PerLayer, Phase, Purpose, Rows,
    Step, Tensors,
};
use rbm_model::{Model, parameters_of};
use rbm_options::DeviceKind;
use rbm_sampler::{Mixing, StartChains, start_chains, start_cpu_chains};

use crate::negative::{Negative, zeros_like};
use crate::plan::Plan;
use crate::state::State;

/// A model in training, with its device's type erased.
pub(crate) trait Engine: Send {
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
    columns: usize,
    data: Side<D>,
    own_negatives: Side<D>,
    gradient: Tensors<D::Reals>,
}

/// The memory for one phase's rows, and for their hidden probabilities.
struct Side<D: Device> {
    bits: D::Bits,
    probabilities: D::Reals,
    means: D::Reals,
}

impl<D: Device> Side<D> {
    fn new() -> Self {
        Self {
            bits: Default::default(),
            probabilities: Default::default(),
            means: Default::default(),
        }
    }

    /// Copies `batch` to the device. Returns its rows, and the place for their means.
    fn load(
        &mut self,
        device: &D,
        batch: &Batch,
        columns: usize,
    ) -> Result<(Rows<'_, D>, &mut D::Reals)> {
        if batch.probabilities.is_empty() {
            device.write_bits(&batch.bits, &mut self.bits)?;
            Ok((Rows::Bits(&self.bits), &mut self.means))
        } else {
            device.write_reals(&batch.probabilities, columns, &mut self.probabilities)?;
            Ok((Rows::Reals(&self.probabilities), &mut self.means))
        }
    }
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
            columns: model.units(Layer::Visible),
            data: Side::new(),
            own_negatives: Side::new(),
            gradient: Default::default(),
            device,
        })
    }
}

impl<D: Device> Engine for On<D> {
    fn find_gradient(&mut self, batch: &Batch, negatives: Option<&Batch>, done: u64) -> Result<()> {
        let Self { device, machine, offsets, negative, gradient, .. } = self;
        let key = self.key.branch(1 + done);
        let (visible, means) = self.data.load(device, batch, self.columns)?;
        let outputs = negative.data_outputs(means, key.branch(0));
        device.half_step(machine, Layer::Hidden, visible, outputs)?;
        let model = match negatives {
            None => negative.phase(device, machine, key.branch(1))?,
            Some(negatives) => {
                let (visible, means) = self.own_negatives.load(device, negatives, self.columns)?;
                device.half_step(machine, Layer::Hidden, visible, Outputs::Means(means))?;
                Phase::Rows(visible, means)
            }
        };
        device.gradient(Phase::Rows(visible, means), model, &self.rule, offsets, gradient)?;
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
