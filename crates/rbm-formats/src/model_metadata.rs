//! The JSON under the model file's one metadata key.

use std::collections::BTreeMap;

use rbm_core::{Result, ensure, error};
use rbm_model::Provenance;
use rbm_options::Value;
use serde::{Deserialize, Serialize};

/// It goes up only when an older reader would get a file wrong: readers skip keys they do not know.
const FORMAT_VERSION: u64 = 1;
const BINARY: &str = "binary";

/// The one part that every version will share.
#[derive(Deserialize)]
struct Versioned {
    format_version: u64,
}

#[derive(Serialize, Deserialize)]
struct Metadata {
    format_version: u64,
    units: Units,
    #[serde(default)]
    reading: Reading,
    #[serde(default)]
    training: BTreeMap<String, String>,
}

#[derive(Serialize, Deserialize)]
struct Units {
    visible: String,
    hidden: String,
}

/// The stored twin of [`rbm_data::Reading`], so that a change there cannot alter the format.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Reading {
    binarize: Option<String>,
    flip: bool,
    image_shape: Option<[usize; 2]>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    column_names: Vec<String>,
}

pub(crate) fn to_json(Provenance { reading, training, .. }: &Provenance) -> serde_json::Value {
    let metadata = Metadata {
        format_version: FORMAT_VERSION,
        units: Units { visible: BINARY.into(), hidden: BINARY.into() },
        reading: Reading {
            binarize: reading.binarize.map(|binarize| binarize.show()),
            flip: reading.flip,
            image_shape: reading.image_shape,
            column_names: reading.column_names.clone(),
        },
        training: training.clone(),
    };
    serde_json::json!(metadata)
}

pub(crate) fn from_json(json: &str) -> Result<Provenance> {
    let Versioned { format_version } = parse(json)?;
    ensure!(
        format_version <= FORMAT_VERSION,
        InvalidData,
        "the model has format version {format_version}, and this librbm reads up to version \
         {FORMAT_VERSION}; use a newer librbm"
    );
    let Metadata { units, reading, training, .. } = parse(json)?;
    for (layer, kind) in [("visible", units.visible), ("hidden", units.hidden)] {
        ensure!(
            kind == BINARY,
            InvalidData,
            "the model's {layer} units are {kind:?}, and this librbm knows only binary units"
        );
    }
    let binarize = reading.binarize.map(|word| {
        Value::parse(&word).map_err(|expected| {
            error!(InvalidData, "the model's 'binarize' must be {expected}, not {word:?}")
        })
    });
    let mut provenance = Provenance::default();
    provenance.reading.binarize = binarize.transpose()?;
    provenance.reading.flip = reading.flip;
    provenance.reading.image_shape = reading.image_shape;
    provenance.reading.column_names = reading.column_names;
    provenance.training = training;
    Ok(provenance)
}

pub(crate) fn parse<'a, T: Deserialize<'a>>(json: &'a str) -> Result<T> {
    serde_json::from_str(json)
        .map_err(|error| error!(InvalidData, "the model's 'rbm' metadata is damaged: {error}"))
}
