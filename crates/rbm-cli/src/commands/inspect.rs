use clap::{ArgMatches, Command};
use rbm::{ColumnType, Contents, Dataset, Error, ErrorKind, Layer, Model, Reading, Record, Result};

use crate::output::Results;
use crate::{input, output};

pub fn describe() -> Command {
    Command::new("inspect")
        .about("Say what a data set or a model holds")
        .arg(input::file_argument())
        .arg(output::json_flag())
        .args(input::all_data_flags())
        .args(input::model_flags())
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let results = match input::file_contents(args)? {
        Contents::Data(data) => of_data(&data),
        Contents::Model(model) => of_layers(Record::of_model(&model), "model", &[model]),
        Contents::Stack(stack) => of_layers(Record::of_stack(&stack), "stack", stack.layers()),
        _ => return Err(Error::new(ErrorKind::InvalidData, "this is neither data nor a model")),
    };
    results.print(args)
}

fn of_data(data: &Dataset) -> Results {
    let (mut results, ones) = (Results::of(Record::of_data(data)), data.ones());
    let binary = (0..data.columns())
        .filter(|&it| data.reading().column_type(it) == ColumnType::Binary)
        .count();
    results.line("kind", "data").line("rows", data.rows()).line("columns", data.columns());
    if binary > 0 {
        let percent = 100.0 * ones as f64 / (data.rows() as f64 * binary as f64);
        results.line("ones", format_args!("{ones} ({percent:.1}%)"));
    }
    results.line("missing", data.missing());
    if !data.labels().is_empty() {
        results.line("labels", input::label_list(data));
    }
    if let Some(weights) = data.weights() {
        results.line("total weight", weights.iter().sum::<f64>());
    }
    add_reading(&mut results, data.reading());
    results
}

fn of_layers(record: Record, kind: &str, layers: &[Model]) -> Results {
    let (mut results, provenance) = (Results::of(record), layers[0].provenance());
    let hidden = layers.iter().map(|model| model.units(Layer::Hidden).to_string());
    results.line("kind", kind).line("visible", layers[0].units(Layer::Visible));
    results.line("hidden", output::listed(hidden));
    if !provenance.reading.kinds.is_empty() {
        results.line("columns", layers[0].columns());
    }
    crate::fit::add(&mut results, layers);
    add_reading(&mut results, &provenance.reading);
    for (row, (name, value)) in provenance.training.iter().enumerate() {
        let flag = format!("--{}={}", name.escape_debug(), value.escape_debug());
        results.line(if row == 0 { "trained with" } else { "" }, flag);
    }
    results
}

fn add_reading(results: &mut Results, reading: &Reading) {
    let names = &reading.column_names;
    if !names.is_empty() {
        results.line("column names", output::listed(names.iter().map(|name| format!("{name:?}"))));
    }
    let is_binary = |column| reading.column_type(column) == ColumnType::Binary;
    if reading.kinds.is_empty() || (0..reading.kinds.len()).any(is_binary) {
        results.line("coding", reading.coding);
    }
    add_numbers(results, reading);
    add_levels(results, reading);
    for (&unit, [off, on]) in reading.own_words.iter().take(8) {
        let name = names.get(unit).map_or(format!("unit {}", unit + 1), |name| format!("{name:?}"));
        results.line("two-valued", format_args!("{name}: {off:?} is off, {on:?} is on"));
    }
    if reading.layout.as_ref().is_some_and(|layout| layout.transposed) {
        results.line("transpose", "on");
    }
    if let Some([height, width]) = reading.image_shape {
        results.line("images", format_args!("{height}×{width}"));
    }
    if let Some(how) = reading.binarize {
        results.line("binarize", how);
    }
    if let Some(scale) = reading.scale {
        results.line("scale", scale);
    }
    if reading.flip {
        results.line("flip", "on");
    }
    if let Some(share) = reading.reweight {
        results.line("reweight", share);
    }
}

fn add_levels(results: &mut Results, reading: &Reading) {
    if let Some(alignment) = &reading.alignment {
        let (alphabet, mut residues) = (alignment.alphabet, alignment.residues.iter().flatten());
        results.line("alphabet", format_args!("{alphabet} ({})", alphabet.letters()));
        if let Some(first) = residues.next() {
            results
                .line("residues", format_args!("{first} to {}", residues.last().unwrap_or(first)));
        }
        return;
    }
    let mut columns = (0..reading.kinds.len()).filter_map(|it| Some((it, reading.levels(it)?)));
    for (column, levels) in columns.by_ref().take(8) {
        let name = name_of(reading, column);
        let levels = output::listed(levels.iter().map(|level| format!("{level:?}")));
        results.line("levels", format_args!("{name}: {levels}"));
    }
    if let more @ 1.. = columns.count() {
        results.line("levels", format_args!("and those of {more} more, which --json lists"));
    }
}

fn add_numbers(results: &mut Results, reading: &Reading) {
    for wanted in [ColumnType::Real, ColumnType::Binned] {
        let columns = (0..reading.kinds.len()).filter(|&it| reading.column_type(it) == wanted);
        let names = Vec::from_iter(columns.map(|column| name_of(reading, column)));
        if !names.is_empty() {
            results.line(
                if wanted == ColumnType::Real { "real" } else { "binned" },
                output::listed(names.into_iter()),
            );
        }
    }
}

fn name_of(reading: &Reading, column: usize) -> String {
    let name = reading.column_names.get(column);
    name.map_or(format!("column {}", column + 1), |name| format!("{name:?}"))
}
