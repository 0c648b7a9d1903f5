//! A model beside its data, by its true distribution and not by chains: the balancing of its modes,
//! and the check of its fit. Knows nothing of updates.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod balance;
mod check;
mod crossing;
mod directions;
mod freedom;
mod likeness;
mod moments;
mod pair;
mod repeats;
mod tilt;
mod verdict;

pub use balance::FINELY_WEIGHED_UNITS;
pub use moments::{axes_of, means_of, places_on, total_variance};
pub use pair::Pair;
pub use verdict::Training;
