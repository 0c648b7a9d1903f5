//! The files that a call's arguments name, and which of them takes standard output.

use std::path::{Path, PathBuf};

use clap::ArgMatches;
use rbm::Result;
use rbm_formats::{Files, is_standard_output};

use crate::failure::wrong_call;

/// The arguments whose paths are written. Every other path is an input.
const OUTPUTS: [&str; 3] = ["output", "log", "checkpoint"];

/// The files of a call, unless an output is an input or another output.
pub fn of(args: &ArgMatches) -> Result<Files> {
    with_inputs(args, [])
}

/// The same, for a call that also reads files that no argument names.
pub fn with_inputs(args: &ArgMatches, more: impl IntoIterator<Item = PathBuf>) -> Result<Files> {
    let mut files = Files::default();
    let inputs = args.ids().map(|id| id.as_str()).filter(|id| !OUTPUTS.contains(id));
    inputs.filter_map(|id| path(args, id)).for_each(|source| files.reads(source));
    more.into_iter().for_each(|source| files.reads(&source));
    outputs(args).try_for_each(|(role, path)| files.writes(role, path))?;
    files.prints()?;
    // A pipe can take the object after the lines of a log, but a file would lose one of them.
    let clashes = |(role, path): &(&str, &Path)| {
        is_standard_output(path) && (*role != "log" || path.is_file())
    };
    match outputs(args).find(clashes).filter(|_| args.get_flag("json")) {
        Some((role, _)) => {
            Err(wrong_call(format!("--json takes standard output, so --{role} needs another file")))
        }
        None => Ok(files),
    }
}

/// Whether an output leads to standard output, which then holds nothing else.
pub fn take_standard_output(args: &ArgMatches) -> bool {
    outputs(args).any(|(_, path)| is_standard_output(path))
}

fn outputs(args: &ArgMatches) -> impl Iterator<Item = (&'static str, &Path)> {
    OUTPUTS.into_iter().filter_map(|id| Some((id, path(args, id).filter(|it| *it != "-")?)))
}

/// `None` too where the subcommand has no such argument, or it is no path.
fn path<'a>(args: &'a ArgMatches, id: &str) -> Option<&'a Path> {
    args.try_get_one::<PathBuf>(id).ok()?.map(PathBuf::as_path)
}
