//! Independent tasks on several threads, with one progress callback on the calling one.

use std::ops::ControlFlow;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU64, AtomicUsize};
use std::sync::{OnceLock, mpsc};
use std::thread;
use std::time::Duration;

use rbm_core::{Error, Progress, ProgressSink, Result};

/// The units of progress in one task.
const PARTS: u64 = 1000;
const POLL: Duration = Duration::from_millis(100);

type Callback<'a> = &'a mut dyn FnMut(Progress) -> ControlFlow<()>;

/// Calls `work` with each task, its share of the threads and its own callback. The first error,
/// a cancellation included, stops all work.
pub(crate) fn share<T: Sync>(
    tasks: &[T],
    threads: usize,
    sink: &mut ProgressSink<'_>,
    work: impl Fn(&T, usize, Callback<'_>) -> Result<()> + Sync,
) -> Result<()> {
    let (workers, total) = (threads.min(tasks.len()).max(1), PARTS * tasks.len() as u64);
    let (next, done, stop) = (AtomicUsize::new(0), AtomicU64::new(0), OnceLock::<Error>::new());
    let note = |outcome: Result<()>| drop(outcome.map_err(|error| stop.set(error)));
    let drain = |tell: &mut dyn FnMut()| {
        while let (None, Some(task)) = (stop.get(), tasks.get(next.fetch_add(1, Relaxed))) {
            let mut counted = 0;
            note(work(task, threads / workers, &mut |progress| {
                // A total that is an estimate may grow.
                let now =
                    (progress.done.saturating_mul(PARTS) / progress.total.max(1)).max(counted);
                done.fetch_add(now - counted, Relaxed);
                counted = now;
                tell();
                stop.get().map_or(ControlFlow::Continue(()), |_| ControlFlow::Break(()))
            }));
            done.fetch_add(PARTS - counted, Relaxed);
        }
    };
    let mut tell = || note(sink.now_and_then(done.load(Relaxed), total));
    thread::scope(|scope| {
        // Nothing is sent: the channel closes when the last helper ends.
        let (alive, helpers) = mpsc::channel::<()>();
        for alive in std::iter::repeat_n(alive, workers - 1) {
            // Where the system refuses a thread, the others do its work.
            let _ = thread::Builder::new().spawn_scoped(scope, || {
                drain(&mut || {});
                drop(alive);
            });
        }
        drain(&mut tell);
        while helpers.recv_timeout(POLL) == Err(mpsc::RecvTimeoutError::Timeout) {
            tell();
        }
    });
    stop.into_inner().map_or(Ok(()), Err)?;
    sink.goes_on(total, total);
    Ok(())
}
