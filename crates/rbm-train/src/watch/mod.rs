//! Training that watches itself. Until it intervenes, the watch only reads.

mod event;
mod judges;
mod memory;
mod pace;

use rbm_conditionals::{Inference, MissingOptions};
use rbm_context::Context;
use rbm_core::{ProgressSink, Result};
use rbm_data::{Dataset, log_jacobians, mean_over};
use rbm_kernels::{Key, Purpose};
use rbm_model::Model;
use rbm_partition::{QuickLogZ, RoughLogZ, Surplus};

pub use self::event::{Event, EventKind};
use self::judges::judges;
pub(crate) use self::memory::Memory;
use self::memory::Snapshot;
use self::pace::Pace;
use crate::engine::Engine;
use crate::plan::Plan;
use crate::rows::some_states;

/// The rows of the training data that a quick log Z sees.
const QUICK_ROWS: usize = 1024;
/// A fall is far if it is more than this share of the best log-likelihood, and so many nats.
const FAR: [f64; 2] = [0.05, 1.0];
/// The share of the mass that may lie in other modes than the data's rows before that is said.
const MISPLACED: f64 = 0.25;

pub(crate) struct Watch {
    pace: Pace,
    /// Nothing, before the first check.
    pub memory: Option<Memory>,
    pub events: Vec<Event>,
}

/// Training as it stands.
pub(crate) struct Scene<'a> {
    pub context: &'a Context,
    pub plan: &'a Plan,
    pub model: &'a Model,
    pub data: &'a Dataset,
    pub valid: Option<&'a Dataset>,
    pub updates: u64,
}

impl Watch {
    pub fn new(model: &Model, data: &Dataset, plan: &Plan) -> Self {
        Self { pace: Pace::new(plan, model, data), memory: None, events: Vec::new() }
    }

    /// Whether a whole run of this `length` is watched when the option is left on `auto`.
    pub fn is_worth(&self, length: u64) -> bool {
        length >= self.pace.least_length
    }

    /// The next number of updates, past this one, at which an interval ends.
    pub fn next_after(&self, updates: u64) -> u64 {
        (updates + 1).next_multiple_of(self.pace.interval)
    }

    pub fn is_due(&self, updates: u64, is_end: bool) -> bool {
        let is_time = is_end || updates.is_multiple_of(self.pace.interval);
        self.memory.as_ref().is_none_or(|memory| memory.last < updates && is_time)
    }

    /// What is left of the learning rate.
    pub fn rate_share(&self) -> f64 {
        self.events.iter().filter(|it| it.kind == EventKind::RolledBack).map(|_| 0.5).product()
    }

    pub fn has_intervened(&self) -> bool {
        self.events.iter().any(|event| event.kind != EventKind::UnevenModes)
    }

    /// Judges the model, and returns the one that `engine` has gone back to, if it has.
    /// If `sink` cancels, nothing has changed.
    pub fn check(
        &mut self,
        scene: &Scene<'_>,
        engine: &mut dyn Engine,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Option<Model>> {
        let Scene { context, plan, model, data, valid, updates } = *scene;
        let (cpu, is_end) = (context.cpu(), plan.ends_at(updates));
        let key = Key::new(plan.options.run.seed, Purpose::Watch);
        let rows = &some_states(data, QUICK_ROWS, key.branch(0))?;
        let judges = judges(valid.unwrap_or(data), key.branch(1))?;
        let key = key.branch(2).branch(updates);

        let mut now = Memory::new(model, Snapshot::of(engine, updates, RoughLogZ::default())?)?;
        if let Some(memory) = &self.memory {
            now.peaks.clone_from(&memory.peaks);
        }
        let quick = QuickLogZ { cpu, model, rows, key: key.branch(0) };
        now.best.log_z = quick.log_z(&mut now.peaks, sink)?;
        let best = &self.memory.as_ref().unwrap_or(&now).best;
        let mut score = |it: &Snapshot| likelihood(it, &judges, scene, sink);
        let (found, highest) = (score(&now.best)?, score(best)?);

        let fall = highest - best.log_z.doubt - found;
        let is_low = fall > (FAR[0] * highest.abs()).max(FAR[1]);
        let kind = if is_end {
            (is_low || fall > 0.0 && self.has_intervened()).then_some(EventKind::KeptBest)
        } else {
            // A single low check may be a swing that training undoes by itself.
            let was_low = self.memory.as_ref().is_some_and(|memory| memory.was_low);
            (is_low && was_low).then_some(EventKind::RolledBack)
        };
        let earlier = kind.map(|_| best.model(model)).transpose()?;
        // The units of the data change no decision, and only the figures that are shown.
        let jacobian = mean_over(&judges, &log_jacobians(&judges)?);
        let mut events = Vec::from_iter(kind.map(|kind| {
            let rows = if valid.is_some() { "validation" } else { "training" };
            let deed = match kind {
                EventKind::KeptBest => "that model is the result",
                _ => "training went back to that model, and halved the learning rate",
            };
            let [found, highest] = [found, highest].map(|it| it + jacobian);
            let message = format!(
                "after {updates} updates the {rows} rows' log-likelihood was about {found:.1}, \
                 down from {highest:.1} after {}: {deed}",
                best.updates
            );
            Event { updates, kind, message }
        }));
        // The check of the fit judges a balanced model by far better weights.
        if is_end && plan.balance_steps().is_none() {
            let model = earlier.as_ref().unwrap_or(model);
            let quick = QuickLogZ { model, key: key.branch(1), ..quick };
            events.extend(warning(quick.surplus(&mut now.peaks.clone(), sink)?, updates));
        }

        if let Some(model) = &earlier {
            engine.write(model)?;
            engine.restore(&best.state)?;
        }
        if let Some(memory) = self.memory.take().filter(|_| found < highest) {
            now.best = memory.best;
        }
        self.memory = Some(Memory { was_low: is_low && kind.is_none(), ..now });
        self.events.append(&mut events);
        Ok(earlier)
    }
}

/// The mean ln p(v) of `rows`. A model too large to be weighed is worse than any other.
fn likelihood(
    snapshot: &Snapshot,
    rows: &Dataset,
    scene: &Scene<'_>,
    sink: &mut ProgressSink<'_>,
) -> Result<f64> {
    let (missing, seed) = (&MissingOptions::default(), scene.plan.options.run.seed);
    let inference = Inference { context: scene.context, missing, seed };
    let log_weights =
        inference.log_weights(&snapshot.model(scene.model)?, rows, None, sink)?.values;
    let mean = mean_over(rows, &log_weights) - snapshot.log_z.value;
    Ok(if mean.is_finite() { mean } else { f64::NEG_INFINITY })
}

fn warning(Surplus { of_model, of_data, noise }: Surplus, updates: u64) -> Option<Event> {
    (of_model - of_data - noise > MISPLACED).then(|| {
        let message = format!(
            "the model puts {:.0}% of its mass in modes that hold {:.0}% of the training rows, so \
             its samples will not be like them; a decaying learning rate or 'jumps' may help",
            100.0 * of_model,
            100.0 * of_data
        );
        Event { updates, kind: EventKind::UnevenModes, message }
    })
}
