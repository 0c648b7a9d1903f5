//! A run that saves checkpoints as it goes.

use std::ops::ControlFlow;
use std::path::Path;
use std::time::{Duration, Instant};

use rbm_core::{Error, ErrorKind, Progress, Result};

use crate::{Outcome, Trainer};

/// The time between two checkpoints, unless another is asked for.
pub const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(60);

/// The failures of a save that the next may be spared.
const MAY_PASS: [ErrorKind; 2] = [ErrorKind::Io, ErrorKind::TooLarge];

/// Runs `trainer`, and saves it at `path` after each `interval` and when `progress` stops it.
///
/// A disk or a memory that is full now may not be so at the end, so a save on the way that fails
/// only goes to `missed`. One after a stop is an error.
pub fn run_saving(
    trainer: &mut Trainer,
    path: &Path,
    interval: Duration,
    progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    missed: &mut dyn FnMut(Error),
) -> Result<Outcome> {
    loop {
        let (start, mut seen, mut is_stopped) = (Instant::now(), trainer.updates(), false);
        let outcome = trainer.run_with_progress(|now| {
            is_stopped |= progress(now).is_break();
            // A pause drops a measurement that is under way. One that outlasts the interval would
            // never end, so the pause waits for a new update.
            let has_moved = std::mem::replace(&mut seen, now.done) < now.done;
            match is_stopped || has_moved && start.elapsed() >= interval {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        })?;
        if outcome == Outcome::Finished {
            return Ok(outcome);
        }
        match trainer.save(path) {
            Ok(()) if is_stopped => return Ok(outcome),
            Ok(()) => {}
            Err(error) if !is_stopped && MAY_PASS.contains(&error.kind()) => missed(error),
            Err(error) => return Err(error),
        }
    }
}
