//! The checkpoint: a model file that also holds the rest of a trainer.

use std::collections::BTreeMap;
use std::path::Path;

use rbm_core::{Result, ensure, error};
use rbm_model::Model;
use safetensors::{Dtype, SafeTensors};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::checksum::checksum;
use crate::input::Input;
use crate::model_file::{self, damaged, decode, encode};
use crate::{model_from_bytes, model_metadata};

/// Counted apart from the model's, so that a newer checkpoint still opens as a model.
const VERSION: u64 = 1;
/// The key in the model's JSON, and the start of the further tensors' names.
const KEY: &str = "checkpoint";
/// The key under that, for the hash of all else in the file.
const CHECKSUM: &str = "checksum";

/// A trainer, as it is stored.
#[derive(Debug)]
pub struct Checkpoint {
    /// The model so far.
    pub model: Model,
    /// Where the run stands.
    pub place: Place,
    /// The trainer's vectors of f32, by name.
    pub reals: BTreeMap<String, Vec<f32>>,
    /// The trainer's vectors of u64, by name.
    pub integers: BTreeMap<String, Vec<u64>>,
}

/// Where a run stands. The fields' names are part of the format.
#[derive(Debug, Serialize, Deserialize)]
pub struct Place {
    /// The options of the whole run, by name.
    pub options: BTreeMap<String, String>,
    /// The same as they were given, with `auto` still undecided.
    #[serde(default)]
    pub asked: BTreeMap<String, String>,
    /// The updates made.
    pub updates: u64,
    /// Their time.
    pub seconds: f64,
    /// The time of the watch and the monitors, which a time budget also counts.
    #[serde(default)]
    pub other_seconds: f64,
    /// The rows of the training data.
    pub rows: usize,
    /// The fingerprint of the training data, in hexadecimal.
    pub fingerprint: String,
    /// That of the validation data, if there is any.
    pub valid: Option<String>,
    /// The fingerprint of the model that the run started from, or an empty text for a new model.
    /// Early checkpoints do not say.
    pub origin: Option<String>,
    /// What the watch knows, once it has looked.
    pub watch: Option<Watched>,
    /// What it has said.
    #[serde(default)]
    pub events: Vec<StoredEvent>,
}

/// Where the watch stands. The fields' names are part of the format.
#[derive(Debug, Serialize, Deserialize)]
pub struct Watched {
    /// The updates at its last check.
    pub last: u64,
    /// Whether the likelihood had fallen far by then.
    pub was_low: bool,
    /// The updates of the best model.
    pub best_updates: u64,
    /// That model's log Z and the doubt about it, each as the bits of an f64.
    pub best_log_z: [u64; 2],
}

/// One thing that the watch has said. The fields' names are part of the format.
#[derive(Debug, Serialize, Deserialize)]
pub struct StoredEvent {
    /// The updates that had been made.
    pub updates: u64,
    /// The word for its kind.
    pub kind: String,
    /// Its sentence.
    pub message: String,
}

/// The model's JSON, as far as it concerns a checkpoint.
#[derive(Deserialize)]
struct Metadata<T> {
    checkpoint: Option<T>,
}

#[derive(Deserialize)]
struct Versioned {
    version: u64,
}

impl Checkpoint {
    /// Writes the file, whole or not at all.
    pub fn save(&self, path: &Path) -> Result<()> {
        let mut tensors = model_file::tensors_of(&self.model, "")?;
        for (name, values) in &self.reals {
            let bytes = encode(values, f32::to_le_bytes)?;
            tensors.push((format!("{KEY}.{name}"), Dtype::F32, vec![values.len()], bytes));
        }
        for (name, values) in &self.integers {
            let bytes = encode(values, u64::to_le_bytes)?;
            tensors.push((format!("{KEY}.{name}"), Dtype::U64, vec![values.len()], bytes));
        }
        let mut json = model_metadata::to_json(self.model.provenance());
        json[KEY] = serde_json::json!(self.place);
        json[KEY]["version"] = VERSION.into();
        let contents = tensors.iter().map(|(name, .., bytes)| (&name[..], &bytes[..]));
        json[KEY][CHECKSUM] = checksum(&json, contents).into();
        model_file::save(&tensors, &json, path)
    }

    /// Reads a file, or standard input for `-`.
    pub fn load(path: &Path) -> Result<Self> {
        Self::from_bytes(&model_file::read_bytes(Input::open(path)?)?)
    }

    fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let json = model_file::metadata(bytes)?.unwrap_or_else(|| "{}".into());
        let Versioned { version } = part(&json)?;
        ensure!(
            version <= VERSION,
            InvalidData,
            "the checkpoint has version {version}, and this librbm reads up to version {VERSION}; \
             use a newer librbm"
        );
        let (model, place) = (model_from_bytes(bytes)?, part(&json)?);
        let (mut reals, mut integers) = (BTreeMap::new(), BTreeMap::new());
        let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
        for (full_name, view) in file.iter() {
            let Some((KEY, name)) = full_name.split_once('.') else { continue };
            if view.dtype() == Dtype::U64 {
                integers.insert(name.to_owned(), decode(view.data(), u64::from_le_bytes)?);
            } else {
                reals.insert(name.to_owned(), model_file::vector(&file, full_name)?);
            }
        }
        Ok(Self { model, place, reals, integers })
    }
}

/// Refuses a checkpoint that has changed since it was saved. A plain model passes, and so does a
/// checkpoint that is too old to have a checksum, or too new for ours to apply.
pub(crate) fn check_whole(bytes: &[u8], json: &str) -> Result<()> {
    let mut json: Json = model_metadata::parse(json)?;
    let place = json.get_mut(KEY).and_then(Json::as_object_mut);
    let place = place.filter(|place| place.get("version").is_some_and(|it| *it == VERSION));
    let Some(stored) = place.and_then(|place| place.shift_remove(CHECKSUM)) else { return Ok(()) };
    let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
    ensure!(
        stored == checksum(&json, file.iter().map(|(name, view)| (name, view.data()))),
        InvalidData,
        "the checkpoint is damaged: its contents do not match its checksum"
    );
    Ok(())
}

fn part<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    let Metadata { checkpoint } = model_metadata::parse(json)?;
    checkpoint.ok_or_else(|| error!(InvalidData, "this is a model, but not a checkpoint"))
}
