//! Markov chains on a model. Knows nothing of gradients.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod chains;
mod gibbs;
mod jumps;
mod options;
mod search;
mod tempering;
mod transitions;

pub use chains::{ChainState, Chains, Mixing, Move, StartChains, start_chains, start_cpu_chains};
pub use gibbs::{Gibbs, draw_layer};
pub use jumps::{Mixture, Scout};
pub use options::{ChainOptions, SampleMethod};
pub use search::{Landscape, Peak, State};
pub use tempering::Tempering;
