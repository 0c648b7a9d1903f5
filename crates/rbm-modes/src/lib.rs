//! A model's modes: the search for heavy states that chains may never visit, mixtures that describe
//! them, and jumps between them. Knows nothing of log Z or gradients.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod clusters;
mod heaviest;
mod jump;
mod landscape;
mod mixture;
mod peaks;
mod search;
mod state;

pub use landscape::Landscape;
pub use mixture::Mixture;
pub use peaks::Peak;
pub use search::ModeSearch;
pub use state::State;
