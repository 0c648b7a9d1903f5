//! The choice of a method, and where its chains start.

use std::ops::ControlFlow;

use rbm_context::{Context, on_device};
use rbm_core::{Progress, ProgressSink, Result, ensure, unwatched};
use rbm_data::{Dataset, starts_of};
use rbm_kernels::{Cpu, Device, Key, Layer, Purpose, States};
use rbm_model::{Model, rbm_of, rows_for};
use rbm_modes::State;
use rbm_options::{DeviceKind, Options};
use rbm_partition::exact::ExactSum;
use rbm_partition::{AisPlan, Choice, Effort, Guard, Guarded, choose};
use rbm_sampler::{Mixing, SampleMethod};

use crate::SampleOptions;
use crate::chains::Run;
use crate::held::Held;
use crate::temperature::Tempered;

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
    /// For the method `guarded`, its verdict and the modes' shares. With held columns or another
    /// temperature, those are of the RBM that stands in for the model.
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
pub fn sample_in(
    context: &Context,
    model: &Model,
    start: Option<&Dataset>,
    count: usize,
    options: &SampleOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<Samples> {
    ensure!(count > 0, InvalidOption, "the number of samples must be at least 1");
    let (held, seed) = (Held::new(model, &options.hold)?, options.run.seed);
    let start = start.map(|rows| {
        let rows = rows_for(model, Layer::Visible, rows).map_err(|error| error.at("start"))?;
        held.narrowed(starts_of(&rows, seed)?)
    });
    let tempered = Tempered::new(held.smaller_model()?, options.temperature)?;
    let (model, cpu, start) = (&tempered.nearest, context.cpu(), start.transpose()?);
    let states = States::zeros(tempered.population(count), &rbm_of(model).visible)?;
    let job = Job { model, start: start.as_ref(), options, cpu };
    let share = if tempered.is_whole() { 1.0 } else { 0.8 };
    let Drawn { mut states, method, mixing, mut guard, mut noise } =
        sink.stage(0.0..share, |sink| on_device!(context, device => job.on(device, states, sink)))?;
    if !tempered.is_whole() {
        let (key, size) = (Key::new(seed, Purpose::Annealing).branch(u64::MAX), states.rows());
        let kinship;
        (states, kinship) =
            sink.stage(share..1.0, |it| tempered.corrected(cpu, states, count, key, it))?;
        noise = noise.map(|noise| noise - 1.0 / size as f64 + kinship);
    }
    for mode in guard.iter_mut().flat_map(|guard| &mut guard.modes) {
        mode.visible_means = held.widened(|unit| mode.visible_means[unit]);
    }
    let rows = held.rows(states, Key::new(seed, Purpose::Bins))?;
    sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
    let worth = |noise: f64| if noise == 1.0 / count as f64 { count as f64 } else { noise.recip() };
    Ok(Samples { rows, method, mixing, guard, effective_samples: noise.map(worth) })
}

/// States of one RBM, and what [`Samples`] says of them.
struct Drawn {
    states: States,
    method: SampleMethod,
    mixing: Mixing,
    guard: Option<Guard>,
    /// One over the draws that they are worth.
    noise: Option<f64>,
}

struct Job<'a> {
    model: &'a Model,
    start: Option<&'a States>,
    options: &'a SampleOptions,
    cpu: &'a Cpu,
}

impl Job<'_> {
    fn on<D: Device>(
        &self,
        device: &D,
        mut rows: States,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Drawn> {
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
        let (mut mixing, mut guard, mut noise) = (Mixing::default(), None, None);
        match method {
            SampleMethod::Exact => {
                let sum = ExactSum::new(rbm)?;
                sum.check_time_on(cpu, options.exact_max_seconds)?;
                let key = Key::new(seed, Purpose::Enumeration);
                let (states, _) = sink.stage(0.0..1.0, |sink| sum.draws(cpu, count, key, sink))?;
                let states = State::matrix(&states, model.units(sum.layer()))?;
                rows = run.states(Layer::Visible, sum.layer(), states.into())?;
                noise = Some(1.0 / count as f64);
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
                noise = Some(found.squared_shares + 1.0 / chains.min(count) as f64);
                guard = Some(found.guard);
            }
            _ => {
                let chains = chains(start.map_or(CHAINS, States::rows));
                let hidden = start
                    .map(|start| run.states(Layer::Hidden, Layer::Visible, start.cycled(chains)?));
                let hidden = hidden.transpose()?.map(States::into_bits);
                mixing =
                    sink.stage(0.0..1.0, |sink| run.fill(&mut rows, method, chains, hidden, sink))?;
            }
        }
        Ok(Drawn { states: rows, method, mixing, guard, noise })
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
