//! A private thread pool, started when there is first enough work for it.

use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::scoped::run_scoped;

/// The work, in vector operations, below which waking one more thread costs more than it saves.
const GRAIN: usize = 70_000;

/// The threads that a computation may use: the calling one, and a pool of helpers.
#[derive(Clone, Debug)]
pub struct Threads {
    count: usize,
    pool: Arc<Mutex<Option<Arc<Pool>>>>,
}

#[derive(Debug)]
struct Pool {
    process: u32,
    helpers: Option<ThreadPool>,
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
    pub fn for_each<I>(&self, work: usize, tasks: I, run: impl Fn(I::Item) + Sync)
    where
        I: DoubleEndedIterator + ExactSizeIterator + Send,
    {
        let threads = self.sharing(work);
        if threads == 1 || tasks.len() <= 1 {
            return tasks.for_each(run);
        }
        let helpers = threads.min(tasks.len()) - 1;
        let queue = Mutex::new(tasks);
        // The caller takes from the front and helpers from the back, so that from one call to the
        // next a task tends to stay with the core that has its data in cache.
        let take = |is_helper: bool| {
            let mut tasks = queue.lock().unwrap_or_else(PoisonError::into_inner);
            if is_helper { tasks.next_back() } else { tasks.next() }
        };
        self.together(helpers, &|is_helper| std::iter::from_fn(|| take(is_helper)).for_each(&run));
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

    fn together(&self, helpers: usize, drain: &(dyn Fn(bool) + Sync)) {
        // Where the system refuses more threads, the caller does all the work.
        let Some(pool) = &self.pool().helpers else { return drain(false) };
        run_scoped(pool, helpers, &|| drain(true), || drain(false));
    }

    fn pool(&self) -> Arc<Pool> {
        let mut slot = self.pool.lock().unwrap_or_else(PoisonError::into_inner);
        slot.take_if(|pool| !pool.is_alive());
        Arc::clone(slot.get_or_insert_with(|| {
            let builder = ThreadPoolBuilder::new().thread_name(|index| format!("rbm-{index}"));
            let helpers = builder.num_threads(self.count - 1).build().ok();
            Arc::new(Pool { process: std::process::id(), helpers })
        }))
    }
}
