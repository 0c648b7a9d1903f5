use clap::builder::RangedU64ValueParser;
use clap::{Arg, ArgMatches, Command};
use rbm::{DataOptions, Result, SampleOptions};

use crate::output::{Results, Stdout};
use crate::{flags, guard, input, mixing, output, progress};

const EXAMPLES: &str = "\
Examples:
  rbm sample model.safetensors -n 10
  rbm sample model.safetensors -n 5000 --sample.method gibbs --thin 100 -o samples.csv.gz";

pub fn describe() -> Command {
    let count = Arg::new("count").short('n').long("count").value_name("N").required(true);
    let count = count.allow_negative_numbers(true).help("The number of rows to draw");
    Command::new("sample")
        .about("Draw rows from a model, as CSV in the coding of its training data")
        .after_help(EXAMPLES)
        .arg(input::model_argument())
        .arg(count.value_parser(RangedU64ValueParser::<usize>::new().range(1..)))
        .arg(
            input::path_argument("start", "Start plain chains at these rows")
                .long("start")
                .value_name("DATA")
                .required(false),
        )
        .arg(output::file_flag("FILE", "Write the rows here, not to standard output"))
        .arg(output::json_flag().help("Print one JSON object on how the rows were drawn; needs -o"))
        .args(flags::of::<SampleOptions>("Sampling"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let options = flags::read::<SampleOptions>(args)?;
    let count = *args.get_one("count").expect("clap requires the count");
    let source = input::required_path(args, "MODEL");
    let start = input::path(args, "start");
    let target = input::path(args, "output").filter(|&path| path != "-");
    match target {
        Some(target) => output::check_file(target, [source].into_iter().chain(start))?,
        None if args.get_flag("json") => {
            return Err(input::wrong_call(
                "--json takes standard output, so the rows need -o FILE",
            ));
        }
        None => {}
    }
    let model = input::model_beside(source, start)?;
    let start =
        start.map(|rows| input::data_for(&model, rows, &DataOptions::default())).transpose()?;
    let bar = progress::moving(progress::bar("sampling"));
    let samples = rbm::sample_with_progress(&model, start.as_ref(), count, &options, bar)?;

    let mut results = Results::default();
    results.both("rows", samples.rows.rows()).both("method", samples.method.to_string());
    if let Some(count) = samples.effective_samples {
        results
            .key("effective_samples", count)
            .line("effective samples", format_args!("{count:.0}"));
    }
    if let Some(guard) = &samples.guard {
        guard::add(&mut results, guard);
    }
    mixing::add(&mut results, &samples.mixing);
    match target {
        Some(target) => rbm::save_data(&samples.rows, target).and_then(|()| results.print(args)),
        None => rbm::write_csv(&samples.rows, Stdout).map(|()| results.print_aside()),
    }
}
