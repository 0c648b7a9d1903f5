use clap::{Arg, ArgMatches, Command, value_parser};
use rbm::{Contents, ExportOptions, Layer, Result, Stack};

use crate::failure::wrong_call;
use crate::output::Results;
use crate::rows::Target;
use crate::{flags, input, output, rows};

const EXAMPLES: &str = "\
Examples:
  rbm convert spikes.mat --transpose -o spikes.csv
  rbm convert model.safetensors --format rbms -o model.h5
  rbm convert mnistvh_CD25.mat -o model.safetensors
  rbm convert stack.safetensors --layer 1 -o first.safetensors";

pub fn describe() -> Command {
    let layer = Arg::new("layer").long("layer").value_name("N").help_heading("Models");
    Command::new("convert")
        .about("Write data or a model in another format")
        .after_help(EXAMPLES)
        .arg(input::file_argument())
        .args(rows::flags())
        .args(input::all_data_flags())
        .args(input::model_flags())
        .args(flags::of::<ExportOptions>("Models"))
        .arg(layer.value_parser(value_parser!(usize)).help("The layer of a stack to write, from 1"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, target) = (flags::read::<ExportOptions>(args)?, Target::read(args)?);
    let stack = match input::file_contents(args)? {
        Contents::Data(_) if args.contains_id("format") || args.contains_id("layer") => {
            return Err(wrong_call("--format and --layer are for models, and this is data"));
        }
        Contents::Data(data) => {
            let data = input::noted(data);
            return target.write(&data, &rows::size_of(&data));
        }
        Contents::Model(model) => Stack::new(vec![model])?,
        Contents::Stack(stack) => stack,
        _ => return Err(wrong_call("this is neither data nor a model")),
    };
    let layers = stack.layers();
    let number = args.get_one::<usize>("layer").copied().or((layers.len() == 1).then_some(1));
    let model = number
        .and_then(|number| layers.get(number.wrapping_sub(1)))
        .ok_or_else(|| wrong_call(format!("give --layer, from 1 to {}", layers.len())))?;
    input::note_loading(model);
    let path = input::path(args, "output").ok_or_else(|| wrong_call("a model needs -o FILE"))?;
    output::check_file(path)?;
    rbm::export_model(model, path, &options)?;
    let mut results = Results::default();
    results.both("visible", model.units(Layer::Visible)).both("hidden", model.units(Layer::Hidden));
    results.print(args)
}
