//! What every crate of librbm shares: the error type, progress reports and checked allocation.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod error;
mod memory;
mod progress;

pub use error::{Error, ErrorKind, Result};
pub use memory::{copied, filled, gathered, reserve};
pub use progress::{Poll, Progress, ProgressSink, unwatched};
