use clap::{ArgMatches, Command};
use rbm::{CompareOptions, DataOptions, Record, Report, Result};

use super::report::short_name;
use crate::output::Results;
use crate::{flags, input, output, progress};

const EXAMPLES: &str = "\
The flags for reading data are for DATA. OTHER is read like it, unless --both is given.

Examples:
  rbm compare rows.csv samples.csv
  rbm compare rows.csv samples.csv --json -o comparison.html
  rbm compare lattices.h5:cold lattices.h5:hot";

pub fn describe() -> Command {
    let both = clap::Arg::new("both").long("both").action(clap::ArgAction::SetTrue);
    Command::new("compare")
        .about("Set two data sets side by side, such as training rows and a model's samples")
        .after_help(EXAMPLES)
        .arg(input::data_argument())
        .arg(input::path_argument("OTHER", "The rows to set beside it"))
        .arg(output::file_flag("PAGE.html", "Also write a page of plots"))
        .arg(output::json_flag())
        .args(input::data_flags())
        .arg(both.help("Read OTHER with these flags too"))
        .args(flags::of::<CompareOptions>("Comparing"))
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, how) = (flags::read(args)?, flags::read::<DataOptions>(args)?);
    let sources = ["DATA", "OTHER"].map(|id| input::required_path(args, id));
    input::check_one_stream(sources[0], Some(sources[1]), "DATA or OTHER")?;
    let page = input::path(args, "output");
    page.map(output::check_file).transpose()?;
    let data = input::data(sources[0], &how)?;
    let mut how = if args.get_flag("both") { how } else { DataOptions::default() };
    how.keep_new_levels = true;
    let other = input::data_like(&data, sources[1], &how)?;
    let bar = progress::moving(progress::bar("comparing"));
    let found = rbm::compare_with_progress(&data, &other, &options, bar)?;

    let mut results = Results::of(Record::of_comparison(&found, &data, &other));
    results.line("rows", data.rows()).line("other rows", other.rows());
    for (name, value) in found.figures() {
        let decimals = if name.ends_with("median_distance") { 0 } else { 5 };
        results.line(name.replace('_', " "), format_args!("{value:.decimals$}"));
    }
    if let Some(page) = page {
        let [name, other_name] = sources.map(short_name);
        Report::of_comparison(&found, &name, &other_name).save(page)?;
        results.both("page", page.display().to_string());
    }
    results.print(args)
}
