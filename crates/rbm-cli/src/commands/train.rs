use std::path::Path;
use std::time::Instant;

use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use rbm::{
    DataOptions, Error, ErrorKind, Layer, Model, Options, Record, Result, TrainOptions, Trainer,
};
use rbm_formats::{Files, is_stream};

use crate::checkpoints::{self, Checkpoints};
use crate::failure::wrong_call;
use crate::monitors::{self, Monitors};
use crate::output::Results;
use crate::{files, flags, input, mixing, output, progress};

const EXAMPLES: &str = "\
Examples:
  rbm train rows.csv --hidden 20 -o model.safetensors
  rbm train rows.csv --valid 0.1 --log curve.csv -o model.safetensors
  rbm train survey.csv --categorical all -o model.safetensors
  rbm train family.fasta --hidden 100 --reweight 0.8 --time 1m -o model.safetensors
  rbm train images.idx.gz --hidden 500 --binarize sample --time 300 -o model.safetensors
  rbm train bars-and-stripes:3 --hidden 4 --sampler pt --offsets aa --sliding 1 -o model.safetensors";

pub fn describe() -> Command {
    Command::new("train")
        .about("Train a model on data")
        .after_help(EXAMPLES)
        .arg(input::data_argument())
        .arg(output::file_flag("MODEL", "The model file to write").required(true))
        .arg(
            input::path_argument(
                "from",
                "Start from this model, with new chains and a new schedule",
            )
            .long("from")
            .value_name("MODEL")
            .required(false),
        )
        .arg(output::json_flag())
        .args(input::data_flags())
        .args(input::model_flags().into_iter().map(|flag| flag.requires("from")))
        .args(flags::of::<TrainOptions>("Training"))
        .mut_arg("hidden", |flag| {
            let help = flag.get_help().map(ToString::to_string).unwrap_or_default();
            flag.help(format!("A list such as 500,200 trains a stack, layer by layer. {help}"))
        })
        .args(monitors::flags())
        .args(checkpoints::flags())
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let layers = layers(args)?;
    let (mut options, data_options) = (
        flags::read_but::<TrainOptions>(args, layers.as_ref().map(|_| "hidden"))?,
        flags::read(args)?,
    );
    let (source, target) =
        (input::required_path(args, "DATA"), input::required_path(args, "output"));
    let origin = input::path(args, "from");
    output::check_file(target)?;
    check_ending(target)?;
    if let Some(layers) = layers {
        return train_stack(args, &layers, &options, &data_options);
    }
    let monitors = Monitors::read(args, source)?;
    let mut own_files = files::of(args)?;
    let checkpoints = Checkpoints::read(args, target, &mut own_files)?;
    let first = origin.map(|origin| first_model(args, origin, source)).transpose()?;
    checkpoints.check_origin(first.as_ref())?;
    let data = match &first {
        Some(model) => input::data_for(model, source, &data_options)?,
        None => input::data(source, &data_options)?,
    };
    if first.is_none() && args.value_source("hidden") != Some(ValueSource::CommandLine) {
        options.hidden = rbm::hidden_units_for(&data);
    }
    let (data, valid) = match &monitors {
        Some(monitors) => monitors.split(data, &data_options, checkpoints.seed(&options))?,
        None => (data, None),
    };
    let mut trainer = match &first {
        Some(model) => Trainer::from_model(model, &data, &options)?,
        None => Trainer::new(&data, &options)?,
    };
    checkpoints.start(&mut trainer, &data, &options, &mut own_files)?;
    if let Some(monitors) = monitors {
        monitors.attach(&mut trainer, valid.as_ref())?;
    }
    let outcome = checkpoints.run(&mut trainer);
    let mut results = Results::of(Record::of_training(&trainer));
    match outcome {
        Err(error) if error.kind() == ErrorKind::Diverged => {
            return Err(keep_last_good(&mut trainer, target, &mut own_files, &error));
        }
        outcome => outcome?,
    };
    let model = trainer.model()?;
    rbm::save_model(&model, target)?;
    checkpoints.remove();

    let (visible, hidden) = (visible_layer(&model), model.units(Layer::Hidden));
    results
        .line("model", format_args!("{} ({visible}, {hidden} hidden)", target.display()))
        .line("updates", trainer.updates())
        .line("seconds", format_args!("{:.2}", trainer.seconds()));
    crate::fit::add(&mut results, &[model]);
    monitors::add(&mut results, &trainer);
    mixing::add(&mut results, &trainer.mixing());
    results.print(args)
}

/// Its size, for people.
fn visible_layer(model: &Model) -> String {
    match (model.units(Layer::Visible), model.columns()) {
        (units, columns) if units == columns => format!("{units} visible"),
        (units, columns) => format!("{units} visible in {columns} columns"),
    }
}

/// The sizes in `--hidden`, if it is a list.
fn layers(args: &ArgMatches) -> Result<Option<Vec<usize>>> {
    let list = args.get_one::<String>("hidden").filter(|text| text.contains(','));
    let size = |text: &str| {
        let mut layer = TrainOptions::default();
        layer.set("hidden", text.trim()).map(|()| layer.hidden)
    };
    list.map(|list| list.split(',').map(size).collect()).transpose()
}

fn train_stack(
    args: &ArgMatches,
    hidden: &[usize],
    options: &TrainOptions,
    how: &DataOptions,
) -> Result<()> {
    let of_one_layer = monitors::flags().into_iter().chain(checkpoints::flags());
    let mut names = of_one_layer.map(|flag| flag.get_id().to_string()).chain(["from".into()]);
    if let Some(name) = names.find(|name| args.value_source(name) == Some(ValueSource::CommandLine))
    {
        return Err(wrong_call(format!(
            "--{name} is for one layer; train them one by one, with 'rbm transform' between"
        )));
    }
    let target = input::required_path(args, "output");
    let (data, start) = (input::data(input::required_path(args, "DATA"), how)?, Instant::now());
    let bar = progress::moving(progress::bar("training"));
    let stack = rbm::train_stack_with_progress(&data, hidden, options, bar)?;
    let seconds = start.elapsed().as_secs_f64();
    rbm::save_stack(&stack, target)?;
    let sizes = output::listed(hidden.iter().map(usize::to_string));
    let mut results = Results::of(Record::of_fits(&stack));
    results.line(
        "stack",
        format_args!(
            "{} ({}; {sizes} hidden)",
            target.display(),
            visible_layer(&stack.layers()[0])
        ),
    );
    results.key("train_seconds", seconds).line("seconds", format_args!("{seconds:.2}"));
    crate::fit::add(&mut results, stack.layers());
    results.print(args)
}

/// A name that promises another program's format would mislead.
fn check_ending(target: &Path) -> Result<()> {
    match target.extension().and_then(|ending| ending.to_str()) {
        Some(ending @ ("npz" | "mat" | "h5" | "hdf5")) => Err(wrong_call(format!(
            "a model is written as .safetensors; 'rbm convert' then makes .{ending} of it"
        ))),
        _ => Ok(()),
    }
}

/// The model under `--from`, unless a flag asks for another start.
fn first_model(args: &ArgMatches, origin: &Path, source: &Path) -> Result<Model> {
    let flags = ["hidden", "initial-weights", "initial-bias"];
    if let Some(name) = flags.into_iter().find(|name| args.contains_id(name)) {
        return Err(wrong_call(format!("--{name} is for a new model, not for one --from")));
    }
    input::model_beside(args, origin, Some(source))
}

/// Saves the last finite model beside `target`, and adds to the error what became of it.
fn keep_last_good(
    trainer: &mut Trainer,
    target: &Path,
    files: &mut Files,
    diverged: &Error,
) -> Error {
    if is_stream(target) {
        return diverged.clone();
    }
    let path = files.spare(|number| match number {
        1 => target.with_extension("last-good.safetensors"),
        _ => target.with_extension(format!("last-good-{number}.safetensors")),
    });
    let fate = match trainer.model().and_then(|model| rbm::save_model(&model, &path)) {
        Ok(()) => format!("is saved as {}", path.display()),
        Err(error) => format!("could not be saved: {error}"),
    };
    Error::new(diverged.kind(), format!("{diverged}. The last good model {fate}"))
}
