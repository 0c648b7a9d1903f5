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
mod samples;

pub use distribution::{distribution, distribution_with_progress};
pub use evaluate::{Evaluation, evaluate, evaluate_with_progress};
pub use glance::{Glance, RoughLogZ, Surplus, half_step_seconds};
pub use guarded::{Guard, Mode, Verdict};
pub use moments::{check_exact_moments, exact_moments};
pub use options::{AisBase, AisOptions, AisPreset, AisSpacing, EvalOptions, Method};
pub use samples::{SampleOptions, Samples, sample, sample_with_progress};
