//! Where the rows that a subcommand makes go: to a file, or to standard output.

use std::path::Path;

use clap::{Arg, ArgMatches};
use rbm::{Dataset, Result};

use crate::failure::wrong_call;
use crate::input;
use crate::output::{self, Results, Stdout};

pub fn flags() -> [Arg; 2] {
    flags_with(
        "Write the rows here, not to standard output as CSV or, for an alignment, FASTA. The ending \
         says the format: .csv, .tsv, .fasta, .libsvm, .npy, .npz, .mat or .h5, perhaps with .gz",
    )
}

/// The same for a result that is only written as text.
pub fn table_flags() -> [Arg; 2] {
    flags_with(
        "Write the table here, not as CSV to standard output: .csv or .tsv, perhaps with .gz",
    )
}

fn flags_with(help: &'static str) -> [Arg; 2] {
    let json =
        output::json_flag().help("Print one JSON object on how the rows were made; needs -o");
    [output::file_flag("FILE", help), json]
}

pub struct Target<'a> {
    args: &'a ArgMatches,
    path: Option<&'a Path>,
}

impl<'a> Target<'a> {
    /// Checks the flags before the work starts.
    pub fn read(args: &'a ArgMatches) -> Result<Self> {
        let path = input::path(args, "output").filter(|&path| path != "-");
        match path {
            Some(path) => output::check_file(path)?,
            None if args.get_flag("json") => {
                return Err(wrong_call("--json takes standard output, so the rows need -o FILE"));
            }
            None => {}
        }
        Ok(Self { args, path })
    }

    pub fn write(&self, rows: &Dataset, results: &Results) -> Result<()> {
        self.send(|path| rbm::save_data(rows, path), |it| rbm::write_data(rows, it), results)
    }

    /// Writes columns of numbers beside the labels of `rows`.
    pub fn write_columns(
        &self,
        rows: &Dataset,
        columns: &[(&str, &[f64])],
        results: &Results,
    ) -> Result<()> {
        self.send(
            |path| rbm::save_columns(rows, columns, path),
            |stream| rbm::write_columns(rows, columns, stream),
            results,
        )
    }

    /// Calls `save` if there is a file and otherwise `write`, and then prints the results.
    pub fn send(
        &self,
        save: impl FnOnce(&Path) -> Result<()>,
        write: impl FnOnce(Stdout) -> Result<()>,
        results: &Results,
    ) -> Result<()> {
        if let Some(path) = self.path {
            save(path)?;
            return results.print(self.args);
        }
        write(Stdout)?;
        results.print_aside();
        Ok(())
    }
}

/// The size of some rows.
pub fn size_of(rows: &Dataset) -> Results {
    let mut results = Results::default();
    results.both("rows", rows.rows()).both("columns", rows.columns());
    results
}
