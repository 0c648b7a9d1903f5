//! A model in training, and one update of it.

mod checkpoint;
mod ending;
pub(crate) mod manual;
pub(crate) mod run;
mod watching;

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use rbm_context::Context;
use rbm_core::{Poll, Progress, Result, ensure, unwatched};
use rbm_data::{Batch, Batches, Dataset, check_complete, rows_that_count, units_of};
use rbm_formats::model_fingerprint;
use rbm_kernels::{Key, Layer, Purpose, Step};
use rbm_model::{Fit, Model, Provenance, model_like, rows_for};
use rbm_options::{DeviceKind, Options};
use rbm_sampler::Mixing;

use crate::TrainOptions;
use crate::average::AVERAGING_INTERVAL;
use crate::brake::Brake;
use crate::engine::{Engine, UpdateRows, engine};
use crate::jumps::Jumps;
use crate::monitor::{Measurement, Monitor, MonitorOptions};
use crate::phase::GapSteps;
use crate::plan::Plan;
use crate::resumed::{Resumed, hexadecimal};
use crate::start::{continued_model, fresh_model};
use crate::watch::Watch;

/// The updates between two checks that the parameters are still finite. A check copies them.
const CHECK_INTERVAL: u64 = 256;
/// The updates between two renewals of chains.
const RENEWAL_INTERVAL: u64 = 20;

/// What the caller supplies to one update, in place of the trainer's data and sampler.
#[derive(Default)]
struct Feed {
    batch: Option<Dataset>,
    negatives: Option<Dataset>,
}

impl Feed {
    fn new(model: &Model, batch: Option<&Dataset>, negatives: Option<&Dataset>) -> Result<Self> {
        let own = |rows| rows_for(model, Layer::Visible, rows);
        let whole = |rows| own(rows).and_then(|rows| check_complete(&rows).map(|()| rows));
        Ok(Self {
            batch: batch.map(own).transpose().map_err(|error| error.at("batch"))?,
            negatives: negatives.map(whole).transpose().map_err(|error| error.at("negatives"))?,
        })
    }
}

/// How far the end of the run has come, for the model as it is now.
#[derive(Default)]
struct Ending {
    /// Whether it has been averaged and balanced, as far as the plan asks for either.
    is_settled: bool,
    fit: Option<Fit>,
}

/// A model in training. Step it yourself, or let it run.
pub struct Trainer {
    context: Context,
    plan: Plan,
    data: Dataset,
    /// The means of its units, once a missing cell has had to start at them.
    means: Vec<f32>,
    batches: Batches,
    batch: Batch,
    negatives: Batch,
    engine: Box<dyn Engine>,
    jumps: Option<Jumps>,
    updates: u64,
    time: Duration,
    /// What runs have spent on the watch and the monitors.
    other_time: Duration,
    /// The model at the last check, and its number of updates.
    last_good: (Model, u64),
    /// Whether the model has changed since that check.
    is_unchecked: bool,
    diverged: bool,
    monitor: Option<Monitor>,
    watch: Watch,
    /// See [`Place::origin`](rbm_formats::Place::origin).
    origin: Option<String>,
    resumed: Resumed,
    ending: Ending,
}

impl Trainer {
    /// A trainer of a new model.
    pub fn new(data: &Dataset, options: &TrainOptions) -> Result<Self> {
        let data = &rows_that_count(data)?;
        let plan = Plan::new(options, data)?;
        Self::start(plan.constrained(fresh_model(data, &plan.options)?)?, data, plan)
    }

    /// A trainer that starts from a copy of `model`, whatever `options` say of hidden units and
    /// first values. Its chains and its schedule start anew.
    pub fn from_model(model: &Model, data: &Dataset, options: &TrainOptions) -> Result<Self> {
        let data = &rows_that_count(&rows_for(model, Layer::Visible, data)?)?;
        let hidden = model.units(Layer::Hidden);
        let plan = Plan::new(&TrainOptions { hidden, ..options.clone() }, data)?;
        let first = plan.constrained(continued_model(model, data, options.offsets)?)?;
        let mut trainer = Self::start(first, data, plan)?;
        trainer.origin = Some(model_fingerprint(model));
        Ok(trainer)
    }

    fn start(model: Model, data: &Dataset, plan: Plan) -> Result<Self> {
        let (seed, context) = (plan.options.run.seed, Context::new(&plan.options.run));
        let shuffle_seed = plan.options.shuffle.then_some(seed);
        Ok(Self {
            batches: Batches::new(data.rows(), plan.sizes.batch, shuffle_seed)?
                .weighing(data, seed),
            means: Vec::new(),
            batch: Batch::default(),
            negatives: Batch::default(),
            engine: engine(&context, &model, &plan, Brake::new(data, plan.sizes.batch))?,
            jumps: (plan.options.jumps == Some(true))
                .then(|| Jumps::new(context.cpu(), &model, &plan.options))
                .transpose()?,
            watch: Watch::new(&model, data, &plan),
            data: data.clone(),
            context,
            plan,
            updates: 0,
            time: Duration::ZERO,
            other_time: Duration::ZERO,
            last_good: (model, 0),
            is_unchecked: false,
            diverged: false,
            monitor: None,
            origin: Some(String::new()),
            resumed: Resumed::default(),
            ending: Ending::default(),
        })
    }

    /// From now on, measures the model as `options` say: before the next update, at their
    /// intervals, and at the end of the run. That changes no parameter, and none of
    /// [`seconds`](Self::seconds).
    ///
    /// With `valid`, likelihoods are also measured on those rows, and the watch judges by them.
    /// The file at `log` is replaced, and gets a line for each measured update as it comes: JSON
    /// Lines if its name ends in `.jsonl`, `.ndjson` or `.json`, and otherwise CSV. If a write to it
    /// fails, training goes on without it, and the trainer's record has a note.
    pub fn monitor(
        &mut self,
        options: &MonitorOptions,
        valid: Option<&Dataset>,
        log: Option<&Path>,
    ) -> Result<()> {
        let run = &self.plan.options.run;
        let mut monitor =
            Monitor::new(&self.context, &self.last_good.0, &self.data, valid, options, run)?;
        let valid = valid.map(hexadecimal);
        if self.monitor.is_none() {
            self.resumed.check_valid(valid.as_deref())?;
            monitor.go_on_from(&self.resumed.measured);
        }
        if let Some(path) = log {
            monitor.log_to(path)?;
        }
        (self.resumed.valid, self.resumed.measured) = (valid, Default::default());
        self.monitor = Some(monitor);
        Ok(())
    }

    /// What has been measured since the last call of [`monitor`](Self::monitor), oldest first.
    pub fn measurements(&self) -> &[Measurement] {
        self.monitor.as_ref().map_or(&[], |monitor| &monitor.measurements)
    }

    /// Makes one update, on the next batch of the trainer's data.
    ///
    /// The rate is constant unless the options give a length, such as `updates` or `time`. Past
    /// that length it stays at the schedule's last value, which may be zero. The update that
    /// reaches a count of `updates` or `epochs` ends the run as [`run`](Self::run) would: with any averaging and
    /// balancing, and the check.
    pub fn step(&mut self) -> Result<()> {
        self.attend(false, &mut unwatched)?;
        self.timed(|trainer| trainer.update(Feed::default()))?;
        match self.plan.options.time {
            // The caller cannot know which step will be the last, and may well take more.
            Some(_) => self.attend(false, &mut unwatched),
            None => self.pause(false, &mut unwatched),
        }
    }

    /// Like [`step`](Self::step), with all rows of `batch` as the batch.
    pub fn step_with(&mut self, batch: &Dataset) -> Result<()> {
        self.monitored_step(Feed::new(&self.last_good.0, Some(batch), None)?)
    }

    /// A copy of the model as it is now.
    ///
    /// If training has diverged, the first call to notice returns that error. From then on this
    /// gives the last model that was seen to be finite.
    pub fn model(&mut self) -> Result<Model> {
        if !self.diverged {
            self.check()?;
        }
        let (mut model, updates) = self.last_good.clone();
        let mut provenance = Provenance::default();
        provenance.reading = self.data.reading().clone();
        let mut options = self.plan.record(updates);
        // A watch that has only checked is no part of what repeats the run.
        options.watch = Some(self.watch.has_intervened());
        if !self.ending.is_settled {
            (options.averaging, options.balance_steps) = (Some(0.0), Some(0));
        }
        provenance.training =
            options.values().into_iter().map(|(name, value)| (name.into(), value)).collect();
        provenance.fit = self.ending.fit.clone();
        model.set_provenance(provenance)?;
        Ok(model)
    }

    /// The number of updates so far.
    pub fn updates(&self) -> u64 {
        self.updates
    }

    /// The time spent on those updates alone. After single steps, a GPU may still be at work on the
    /// last few, whose time counts once the [`model`](Self::model) has been read.
    pub fn seconds(&self) -> f64 {
        self.time.as_secs_f64()
    }

    /// The learning rate of the next update.
    pub fn learning_rate(&self) -> f64 {
        self.plan.rate(self.updates)
    }

    /// How often the sampler's proposals have been accepted since the start.
    pub fn mixing(&self) -> Mixing {
        self.engine.mixing()
    }

    fn monitored_step(&mut self, feed: Feed) -> Result<()> {
        self.attend(false, &mut unwatched)?;
        self.timed(|trainer| trainer.update(feed))?;
        self.attend(false, &mut unwatched)
    }

    /// Lets the monitor measure whatever is due.
    fn measure(&mut self, progress: &mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<()> {
        let (updates, is_end) = (self.updates, self.plan.ends_at(self.updates));
        let seconds_left = self.plan.seconds_left(self.spent());
        let is_due = |it: &Monitor| it.is_due(updates, is_end) && it.longest <= seconds_left;
        if self.monitor.as_ref().is_some_and(is_due) {
            self.check()?;
            let end = is_end.then(|| self.plan.sizes.steps_in(updates, self.plan.gibbs_steps));
            if let Some(monitor) = &mut self.monitor {
                monitor.measure(&self.context, &self.last_good.0, updates, end, progress)?;
            }
        }
        Ok(())
    }

    fn timed(&mut self, updates: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let (start, before) = (Instant::now(), self.updates);
        let outcome = updates(self);
        self.time += start.elapsed();
        if self.updates > before {
            self.plan.keep_time(self.updates, self.spent());
        }
        outcome
    }

    fn update(&mut self, feed: Feed) -> Result<()> {
        self.update_polling(feed, &mut || Ok(()))
    }

    fn update_polling(&mut self, feed: Feed, poll: Poll<'_>) -> Result<()> {
        let step = self.plan.step(self.updates);
        self.count_update(feed, Some(&step), poll)?;
        if self.updates.is_multiple_of(AVERAGING_INTERVAL) && self.plan.averages_at(self.updates) {
            self.engine.add_to_average()?;
        }
        self.check_now_and_then()
    }

    /// Makes an update and counts it. With no `step`, it stops at the gradient.
    fn count_update(&mut self, feed: Feed, step: Option<&Step>, poll: Poll<'_>) -> Result<()> {
        self.refuse_if_diverged()?;
        let key = Key::new(self.plan.options.run.seed, Purpose::Binarization).branch(self.updates);
        let threads = self.context.threads();
        match &feed.batch {
            Some(rows) => self.batch.gather(rows, 0..rows.rows(), key, threads)?,
            None => {
                let rows = self.batches.rows(self.updates).iter().copied();
                self.batch.gather(&self.data, rows, key, threads)?;
            }
        }
        let gaps = self.fill_gaps()?;
        if let Some(rows) = &feed.negatives {
            self.negatives.gather(
                rows,
                0..rows.rows(),
                key.branch(u64::MAX),
                self.context.threads(),
            )?;
        } else {
            self.renew()?;
            if let Some(jumps) = &mut self.jumps {
                jumps.make(self.engine.as_mut(), &self.data, self.updates)?;
            }
        }
        let negatives = feed.negatives.map(|_| &self.negatives);
        self.engine.update(
            UpdateRows { batch: &self.batch, gaps, negatives },
            step,
            self.updates,
            poll,
        )?;
        (self.updates, self.is_unchecked, self.ending) =
            (self.updates + 1, true, Ending::default());
        Ok(())
    }

    /// Starts some chains anew at rows of the batch, if that is due. They take turns.
    fn renew(&mut self) -> Result<()> {
        let per_update = self.plan.options.renewal.unwrap_or(0.0) * self.plan.sizes.chains as f64;
        let [first, end] = [self.updates, self.updates + RENEWAL_INTERVAL]
            .map(|updates| (updates as f64 * per_update) as usize);
        if !self.updates.is_multiple_of(RENEWAL_INTERVAL) || first == end {
            return Ok(());
        }
        let key = Key::new(self.plan.options.run.seed, Purpose::Renewal).branch(self.updates);
        self.engine.renew(&self.batch, first..end, key)
    }

    /// Starts the batch's missing cells at their columns' means, and returns the steps that draw them
    /// given its known ones. The gradient then is, on average, that of the known cells' likelihood.
    fn fill_gaps(&mut self) -> Result<Option<GapSteps>> {
        let Some(rows) = self.batch.rows_if_incomplete() else { return Ok(None) };
        if self.means.is_empty() {
            self.means = self.data.means().into_iter().map(|mean| mean as f32).collect();
        }
        let key = Key::new(self.plan.options.run.seed, Purpose::Gaps).branch(self.updates);
        self.batch.fill_gaps(&units_of(&self.data).draws(rows, &self.means, key.branch(0))?);
        Ok(Some(GapSteps { count: self.plan.options.missing_steps, key: key.branch(1) }))
    }

    fn check_now_and_then(&mut self) -> Result<()> {
        if self.updates.is_multiple_of(CHECK_INTERVAL) { self.keep_if_good() } else { Ok(()) }
    }

    /// [`keep_if_good`](Self::keep_if_good) between updates. The wait for those that a GPU has yet to
    /// make is part of their time.
    fn check(&mut self) -> Result<()> {
        if self.is_unchecked && self.context.device() != DeviceKind::Cpu {
            self.timed(|trainer| trainer.engine.finish())?;
        }
        self.keep_if_good()
    }

    /// Makes the present model the last good one, if it is good.
    fn keep_if_good(&mut self) -> Result<()> {
        if !self.is_unchecked {
            return Ok(());
        }
        let (parameters, offsets) = self.engine.read()?;
        self.diverged = !parameters.is_finite();
        self.refuse_if_diverged()?;
        let model = model_like(&self.last_good.0, parameters, &offsets)?;
        (self.last_good, self.is_unchecked) = ((model, self.updates), false);
        Ok(())
    }

    fn refuse_if_diverged(&self) -> Result<()> {
        ensure!(
            !self.diverged,
            Diverged,
            "training diverged: the parameters were no longer finite after {} updates; the last \
             good model is from update {}; lower 'learning-rate'",
            self.updates,
            self.last_good.1
        );
        Ok(())
    }
}

/// What the monitor has had to leave out, for people.
pub fn monitor_notes(trainer: &Trainer) -> &[String] {
    trainer.monitor.as_ref().map_or(&[], |monitor| &monitor.notes)
}

impl std::fmt::Debug for Trainer {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        (formatter.debug_struct("Trainer"))
            .field("options", &self.plan.options)
            .field("updates", &self.updates)
            .finish_non_exhaustive()
    }
}
