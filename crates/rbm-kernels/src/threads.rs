//! A private thread pool, started when there is first enough work for it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use crate::crew::Crew;

/// The work, in vector operations, below which waking one more thread costs more than it saves.
const GRAIN: usize = 70_000;

/// The threads that a computation may use: the calling one, and a pool of helpers.
#[derive(Clone)]
pub struct Threads {
    count: usize,
    pool: Arc<Mutex<Option<Arc<Pool>>>>,
}

impl std::fmt::Debug for Threads {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.debug_struct("Threads").field("count", &self.count).finish_non_exhaustive()
    }
}

/// The tasks that are left of one thread's share, on cache lines of their own.
#[repr(align(128))]
struct Share<T>(Mutex<VecDeque<T>>);

struct Pool {
    process: u32,
    helpers: Option<Crew>,
}

impl Pool {
    fn is_alive(&self) -> bool {
        self.process == std::process::id()
    }
}

impl Drop for Pool {
    fn drop(&mut self) {
        // After a fork the helpers are gone, and the locks that they held stay locked.
        if !self.is_alive() {
            std::mem::forget(self.helpers.take());
        }
    }
}

impl Threads {
    /// At most `count` threads, or one per core.
    pub fn new(count: Option<usize>) -> Self {
        // Asking the system reads several files, which takes longer than a small evaluation.
        static CORES: OnceLock<usize> = OnceLock::new();
        let ask = || std::thread::available_parallelism().map_or(1, usize::from);
        let cores = || *CORES.get_or_init(ask);
        Self { count: count.unwrap_or_else(cores), pool: Arc::default() }
    }

    /// The most threads that it uses.
    pub fn count(&self) -> usize {
        self.count
    }

    /// How many threads will share this many vector operations.
    #[inline]
    pub fn sharing(&self, work: usize) -> usize {
        (work / GRAIN).clamp(1, self.count)
    }

    /// Runs `run` on every task. `work` estimates the vector operations of all tasks together.
    #[inline]
    pub fn for_each<T: Send>(
        &self,
        work: usize,
        tasks: impl Iterator<Item = T>,
        run: impl Fn(T) + Sync,
    ) {
        self.share(work, tasks, |own| own.for_each(&run));
    }

    /// The same, but `run` is called once on each thread, with the tasks that fall to it.
    ///
    /// Each thread starts on its own stretch of the tasks, so that from one call to the next they stay with
    /// the core that has their data in cache. Cores differ in speed, so it then takes from the ends of the others'.
    #[inline]
    pub fn share<T: Send>(
        &self,
        work: usize,
        mut tasks: impl Iterator<Item = T>,
        run: impl Fn(&mut dyn Iterator<Item = T>) + Sync,
    ) {
        if self.sharing(work) == 1 {
            return run(&mut tasks);
        }
        let mut tasks = Vec::from_iter(tasks).into_iter();
        let (count, threads) = (tasks.len(), self.sharing(work).min(tasks.len()));
        if threads <= 1 {
            return run(&mut tasks);
        }
        let shares = Vec::from_iter((0..threads).map(|seat| {
            let length = (seat + 1) * count / threads - seat * count / threads;
            Share(Mutex::new(tasks.by_ref().take(length).collect()))
        }));
        self.together(threads - 1, &|seat| {
            let mut own = (seat..threads).chain(0..seat).flat_map(|owner| {
                let Share(share) = &shares[owner];
                std::iter::from_fn(move || {
                    let mut left = share.lock().unwrap_or_else(PoisonError::into_inner);
                    if owner == seat { left.pop_front() } else { left.pop_back() }
                })
            });
            run(&mut own);
        });
    }

    /// `value(index)` for each index below `count`.
    pub fn map<T: Send + Default>(
        &self,
        work: usize,
        count: usize,
        value: impl Fn(usize) -> T + Sync,
    ) -> Vec<T> {
        let mut values: Vec<T> = std::iter::repeat_with(T::default).take(count).collect();
        self.for_each(work, values.iter_mut().enumerate(), |(index, slot)| *slot = value(index));
        values
    }

    fn together(&self, helpers: usize, drain: &(dyn Fn(usize) + Sync)) {
        match &self.pool().helpers {
            Some(crew) => crew.run(helpers, drain),
            // Where the system refuses more threads, the caller does all the work.
            None => drain(0),
        }
    }

    fn pool(&self) -> Arc<Pool> {
        let mut slot = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|pool| !pool.is_alive());
        Arc::clone(slot.get_or_insert_with(|| {
            Arc::new(Pool { process: std::process::id(), helpers: Crew::new(self.count - 1) })
        }))
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering};

    use super::*;

    /// The first task of the caller ends only once all others have, so the helpers must take its share.
    #[test]
    fn each_task_runs_once_and_a_slow_thread_is_relieved() {
        let (threads, count, done) = (Threads::new(Some(3)), 31, AtomicUsize::new(0));
        let found = threads.map(usize::MAX, count, |task| {
            while task == 0 && done.load(Ordering::SeqCst) < count - 1 {
                std::thread::yield_now();
            }
            done.fetch_add(1, Ordering::SeqCst);
            task
        });
        assert_eq!((found, done.into_inner()), (Vec::from_iter(0..count), count));
    }
}
