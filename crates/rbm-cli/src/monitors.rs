//! The flags that measure a model while it trains.

use std::path::{Path, PathBuf};

use clap::{Arg, ArgMatches, value_parser};
use rbm::{DataOptions, Dataset, MonitorOptions, Options, Result, Trainer};

use crate::failure::wrong_call;
use crate::output::Results;
use crate::{flags, input, output};

const HEADING: &str = "Monitors";

pub fn flags() -> Vec<Arg> {
    let path = |name, value_name, help| {
        let flag = Arg::new(name).long(name).value_name(value_name).help(help);
        flag.value_parser(value_parser!(PathBuf)).help_heading(HEADING)
    };
    let log_help =
        "Write the measurements here as they come: CSV, or JSON Lines if it ends in .jsonl";
    let valid_help =
        "Validation rows: a share of DATA to hold out, such as 0.1, or a file read like it";
    let own = [path("valid", "SHARE|DATA", valid_help), path("log", "FILE", log_help)];
    own.into_iter().chain(flags::of::<MonitorOptions>(HEADING)).collect()
}

/// What the flags ask for.
pub struct Monitors<'a> {
    options: MonitorOptions,
    valid: Option<&'a Path>,
    log: Option<&'a Path>,
}

impl<'a> Monitors<'a> {
    /// `None` if no flag asks for a measurement. `source` is the data.
    pub fn read(args: &'a ArgMatches, source: &Path) -> Result<Option<Self>> {
        let (valid, log) = (input::path(args, "valid"), input::path(args, "log"));
        let mut options: MonitorOptions = flags::read(args)?;
        input::check_one_stream(source, valid, "DATA or --valid")?;
        let intervals = ["monitor-every", "exact.every", "ais.every"];
        match (log, intervals.iter().find(|name| args.contains_id(name))) {
            (Some(log), _) => output::check_file(log)?,
            (None, Some(name)) => {
                return Err(wrong_call(format!("--{name} needs --log FILE to write to")));
            }
            // Only the last values will be shown.
            (None, None) => options.every = 10u64.pow(15),
        }
        let is_asked = MonitorOptions::list().iter().any(|option| args.contains_id(option.name));
        Ok((is_asked || valid.or(log).is_some()).then_some(Self { options, valid, log }))
    }

    /// The training rows and the validation rows.
    pub fn split(
        &self,
        data: Dataset,
        how: &DataOptions,
        seed: u64,
    ) -> Result<(Dataset, Option<Dataset>)> {
        let Some(source) = self.valid else { return Ok((data, None)) };
        input::validation(&data, source, how, seed).map(|(rest, valid)| (rest, Some(valid)))
    }

    pub fn attach(&self, trainer: &mut Trainer, valid: Option<&Dataset>) -> Result<()> {
        trainer.monitor(&self.options, valid, self.log)
    }
}

/// Adds a line for the last value of each measure.
pub fn add(results: &mut Results, trainer: &Trainer) {
    for found in trainer.measurements().iter().filter(|it| it.updates == trainer.updates()) {
        let mut text = format!("{:.4}", found.value);
        if let Some(error) = found.std_error {
            text += &format!(" ± {error:.4}");
        }
        results.line(found.name.replace('_', " "), text);
    }
}
