//! One cell, ready to run with any seed.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use rbm_core::{Error, ErrorKind, Progress, Result, error};
use rbm_data::{DataOptions, Dataset, built_in};
use rbm_formats::{Files, Validation, file_of, read_data, save_model};
use rbm_options::{DeviceKind, Options};
use rbm_train::{CHECKPOINT_INTERVAL, Measurement, Outcome, Trainer, follows_recipe, run_saving};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::folder::{Folder, Record, RunFiles};
use crate::identity::{first_spelling, hash_of};
use crate::settings::{RunSettings, Setting, find};
use crate::{Curve, Point};

/// Rows, and a hash of them.
type Source = (Dataset, u64);

/// The data of a study. What several cells read in the same way is read once.
pub(crate) struct Sources {
    folder: PathBuf,
    /// The most that reading may use.
    threads: Option<usize>,
    known: HashMap<String, Source>,
    /// The files that have been read.
    pub files: Files,
    /// The notes on reading them, each once.
    pub notes: Vec<String>,
}

impl Sources {
    pub fn new(folder: &Path, threads: Option<usize>) -> Self {
        // With a folder in front, `-` is a file's name: a study cannot read standard input twice.
        let folder = if folder == "" { Path::new(".") } else { folder };
        Self {
            folder: folder.into(),
            threads,
            known: HashMap::new(),
            files: Files::default(),
            notes: Vec::new(),
        }
    }

    fn read(&mut self, setting: &Setting, options: &DataOptions) -> Result<Source> {
        let key = format!("{:?}", (&setting.text, options));
        if let Some(source) = self.known.get(&key) {
            return Ok(source.clone());
        }
        let (path, mut options) = (self.folder.join(&setting.text), options.clone());
        options.threads = self.threads;
        self.files.reads(&path);
        let made = if path.is_file() { None } else { built_in(&setting.text, &options) };
        let data = made.unwrap_or_else(|| {
            read_data(&path, &options).map_err(|error| match file_of(&path).exists() {
                true => error,
                false => error!(Io, "{error}; if the data is in another folder, give 'data-dir'"),
            })
        });
        let data = data.map_err(|error| setting.line.blame(error))?;
        for note in data.notes().iter().map(|note| format!("{}: {note}", setting.text)) {
            self.notes.extend(Some(note).filter(|note| !self.notes.contains(note)));
        }
        let hash = hash_of(&data);
        Ok(self.known.entry(key).or_insert((data, hash)).clone())
    }
}

pub(crate) struct Job {
    options: RunSettings,
    data: Dataset,
    valid: Option<Validation>,
    /// All that decides a run's result, apart from its seed.
    identity: String,
}

impl Job {
    /// Refuses settings with which a run could not start.
    pub fn new(settings: &[Setting], sources: &mut Sources, runs_here: bool) -> Result<Self> {
        let mut options = RunSettings::default();
        for Setting { key, text, .. } in settings.iter().filter(|it| !it.names_rows()) {
            options.set(key, text)?;
        }
        let data = find(settings, "data").ok_or_else(|| {
            error!(InvalidOption, "'data' must name the training rows of every run")
        })?;
        let (data, hash) = sources.read(data, &options.data)?;
        let (folder, mut valid_hash) = (sources.folder.clone(), None);
        let valid = find(settings, "valid").map(|setting| {
            Validation::of(&data, setting.text.as_ref(), &folder, &options.data, |options| {
                let (rows, hash) = sources.read(setting, options)?;
                valid_hash = Some(hash);
                Ok(rows)
            })
        });
        let valid = valid.transpose()?;
        let share = if let Some(Validation::Share(share)) = valid { Some(share) } else { None };
        let identity = serde_json::json!([
            env!("CARGO_PKG_VERSION"),
            hash,
            valid_hash,
            share,
            first_spelling(&options)
        ]);
        let job = Self { options, data, valid, identity: identity.to_string() };
        let device = if runs_here { job.options.train.run.device } else { DeviceKind::Cpu };
        job.trainer(0, 1, device, None).map_err(|error| with_lines(error, settings))?;
        Ok(job)
    }

    /// Gives each textbook job that has the runs' names of a job of the default recipe its own.
    pub fn tell_apart(jobs: &mut [Self]) {
        let is_recipe = |job: &Self| follows_recipe(&job.options.train);
        let taken: HashSet<String> =
            jobs.iter().filter(|job| is_recipe(job)).map(|job| job.identity.clone()).collect();
        for job in jobs.iter_mut().filter(|job| !is_recipe(job) && taken.contains(&job.identity)) {
            job.identity.push_str("textbook");
        }
    }

    pub fn rows(&self) -> usize {
        let parts = self.valid.as_ref().and_then(|valid| valid.split(&self.data, 0).ok());
        parts.map_or(self.data.rows(), |(rest, _)| rest.rows())
    }

    /// The name of the run's folder.
    pub fn id(&self, seed: u64) -> String {
        format!("{:016x}", xxh3_64_with_seed(self.identity.as_bytes(), seed))
    }

    /// Does one run, and records how it ended. Only a failure to record that is an error.
    pub fn run(
        &self,
        seed: u64,
        folder: &Folder,
        threads: usize,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let files = folder.start_run(&self.id(seed))?;
        let device = self.options.train.run.device;
        let trained = self.trainer(seed, threads, device, Some(&files)).and_then(|mut trainer| {
            let path = &files.checkpoint;
            let outcome = run_saving(&mut trainer, path, CHECKPOINT_INTERVAL, progress, &mut drop)?;
            if outcome == Outcome::Stopped {
                return Ok(None);
            }
            save_model(&trainer.model()?, &files.model)?;
            Ok(Some(curves(trainer.measurements())))
        });
        match trained {
            Ok(None) => Ok(()),
            Ok(Some(curves)) => {
                files.finish(&Record::Finished { curves })?;
                // One that stays only takes room.
                let _ = std::fs::remove_file(&files.checkpoint);
                Ok(())
            }
            Err(error) => files.finish(&Record::Failed { error: error.to_string() }),
        }
    }

    /// The trainer of a run, from the checkpoint among its `files` if that can be read.
    fn trainer(
        &self,
        seed: u64,
        threads: usize,
        device: DeviceKind,
        files: Option<&RunFiles>,
    ) -> Result<Trainer> {
        let mut options = self.options.train.clone();
        (options.run.seed, options.run.threads, options.run.device) = (seed, Some(threads), device);
        let (data, valid) = match &self.valid {
            Some(valid) => valid.split(&self.data, seed).map(|(rest, held)| (rest, Some(held)))?,
            None => (self.data.clone(), None),
        };
        let mut trainer = match files.map(|it| Trainer::resume(&it.checkpoint, &data, &options.run))
        {
            Some(Ok(saved)) => saved,
            // That checkpoint is sound, and a new run would replace it.
            Some(Err(error)) if error.kind() == ErrorKind::TooLarge => return Err(error),
            _ => Trainer::new(&data, &options)?,
        };
        trainer.monitor(&self.options.monitor, valid.as_ref(), files.map(|it| it.log.as_path()))?;
        Ok(trainer)
    }
}

/// Puts in front of an error the lines of the keys or values that it quotes. If it quotes none,
/// the cause is a size, which the rows and the hidden units decide.
fn with_lines(error: Error, settings: &[Setting]) -> Error {
    let message = error.to_string();
    let quotes = |word: &str| message.contains(&format!("'{word}'"));
    let is_named = |it: &&Setting| quotes(&it.key) || it.text.split(',').any(quotes);
    let mut blamed: Vec<_> = settings.iter().filter(is_named).collect();
    if blamed.is_empty() {
        blamed.extend(settings.iter().filter(|it| it.names_rows() || it.key == "hidden"));
    }
    blamed.sort_by_key(|setting| setting.line);
    let place = |it: &&Setting| format!("{} ({} = {})", it.line, it.key, it.text);
    error.at(blamed.iter().map(place).collect::<Vec<_>>().join(", "))
}

fn curves(measurements: &[Measurement]) -> Vec<Curve> {
    let mut curves = Vec::<Curve>::new();
    for &Measurement { updates, name, value, std_error, .. } in measurements {
        let point = Point { updates, value, std_error };
        match curves.iter_mut().find(|curve| curve.measure == name) {
            Some(curve) => curve.points.push(point),
            None => curves.push(Curve { measure: name.into(), points: vec![point] }),
        }
    }
    curves
}
