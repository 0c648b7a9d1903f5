//! The guarded estimate of log Z: AIS, and the mass around the modes that a search finds.
//!
//! A model that falls into nearly independent [`parts`] is taken part by part. In each, the heaviest
//! states are summed exactly, the rest is cut into [`cells`] around modes, and each cell is weighed
//! by AIS or by chains annealed from its own mode.

mod cells;
mod estimate;
mod parts;
mod survey;
mod tally;
mod verdict;

pub use estimate::{Found, Guarded};
pub use verdict::{Guard, Mode, Verdict};
