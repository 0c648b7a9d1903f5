//! The model file: safetensors, with the uncentered parameters and the offsets beside them.

use std::collections::HashMap;
use std::io::{Read, Write};
use std::path::Path;

use rbm_core::{Error, Result, ensure, error, reserve};
use rbm_kernels::{Layer, PerLayer};
use rbm_model::{Model, Provenance, parameters_of};
use safetensors::tensor::{Metadata, TensorInfo};
use safetensors::{Dtype, SafeTensorError, SafeTensors};
use serde_json::Value as Json;

use crate::input::{Input, read_error};
use crate::{checkpoint, model_metadata, write_atomically};

/// There is only one because safetensors writes several in a random order.
const METADATA_KEY: &str = "rbm";
/// The tensor that a model with Gaussian units has.
const PRECISION: &str = "visible_precision";
/// Safetensors reads no longer header.
const MAX_HEADER_BYTES: usize = 100_000_000;
/// The bytes that are read at a time from a stream of unknown length.
const PIECE: u64 = 1 << 20;

/// Writes a model file, whole or not at all.
pub fn save_model(model: &Model, path: impl AsRef<Path>) -> Result<()> {
    save(&tensors_of(model, "")?, &model_metadata::to_json(model.provenance()), path.as_ref())
}

/// The bytes of a model's file. Equal models with the same fit give equal bytes.
pub fn model_to_bytes(model: &Model) -> Result<Vec<u8>> {
    serialize(&tensors_of(model, "")?, &model_metadata::to_json(model.provenance()))
}

/// A tensor's name, element type, shape and bytes.
pub(crate) type Tensor = (String, Dtype, Vec<usize>, Vec<u8>);

/// A model's tensors, with `prefix` before their names.
pub(crate) fn tensors_of(model: &Model, prefix: &str) -> Result<Vec<Tensor>> {
    let units = PerLayer::from_fn(|layer| model.units(layer));
    let weights = encode(&parameters_of(model).weights, f32::to_le_bytes)?;
    let shape = vec![units.visible, units.hidden];
    let mut tensors = vec![(format!("{prefix}weights"), Dtype::F32, shape, weights)];
    for layer in [Layer::Visible, Layer::Hidden] {
        for (part, values) in [("bias", model.bias(layer)), ("offset", model.offset(layer))] {
            let bytes = encode(&values, f32::to_le_bytes)?;
            tensors.push((
                format!("{prefix}{layer}_{part}"),
                Dtype::F32,
                vec![units[layer]],
                bytes,
            ));
        }
    }
    if let Some(precisions) = model.precisions() {
        let bytes = encode(&precisions, f32::to_le_bytes)?;
        tensors.push((format!("{prefix}{PRECISION}"), Dtype::F32, vec![units.visible], bytes));
    }
    Ok(tensors)
}

/// The bytes of a file of these tensors.
pub(crate) fn serialize(tensors: &[Tensor], json: &Json) -> Result<Vec<u8>> {
    let ((header, parts), mut bytes) = (laid_out(tensors, json)?, Vec::new());
    reserve(&mut bytes, header.len() + parts.iter().map(|part| part.len()).sum::<usize>(), 1)?;
    write_parts(&header, &parts, &mut bytes).map(|()| bytes)
}

/// Writes those bytes to a file, whole or not at all.
pub(crate) fn save(tensors: &[Tensor], json: &Json, path: &Path) -> Result<()> {
    let (header, parts) = laid_out(tensors, json)?;
    write_atomically(path, |writer| write_parts(&header, &parts, writer))
}

fn write_parts(header: &[u8], parts: &[&[u8]], writer: &mut dyn Write) -> Result<()> {
    Ok([header].iter().chain(parts).try_for_each(|part| writer.write_all(part))?)
}

/// The header, and the tensors' bytes in their order: the widest type first, and then by name.
/// That is the layout of `safetensors::serialize`, which aborts where memory is short.
fn laid_out<'a>(tensors: &'a [Tensor], json: &Json) -> Result<(Vec<u8>, Vec<&'a [u8]>)> {
    let (mut tensors, mut end) = (Vec::from_iter(tensors), 0);
    tensors.sort_by_key(|(name, dtype, ..)| (std::cmp::Reverse(*dtype), name));
    let places = tensors.iter().map(|(name, dtype, shape, bytes)| {
        end += bytes.len();
        let data_offsets = (end - bytes.len(), end);
        (name.clone(), TensorInfo { dtype: *dtype, shape: shape.clone(), data_offsets })
    });
    let keys = HashMap::from([(METADATA_KEY.to_owned(), json.to_string())]);
    let header = Metadata::new(Some(keys), places.collect())
        .and_then(|header| Ok(serde_json::to_vec(&header)?));
    let mut header =
        header.map_err(|error| error!(InvalidData, "the model cannot be stored: {error}"))?;
    let length = header.len().next_multiple_of(8);
    ensure!(
        length <= MAX_HEADER_BYTES,
        InvalidData,
        "the model cannot be stored: header too large"
    );
    header.resize(length, b' ');
    header.splice(..0, (length as u64).to_le_bytes());
    Ok((header, tensors.iter().map(|(.., bytes)| &bytes[..]).collect()))
}

/// The JSON of a model's file, if it has any.
pub(crate) fn metadata(bytes: &[u8]) -> Result<Option<String>> {
    check_start(bytes)?;
    let (_, header) = SafeTensors::read_metadata(bytes).map_err(damaged)?;
    Ok(header.metadata().as_ref().and_then(|keys| keys.get(METADATA_KEY)).cloned())
}

/// The model that these bytes of a model file hold.
pub fn model_from_bytes(bytes: &[u8]) -> Result<Model> {
    // The metadata comes first: a newer version may have other tensors.
    let json = metadata(bytes)?;
    ensure!(
        !json.as_deref().is_some_and(model_metadata::is_stack),
        InvalidData,
        "this is a stack of RBMs, which transforms and samples; take one layer of it for the rest"
    );
    json.as_deref().map(|json| checkpoint::check_whole(bytes, json)).transpose()?;
    let provenance = json.map(|json| model_metadata::from_json(&json)).transpose()?;
    model_under("", bytes, provenance.unwrap_or_default())
}

/// The model whose tensors have `prefix` before their names.
pub(crate) fn model_under(prefix: &str, bytes: &[u8], provenance: Provenance) -> Result<Model> {
    let file = SafeTensors::deserialize(bytes).map_err(damaged)?;
    let (shape, weights) = tensor(&file, &format!("{prefix}weights"))?;
    let bias = PerLayer::try_from_fn(|layer| vector(&file, &format!("{prefix}{layer}_bias")))?;
    let expected = [bias.visible.len(), bias.hidden.len()];
    ensure!(
        shape == expected,
        ShapeMismatch,
        "'weights' has the shape {shape:?}, but the biases make [visible, hidden] {expected:?}"
    );
    let mut model = Model::new(weights, bias.visible, bias.hidden)?;
    let offset = PerLayer::try_from_fn(|layer| match format!("{prefix}{layer}_offset") {
        name if file.tensor(&name).is_ok() => vector(&file, &name),
        _ => Ok(model.offset(layer)),
    })?;
    model.recenter(&offset.visible, &offset.hidden)?;
    model.set_provenance(provenance)?;
    let (name, kinds) = (format!("{prefix}{PRECISION}"), model.provenance().reading.kinds.clone());
    if model.precisions().is_none() && file.tensor(&name).is_err() {
        return Ok(model);
    }
    let model = model.with_precisions(&vector(&file, &name)?)?;
    let fits = kinds.is_empty() || kinds == model.provenance().reading.kinds;
    ensure!(fits, InvalidData, "'{name}' is not zero for a column that is not real");
    Ok(model)
}

/// Safetensors begins with the length of its header as a little-endian u64, and then JSON.
pub(crate) fn recognises(head: &[u8]) -> bool {
    matches!(head, [_, _, _, _, 0, 0, 0, 0, b'{', ..])
}

pub(crate) fn read_bytes(mut input: Input) -> Result<Vec<u8>> {
    // Some other kind of file, which may be huge, is refused before it is read.
    check_start(input.head())?;
    let (mut bytes, mut wanted) = (Vec::new(), input.size().map_or(PIECE, |size| size + 1));
    loop {
        reserve(&mut bytes, wanted as usize, 1)?;
        let found = input.by_ref().take(wanted).read_to_end(&mut bytes);
        if (found.map_err(|error| read_error(&error))? as u64) < wanted {
            return Ok(bytes);
        }
        wanted = PIECE;
    }
}

fn check_start(head: &[u8]) -> Result<()> {
    ensure!(!head.is_empty(), InvalidData, "the file is empty");
    ensure!(recognises(head), InvalidData, "this is not a model: a model file is safetensors");
    Ok(())
}

pub(crate) fn damaged(error: SafeTensorError) -> Error {
    match error {
        SafeTensorError::InvalidHeaderLength => {
            error!(InvalidData, "the model file is truncated in its header")
        }
        SafeTensorError::MetadataIncompleteBuffer => {
            error!(InvalidData, "the model file is truncated, or longer than its header says")
        }
        _ => error!(InvalidData, "the model file is damaged: {error}"),
    }
}

pub(crate) fn encode<T: Copy, const N: usize>(
    values: &[T],
    to: fn(T) -> [u8; N],
) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reserve(&mut bytes, values.len(), N)?;
    bytes.extend(values.iter().flat_map(|&value| to(value)));
    Ok(bytes)
}

pub(crate) fn decode<T, const N: usize>(bytes: &[u8], from: fn([u8; N]) -> T) -> Result<Vec<T>> {
    let mut values = Vec::new();
    reserve(&mut values, bytes.len() / N, 1)?;
    values.extend(bytes.as_chunks().0.iter().map(|&chunk| from(chunk)));
    Ok(values)
}

/// A tensor's shape and values.
fn tensor(file: &SafeTensors<'_>, name: &str) -> Result<(Vec<usize>, Vec<f32>)> {
    let view = file.tensor(name).map_err(|_| {
        let mut names = file.names();
        names.sort_unstable();
        names.truncate(8);
        error!(InvalidData, "the model file has no tensor '{name}'; it has {names:?}")
    })?;
    let values = match view.dtype() {
        Dtype::F32 => decode(view.data(), f32::from_le_bytes)?,
        Dtype::F64 => decode(view.data(), |x| f64::from_le_bytes(x) as f32)?,
        other => return Err(error!(InvalidData, "'{name}' must be F32 or F64, not {other}")),
    };
    Ok((view.shape().to_vec(), values))
}

pub(crate) fn vector(file: &SafeTensors<'_>, name: &str) -> Result<Vec<f32>> {
    let (shape, values) = tensor(file, name)?;
    ensure!(
        shape.len() == 1,
        ShapeMismatch,
        "'{name}' must have one axis, not the shape {shape:?}"
    );
    Ok(values)
}

#[cfg(test)]
mod tests {
    use safetensors::tensor::TensorView;

    use super::*;

    #[test]
    fn the_layout_is_that_of_safetensors() {
        let tensors: Vec<Tensor> = vec![
            ("b".into(), Dtype::F32, vec![2, 1], (0..8).collect()),
            ("z".into(), Dtype::U64, vec![1], (8..16).collect()),
            ("a".into(), Dtype::U8, vec![3], (16..19).collect()),
            ("a.b".into(), Dtype::F32, vec![0], Vec::new()),
        ];
        for length in 0..8 {
            let json = Json::from("é".repeat(length / 2) + &"x".repeat(length));
            let views = tensors.iter().map(|(name, dtype, shape, bytes)| {
                (name, TensorView::new(*dtype, shape.clone(), bytes).unwrap())
            });
            let keys = HashMap::from([(METADATA_KEY.to_owned(), json.to_string())]);
            let expected = safetensors::serialize(views, Some(keys)).unwrap();
            assert_eq!(serialize(&tensors, &json).unwrap(), expected);
        }
    }
}
