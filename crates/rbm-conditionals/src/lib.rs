//! What a model says of each row, given its known cells: its weight, its missing cells and its
//! hidden units.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod annealed;
mod bridge;
mod complete;
mod filled;
mod gaps;
mod inference;
mod inverse;
mod options;
mod posterior;
mod response;
mod sampled;
mod transform;
mod walk;
mod weigh;

pub use complete::{CompleteOptions, Fill, complete, complete_with_progress};
pub use inference::Inference;
pub use inverse::{InverseOptions, inverse_transform};
pub use options::MissingOptions;
pub use transform::{TransformOptions, transform, transform_with_progress};
pub use weigh::{LogWeights, log_weights_seconds, row_seconds};
