//! How the command ends when it fails.

use std::process::ExitCode;

use rbm::{Error, ErrorKind};

/// An error that ends the command with exit status 2.
pub fn wrong_call(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::InvalidOption, message)
}

pub fn exit_status(error: &Error) -> ExitCode {
    ExitCode::from(if error.kind() == ErrorKind::InvalidOption { 2 } else { 1 })
}
