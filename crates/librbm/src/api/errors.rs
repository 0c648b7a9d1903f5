//! Errors and the version

use std::ffi::c_char;

use crate::failure::last_message;

/// Why this thread's latest failed call failed, or "" if none has. The string is the library's,
/// and lasts until the thread ends or another of its calls fails.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_last_error() -> *const c_char {
    last_message()
}

/// The version of the library that is loaded, in the form of RBM_VERSION.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
