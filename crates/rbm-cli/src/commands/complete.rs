use clap::{ArgMatches, Command};
use rbm::{CompleteOptions, Result};

use crate::rows::Target;
use crate::{flags, input, output, progress, rows};

const EXAMPLES: &str = "\
Examples:
  rbm complete model.safetensors survey.csv --fill likeliest -o filled.csv
  rbm complete model.safetensors survey.csv --fill.columns class
  rbm complete model.safetensors family.fasta --fill.columns 10-14 --fill samples
  rbm complete model.safetensors images.idx.gz --fill.columns 393-784 --fill samples -o halves.npy";

pub fn describe() -> Command {
    Command::new("complete")
        .about("Fill in missing cells, or named columns, from the rest of each row")
        .after_help(EXAMPLES)
        .arg(input::model_argument())
        .args(input::model_flags())
        .arg(input::data_argument())
        .args(rows::flags())
        .args(input::data_flags())
        .args(flags::of::<CompleteOptions>("Filling"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let options = flags::read::<CompleteOptions>(args)?;
    let target = Target::read(args)?;
    let (model, data) = input::model_and_its_data(args)?;
    if data.missing() == 0 && options.columns.is_empty() {
        output::note("no cell is missing; --fill.columns names columns to fill all the same");
    }
    let bar = progress::moving(progress::bar("completing"));
    let whole = rbm::complete_with_progress(&model, &data, &options, bar)?;
    target.write(&whole, rows::size_of(&whole).both("missing", data.missing()))
}
