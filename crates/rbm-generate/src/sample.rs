//! The choice of a method, and where its chains start.

use std::ops::ControlFlow;

use rbm_context::Context;
use rbm_core::{Progress, ProgressSink, Result, ensure, unwatched};
use rbm_data::{Dataset, from_states, starts_of};
use rbm_kernels::{Cpu, Device, Key, Layer, Purpose, States};
use rbm_model::{Model, rbm_of, rows_for};
use rbm_modes::State;
use rbm_options::{DeviceKind, Options};
use rbm_partition::exact::ExactSum;
use rbm_partition::{AisPlan, Choice, Effort, Guard, Guarded, choose};
use rbm_sampler::{Mixing, SampleMethod};

use crate::SampleOptions;
use crate::chains::Run;

/// The chains of the plain methods, and the most that start from the guarded estimate.
const CHAINS: usize = 100;
const GUARDED_CHAINS: usize = 10_000;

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
    let (context, sink) = (Context::new(&options.run), &mut ProgressSink::new(&mut progress));
    sample_in(&context, model, start, count, options, sink)
}

/// [`sample_with_progress`] in the caller's context, with checked options.
pub(crate) fn sample_in(
    context: &Context,
    model: &Model,
    start: Option<&Dataset>,
    count: usize,
    options: &SampleOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<Samples> {
    ensure!(count > 0, InvalidOption, "the number of samples must be at least 1");
    let start = start
        .map(|rows| rows_for(model, Layer::Visible, rows).map_err(|e| e.at("start")))
        .transpose()?;
    let rows = States::zeros(count, &rbm_of(model).visible)?;
    let job = Job { model, start: start.as_ref(), options, cpu: context.cpu() };
    let samples = match context.gpu()? {
        None => job.on(context.cpu(), rows, sink),
        Some(gpu) => job.on(gpu, rows, sink),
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
        mut rows: States,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Samples> {
        let Self { model, start, options, cpu } = *self;
        let (count, seed, method) = (rows.rows(), options.run.seed, self.method()?);
        let rbm = &rbm_of(model);
        let (key, layer) = (Key::new(seed, Purpose::Chains), rbm.smaller_layer());
        let run = Run { device, machine: device.write_machine(rbm)?, model, options, key };
        let chains = |usual: usize| {
            options
                .chain
                .chains
                .unwrap_or(usual.min(count).max(options.chain.pt_ladders.unwrap_or(1)))
        };
        let (mut mixing, mut guard, mut effective_samples) = (Mixing::default(), None, None);
        match method {
            SampleMethod::Exact => {
                let sum = ExactSum::new(rbm)?;
                sum.check_time_on(cpu, options.exact_max_seconds)?;
                let key = Key::new(seed, Purpose::Enumeration);
                let (states, _) = sink.stage(0.0..1.0, |sink| sum.draws(cpu, count, key, sink))?;
                let states = State::matrix(&states, model.units(sum.layer()))?;
                rows = run.states(Layer::Visible, sum.layer(), states.into())?;
                effective_samples = Some(count as f64);
            }
            SampleMethod::Guarded => {
                let chains = chains(GUARDED_CHAINS);
                let effort = Effort::beside(AisPlan::new(&options.ais), chains);
                let guarded =
                    Guarded { device, cpu, model, data: None, effort, seed, draws: chains };
                let found = sink.stage(0.0..0.5, |sink| guarded.estimate(sink))?;
                let hidden = run
                    .states(
                        Layer::Hidden,
                        layer,
                        State::matrix(&found.draws, model.units(layer))?.into(),
                    )?
                    .into_bits();
                sink.stage(0.5..1.0, |sink| {
                    run.fill(&mut rows, method, chains, Some(hidden), sink)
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
                let hidden = hidden.transpose()?.map(States::into_bits);
                mixing =
                    sink.stage(0.0..1.0, |sink| run.fill(&mut rows, method, chains, hidden, sink))?;
            }
        }
        let rows = from_states(rows, &model.provenance().reading, Key::new(seed, Purpose::Bins))?;
        Ok(Samples { rows, method, mixing, guard, effective_samples })
    }

    fn method(&self) -> Result<SampleMethod> {
        use SampleMethod::{Exact, Gibbs, Guarded};
        let method = match (self.options.method, self.start) {
            (Some(method), _) => method,
            (None, Some(_)) => Gibbs,
            // Exact draws are made on the processor, whatever the device.
            (None, None) => match choose(&rbm_of(self.model), DeviceKind::Cpu)? {
                Choice::Exact(_) => Exact,
                Choice::Guarded => Guarded,
            },
        };
        ensure!(
            self.start.is_none() || !matches!(method, Exact | Guarded),
            InvalidOption,
            "method '{method}' does not start from given rows; use 'gibbs', 'pt' or 'tt'"
        );
        Ok(method)
    }
}
