//! Samples of a fixed model. They live beside log Z because a mode's share of the samples is its
//! share of Z.

mod chains;
mod exact;
pub mod stack;

use std::ops::ControlFlow;

use rbm_core::{Progress, ProgressSink, Result, ensure, unwatched};
use rbm_cuda::Cuda;
use rbm_data::{Dataset, from_bits, starts_of};
use rbm_kernels::{BitMatrix, Cpu, Device, Key, Layer, Purpose};
use rbm_model::{Model, check_width, parameters_of};
use rbm_options::{DeviceKind, Options, RunOptions, options};
use rbm_sampler::{ChainOptions, Mixing, SampleMethod, State, start_chains, start_cpu_chains};

use self::chains::{Run, StartChains};
use crate::exact::ExactSum;
use crate::guarded::Guarded;
use crate::options::AisPlan;
use crate::{AisOptions, EvalOptions, Guard};

/// The chains of the plain methods, and the most that start from the guarded estimate.
const CHAINS: usize = 100;
const GUARDED_CHAINS: usize = 10_000;

options! {
    /// How to draw samples from a model.
    pub struct SampleOptions {
        /// How samples are drawn. `auto` is `exact` when that is little work, and otherwise
        /// `guarded`; from given rows it is `gibbs`.
        "sample.method" method: Option<SampleMethod> = None;
        /// The moves that each chain makes before its first sample.
        "burn-in" burn_in: Option<u64> = None, in 0.0..=1e12;
        /// The moves from one sample of a chain to its next.
        "thin" thin: Option<u64> = None, in 1.0..=1e9;
        /// Refuse an exact sum that is expected to take more than this many seconds.
        "exact.max-seconds" exact_max_seconds: f64 = EvalOptions::default().exact_max_seconds,
            in 0.0..=1e9;
    }
    groups {
        /// The chains.
        chain: ChainOptions,
        /// The annealing that weighs the modes, for the method `guarded`.
        ais: AisOptions,
        /// The seed, the threads and the device.
        run: RunOptions,
    }
}

/// Visible states drawn from a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Samples {
    /// The states, as the model sees them. If its data was flipped, so are they, and their
    /// [`reading`](Dataset::reading) says so.
    pub rows: Dataset,
    /// How they were drawn.
    pub method: SampleMethod,
    /// How well tempered chains moved after the burn-in.
    pub mixing: Mixing,
    /// For the method `guarded`, its verdict and the modes' shares.
    pub guard: Option<Guard>,
    /// How many independent draws the rows are worth. For `guarded` that counts the error of the
    /// shares, and takes no credit for the chains' moves. Plain chains cannot tell.
    pub effective_samples: Option<f64>,
}

/// Draws `count` visible states.
pub fn sample(model: &Model, count: usize, options: &SampleOptions) -> Result<Samples> {
    sample_with_progress(model, None, count, options, unwatched)
}

/// [`sample`], with a callback that can cancel.
///
/// With `start`, chains start at its rows: by default there is one for each, up to `count`.
pub fn sample_with_progress(
    model: &Model,
    start: Option<&Dataset>,
    count: usize,
    options: &SampleOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Samples> {
    options.check()?;
    ensure!(count > 0, InvalidOption, "the number of samples must be at least 1");
    start
        .map(|rows| check_width(model, Layer::Visible, rows))
        .transpose()
        .map_err(|e| e.at("start"))?;
    let (cpu, sink) = (Cpu::new(options.run.threads), &mut ProgressSink::new(&mut progress));
    let rows = BitMatrix::zeros(count, model.units(Layer::Visible))?;
    let job = Job { model, start, options, cpu: &cpu };
    let samples = match options.run.device {
        DeviceKind::Cpu => job.on(&cpu, start_cpu_chains, rows, sink),
        _ => job.on(&Cuda::new()?, start_chains, rows, sink),
    }?;
    sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
    Ok(samples)
}

struct Job<'a> {
    model: &'a Model,
    start: Option<&'a Dataset>,
    options: &'a SampleOptions,
    cpu: &'a Cpu,
}

impl Job<'_> {
    fn on<D: Device>(
        &self,
        device: &D,
        start_chains: StartChains<D>,
        mut rows: BitMatrix,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Samples> {
        let Self { model, start, options, cpu } = *self;
        let (count, seed, method) = (rows.rows(), options.run.seed, self.method()?);
        let (key, layer) = (Key::new(seed, Purpose::Chains), parameters_of(model).smaller_layer());
        let run = Run {
            device,
            machine: device.write_machine(parameters_of(model))?,
            model,
            options,
            key,
        };
        let chains = |usual: usize| {
            options
                .chain
                .chains
                .unwrap_or(usual.min(count).max(options.chain.pt_ladders.unwrap_or(1)))
        };
        let (mut mixing, mut guard, mut effective_samples) = (Mixing::default(), None, None);
        match method {
            SampleMethod::Exact => {
                let sum = ExactSum::new(parameters_of(model))?;
                sum.check_time_on(cpu, options.exact_max_seconds)?;
                let key = Key::new(seed, Purpose::Enumeration);
                let (states, _) =
                    sink.stage(0.0..1.0, |sink| exact::draws(&sum, cpu, count, key, sink))?;
                rows =
                    run.states(Layer::Visible, layer, State::matrix(&states, model.units(layer))?)?;
                effective_samples = Some(count as f64);
            }
            SampleMethod::Guarded => {
                let (plan, chains) = (AisPlan::new(&options.ais), chains(GUARDED_CHAINS));
                let guarded = Guarded { device, cpu, model, data: None, plan, seed, draws: chains };
                let found = sink.stage(0.0..0.5, |sink| guarded.estimate(sink))?;
                let hidden = run.states(
                    Layer::Hidden,
                    layer,
                    State::matrix(&found.draws, model.units(layer))?,
                )?;
                sink.stage(0.5..1.0, |sink| {
                    run.fill(&mut rows, start_chains, method, chains, Some(hidden), sink)
                })?;
                let noise = found.squared_shares + 1.0 / chains.min(count) as f64;
                (guard, effective_samples) = (Some(found.guard), Some(noise.recip()));
            }
            _ => {
                let chains = chains(start.map_or(CHAINS, Dataset::rows));
                let hidden = start.map(|start| {
                    let mut turns = (0..start.rows()).cycle();
                    let visible = starts_of(start, seed)?
                        .select(chains, || turns.next().expect("data has rows"))?;
                    run.states(Layer::Hidden, Layer::Visible, visible)
                });
                let hidden = hidden.transpose()?;
                mixing = sink.stage(0.0..1.0, |sink| {
                    run.fill(&mut rows, start_chains, method, chains, hidden, sink)
                })?;
            }
        }
        let rows = from_bits(rows, &model.provenance().reading)?;
        Ok(Samples { rows, method, mixing, guard, effective_samples })
    }

    fn method(&self) -> Result<SampleMethod> {
        use SampleMethod::{Exact, Gibbs, Guarded};
        let is_small =
            || ExactSum::new(parameters_of(self.model)).map(|sum| sum.is_little_work_for_a_core());
        let method = match (self.options.method, self.start) {
            (Some(method), _) => method,
            (None, Some(_)) => Gibbs,
            (None, None) if is_small()? => Exact,
            (None, None) => Guarded,
        };
        ensure!(
            self.start.is_none() || !matches!(method, Exact | Guarded),
            InvalidOption,
            "method '{method}' does not start from given rows; use 'gibbs', 'pt' or 'tt'"
        );
        Ok(method)
    }
}

pub(crate) use exact::draws as exact_draws;
