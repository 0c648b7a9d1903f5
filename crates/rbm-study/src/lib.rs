//! Grids of training runs: the study file, the folder of results, and their summary.
//!
//! A run needs nothing from any other, and keeps to a folder that is named for all that decides
//! its result. So any process may do any run, in any order, and results never mix.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod file;
mod folder;
mod identity;
mod job;
mod lock;
mod results;
mod seeds;
mod settings;
mod shard;
mod slurm;
mod study;
mod summary;
mod tables;
mod workers;

pub use folder::{files_of, gather, gathered_files};
pub use results::{Axis, Cell, Curve, Point, Results, Run, RunState};
pub use slurm::{SlurmOptions, Submission, as_task, results_of};
pub use study::Study;
pub use summary::{MeanPoint, Summary};
