use clap::{ArgMatches, Command};
use rbm::{Contents, Dataset, Error, ErrorKind, Label, Layer, Model, Provenance, Reading, Result};
use serde_json::{Value, json};

use crate::output::Results;
use crate::{flags, input, output};

pub fn describe() -> Command {
    Command::new("inspect")
        .about("Say what a data set or a model holds")
        .arg(input::file_argument())
        .arg(output::json_flag())
        .args(input::data_flags())
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, mut results) = (flags::read(args)?, Results::default());
    match input::contents(input::required_path(args, "FILE"), &options)? {
        Contents::Data(data) => add_data(&mut results, &data),
        Contents::Model(model) => add_model(&mut results, &model),
        Contents::Stack(stack) => add_stack(&mut results, stack.layers()),
        _ => return Err(Error::new(ErrorKind::InvalidData, "this is neither data nor a model")),
    }
    results.print(args)
}

fn add_data(results: &mut Results, data: &Dataset) {
    let ones = data.ones();
    let percent = 100.0 * ones as f64 / (data.rows() as f64 * data.columns() as f64);
    results.both("kind", "data").both("rows", data.rows()).both("columns", data.columns());
    results.key("ones", ones).line("ones", format_args!("{ones} ({percent:.1}%)"));
    results.both("missing", data.missing());
    let label = |label: &Label| json!({"column": label.column + 1, "name": label.name});
    results.key("labels", data.labels().iter().map(label).collect::<Value>());
    if !data.labels().is_empty() {
        results.line("labels", input::label_list(data));
    }
    let total = data.weights().map(|weights| weights.iter().sum::<f64>());
    results.key("total_weight", total);
    if let Some(total) = total {
        results.line("total weight", total);
    }
    add_reading(results, data.reading());
}

fn add_model(results: &mut Results, model: &Model) {
    results.both("kind", "model");
    results.both("visible", model.units(Layer::Visible)).both("hidden", model.units(Layer::Hidden));
    add_provenance(results, model.provenance());
}

fn add_stack(results: &mut Results, layers: &[Model]) {
    let hidden: Vec<usize> = layers.iter().map(|model| model.units(Layer::Hidden)).collect();
    results.both("kind", "stack").both("visible", layers[0].units(Layer::Visible));
    results
        .line("hidden", output::listed(hidden.iter().map(usize::to_string)))
        .key("hidden", hidden);
    add_provenance(results, layers[0].provenance());
}

fn add_provenance(results: &mut Results, provenance: &Provenance) {
    add_reading(results, &provenance.reading);
    results.key("training", json!(provenance.training));
    for (row, (name, value)) in provenance.training.iter().enumerate() {
        let flag = format!("--{}={}", name.escape_debug(), value.escape_debug());
        results.line(if row == 0 { "trained with" } else { "" }, flag);
    }
}

fn add_reading(results: &mut Results, reading: &Reading) {
    results.key("binarize", reading.binarize.map(|how| how.to_string()));
    results.key("flip", reading.flip).key("image_shape", json!(reading.image_shape));
    let names = &reading.column_names;
    results.key("column_names", names.as_slice());
    if !names.is_empty() {
        results.line("column names", output::listed(names.iter().map(|name| format!("{name:?}"))));
    }
    results.both("coding", reading.coding.to_string());
    let own =
        |(unit, [off, on]): (&usize, &[String; 2])| json!({"unit": unit + 1, "off": off, "on": on});
    results.key("two_valued", reading.own_words.iter().map(own).collect::<Value>());
    for (&unit, [off, on]) in reading.own_words.iter().take(8) {
        let name = names.get(unit).map_or(format!("unit {}", unit + 1), |name| format!("{name:?}"));
        results.line("two-valued", format_args!("{name}: {off:?} is off, {on:?} is on"));
    }
    let is_transposed = reading.layout.as_ref().is_some_and(|layout| layout.transposed);
    results.key("transpose", is_transposed);
    if is_transposed {
        results.line("transpose", "on");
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
