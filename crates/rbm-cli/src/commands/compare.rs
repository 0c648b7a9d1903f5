use clap::{ArgMatches, Command};
use rbm::{CompareOptions, Comparison, DataOptions, Record, Report, Result};

use super::report::short_name;
use crate::output::Results;
use crate::{flags, input, output, progress};

/// The most real and binned columns that get a line of text.
const LISTED: usize = 50;

const EXAMPLES: &str = "\
The flags for reading data are for DATA. OTHER is read like it, unless --both is given.

Examples:
  rbm compare rows.csv samples.csv
  rbm compare rows.csv samples.csv --json -o comparison.html
  rbm compare penguins.csv synthetic.csv --types auto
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
    list_numbers(&mut results, &found);
    if let Some(page) = page {
        let [name, other_name] = sources.map(short_name);
        Report::of_comparison(&found, &name, &other_name).save(page)?;
        results.both("page", page.display().to_string());
    }
    results.print(args)
}

/// A line for each real or binned column, with DATA's figure before OTHER's.
fn list_numbers(results: &mut Results, found: &Comparison) {
    for (at, name) in found.numeric_names.iter().enumerate().take(LISTED) {
        let [means, deviations] = [&found.numeric_means, &found.deviations].map(|both| {
            [0, 1].map(|side| rounded(both[side][at], found.deviations[side][at])).join(" and ")
        });
        let distance = found.ks_distances[at];
        let text = format!("means {means}, deviations {deviations}, KS distance {distance:.3}");
        results.line(format_args!("{name:?}"), text);
    }
    if found.numeric_names.len() > LISTED {
        results.line(
            "more numeric columns",
            format_args!("{}, which --json lists", found.numeric_names.len() - LISTED),
        );
    }
}

/// Four digits of a number, and as many more as it takes to show three of its column's `deviation`.
fn rounded(value: f64, deviation: f64) -> String {
    let decimals = ((value.abs() / deviation).log10().ceil() + 2.0) as usize;
    let decimals = decimals.clamp(3, 16);
    let number: f64 = format!("{value:.decimals$e}").parse().unwrap_or(value);
    // This form has an exponent where a number is very large or very small.
    format!("{number:?}").trim_end_matches(".0").into()
}
