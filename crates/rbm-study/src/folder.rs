//! The folder of a study, which is a stored format.
//!
//! ```text
//! study.json                  the version, the axes, and each cell's settings and runs
//! runs/ID/log.csv             the measurements as they come, to be watched
//! runs/ID/checkpoint          while the run is under way
//! runs/ID/model.safetensors   the last model
//! runs/ID/result.json         the curves, or the error; written last, and whole or not at all
//! table.csv, summary.csv      made from the above
//! slurm/NAME/                 the scripts, the logs and a copy of the study file
//! ```

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use rbm_core::{Error, Result, ensure, error};
use rbm_formats::write_atomically;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::identity::is_recipe;
use crate::{Axis, Cell, Curve, Results, Run, RunState, tables};

const VERSION: u64 = 1;
const MANIFEST: &str = "study.json";
const RUNS: &str = "runs";
const TABLE: &str = "table.csv";
const SUMMARY: &str = "summary.csv";

#[derive(Deserialize, Serialize)]
pub(crate) struct Manifest {
    version: u64,
    title: String,
    axes: Vec<Axis>,
    cells: Vec<ManifestCell>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct ManifestCell {
    pub levels: Vec<String>,
    pub settings: BTreeMap<String, String>,
    pub rows: usize,
    pub runs: Vec<ManifestRun>,
}

#[derive(Deserialize, Serialize)]
pub(crate) struct ManifestRun {
    pub seed: u64,
    pub id: String,
}

impl Manifest {
    pub fn new(title: &str, axes: Vec<Axis>, cells: Vec<ManifestCell>) -> Self {
        Self { version: VERSION, title: title.into(), axes, cells }
    }

    /// Refuses to count runs of the default recipe as those of a textbook method, or the reverse.
    fn check_follows(&self, earlier: &Self) -> Result<()> {
        let runs = |manifest: &Self| -> HashSet<(String, bool)> {
            let of_cell = |cell: &ManifestCell| {
                let is_recipe = is_recipe(&cell.settings);
                cell.runs.iter().map(|run| (run.id.clone(), is_recipe)).collect::<Vec<_>>()
            };
            manifest.cells.iter().flat_map(of_cell).collect()
        };
        let earlier = runs(earlier);
        let is_changed = |(id, kind): &(String, bool)| earlier.contains(&(id.clone(), !kind));
        ensure!(
            !runs(self).difference(&earlier).any(is_changed),
            InvalidOption,
            "naming 'sampler' or 'schedule' chooses a textbook method in place of the default \
             recipe, and this folder's runs were made the other way; give the study a new folder"
        );
        Ok(())
    }

    fn read(path: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u64,
        }
        let bytes = fs::read(path)?;
        let Versioned { version } = parse(&bytes)?;
        ensure!(
            version == VERSION,
            InvalidData,
            "the study has version {version}, but this librbm reads version {VERSION}"
        );
        let manifest: Self = parse(&bytes)?;
        for ManifestCell { levels, runs, .. } in &manifest.cells {
            let is_on_the_grid = levels.len() == manifest.axes.len()
                && manifest.axes.iter().zip(levels).all(|(axis, it)| axis.levels.contains(it));
            ensure!(is_on_the_grid, InvalidData, "the cell {levels:?} does not fit the axes");
            for ManifestRun { id, .. } in runs {
                let is_hash = id.bytes().all(|byte| byte.is_ascii_hexdigit());
                ensure!(is_hash, InvalidData, "'{id}' is not the name of a run");
            }
        }
        Ok(manifest)
    }
}

/// How a run ended.
#[derive(Deserialize, Serialize)]
#[serde(tag = "state", rename_all = "lowercase")]
pub(crate) enum Record {
    Finished { curves: Vec<Curve> },
    Failed { error: String },
}

pub(crate) struct RunFiles {
    folder: PathBuf,
    pub log: PathBuf,
    pub model: PathBuf,
    pub checkpoint: PathBuf,
    result: PathBuf,
}

impl RunFiles {
    pub fn finish(&self, record: &Record) -> Result<()> {
        write_atomically(&self.result, |file| {
            Ok(serde_json::to_writer(file, record).map_err(io::Error::from)?)
        })
    }

    fn record(&self) -> Result<Option<Record>> {
        let bytes = unless_absent(fs::read(&self.result));
        bytes.and_then(|bytes| bytes.as_deref().map(parse).transpose()).map_err(at(&self.result))
    }
}

impl Results {
    /// Reads the folder in which a study ran, or is running.
    pub fn read(folder: impl AsRef<Path>) -> Result<Self> {
        Folder::new(folder.as_ref()).read()
    }
}

/// Writes the tables of a study's folder, from the runs that have ended.
pub fn gather(folder: impl AsRef<Path>) -> Result<Results> {
    let folder = Folder::new(folder.as_ref());
    let results = folder.read()?;
    folder.write_tables(&results).map(|()| results)
}

pub(crate) struct Folder(PathBuf);

impl Folder {
    pub fn new(path: &Path) -> Self {
        Self(path.into())
    }

    /// Makes this the folder of the study that `manifest` describes. No run is ever removed.
    pub fn start(&self, manifest: &Manifest) -> Result<()> {
        let path = self.0.join(MANIFEST);
        let bytes = serde_json::to_vec_pretty(manifest).map_err(io::Error::from)?;
        if path.exists() {
            manifest
                .check_follows(&Manifest::read(&path).map_err(at(&path))?)
                .map_err(at(&self.0))?;
            // Another shard may have got here first.
            if fs::read(&path)? == bytes {
                return Ok(());
            }
        } else if let Some(name) = [TABLE, SUMMARY].iter().find(|it| self.0.join(it).exists()) {
            let error = error!(Io, "it has a {name} that no study wrote; choose another folder");
            return Err(at(&self.0)(error));
        }
        fs::create_dir_all(&self.0).map_err(at(&self.0))?;
        // The tables may be those of other settings.
        for table in [TABLE, SUMMARY].map(|name| self.0.join(name)) {
            unless_absent(fs::remove_file(&table)).map_err(at(&table))?;
        }
        write_atomically(path, |file| Ok(file.write_all(&bytes)?))
    }

    pub fn start_run(&self, id: &str) -> Result<RunFiles> {
        let files = self.files(id);
        fs::create_dir_all(&files.folder).map_err(at(&files.folder))?;
        Ok(files)
    }

    /// A run that failed, or whose record is damaged, is still to be done.
    pub fn has_finished(&self, id: &str) -> bool {
        matches!(self.files(id).record(), Ok(Some(Record::Finished { .. })))
    }

    pub fn write_tables(&self, results: &Results) -> Result<()> {
        write_atomically(self.0.join(TABLE), |file| tables::write_table(results, file))?;
        write_atomically(self.0.join(SUMMARY), |file| tables::write_summary(results, file))
    }

    pub fn read(&self) -> Result<Results> {
        let path = self.0.join(MANIFEST);
        ensure!(
            path.is_file(),
            Io,
            "{} is not a study's folder: it has no {MANIFEST}",
            self.0.display()
        );
        let Manifest { title, axes, cells, .. } = Manifest::read(&path).map_err(at(&path))?;
        let ids: HashSet<_> = cells.iter().flat_map(|it| &it.runs).map(|run| &*run.id).collect();
        let other_runs = (fs::read_dir(self.0.join(RUNS)).into_iter().flatten().flatten())
            .filter_map(|entry| entry.file_name().into_string().ok())
            .filter(|id| !ids.contains(id.as_str()) && self.files(id).result.exists())
            .count();
        let cell = |ManifestCell { levels, settings, rows, runs }| {
            let runs = runs.iter().map(|run| self.read_run(run)).collect::<Result<_>>()?;
            Ok(Cell { levels, settings, rows, runs })
        };
        let cells = cells.into_iter().map(cell).collect::<Result<_>>()?;
        Ok(Results { title, axes, cells, other_runs })
    }

    fn read_run(&self, run: &ManifestRun) -> Result<Run> {
        let files = self.files(&run.id);
        let (state, curves) = match files.record()? {
            Some(Record::Finished { curves }) => (RunState::Finished, curves),
            Some(Record::Failed { error }) => (RunState::Failed(error), Vec::new()),
            None => (RunState::Missing, Vec::new()),
        };
        let model = (state == RunState::Finished).then_some(files.model);
        Ok(Run { seed: run.seed, state, curves, model })
    }

    fn files(&self, id: &str) -> RunFiles {
        let folder = self.0.join(RUNS).join(id);
        let [log, checkpoint, model, result] =
            ["log.csv", "checkpoint", "model.safetensors", "result.json"]
                .map(|name| folder.join(name));
        RunFiles { folder, log, checkpoint, model, result }
    }
}

fn parse<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    serde_json::from_slice(bytes)
        .map_err(|cause| error!(InvalidData, "this is damaged, or no study wrote it: {cause}"))
}

fn unless_absent<T>(outcome: io::Result<T>) -> Result<Option<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::NotFound => Ok(None),
        outcome => Ok(Some(outcome?)),
    }
}

fn at<E: Into<Error>>(path: &Path) -> impl Fn(E) -> Error {
    move |error| error.into().at(path.display())
}
