//! Where the watch meets the training loop.

use std::ops::ControlFlow;

use rbm_core::{Progress, ProgressSink, Result};

use super::Trainer;
use crate::Event;
use crate::watch::Scene;

impl Trainer {
    /// What the watch has had to say, oldest first. A checkpoint keeps it.
    pub fn events(&self) -> &[Event] {
        &self.watch.events
    }

    /// Makes the watch's check and the monitor's measurements that are due at this update.
    /// `watched_unasked` says whether the watch is on where its option is left on `auto`.
    pub(super) fn attend(
        &mut self,
        watched_unasked: bool,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let (updates, is_on) = (self.updates, self.plan.options.watch.unwrap_or(watched_unasked));
        if is_on && self.watch.is_due(updates, self.plan.ends_at(updates)) {
            self.check()?;
            let Self { context, plan, data, engine, watch, monitor, last_good, .. } = self;
            let valid = monitor.as_ref().and_then(|monitor| monitor.valid.as_ref());
            let scene = Scene { context, plan, model: &last_good.0, data, valid, updates };
            if let Some(model) =
                watch.check(&scene, engine.as_mut(), &mut ProgressSink::new(progress))?
            {
                (last_good.0, plan.rate_share) = (model, watch.rate_share());
            }
        }
        self.measure(progress)
    }
}
