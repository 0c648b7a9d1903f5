//! How an option is declared, parsed, checked and listed.
//!
//! Each crate declares its own options with [`options!`]. That one declaration gives Rust a typed
//! field, and gives the command, study files and C the name, default, range and help.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod declare;
mod group;
mod run;
mod value;

pub use group::{Field, OptionInfo, Options, nearest};
pub use run::{DeviceKind, RunOptions};
pub use value::{OptionKind, Value};
