use clap::{ArgMatches, Command};
use rbm::{CouplingOptions, Record, Result};

use crate::output::Results;
use crate::rows::Target;
use crate::{flags, input, progress, rows};

const EXAMPLES: &str = "\
The couplings are a mean over the rows of DATA, or without it over samples of the model.

Examples:
  rbm couplings model.safetensors family.fasta --reweight 0.8 -o contacts.csv
  rbm couplings model.safetensors | head";

pub fn describe() -> Command {
    Command::new("couplings")
        .about("Rank the pairs of columns by how strongly a model couples them")
        .after_help(EXAMPLES)
        .arg(input::model_argument())
        .args(input::model_flags())
        .arg(input::data_argument().required(false))
        .args(rows::table_flags())
        .args(input::data_flags())
        .args(flags::of::<CouplingOptions>("Couplings"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, target) = (flags::read(args)?, Target::read(args)?);
    let (model, data) = input::model_and_data(args)?;
    let bar = progress::moving(progress::bar("coupling"));
    let found = rbm::couplings_with_progress(&model, data.as_ref(), &options, bar)?;
    let mut results = Results::of(Record::of_couplings(&found));
    results.line("columns", found.columns).line("pairs", found.pairs.len());
    target.send(
        |path| rbm::save_couplings(&found, path),
        |stream| rbm::write_couplings(&found, stream),
        &results,
    )
}
