//! Ctrl-C and SIGTERM, held back until the work is saved.

use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rbm::{Progress, Result};
use signal_hook::consts::{SIGINT, SIGTERM};

/// The signal that has come, or zero.
pub struct Signals(Arc<AtomicUsize>);

impl Signals {
    /// From now on neither signal ends the process. A second one does not either, because
    /// `timeout` and schedulers send theirs twice.
    pub fn hold() -> Result<Self> {
        let caught = Arc::new(AtomicUsize::new(0));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_usize(signal, Arc::clone(&caught), signal as usize)?;
        }
        Ok(Self(caught))
    }

    fn caught(&self) -> i32 {
        self.0.load(Ordering::Relaxed) as i32
    }

    /// `progress`, but it stops the work once a signal has come.
    pub fn stopping(
        &self,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> impl FnMut(Progress) -> ControlFlow<()> {
        move |now| if self.caught() == 0 { progress(now) } else { ControlFlow::Break(()) }
    }

    /// Dies of the signal that came. After a plain exit, a shell would go on with its loop.
    pub fn obey(&self) -> ! {
        let _ = signal_hook::low_level::emulate_default_handler(self.caught());
        std::process::exit(128 + self.caught())
    }
}
