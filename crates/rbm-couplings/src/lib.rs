//! What a model says of its columns: how strongly each pair is coupled, and what a change of one cell
//! does to a row's probability.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod couplings;
mod effects;
mod scores;
mod spins;

pub use couplings::{Coupling, CouplingOptions, Couplings, couplings, couplings_with_progress};
pub use effects::{Effect, EffectOptions, Effects, effects, effects_with_progress};
