//! One module for each subcommand, with its description and its work.

mod eval;
mod inspect;
mod report;
mod sample;
mod study;
mod train;

use clap::{ArgMatches, Command};

type Subcommand = (fn() -> Command, fn(&ArgMatches) -> rbm::Result<()>);

/// In the order of the help.
pub const ALL: &[Subcommand] = &[
    (train::describe, train::run),
    (eval::describe, eval::run),
    (sample::describe, sample::run),
    (inspect::describe, inspect::run),
    (study::describe, study::run),
    (report::describe, report::run),
];
