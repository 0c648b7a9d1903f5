//! The search for heavy states that chains may never visit.

mod heaviest;
mod landscape;
mod peaks;

pub use landscape::{Landscape, State};
pub use peaks::Peak;
