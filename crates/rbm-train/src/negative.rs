//! The negative phase: the model's expectations in the gradient.

use rbm_core::{Poll, Result, filled};
use rbm_kernels::{
    Device, Key, Outputs, Parameters, PerLayer, Phase, Rbm, Rows, Step, Tensors, Threads, Units,
};
use rbm_partition::exact::{check_exact_moments, exact_moments};
use rbm_sampler::{Chains, Gibbs, Mixing, Move, SampleMethod, start_chains};

use crate::Sampler;
use crate::plan::Plan;

pub(crate) enum Negative<D: Device> {
    Contrastive(Gibbs<D>),
    Persistent(Box<dyn Chains<D>>),
    Fast(Box<dyn Chains<D>>, Box<FastWeights<D>>),
    Exact(Tensors<D::Reals>, Units, Threads),
}

impl<D: Device> Negative<D> {
    pub fn new(
        device: &D,
        threads: &Threads,
        rbm: &Rbm<'_>,
        plan: &Plan,
        key: Key,
    ) -> Result<Self> {
        let parameters = rbm.parameters;
        let (units, options) = (PerLayer::from_fn(|layer| parameters.units(layer)), &plan.options);
        let chains = |method| {
            let how = Move {
                method,
                chains: plan.sizes.chains,
                gibbs_steps: plan.gibbs_steps,
                options: &options.chain,
            };
            start_chains(device, units, how, key)
        };
        Ok(match options.sampler {
            Sampler::Cd => Self::Contrastive(Gibbs::new(plan.gibbs_steps)),
            Sampler::Pcd | Sampler::Auto => Self::Persistent(chains(SampleMethod::Gibbs)?),
            Sampler::Pt => Self::Persistent(chains(SampleMethod::Pt)?),
            Sampler::Tt => Self::Persistent(chains(SampleMethod::Tt)?),
            Sampler::Fpcd => {
                let fast = FastWeights {
                    fast: device.write_machine(&Rbm {
                        parameters: &zeros_like(parameters)?,
                        ..rbm.clone()
                    })?,
                    sum: device.write_machine(rbm)?,
                    rate: options.fpcd_rate.unwrap_or(plan.learning_rate) as f32,
                    decay: options.fpcd_decay as f32,
                };
                Self::Fast(chains(SampleMethod::Gibbs)?, Box::new(fast))
            }
            Sampler::Exact => {
                check_exact_moments(rbm)?;
                Self::Exact(Tensors::default(), rbm.visible.clone(), threads.clone())
            }
        })
    }

    pub fn is_contrastive(&self) -> bool {
        matches!(self, Self::Contrastive(_))
    }

    /// What the data's half step must leave behind: its `means`, and for CD the chains' start.
    pub fn data_outputs<'a>(&'a mut self, means: &'a mut D::Reals, key: Key) -> Outputs<'a, D> {
        match self {
            Self::Contrastive(chains) => Outputs::Both(means, &mut chains.hidden, key),
            _ => Outputs::Means(means),
        }
    }

    /// The model's expectations, or the samples that stand in for them.
    pub fn phase(
        &mut self,
        device: &D,
        machine: &D::Machine,
        key: Key,
        poll: Poll<'_>,
    ) -> Result<Phase<'_, D>> {
        let (visible, hidden) = match self {
            Self::Contrastive(chains) => chains.advance_polling(device, machine, key, poll)?,
            Self::Persistent(chains) => chains.advance_polling(device, machine, key, poll)?,
            Self::Fast(chains, weights) => {
                device.blend(&mut weights.sum, 0.0, machine, 1.0)?;
                device.blend(&mut weights.sum, 1.0, &weights.fast, 1.0)?;
                chains.advance_polling(device, &weights.sum, key, poll)?
            }
            Self::Exact(moments, visible, threads) => {
                let parameters = device.read_machine(machine)?;
                let rbm = Rbm::new(visible, &parameters);
                *moments = device.tensors(&exact_moments(&rbm, threads, poll)?)?;
                return Ok(Phase::Moments(moments));
            }
        };
        Ok(Phase::Rows(Rows::States(visible), hidden))
    }

    /// Lets the fast weights, if there are any, follow a gradient.
    pub fn follow(
        &mut self,
        device: &D,
        gradient: &Tensors<D::Reals>,
        offsets: &PerLayer<D::Reals>,
    ) -> Result<()> {
        let Self::Fast(_, weights) = self else { return Ok(()) };
        let FastWeights { fast, sum, rate, decay } = &mut **weights;
        device.blend(fast, *decay, sum, 0.0)?;
        device.ascend(fast, gradient, offsets, &Step { rate: *rate, ..Step::default() }, &mut [])
    }

    /// The chains that outlive an update.
    pub fn chains(&mut self) -> Option<&mut dyn Chains<D>> {
        match self {
            Self::Persistent(chains) | Self::Fast(chains, _) => Some(chains.as_mut()),
            _ => None,
        }
    }

    pub fn mixing(&self) -> Mixing {
        match self {
            Self::Persistent(chains) => chains.mixing(),
            _ => Mixing::default(),
        }
    }
}

/// fast ← decay × fast + rate × gradient. The chains run on the sum of the model and these.
pub(crate) struct FastWeights<D: Device> {
    pub fast: D::Machine,
    sum: D::Machine,
    rate: f32,
    decay: f32,
}

pub(crate) fn zeros_like(parameters: &Parameters) -> Result<Parameters> {
    let bias = PerLayer::from_fn(|layer| vec![0.0; parameters.units(layer)]);
    let precision = parameters.precision.as_ref().map(|all| vec![0.0; all.len()]);
    Ok(Parameters { weights: filled(0.0, parameters.weights.len(), 1)?, bias, precision })
}
