//! The arguments that name data and models, and reading what they name.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, value_parser};
use rbm::{Contents, DataOptions, Dataset, LoadOptions, Model, Result, Stack};

use crate::failure::wrong_call;
use crate::{flags, output};

const MODEL_OR_DATA: &str = "the model or the data";

/// A positional argument that is a path. Its name is its id.
pub fn path_argument(name: &'static str, help: &'static str) -> Arg {
    Arg::new(name).help(help).required(true).value_parser(value_parser!(PathBuf))
}

pub fn model_argument() -> Arg {
    path_argument("MODEL", "A model file, or - for standard input")
}

pub fn model_flags() -> Vec<Arg> {
    flags::of::<LoadOptions>("Models")
}

pub fn data_argument() -> Arg {
    path_argument(
        "DATA",
        "A table of text, a workbook, an alignment, or a VCF, ARFF, LIBSVM, IDX, NumPy, MATLAB or HDF5 \
         file, gzipped or not; - for standard input; or a built-in set: \
         bars-and-stripes[:SIDE], shifting-bar[:WIDTH[:LENGTH]], shifter[:WIDTH]",
    )
}

pub fn file_argument() -> Arg {
    path_argument("FILE", "A model, or anything that 'rbm train' takes as DATA")
}

pub fn data_flags() -> Vec<Arg> {
    // A subcommand has `--threads` among the flags of its run, and reading follows that.
    all_data_flags().into_iter().filter(|flag| flag.get_id() != "threads").collect()
}

/// Those of a subcommand that does nothing but read.
pub fn all_data_flags() -> Vec<Arg> {
    flags::of::<DataOptions>("Reading data")
}

/// The path under this id, if one was given.
pub fn path<'a>(args: &'a ArgMatches, id: &str) -> Option<&'a Path> {
    args.get_one::<PathBuf>(id).map(PathBuf::as_path)
}

/// The path under an id that clap requires.
pub fn required_path<'a>(args: &'a ArgMatches, id: &str) -> &'a Path {
    path(args, id).expect("clap requires this argument")
}

/// Reads data, and says what was done to it that `options` did not ask for.
pub fn data(source: &Path, options: &DataOptions) -> Result<Dataset> {
    rbm::read_data(source, options).map(noted)
}

/// Reads data as `earlier` was read, where `options` leave that open.
pub fn data_like(earlier: &Dataset, source: &Path, options: &DataOptions) -> Result<Dataset> {
    rbm::read_data_like(earlier, source, options).map(|data| noted_at(source, data))
}

/// The training rows and the validation rows that `--valid SOURCE` asks for.
pub fn validation(
    data: &Dataset,
    source: &Path,
    options: &DataOptions,
    seed: u64,
) -> Result<(Dataset, Dataset)> {
    let (rest, valid) = rbm::split_validation(data, source, options, seed)?;
    Ok((rest, noted_at(source, valid)))
}

pub fn noted(data: Dataset) -> Dataset {
    data.notes().iter().for_each(output::note);
    data
}

/// The same for a second file, whose notes must say which it is.
fn noted_at(source: &Path, data: Dataset) -> Dataset {
    data.notes().iter().for_each(|note| output::note(format_args!("{}: {note}", source.display())));
    data
}

/// The columns that were left out, for people.
pub fn label_list(data: &Dataset) -> String {
    output::listed(data.labels().iter().map(|label| match label.name.as_str() {
        "" => format!("column {}", label.column + 1),
        name => format!("{name:?}"),
    }))
}

/// The model under MODEL, and the rows under DATA if that was given.
pub fn model_and_data(args: &ArgMatches) -> Result<(Model, Option<Dataset>)> {
    let options = flags::read(args)?;
    let (model_source, data_source) = (required_path(args, "MODEL"), path(args, "DATA"));
    let model = model_beside(args, model_source, data_source)?;
    let data = data_source.map(|source| data_for(&model, source, &options)).transpose()?;
    Ok((model, data))
}

/// The model under MODEL and the rows under DATA, both of which clap requires.
pub fn model_and_its_data(args: &ArgMatches) -> Result<(Model, Dataset)> {
    let (model, data) = model_and_data(args)?;
    Ok((model, data.expect("clap requires the data")))
}

/// Loads a model for which data will be read from `data_source`.
pub fn model_beside(args: &ArgMatches, source: &Path, data_source: Option<&Path>) -> Result<Model> {
    check_one_stream(source, data_source, MODEL_OR_DATA)?;
    rbm::load_model_with(source, &flags::read(args)?).inspect(note_loading)
}

/// [`model_beside`], for a stack too.
pub fn stack_beside(args: &ArgMatches, source: &Path, data_source: Option<&Path>) -> Result<Stack> {
    if flags::read::<LoadOptions>(args)? != LoadOptions::default() {
        return Stack::new(vec![model_beside(args, source, data_source)?]);
    }
    check_one_stream(source, data_source, MODEL_OR_DATA)?;
    rbm::load_stack(source).inspect(|stack| stack.layers().iter().for_each(note_loading))
}

/// What FILE holds. A flag for models says that it is one.
pub fn file_contents(args: &ArgMatches) -> Result<Contents> {
    let (source, options) = (required_path(args, "FILE"), flags::read::<LoadOptions>(args)?);
    match options == LoadOptions::default() {
        true => rbm::read_any(source, &flags::read(args)?),
        false => rbm::load_model_with(source, &options).map(Contents::Model),
    }
}

pub fn note_loading(model: &Model) {
    model.provenance().notes.iter().for_each(output::note);
}

pub fn check_one_stream(first: &Path, second: Option<&Path>, either: &str) -> Result<()> {
    match first == "-" && second == Some(first) {
        true => Err(wrong_call(format!("standard input can hold {either}, not both"))),
        false => Ok(()),
    }
}

/// Reads data as the model's own was read, where `options` leave that open.
pub fn data_for(model: &Model, source: &Path, options: &DataOptions) -> Result<Dataset> {
    rbm::read_data_for(model, source, options).map(noted)
}
