use std::path::Path;

use clap::{ArgMatches, Command};
use rbm::{Error, ErrorKind, Event, Layer, Model, Result, TrainOptions, Trainer};
use serde_json::{Value, json};

use crate::monitors::{self, Monitors};
use crate::output::Results;
use crate::{flags, input, mixing, output, progress};

const EXAMPLES: &str = "\
Examples:
  rbm train rows.csv --hidden 20 -o model.safetensors
  rbm train rows.csv --valid held-out.csv --log curve.csv -o model.safetensors
  rbm train images.idx.gz --hidden 500 --binarize sample --epochs 100 -o model.safetensors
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
        .args(flags::of::<TrainOptions>("Training"))
        .args(monitors::flags())
}

pub fn run(args: &ArgMatches) -> Result<()> {
    let (options, data_options) = (flags::read::<TrainOptions>(args)?, flags::read(args)?);
    let (source, target) =
        (input::required_path(args, "DATA"), input::required_path(args, "output"));
    let origin = input::path(args, "from");
    output::check_file(target, [source].into_iter().chain(origin))?;
    let monitors = Monitors::read(args, source, target)?;
    let (data, mut trainer);
    if let Some(origin) = origin {
        let model = first_model(args, origin, source)?;
        data = input::data_for(&model, source, &data_options)?;
        trainer = Trainer::from_model(&model, &data, &options)?;
    } else {
        data = input::data(source, &data_options)?;
        trainer = Trainer::new(&data, &options)?;
    }
    if let Some(monitors) = monitors {
        monitors.attach(&mut trainer, &data, &data_options)?;
    }
    let outcome = trainer.run_with_progress(progress::moving(progress::bar("training")));
    trainer.events().iter().for_each(|event| output::note(&event.message));
    match outcome {
        Err(error) if error.kind() == ErrorKind::Diverged => {
            return Err(keep_last_good(&mut trainer, target, &error));
        }
        outcome => outcome?,
    };
    let model = trainer.model()?;
    rbm::save_model(&model, target)?;

    let (visible, hidden) = (model.units(Layer::Visible), model.units(Layer::Hidden));
    let mut results = Results::default();
    results
        .line("model", format_args!("{} ({visible} visible, {hidden} hidden)", target.display()))
        .both("updates", trainer.updates())
        .key("train_seconds", trainer.seconds())
        .key("events", trainer.events().iter().map(json_of).collect::<Value>())
        .line("seconds", format_args!("{:.2}", trainer.seconds()));
    monitors::add(&mut results, &trainer);
    mixing::add(&mut results, &trainer.mixing());
    results.print(args)
}

fn json_of(event: &Event) -> Value {
    json!({"updates": event.updates, "kind": event.kind.to_string(), "message": event.message})
}

/// The model under `--from`, unless a flag asks for another start.
fn first_model(args: &ArgMatches, origin: &Path, source: &Path) -> Result<Model> {
    let flags = ["hidden", "initial-weights", "initial-bias"];
    if let Some(name) = flags.into_iter().find(|name| args.contains_id(name)) {
        return Err(input::wrong_call(format!("--{name} is for a new model, not for one --from")));
    }
    input::model_beside(origin, Some(source))
}

/// Saves the last finite model beside `target`, and adds to the error what became of it.
fn keep_last_good(trainer: &mut Trainer, target: &Path, diverged: &Error) -> Error {
    let path = target.with_extension("last-good.safetensors");
    let fate = match trainer.model().and_then(|model| rbm::save_model(&model, &path)) {
        Ok(()) => format!("is saved as {}", path.display()),
        Err(error) => format!("could not be saved: {error}"),
    };
    Error::new(diverged.kind(), format!("{diverged}. The last good model {fate}"))
}
