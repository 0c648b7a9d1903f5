//! Markov chains on a model. Knows nothing of gradients.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod chains;
mod gibbs;
mod options;
mod sample;
mod search;
mod tempering;
mod transitions;

pub use chains::{ChainState, Chains, Mixing, Move, start_chains, start_cpu_chains};
pub use gibbs::Gibbs;
pub use options::{ChainOptions, SampleMethod, SampleOptions};
pub use sample::{Samples, sample, sample_with_progress};
pub use search::{Landscape, Peak, State};
pub use tempering::Tempering;
