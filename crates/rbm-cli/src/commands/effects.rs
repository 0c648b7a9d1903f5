use clap::{ArgMatches, Command};
use rbm::{EffectOptions, Record, Result};

use crate::output::Results;
use crate::rows::Target;
use crate::{flags, input, progress, rows};

const EXAMPLES: &str = "\
An effect is ln p of the changed row, less ln p of the row.

Examples:
  rbm effects model.safetensors family.a2m --first-rows 1 -o mutations.csv
  rbm effects model.safetensors survey.csv -o effects.csv.gz";

pub fn describe() -> Command {
    Command::new("effects")
        .about("Give the effect of each single change of each row, such as a mutation")
        .after_help(EXAMPLES)
        .arg(input::model_argument())
        .args(input::model_flags())
        .arg(input::data_argument())
        .args(rows::table_flags())
        .args(input::data_flags())
        .args(flags::of::<EffectOptions>("Effects"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, target) = (flags::read(args)?, Target::read(args)?);
    let (model, data) = input::model_and_its_data(args)?;
    let bar = progress::moving(progress::bar("changing"));
    let found = rbm::effects_with_progress(&model, &data, &options, bar)?;
    let mut results = Results::of(Record::of_effects(&found));
    results.line("rows", found.rows().rows()).line("columns", found.rows().columns());
    target.send(
        |path| rbm::save_effects(&found, path),
        |stream| rbm::write_effects(&found, stream),
        &results,
    )
}
