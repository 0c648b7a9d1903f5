//! Plots, and one self-contained HTML page for a model or a study.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod columns;
mod compare;
mod markup;
mod model;
mod options;
mod page;
mod plot;
mod report;
mod study;
mod subjects;

pub use compare::{CompareOptions, Comparison, compare, compare_with_progress};
pub use options::ReportOptions;
pub use report::Report;
