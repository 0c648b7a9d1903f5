use std::ops::{ControlFlow, Range};
use std::time::{Duration, Instant};

use crate::{Result, ensure};

/// Work that comes in small steps reports this often.
const INTERVAL: Duration = Duration::from_millis(100);

/// How far a long call has come. The unit of work depends on the call.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// The work finished so far.
    pub done: u64,
    /// All the work.
    pub total: u64,
}

/// What work with no progress of its own calls between its steps. An error from it ends the work.
pub type Poll<'a> = &'a mut dyn FnMut() -> Result<()>;

/// Where a long call sends its progress: the callback, rate-limited. It runs on the calling thread.
pub struct ProgressSink<'a> {
    callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>,
    last: Option<Instant>,
}

impl<'a> ProgressSink<'a> {
    /// The total that work in stages reports.
    pub const STAGED: u64 = 1_000_000;

    /// Reports to `callback`.
    pub fn new(callback: &'a mut dyn FnMut(Progress) -> ControlFlow<()>) -> Self {
        Self { callback, last: None }
    }

    /// Whether the callback has yet to hear anything, or has heard nothing for a while.
    pub fn is_due(&self) -> bool {
        self.last.is_none_or(|last| last.elapsed() >= INTERVAL)
    }

    /// Tells the callback, and returns whether it wants the work to go on.
    pub fn goes_on(&mut self, done: u64, total: u64) -> bool {
        let answer = (self.callback)(Progress { done, total });
        self.last = Some(Instant::now());
        answer.is_continue()
    }

    /// Tells the callback. For work that has no partial result, stopping is an error.
    pub fn reached(&mut self, done: u64, total: u64) -> Result<()> {
        ensure!(self.goes_on(done, total), Cancelled, "cancelled by the progress callback");
        Ok(())
    }

    /// [`reached`](Self::reached), if that is due.
    pub fn now_and_then(&mut self, done: u64, total: u64) -> Result<()> {
        if self.is_due() { self.reached(done, total) } else { Ok(()) }
    }

    /// The callback, to hand on to a public call.
    pub fn callback(&mut self) -> &mut dyn FnMut(Progress) -> ControlFlow<()> {
        self.callback
    }

    /// Does `work`, whose own progress fills the `span` of the whole that lies between 0 and 1.
    pub fn stage<T>(
        &mut self,
        span: Range<f64>,
        work: impl FnOnce(&mut ProgressSink<'_>) -> Result<T>,
    ) -> Result<T> {
        let mut tell = |Progress { done, total }| {
            let share = span.start + (span.end - span.start) * done as f64 / total as f64;
            let answer = self.now_and_then((share * Self::STAGED as f64) as u64, Self::STAGED);
            answer.map_or(ControlFlow::Break(()), ControlFlow::Continue)
        };
        work(&mut ProgressSink::new(&mut tell))
    }
}

/// The callback that never stops anything.
pub fn unwatched(_: Progress) -> ControlFlow<()> {
    ControlFlow::Continue(())
}
