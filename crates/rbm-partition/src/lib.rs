//! log Z, exact or annealed, and the weighted draws that come with it. Knows nothing of training.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod ais;
mod auto;
mod base;
mod census;
pub mod exact;
mod guarded;
mod log_z;
mod options;
mod pass;
mod quick;
mod resample;
mod rounded;

pub use ais::{Annealer, Ends, Estimate};
pub use auto::{Choice, choose};
pub use base::Base;
pub use census::{Census, Term, step_seconds};
pub use guarded::{Effort, Found, Guard, Guarded, Mode, Verdict};
pub use log_z::{LogZ, LogZJob};
pub use options::{AisBase, AisOptions, AisPlan, AisPreset, AisSpacing, Method};
pub use quick::{QuickLogZ, RoughLogZ, Surplus, half_step_seconds};
pub use resample::{by_weight, resampled};
