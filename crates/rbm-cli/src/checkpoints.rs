//! The checkpoint of `rbm train`: where it is, when it is saved, and going on from it.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use rbm::{
    Dataset, Error, ErrorKind, Model, Options, Outcome, Record, Result, TrainOptions, Trainer,
};
use rbm_formats::{Checkpoint, Files, Place, is_stream, model_fingerprint};
use rbm_train::CHECKPOINT_INTERVAL;

use crate::failure::wrong_call;
use crate::signals::Signals;
use crate::{input, output, progress};

pub fn flags() -> [Arg; 3] {
    let flag = |name| Arg::new(name).long(name).help_heading("Checkpoints");
    [
        (flag("resume").action(ArgAction::SetTrue))
            .help("Go on from the checkpoint that a stopped or killed run left"),
        (flag("checkpoint").value_name("FILE").value_parser(value_parser!(PathBuf)))
            .help("Where the checkpoint is kept until the run ends [default: MODEL.checkpoint]"),
        flag("checkpoint-every").value_name("SECONDS").value_parser(seconds).help(format!(
            "The time between two checkpoints. Ctrl-C and SIGTERM save one too [default: {}]",
            CHECKPOINT_INTERVAL.as_secs()
        )),
    ]
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.ok_or("it must be a number of seconds, 0 or more")
}

pub struct Checkpoints<'a> {
    args: &'a ArgMatches,
    target: &'a Path,
    /// A model that goes to a stream has no place beside it.
    path: Option<PathBuf>,
    /// With `--resume`, where the run in the checkpoint stands, if there is one.
    saved: Option<Result<Place>>,
}

impl<'a> Checkpoints<'a> {
    /// `target` is the model, and `files` are those of the call.
    pub fn read(args: &'a ArgMatches, target: &'a Path, files: &mut Files) -> Result<Self> {
        let named = input::path(args, "checkpoint").map(PathBuf::from);
        let beside = (named.is_none() && !is_stream(target))
            .then(|| target.with_added_extension("checkpoint"));
        beside.iter().try_for_each(|path| files.writes("checkpoint", path))?;
        let path = named.or(beside);
        if let Some(path) = &path {
            output::check_file(path).map_err(|error| error.at("--checkpoint"))?;
        } else if args.get_flag("resume") {
            return Err(wrong_call("with this output, --resume needs --checkpoint FILE"));
        }
        let resumed = path.as_ref().filter(|path| args.get_flag("resume") && path.is_file());
        let saved = resumed.map(|path| Ok(Checkpoint::load(path)?.place));
        Ok(Self { args, target, path, saved })
    }

    /// The run's seed, which a resumed one need not be given again.
    pub fn seed(&self, asked: &TrainOptions) -> u64 {
        let place = self.saved.iter().flatten().next();
        place.and_then(|it| it.options.get("seed")?.parse().ok()).unwrap_or(asked.run.seed)
    }

    /// With `--resume`, refuses a model under `--from` that the saved run did not start from.
    pub fn check_origin(&self, first: Option<&Model>) -> Result<()> {
        let (Some(Ok(place)), Some(model)) = (&self.saved, first) else { return Ok(()) };
        let start = match place.origin.as_deref() {
            Some(origin) if origin == model_fingerprint(model) => return Ok(()),
            Some("") => "with a new model",
            Some(_) => "from another model",
            None => {
                output::note(
                    "this checkpoint does not say where its run started: --from is unchecked",
                );
                return Ok(());
            }
        };
        Err(wrong_call(format!(
            "the checkpoint's run started {start}; to start from this one, leave out --resume"
        )))
    }

    /// With `--resume`, replaces a new `trainer` by the saved one. Monitors are attached after it.
    pub fn start(
        &self,
        trainer: &mut Trainer,
        data: &Dataset,
        asked: &TrainOptions,
        files: &mut Files,
    ) -> Result<()> {
        let Some(path) = &self.path else { return Ok(()) };
        let name = path.display();
        match (&self.saved, self.args.get_flag("resume")) {
            (Some(saved), _) => {
                let at = |error: Error| error.at(&name);
                let place = saved.as_ref().map_err(|error| at(error.clone()))?;
                self.check_flags(place, asked).map_err(at)?;
                *trainer = Trainer::resume(path, data, &asked.run)?;
                output::note(format_args!("going on from update {} of {name}", place.updates));
            }
            (None, true) if self.target.is_file() => {
                let message = format!(
                    "there is no checkpoint {name}, so the run that made {} has ended; to \
                     replace that model, leave out --resume",
                    self.target.display()
                );
                return Err(Error::new(ErrorKind::Io, message));
            }
            (None, true) => output::note(format_args!("there is no {name} yet: starting anew")),
            // Whoever forgot --resume would otherwise lose the run by stopping this one.
            (None, false) if path.is_file() => {
                let old = files.spare(|number| match number {
                    1 => path.with_added_extension("old"),
                    _ => path.with_added_extension(format!("old-{number}")),
                });
                fs::rename(path, &old).map_err(|cause| Error::from(cause).at(&name))?;
                output::note(format_args!(
                    "starting anew, as --resume was not given; {name} is now {}",
                    old.display()
                ));
            }
            (None, false) => {}
        }
        Ok(())
    }

    /// A flag may be left out, but not changed.
    fn check_flags(&self, place: &Place, asked: &TrainOptions) -> Result<()> {
        let is_binding =
            |name| self.args.contains_id(name) && !["threads", "device"].contains(&name);
        for (name, text) in asked.values().into_iter().filter(|(name, _)| is_binding(name)) {
            let saved = [&place.asked, &place.options].map(|options| options.get(name));
            if !saved.contains(&Some(&text)) {
                let was = saved.into_iter().flatten().find(|it| *it != "auto");
                return Err(wrong_call(format!(
                    "that run has --{name} {}, not {text}; a run cannot change on the way, but \
                     --from starts a new one from a checkpoint's model",
                    was.map_or("auto", String::as_str)
                )));
            }
        }
        match (place.valid.is_some(), self.args.contains_id("valid")) {
            (true, false) => Err(wrong_call("that run has validation rows: give --valid")),
            (false, true) => Err(wrong_call("that run has no --valid")),
            _ => Ok(()),
        }
    }

    /// Runs to the end. At a signal it saves the checkpoint, and does not return.
    pub fn run(&self, trainer: &mut Trainer) -> Result<Outcome> {
        let bar = progress::bar("training");
        let Some(path) = &self.path else {
            return trainer.run_with_progress(progress::moving(bar));
        };
        let interval = *self.args.get_one("checkpoint-every").unwrap_or(&CHECKPOINT_INTERVAL);
        let (signals, mut has_warned) = (Signals::listen()?, false);
        let mut warn = |error| {
            if !std::mem::replace(&mut has_warned, true) {
                bar.suspend(|| output::note(format_args!("{error}; training goes on")));
            }
        };
        let mut progress = signals.stopping(progress::moving(bar.clone()));
        let outcome = rbm::run_saving(trainer, path, interval, &mut progress, &mut warn)?;
        if outcome == Outcome::Stopped {
            bar.finish_and_clear();
            Record::of_training(trainer).notes().iter().for_each(output::note);
            output::note(format_args!(
                "stopped after {} updates, and saved {}; add --resume to go on",
                trainer.updates(),
                path.display()
            ));
            signals.obey();
        }
        Ok(outcome)
    }

    /// For when the model is safe. A checkpoint that stays only takes room.
    pub fn remove(&self) {
        if let Some(path) = self.path.as_ref().filter(|path| path.is_file()) {
            let _ = fs::remove_file(path);
        }
    }
}
