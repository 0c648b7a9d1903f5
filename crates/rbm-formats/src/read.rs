//! The one place that decides what a source holds.

use std::path::Path;

use rbm_core::{Error, Result, error};
use rbm_data::{DataOptions, Dataset, built_in, in_order_of};
use rbm_kernels::Layer;
use rbm_model::{Model, check_width};

use crate::input::Input;
use crate::{csv, idx, model_file};

/// What a source turned out to hold.
#[derive(Debug)]
#[non_exhaustive]
pub enum Contents {
    /// Rows.
    Data(Dataset),
    /// A model.
    Model(Model),
}

/// Reads a data set from a path, from `-` for standard input, or from the name of a built-in one.
///
/// A file is IDX or CSV, gzipped or not; its content says which. The built-in names are
/// `bars-and-stripes[:SIDE]`, `shifting-bar[:WIDTH[:LENGTH]]` and `shifter[:WIDTH]`, unless a file
/// has that name.
pub fn read_data(source: impl AsRef<Path>, options: &DataOptions) -> Result<Dataset> {
    let source = source.as_ref();
    match read_any(source, options)? {
        Contents::Data(data) => Ok(data),
        Contents::Model(_) => Err(at(source, error!(InvalidData, "this is a model, not data"))),
    }
}

/// Reads further data for a model: as its own was read, where `options` are left on `auto`.
///
/// If both have named columns, the columns are matched by name and put in the model's order.
pub fn read_data_for(
    model: &Model,
    source: impl AsRef<Path>,
    options: &DataOptions,
) -> Result<Dataset> {
    let (source, reading) = (source.as_ref(), &model.provenance().reading);
    let data = read_data(source, &options.following(reading))?;
    check_width(model, Layer::Visible, &data)
        .and_then(|()| in_order_of(data, &reading.column_names))
        .map_err(|error| at(source, error))
}

/// Reads a model file from a path, or from `-` for standard input.
pub fn load_model(path: impl AsRef<Path>) -> Result<Model> {
    let path = path.as_ref();
    Input::open(path).and_then(read_model).map_err(|error| at(path, error))
}

/// Reads a source as [`read_data`] or as [`load_model`] would, whichever fits.
pub fn read_any(source: impl AsRef<Path>, options: &DataOptions) -> Result<Contents> {
    let source = source.as_ref();
    let is_file = source.exists() && !source.is_dir();
    let name = source.to_str().filter(|_| !is_file);
    if let Some(data) = name.and_then(|name| built_in(name, options)) {
        return data.map(Contents::Data);
    }
    Input::open(source).and_then(|input| parse(input, options)).map_err(|error| at(source, error))
}

fn parse(input: Input, options: &DataOptions) -> Result<Contents> {
    match input.head() {
        [] => Err(error!(InvalidData, "the file is empty")),
        head if model_file::recognises(head) => read_model(input).map(Contents::Model),
        head if idx::recognises(head) => idx::read(input, options).map(Contents::Data),
        head if csv::recognises(head) => csv::read(input, options).map(Contents::Data),
        _ => Err(error!(InvalidData, "the file is neither IDX nor CSV text in UTF-8")),
    }
}

fn read_model(input: Input) -> Result<Model> {
    model_file::model_from_bytes(&model_file::read_bytes(input)?)
}

fn at(source: &Path, error: Error) -> Error {
    if source == "-" { error.at("standard input") } else { error.at(source.display()) }
}
