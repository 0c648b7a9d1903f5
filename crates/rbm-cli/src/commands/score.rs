use clap::{ArgMatches, Command};
use rbm::{EvalOptions, Record, Result};

use crate::rows::Target;
use crate::{flags, input, progress, rows};

const EXAMPLES: &str = "\
Examples:
  rbm score model.safetensors rows.csv
  rbm score model.safetensors rows.csv -o scores.csv";

pub fn describe() -> Command {
    Command::new("score")
        .about("Give each row's log-probability and its standard error, beside its labels")
        .after_help(EXAMPLES)
        .arg(input::model_argument())
        .args(input::model_flags())
        .arg(input::data_argument())
        .args(rows::flags())
        .args(input::data_flags())
        .args(flags::of::<EvalOptions>("Evaluation"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, target) = (flags::read(args)?, Target::read(args)?);
    let (model, data) = input::model_and_its_data(args)?;
    let bar = progress::moving(progress::bar("scoring"));
    let scores = rbm::score_with_progress(&model, &data, &options, bar)?;
    let columns =
        [("log_probability", &scores.log_probabilities[..]), ("std_error", &scores.std_errors)];
    let results = super::eval::results_of(Record::of_scores(&scores, &model), &scores.evaluation);
    target.write_columns(&data, &columns, &results)
}
