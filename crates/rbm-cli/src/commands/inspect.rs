use clap::{ArgMatches, Command};
use rbm::{Contents, Dataset, Error, ErrorKind, Layer, Model, Reading, Result};
use serde_json::json;

use crate::output::Results;
use crate::{flags, input, output};

pub fn describe() -> Command {
    Command::new("inspect")
        .about("Say what a data set or a model holds")
        .arg(input::path_argument("FILE", "A model, or anything that 'rbm train' takes as DATA"))
        .arg(output::json_flag())
        .args(input::data_flags())
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, mut results) = (flags::read(args)?, Results::default());
    match rbm::read_any(input::required_path(args, "FILE"), &options)? {
        Contents::Data(data) => {
            input::note_threshold(&data, &options);
            add_data(&mut results, &data);
        }
        Contents::Model(model) => add_model(&mut results, &model),
        _ => return Err(Error::new(ErrorKind::InvalidData, "this is neither data nor a model")),
    }
    results.print(args)
}

fn add_data(results: &mut Results, data: &Dataset) {
    let ones = data.ones();
    let percent = 100.0 * ones as f64 / (data.rows() as f64 * data.columns() as f64);
    results.both("kind", "data").both("rows", data.rows()).both("columns", data.columns());
    results.key("ones", ones).line("ones", format_args!("{ones} ({percent:.1}%)"));
    // Every reader refuses a missing value.
    results.both("missing", 0);
    add_reading(results, data.reading());
}

fn add_model(results: &mut Results, model: &Model) {
    results.both("kind", "model");
    results.both("visible", model.units(Layer::Visible)).both("hidden", model.units(Layer::Hidden));
    let provenance = model.provenance();
    add_reading(results, &provenance.reading);
    results.key("training", json!(provenance.training));
    for (row, (name, value)) in provenance.training.iter().enumerate() {
        let flag = format!("--{} {}", name.escape_debug(), value.escape_debug());
        results.line(if row == 0 { "trained with" } else { "" }, flag);
    }
}

fn add_reading(results: &mut Results, reading: &Reading) {
    results.key("binarize", reading.binarize.map(|how| how.to_string()));
    results.key("flip", reading.flip).key("image_shape", json!(reading.image_shape));
    let names = &reading.column_names;
    results.key("column_names", names.as_slice());
    if !names.is_empty() {
        let first: Vec<_> = names.iter().take(8).map(|name| format!("{name:?}")).collect();
        let more = if names.len() > first.len() { ", …" } else { "" };
        results.line("column names", format_args!("{}{more}", first.join(", ")));
    }
    if let Some([height, width]) = reading.image_shape {
        results.line("images", format_args!("{height}×{width}"));
    }
    if let Some(how) = reading.binarize {
        results.line("binarize", how);
    }
    if reading.flip {
        results.line("flip", "on");
    }
}
