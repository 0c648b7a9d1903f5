//! Hashes by which a checkpoint knows that it is whole, and which model its run started from.

use rbm_model::{Model, parameters_of};
use serde_json::Value as Json;
use xxhash_rust::xxh3::Xxh3;

/// The hash of a file's JSON, and then of its tensors' bytes in the order of their names.
pub(crate) fn checksum<'a>(
    json: &Json,
    tensors: impl Iterator<Item = (&'a str, &'a [u8])>,
) -> String {
    let (mut hash, mut tensors) = (Xxh3::new(), Vec::from_iter(tensors));
    tensors.sort_unstable_by_key(|(name, _)| *name);
    hash.update(json.to_string().as_bytes());
    tensors.iter().for_each(|(_, bytes)| hash.update(bytes));
    format!("{:016x}", hash.digest())
}

/// The hash of a model's weights and biases, in hexadecimal.
pub fn model_fingerprint(model: &Model) -> String {
    let (mut hash, parameters) = (Xxh3::new(), parameters_of(model));
    let all = [&parameters.weights, &parameters.bias.visible, &parameters.bias.hidden];
    all.into_iter().flatten().for_each(|value| hash.update(&value.to_le_bytes()));
    format!("{:016x}", hash.digest())
}
