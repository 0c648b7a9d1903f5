//! Where the rows that a subcommand makes go: to a file, or to standard output.

use std::path::Path;

use clap::{Arg, ArgMatches};
use rbm::{Dataset, Result};

use crate::failure::wrong_call;
use crate::input;
use crate::output::{self, Results, Stdout};

pub fn flags() -> [Arg; 2] {
    let help = "Write the rows here, not as CSV to standard output. The ending says the format: \
                .csv, .tsv, .libsvm, .npy, .npz, .mat or .h5, perhaps with .gz";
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
        match self.path {
            Some(path) => rbm::save_data(rows, path),
            None => rbm::write_csv(rows, Stdout),
        }?;
        self.print(results)
    }

    /// Writes columns of numbers beside the labels of `rows`.
    pub fn write_columns(
        &self,
        rows: &Dataset,
        columns: &[(&str, &[f64])],
        results: &Results,
    ) -> Result<()> {
        match self.path {
            Some(path) => rbm::save_columns(rows, columns, path),
            None => rbm::write_columns(rows, columns, Stdout),
        }?;
        self.print(results)
    }

    fn print(&self, results: &Results) -> Result<()> {
        if self.path.is_some() {
            return results.print(self.args);
        }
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
