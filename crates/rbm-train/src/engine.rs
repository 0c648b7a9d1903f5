//! One update, on whichever device holds the model.

use rbm_core::Result;
use rbm_cuda::Cuda;
use rbm_data::Batch;
use rbm_kernels::{
    Cpu, Device, GradientRule, Key, Layer, Parameters, PerLayer, Phase, Purpose, Rows, Step,
    Tensors,
};
use rbm_model::{Model, parameters_of};
use rbm_options::DeviceKind;
use rbm_sampler::{Mixing, start_chains, start_cpu_chains};

use crate::negative::{Negative, StartChains, zeros_like};
use crate::plan::Plan;

/// A model in training, with its device's type erased.
pub(crate) trait Engine: Send {
    /// Makes the update that follows `done` others.
    fn update(&mut self, batch: &Batch, step: &Step, done: u64) -> Result<()>;

    /// Waits until the device has made every update so far.
    fn finish(&self) -> Result<()>;

    /// The parameters and the offsets as they are now, finite or not.
    fn read(&self) -> Result<(Parameters, PerLayer<Vec<f32>>)>;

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
    bits: D::Bits,
    probabilities: D::Reals,
    means: D::Reals,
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
            columns: model.units(Layer::Visible),
            bits: Default::default(),
            probabilities: Default::default(),
            means: Default::default(),
            gradient: Default::default(),
            device,
        })
    }
}

impl<D: Device> Engine for On<D> {
    fn update(&mut self, batch: &Batch, step: &Step, done: u64) -> Result<()> {
        let Self { device, machine, offsets, negative, means, gradient, .. } = self;
        let key = self.key.branch(1 + done);
        let visible = if batch.probabilities.is_empty() {
            device.write_bits(&batch.bits, &mut self.bits)?;
            Rows::Bits(&self.bits)
        } else {
            device.write_reals(&batch.probabilities, self.columns, &mut self.probabilities)?;
            Rows::Reals(&self.probabilities)
        };

        device.half_step(
            machine,
            Layer::Hidden,
            visible,
            negative.data_outputs(means, key.branch(0)),
        )?;
        let model = negative.phase(device, machine, key.branch(1))?;
        device.gradient(Phase::Rows(visible, means), model, &self.rule, offsets, gradient)?;
        device.ascend(machine, gradient, offsets, step, &mut self.memory)?;
        negative.follow(device, machine, gradient, offsets)
    }

    fn finish(&self) -> Result<()> {
        self.device.finish()
    }

    fn read(&self) -> Result<(Parameters, PerLayer<Vec<f32>>)> {
        let offsets = PerLayer::try_from_fn(|layer| self.device.read_reals(&self.offsets[layer]))?;
        Ok((self.device.read_machine(&self.machine)?, offsets))
    }

    fn mixing(&self) -> Mixing {
        self.negative.mixing()
    }
}
