//! Helper threads that join in borrowed work, and stay awake from one kernel to the next.
//!
//! The caller waits only for the helpers that have started. A rayon scope waits for every job to start,
//! which on a busy machine costs a time slice for each kernel. It also hands the jobs out one by one,
//! where these helpers all watch one board.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::atomic::Ordering::{Relaxed, SeqCst};
use std::sync::atomic::{AtomicBool, AtomicU64};
use std::sync::{Arc, Mutex, PoisonError, RwLock};

use rayon::{ThreadPool, ThreadPoolBuilder};

/// How often the caller polls for helpers at work before it sleeps. Waking takes longer than the tail
/// of a typical kernel.
const POLLS: usize = 5000;
/// How often an idle helper yields its core before it sleeps. That outlasts the pause between two
/// updates, and is well under a millisecond.
const YIELDS: usize = 500;

/// It is told the seat of its thread: 0 for the caller, and from 1 on for the helpers.
type Work<'a> = &'a (dyn Fn(usize) + Sync);

pub struct Crew {
    pool: ThreadPool,
    board: Arc<Board>,
}

#[derive(Default)]
struct Board {
    /// The work, and the last seat that it has use for. A helper holds the read lock while it works.
    post: RwLock<Option<(Work<'static>, usize)>>,
    /// How many posts there have been.
    posts: AtomicU64,
    is_taken: AtomicBool,
    is_closed: AtomicBool,
    /// For each helper, whether it is watching the board or on its way there.
    is_awake: Vec<AtomicBool>,
    panic: Mutex<Option<Box<dyn Any + Send>>>,
}

/// Takes the post down when it is dropped, and waits for the helpers that have started on it.
struct Posted<'a>(&'a Board);

impl Drop for Posted<'_> {
    fn drop(&mut self) {
        self.0.set(None);
        let panic = self.0.panic.lock().unwrap_or_else(PoisonError::into_inner).take();
        self.0.is_taken.store(false, SeqCst);
        if let Some(panic) = panic.filter(|_| !std::thread::panicking()) {
            resume_unwind(panic);
        }
    }
}

impl Crew {
    /// `None` if the system refuses so many threads.
    pub fn new(helpers: usize) -> Option<Self> {
        let builder = ThreadPoolBuilder::new().thread_name(|index| format!("rbm-{index}"));
        let is_awake = std::iter::repeat_with(AtomicBool::default).take(helpers).collect();
        let board = Arc::new(Board { is_awake, ..Board::default() });
        Some(Self { pool: builder.num_threads(helpers).build().ok()?, board })
    }

    /// Runs `work` here, and on each of so many `helpers` that turns up before it has ended here. While
    /// the crew is busy with other work, none does.
    pub fn run(&self, helpers: usize, work: Work<'_>) {
        if self.board.is_taken.swap(true, SeqCst) {
            return work(0);
        }
        let _posted = Posted(&self.board);
        #[expect(unsafe_code)]
        // SAFETY: helpers use `work` only under the read lock, and `_posted` removes it under the write
        // lock before this function returns or unwinds.
        let lent = unsafe { std::mem::transmute::<Work<'_>, Work<'static>>(work) };
        self.board.set(Some((lent, helpers)));
        self.board.posts.fetch_add(1, SeqCst);
        for (is_awake, seat) in self.board.is_awake.iter().zip(1..=helpers) {
            if !is_awake.load(SeqCst) && !is_awake.swap(true, SeqCst) {
                let board = Arc::clone(&self.board);
                self.pool.spawn(move || board.watch(seat));
            }
        }
        work(0);
    }
}

impl Drop for Crew {
    fn drop(&mut self) {
        self.board.is_closed.store(true, Relaxed);
    }
}

impl Board {
    fn set(&self, post: Option<(Work<'static>, usize)>) {
        let polled = (0..POLLS)
            .find_map(|_| self.post.try_write().inspect_err(|_| std::hint::spin_loop()).ok());
        let wait = || self.post.write().unwrap_or_else(PoisonError::into_inner);
        *polled.unwrap_or_else(wait) = post;
    }

    /// Joins in each post that has use for this `seat`, until none has come for a while.
    fn watch(&self, seat: usize) {
        let (mut seen, is_awake) = (0, &self.is_awake[seat - 1]);
        while !self.is_closed.load(Relaxed) {
            let mut idle = 0;
            while idle < YIELDS && !self.is_closed.load(Relaxed) {
                let is_new = std::mem::replace(&mut seen, self.posts.load(SeqCst)) != seen;
                if is_new && self.join(seat) {
                    idle = 0;
                } else {
                    std::thread::yield_now();
                    idle += 1;
                }
            }
            is_awake.store(false, SeqCst);
            // The caller of a post that came just now has counted on this helper.
            if self.posts.load(SeqCst) == seen || is_awake.swap(true, SeqCst) {
                return;
            }
        }
    }

    /// `false` if the post has no use for this `seat`.
    fn join(&self, seat: usize) -> bool {
        let Ok(post) = self.post.try_read() else { return true };
        let Some((work, last)) = *post else { return true };
        if seat <= last
            && let Err(panic) = catch_unwind(AssertUnwindSafe(|| work(seat)))
        {
            *self.panic.lock().unwrap_or_else(PoisonError::into_inner) = Some(panic);
        }
        seat <= last
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Barrier;
    use std::time::Duration;

    use super::*;

    fn seats_that_ran(crew: &Crew, helpers: usize, work: impl Fn(usize) + Sync) -> Vec<usize> {
        let seats = Mutex::new(Vec::new());
        crew.run(helpers, &|seat| {
            work(seat);
            seats.lock().unwrap().push(seat);
        });
        let mut seats = seats.into_inner().unwrap();
        seats.sort_unstable();
        seats
    }

    #[test]
    fn a_late_helper_is_not_awaited_and_does_nothing() {
        let (crew, busy) = (Crew::new(1).unwrap(), Arc::new(Barrier::new(2)));
        let (its_end, seats) = (Arc::clone(&busy), Mutex::new(Vec::new()));
        crew.pool.spawn(move || _ = its_end.wait());
        crew.run(1, &|seat| seats.lock().unwrap().push(seat));
        busy.wait();
        crew.pool.install(|| {});
        assert_eq!(seats.into_inner().unwrap(), [0]);
    }

    /// The pauses span the moment at which helpers fall asleep. One that missed a post would hang this.
    #[test]
    fn the_helpers_that_are_asked_for_come_whether_awake_or_asleep() {
        let crew = Crew::new(3).unwrap();
        for round in 0..600 {
            let helpers = 1 + round % 3;
            let all = Barrier::new(helpers + 1);
            let seats = seats_that_ran(&crew, helpers, |_| _ = all.wait());
            assert_eq!(seats, Vec::from_iter(0..=helpers));
            std::thread::sleep(Duration::from_micros(round as u64));
        }
    }

    /// A helper holds the board until it has left.
    #[test]
    fn a_helper_that_comes_after_the_crew_has_gone_leaves() {
        let (crew, busy) = (Crew::new(1).unwrap(), Arc::new(Barrier::new(2)));
        let (its_end, board) = (Arc::clone(&busy), Arc::downgrade(&crew.board));
        crew.pool.spawn(move || _ = its_end.wait());
        crew.run(1, &|_| {});
        drop(crew);
        busy.wait();
        let has_left = |_| {
            std::thread::sleep(Duration::from_millis(10));
            board.strong_count() == 0
        };
        assert!((0..6000).any(has_left));
    }

    #[test]
    fn work_within_work_stays_on_its_thread() {
        let (crew, both) = (Crew::new(1).unwrap(), Barrier::new(2));
        let outer = seats_that_ran(&crew, 1, |_| {
            both.wait();
            assert_eq!(seats_that_ran(&crew, 1, |_| {}), [0]);
        });
        assert_eq!(outer, [0, 1]);
    }

    #[test]
    fn a_helper_at_work_is_awaited_and_its_panic_reaches_the_caller() {
        let (crew, both) = (Crew::new(1).unwrap(), Barrier::new(2));
        let work = |seat| {
            both.wait();
            assert!(seat == 0, "in the helper");
        };
        let panic = catch_unwind(AssertUnwindSafe(|| crew.run(1, &work))).unwrap_err();
        assert_eq!(panic.downcast_ref(), Some(&"in the helper"));
        assert_eq!(seats_that_ran(&crew, 1, |_| _ = both.wait()), [0, 1]);
    }
}
