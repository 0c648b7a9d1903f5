//! Ctrl-C and SIGTERM, held back until the work is saved.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::thread;
use std::time::Duration;

use rbm::{Progress, Result};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;

use crate::output;

/// `timeout` and schedulers send their signal twice. Two that lie this close are one.
const ECHO: Duration = Duration::from_millis(50);
/// After this long, whoever is waiting for the work to stop hears why it has not.
const PATIENCE: Duration = Duration::from_millis(400);

pub struct Signals {
    /// The signal that has come, or zero.
    caught: Arc<AtomicUsize>,
    /// Whether there is nothing to save yet, so that either signal ends the process.
    is_early: Arc<AtomicBool>,
}

impl Signals {
    /// Once the work has reported progress to [`stopping`](Self::stopping), neither signal ends the
    /// process, but a second Ctrl-C does.
    pub fn listen() -> Result<Self> {
        let own = Self { caught: Arc::default(), is_early: Arc::new(AtomicBool::new(true)) };
        let is_second = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&own.is_early))?;
            flag::register_usize(signal, Arc::clone(&own.caught), signal as usize)?;
        }
        flag::register_conditional_default(SIGINT, Arc::clone(&is_second))?;
        let caught = Arc::clone(&own.caught);
        // Where the system refuses a thread, the first signal still stops the work.
        let _ = thread::Builder::new().spawn(move || {
            while caught.load(Relaxed) == 0 {
                thread::sleep(ECHO);
            }
            thread::sleep(ECHO);
            is_second.store(true, Relaxed);
            thread::sleep(PATIENCE);
            output::note("stopping once the work is saved; Ctrl-C now ends it without that");
        });
        Ok(own)
    }

    fn caught(&self) -> i32 {
        self.caught.load(Relaxed) as i32
    }

    /// `progress`, but it stops the work once a signal has come.
    pub fn stopping(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> impl FnMut(Progress) -> ControlFlow<()> {
        move |now| {
            self.is_early.store(false, Relaxed);
            if self.caught() == 0 { progress(now) } else { ControlFlow::Break(()) }
        }
    }

    /// Dies of the signal that came. After a plain exit, a shell would go on with its loop.
    pub fn obey(&self) -> ! {
        let _ = signal_hook::low_level::emulate_default_handler(self.caught());
        std::process::exit(128 + self.caught())
    }
}

/// Makes a write past `ulimit -f` fail like any other, where it would end the process.
pub fn survive_file_limit() -> Result<()> {
    #[cfg(unix)]
    flag::register(signal_hook::consts::SIGXFSZ, Arc::default())?;
    Ok(())
}
