//! The one boundary at which errors and panics become a status and a message.

use std::cell::RefCell;
use std::ffi::{CString, c_char};
use std::panic::{AssertUnwindSafe, catch_unwind};

use rbm::{Error, ErrorKind};

use crate::types::status::rbm_status::{self, *};

pub type Result<T, E = Failure> = std::result::Result<T, E>;

pub struct Failure {
    pub status: rbm_status,
    pub message: String,
}

/// Returns a [`Failure`] with this status and message.
macro_rules! refuse {
    ($status:ident, $($message:tt)+) => {
        return Err($crate::failure::Failure {
            status: $crate::types::status::rbm_status::$status,
            message: format!($($message)+),
        })
    };
}
pub(crate) use refuse;

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        let status = match error.kind() {
            ErrorKind::InvalidOption => RBM_ERROR_INVALID_OPTION,
            ErrorKind::InvalidData => RBM_ERROR_INVALID_DATA,
            ErrorKind::ShapeMismatch => RBM_ERROR_SHAPE_MISMATCH,
            ErrorKind::Io => RBM_ERROR_IO,
            ErrorKind::TooLarge => RBM_ERROR_TOO_LARGE,
            ErrorKind::TooSlow => RBM_ERROR_TOO_SLOW,
            ErrorKind::Diverged => RBM_ERROR_DIVERGED,
            ErrorKind::Cancelled => RBM_ERROR_CANCELLED,
            ErrorKind::Device => RBM_ERROR_DEVICE,
            _ => RBM_ERROR_INTERNAL,
        };
        Self { status, message: error.to_string() }
    }
}

/// Puts the name of an argument in front of an error that is about a value, a shape or a size.
pub fn blame(name: &str) -> impl Fn(Error) -> Error {
    move |error| match error.kind() {
        ErrorKind::InvalidData | ErrorKind::ShapeMismatch | ErrorKind::TooLarge => error.at(name),
        _ => error,
    }
}

thread_local! {
    static MESSAGE: RefCell<CString> = RefCell::default();
}

/// Runs the body of an exported function.
pub fn guard(body: impl FnOnce() -> Result<()>) -> rbm_status {
    let outcome = catch_unwind(AssertUnwindSafe(body)).unwrap_or_else(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str);
        let cause = cause.or(panic.downcast_ref::<&str>().copied()).unwrap_or("a panic");
        refuse!(RBM_ERROR_INTERNAL, "a bug in librbm: {cause}")
    });
    let Err(Failure { status, message }) = outcome else { return RBM_OK };
    let message = CString::new(message.replace('\0', "\\0")).unwrap_or_default();
    // The slot is gone when a thread-local destructor of the host makes the call.
    let _ = MESSAGE.try_with(|slot| slot.replace(message));
    status
}

pub fn last_message() -> *const c_char {
    MESSAGE.try_with(|slot| slot.borrow().as_ptr()).unwrap_or(c"".as_ptr())
}
