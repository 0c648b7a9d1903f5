//! Centered training: the update rule and the loop.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod engine;
mod negative;
mod offsets;
mod options;
mod plan;
mod start;
mod trainer;

pub use offsets::{Offset, Offsets};
pub use options::{InitialBias, Optimizer, Sampler, Schedule, TrainOptions};
pub use trainer::{Outcome, Trainer, train};
