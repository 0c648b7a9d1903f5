//! Markov chains on a model. Knows nothing of gradients.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod chains;
mod gibbs;
mod options;
mod tempering;
mod transitions;

pub use chains::{ChainState, Chains, Mixing, Move, StartChains, start_chains, start_cpu_chains};
pub use gibbs::{Gibbs, draw_layer};
pub use options::{ChainOptions, SampleMethod};
pub use tempering::Tempering;
