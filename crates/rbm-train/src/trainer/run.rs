//! A whole run: updates, with pauses for the callback, the watch, the monitors and the clock.

use std::ops::ControlFlow;
use std::time::Instant;

use rbm_core::{ErrorKind, Progress, ProgressSink, Result, unwatched};
use rbm_data::Dataset;
use rbm_model::Model;

use super::{Feed, Trainer};
use crate::TrainOptions;

/// Trains a new model on `data` for a whole run. To hear what the watch says, use a [`Trainer`].
pub fn train(data: &Dataset, options: &TrainOptions) -> Result<Model> {
    let mut trainer = Trainer::new(data, options)?;
    trainer.run()?;
    trainer.model()
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Outcome {
    /// It made all its updates.
    Finished,
    /// The progress callback stopped it. Running again goes on from there.
    Stopped,
}

impl Trainer {
    /// Makes the updates that the run still lacks.
    pub fn run(&mut self) -> Result<Outcome> {
        self.run_with_progress(unwatched)
    }

    /// [`run`](Self::run), with a callback that counts updates and can stop it.
    ///
    /// The callback runs on this thread: at the start, about ten times a second, and at the end.
    /// With `time`, its total is an estimate that changes on the way.
    pub fn run_with_progress(
        &mut self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Outcome> {
        let mut sink = ProgressSink::new(&mut progress);
        let is_long = self.watch.is_worth(self.plan.begin_run());
        let is_watched = is_long && !self.mends_itself() || self.watch.memory.is_some();
        let total = loop {
            let (done, start) = (self.updates, Instant::now());
            let total = self.plan.expected_length(done, self.spent());
            let mut tell = || sink.now_and_then(done, total);
            let asked = if done < total { tell() } else { Ok(()) };
            let mut between = |_| tell().map_or(ControlFlow::Break(()), ControlFlow::Continue);
            let attended = asked.and_then(|()| self.pause(is_watched, &mut between));
            match done {
                0 => self.plan.deduct(start.elapsed().as_secs_f64()),
                _ => self.other_time += start.elapsed(),
            }
            match attended {
                Err(error) if error.kind() == ErrorKind::Cancelled => return Ok(Outcome::Stopped),
                measured => measured?,
            }
            if done >= total {
                break total;
            }
            self.timed(|trainer| trainer.update_until_pause(&sink))?;
        };
        self.check()?;
        sink.goes_on(total, total);
        Ok(Outcome::Finished)
    }

    /// Whether jumps prevent a collapse and balancing ends the swings between modes, which the watch
    /// would take for one. With validation rows it still has overfitting to watch for.
    fn mends_itself(&self) -> bool {
        let has_valid = self.monitor.as_ref().is_some_and(|monitor| monitor.valid.is_some());
        self.plan.options.jumps == Some(true) && self.plan.balance_steps().is_some() && !has_valid
    }

    /// Makes at least one update, and more until something else is due.
    fn update_until_pause(&mut self, sink: &ProgressSink<'_>) -> Result<()> {
        let (done, start) = (self.updates, Instant::now());
        let (stop, seconds) = self.plan.next_stop(done, self.spent());
        let pause = self.monitor.as_ref().map_or(stop, |it| it.next_after(done).min(stop));
        let pause = pause.min(self.watch.next_after(done));
        let has_time = || seconds == f64::INFINITY || start.elapsed().as_secs_f64() < seconds;
        self.update(Feed::default())?;
        while self.updates < pause && !sink.is_due() && has_time() {
            self.update(Feed::default())?;
        }
        Ok(())
    }

    /// The seconds that count against a time budget.
    pub(super) fn spent(&self) -> f64 {
        (self.time.saturating_add(self.other_time)).as_secs_f64()
    }
}
