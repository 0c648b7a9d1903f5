//! log Z, exact or annealed, and the likelihood and the samples that follow from it. Knows nothing
//! of training.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod ais;
mod base;
mod distribution;
mod draws;
mod evaluate;
mod exact;
mod glance;
mod guarded;
mod moments;
mod options;
mod rows;
mod samples;

pub use distribution::{distribution, distribution_with_progress};
pub use evaluate::{
    Evaluation, Scores, evaluate, evaluate_with_progress, score, score_with_progress,
};
pub use glance::{Glance, RoughLogZ, Surplus, half_step_seconds};
pub use guarded::{Guard, Mode, Verdict};
pub use moments::{check_exact_moments, exact_moments};
pub use options::{AisBase, AisOptions, AisPreset, AisSpacing, EvalOptions, Method};
pub use rows::{
    CompleteOptions, Fill, LogWeights, MissingOptions, TransformOptions, complete,
    complete_with_progress, log_weights, log_weights_seconds, transform, transform_with_progress,
};
pub use samples::stack::{sample_stack, sample_stack_with_progress};
pub use samples::{SampleOptions, Samples, sample, sample_with_progress};
