//! Progress

use std::ffi::{c_int, c_void};
use std::ops::ControlFlow;

use rbm::Progress;

/// How far a long call has come. The unit of work depends on the call.
#[repr(C)]
pub struct rbm_progress {
    /// The bytes of this struct that the library has filled.
    size: usize,
    /// The work finished so far.
    done: u64,
    /// All the work. In training for a "time" it is an estimate that changes.
    total: u64,
}

/// A progress callback. It returns 0 to go on, and anything else to stop the call.
///
/// It runs on the calling thread: at the start, about ten times a second, and at the end. It may
/// call the library, but must not free or change what the running call was given, and must
/// return: no longjmp and no exception may leave it.
///
/// @param[in] progress  The library's, until the callback returns.
/// @param[in] context   The pointer that was passed beside the callback.
pub type rbm_progress_fn =
    Option<extern "C" fn(progress: &rbm_progress, context: *mut c_void) -> c_int>;

pub(crate) fn watcher(
    callback: rbm_progress_fn,
    context: *mut c_void,
) -> impl FnMut(Progress) -> ControlFlow<()> {
    move |Progress { done, total, .. }| {
        let progress = rbm_progress { size: size_of::<rbm_progress>(), done, total };
        flow(callback.map_or(0, |callback| callback(&progress, context)))
    }
}

pub(crate) fn flow(answer: c_int) -> ControlFlow<()> {
    if answer == 0 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
}
