//! The guarded estimate of log Z: AIS, and the mass around the modes that a search finds.
//!
//! A model that falls into nearly independent [`parts`] is taken part by part. In each, the heaviest
//! states are summed exactly, the rest is cut into [`cells`] around modes and clusters, and each cell
//! is weighed by those [`runs`] of annealed chains that reach it best.

mod cells;
mod clouds;
mod effort;
mod estimate;
mod parts;
mod refine;
mod runs;
mod survey;
mod tally;
mod verdict;

pub use effort::Effort;
pub use estimate::{Found, Guarded};
pub use verdict::{Guard, Mode, Verdict};
