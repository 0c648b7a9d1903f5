//! Runs borrowed work on a pool, and waits only for the threads that have started on it.
//!
//! A rayon scope waits for every job to start. On a busy machine that costs a time slice for each
//! kernel, and makes two threads ten times slower than one.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rayon::ThreadPool;

/// How long the calling thread polls for helpers at work before it sleeps. Waking takes longer than
/// the tail of a typical kernel.
const POLLS: usize = 5000;

type Work<'a> = &'a (dyn Fn() + Sync);

/// A helper holds the read lock for as long as it works.
struct Scope {
    work: RwLock<Option<Work<'static>>>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

/// Closes a scope when it is dropped, and waits for the helpers that have entered it.
struct ScopeGuard<'a>(&'a Scope);

impl Drop for ScopeGuard<'_> {
    fn drop(&mut self) {
        let polled = (0..POLLS).find_map(|_| {
            std::hint::spin_loop();
            self.0.work.try_write().ok()
        });
        let wait = || self.0.work.write().unwrap_or_else(PoisonError::into_inner);
        *polled.unwrap_or_else(wait) = None;
    }
}

/// Runs `own`. Each of `helpers` threads that wakes before that has ended runs `work`.
pub fn run_scoped(pool: &ThreadPool, helpers: usize, work: Work<'_>, own: impl FnOnce()) {
    #[expect(unsafe_code)]
    // SAFETY: `work` is used only under the read lock, and `guard` removes it under the write
    // lock before this function returns or unwinds.
    let work = unsafe { std::mem::transmute::<Work<'_>, Work<'static>>(work) };
    let scope = Arc::new(Scope { work: RwLock::new(Some(work)), panic: Mutex::new(None) });
    let guard = ScopeGuard(&scope);
    for scope in std::iter::repeat_n(&scope, helpers).map(Arc::clone) {
        pool.spawn(move || {
            let Ok(lock) = scope.work.try_read() else { return };
            if let Some(Err(panic)) = lock.map(|work| catch_unwind(AssertUnwindSafe(work))) {
                *scope.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
            }
        });
    }
    own();
    drop(guard);
    if let Some(panic) = scope.panic.lock().unwrap_or_else(PoisonError::into_inner).take() {
        resume_unwind(panic);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::sync::atomic::{AtomicBool, Ordering};

    use super::*;

    fn pool() -> ThreadPool {
        rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap()
    }

    #[test]
    fn a_late_helper_is_not_awaited_and_does_nothing() {
        let (pool, busy, helped) = (pool(), Arc::new(Barrier::new(2)), AtomicBool::new(false));
        let its_end = Arc::clone(&busy);
        pool.spawn(move || _ = its_end.wait());
        run_scoped(&pool, 1, &|| helped.store(true, Ordering::Relaxed), || {});
        busy.wait();
        pool.install(|| {});
        assert!(!helped.into_inner());
    }

    #[test]
    #[should_panic(expected = "in the helper")]
    fn a_helper_at_work_is_awaited_and_its_panic_reaches_the_caller() {
        let started = Barrier::new(2);
        let work = || {
            started.wait();
            panic!("in the helper");
        };
        run_scoped(&pool(), 1, &work, || _ = started.wait());
    }
}
