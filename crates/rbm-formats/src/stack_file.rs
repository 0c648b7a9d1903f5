//! The stack's file: safetensors that holds each layer as a model file would, under `layers.N.`.

use std::path::Path;

use rbm_core::Result;
use rbm_model::Stack;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use crate::model_file::{self, Tensor};
use crate::model_metadata;
use crate::stored_reading::version_for;

#[derive(Serialize, Deserialize)]
struct Metadata {
    format_version: u64,
    /// The metadata of each layer.
    layers: Vec<Json>,
}

/// Writes a stack's file, whole or not at all. That of one layer is a model file.
pub fn save_stack(stack: &Stack, path: impl AsRef<Path>) -> Result<()> {
    let (tensors, json) = contents(stack)?;
    model_file::save(&tensors, &json, path.as_ref())
}

/// The bytes of a stack's file.
pub fn stack_to_bytes(stack: &Stack) -> Result<Vec<u8>> {
    let (tensors, json) = contents(stack)?;
    model_file::serialize(&tensors, &json)
}

fn contents(stack: &Stack) -> Result<(Vec<Tensor>, Json)> {
    if let [model] = stack.layers() {
        let json = model_metadata::to_json(model.provenance());
        return Ok((model_file::tensors_of(model, "")?, json));
    }
    let (mut tensors, mut layers) = (Vec::new(), Vec::new());
    for (number, model) in stack.layers().iter().enumerate() {
        tensors.extend(model_file::tensors_of(model, &format!("layers.{number}."))?);
        layers.push(model_metadata::to_json(model.provenance()));
    }
    let versions = stack.layers().iter().map(|model| version_for(&model.provenance().reading));
    let metadata = Metadata { format_version: versions.fold(1, u64::max), layers };
    Ok((tensors, serde_json::json!(metadata)))
}

/// The stack that these bytes of a stack's file, or of a model file, hold.
pub fn stack_from_bytes(bytes: &[u8]) -> Result<Stack> {
    let Some(json) = model_file::metadata(bytes)?.filter(|json| model_metadata::is_stack(json))
    else {
        return Stack::new(vec![model_file::model_from_bytes(bytes)?]);
    };
    model_metadata::check_version(&json)?;
    let Metadata { layers, .. } = model_metadata::parse(&json)?;
    let layer = |(number, json): (usize, &Json)| {
        let provenance = model_metadata::from_json(&json.to_string())?;
        model_file::model_under(&format!("layers.{number}."), bytes, provenance)
    };
    Stack::new(layers.iter().enumerate().map(layer).collect::<Result<_>>()?)
}
