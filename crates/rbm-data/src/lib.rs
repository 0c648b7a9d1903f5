//! Data sets in memory: the synthetic ones, binarization and batches. Knows nothing of files.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod annotations;
mod batches;
mod builder;
mod dataset;
mod names;
mod reading;
mod select;
mod shares;
mod states;
mod synthetic;

pub use annotations::{Label, annotated_like, gaps_of, weights_of, with_gaps, with_labels};
pub use batches::{Batch, Batches};
pub use builder::{Builder, from_grey_levels};
pub use dataset::{Dataset, MAX_UNITS, fingerprint};
pub use names::{in_order_of, with_names};
pub use reading::{Binarize, DataOptions, Reading};
pub use select::{select_columns, select_rows};
pub use shares::{mean_over, representatives, rows_that_count};
pub use states::{as_bits, bits_of, check_complete, from_bits, from_probabilities, starts_of};
pub use synthetic::built_in;
