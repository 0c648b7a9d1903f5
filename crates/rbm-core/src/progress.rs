use std::ops::ControlFlow;

use crate::{Result, ensure};

/// How far a long call has come. The unit of work depends on the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work finished so far.
    pub done: u64,
    /// All the work.
    pub total: u64,
}

/// A progress callback, as the inner crates pass it along. It runs on the calling thread.
pub struct Report<'a>(pub &'a mut dyn FnMut(Progress) -> ControlFlow<()>);

impl Report<'_> {
    /// Tells the callback, and returns whether it wants the work to go on.
    pub fn goes_on(&mut self, done: u64, total: u64) -> bool {
        (self.0)(Progress { done, total }).is_continue()
    }

    /// Tells the callback. For work that has no partial result, stopping is an error.
    pub fn reached(&mut self, done: u64, total: u64) -> Result<()> {
        ensure!(self.goes_on(done, total), Cancelled, "cancelled by the progress callback");
        Ok(())
    }
}

/// The callback that never stops anything.
pub fn unwatched(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
