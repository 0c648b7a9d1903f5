//! A bar on standard error, drawn only on a terminal.

use std::ops::ControlFlow;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rbm::Progress;

/// A bar that leaves no trace when it is dropped.
pub fn bar(doing: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{prefix} {bar:32} {percent:>3}%  {eta} left  {msg}");
    ProgressBar::no_length()
        .with_style(style.expect("the template is valid"))
        .with_prefix(doing)
        .with_finish(ProgressFinish::AndClear)
}

/// A progress callback that moves `bar`.
pub fn moving(bar: ProgressBar) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |progress| {
        bar.update(|state| {
            state.set_len(progress.total);
            state.set_pos(progress.done);
        });
        ControlFlow::Continue(())
    }
}
