//! The centered energy model: its parameters, conditionals, free energies and re-centering.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod centering;
mod energy;
mod model;
mod stack;

pub use model::{Model, Provenance, check_width, parameters_of};
pub use stack::Stack;
