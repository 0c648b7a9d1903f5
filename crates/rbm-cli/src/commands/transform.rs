use clap::{ArgMatches, Command};
use rbm::{Result, TransformOptions};

use crate::rows::Target;
use crate::{flags, input, progress, rows};

const EXAMPLES: &str = "\
Examples:
  rbm transform model.safetensors rows.csv -o features.csv
  rbm transform stack.safetensors images.idx.gz -o features.npy";

pub fn describe() -> Command {
    Command::new("transform")
        .about("Give each row's hidden probabilities, of a model or of the top of a stack")
        .after_help(EXAMPLES)
        .arg(input::model_argument())
        .args(input::model_flags())
        .arg(input::data_argument())
        .args(rows::flags())
        .args(input::data_flags())
        .args(flags::of::<TransformOptions>("Missing values"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, target) = (flags::read(args)?, Target::read(args)?);
    let [model, source] = ["MODEL", "DATA"].map(|id| input::required_path(args, id));
    let stack = input::stack_beside(args, model, Some(source))?;
    let data = input::data_for(&stack.layers()[0], source, &flags::read(args)?)?;
    let bar = progress::moving(progress::bar("transforming"));
    let hidden = rbm::transform_with_progress(&stack, &data, &options, bar)?;
    target.write(&hidden, &rows::size_of(&hidden))
}
