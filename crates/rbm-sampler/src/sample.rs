//! Samples of a fixed model.

use std::ops::ControlFlow;

use rbm_core::{Progress, Report, Result, ensure, unwatched};
use rbm_cuda::Cuda;
use rbm_data::{Dataset, from_bits};
use rbm_kernels::{BitMatrix, Cpu, Device, Key, Layer, PerLayer, Purpose};
use rbm_model::{Model, parameters_of};
use rbm_options::{DeviceKind, Options};

use crate::{Chains, Mixing, Move, SampleMethod, SampleOptions, start_chains, start_cpu_chains};

const CHAINS: usize = 100;
const BURN_IN: u64 = 1000;
const THIN: u64 = 10;

/// Visible states drawn from a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Samples {
    /// The states, as the model sees them. If its data was flipped, so are they, and their
    /// [`reading`](Dataset::reading) says so.
    pub rows: Dataset,
    /// How they were drawn.
    pub method: SampleMethod,
    /// How well the chains moved after the burn-in.
    pub mixing: Mixing,
}

/// Draws `count` visible states. Row `r` comes from chain `r % chains`.
pub fn sample(model: &Model, count: usize, options: &SampleOptions) -> Result<Samples> {
    sample_with_progress(model, count, options, unwatched)
}

/// [`sample`], with a callback that counts moves of the chains and can cancel.
pub fn sample_with_progress(
    model: &Model,
    count: usize,
    options: &SampleOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Samples> {
    options.check()?;
    ensure!(count > 0, InvalidOption, "the number of samples must be at least 1");
    let units = PerLayer::from_fn(|layer| model.units(layer));
    let enough_chains = CHAINS.min(count).max(options.chain.pt_ladders.unwrap_or(1));
    let how = Move {
        method: options.method.unwrap_or(match options.run.device {
            DeviceKind::Cpu => SampleMethod::Pt,
            _ => SampleMethod::Gibbs,
        }),
        chains: options.chain.chains.unwrap_or(enough_chains),
        gibbs_steps: options.chain.gibbs_steps.unwrap_or(1),
        options: &options.chain,
    };
    let key = Key::new(options.run.seed, Purpose::Chains);
    let run = Run { model, count, how, options, key, report: Report::new(&mut progress) };
    match options.run.device {
        DeviceKind::Cpu => {
            let cpu = Cpu::new(options.run.threads);
            run.on(&cpu, start_cpu_chains(&cpu, units, how, key.branch(0))?)
        }
        _ => {
            let cuda = Cuda::new()?;
            run.on(&cuda, start_chains(&cuda, units, how, key.branch(0))?)
        }
    }
}

struct Run<'a> {
    model: &'a Model,
    count: usize,
    how: Move<'a>,
    options: &'a SampleOptions,
    key: Key,
    report: Report<'a>,
}

impl Run<'_> {
    fn on<D: Device>(mut self, device: &D, mut chains: Box<dyn Chains<D>>) -> Result<Samples> {
        let machine = device.write_machine(parameters_of(self.model))?;
        let mut rows = BitMatrix::zeros(self.count, self.model.units(Layer::Visible))?;
        let (burn_in, thin) =
            (self.options.burn_in.unwrap_or(BURN_IN), self.options.thin.unwrap_or(THIN));
        let later_rounds = self.count.div_ceil(self.how.chains) as u64 - 1;
        let total = later_rounds.saturating_mul(thin).saturating_add(burn_in + 1);
        let mut next = 0;
        for done in 0..total {
            self.report.now_and_then(done, total)?;
            if done == burn_in {
                chains.freeze();
            }
            let (visible, _) = chains.advance(device, &machine, self.key.branch(1 + done))?;
            if done >= burn_in && (done - burn_in) % thin == 0 {
                let states = device.read_bits(visible)?;
                for (chain, row) in (0..states.rows()).zip(next..self.count) {
                    rows.row_mut(row).copy_from_slice(states.row(chain));
                }
                next += states.rows();
            }
        }
        self.report.reached(total, total)?;
        let rows = from_bits(rows, &self.model.provenance().reading)?;
        Ok(Samples { rows, method: self.how.method, mixing: chains.mixing() })
    }
}
