//! The likelihood of rows: their weights, with missing cells summed out, less log Z.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod entropy;
mod evaluate;
mod options;
mod over_rows;

pub use entropy::{Entropy, EntropyMethod};
pub use evaluate::{
    Evaluation, Scores, evaluate, evaluate_with_progress, score, score_with_progress, scores_in,
};
pub use options::EvalOptions;
