//! The Potts models of `rbms`, in which every column has the same number of levels.
//!
//! Its weights are [column, level, hidden], which is librbm's order, and its alphabets have the
//! order of ours.

use std::sync::Arc;

use rbm_core::{Result, ensure, error};
use rbm_data::{Alignment, Alphabet, ColumnKind, Reading, column_in_words};
use rbm_kernels::PerLayer;
use rbm_model::{Model, Provenance};
use rbm_options::Value;

use super::exponent::Exponent;
use super::orientation::flat;
use crate::arrays::Archive;
use crate::model_metadata;
use crate::stored_reading::StoredReading;

/// The model's type.
pub(super) const POTTS: &str = "PBRBM";
/// A string of ours beside the model, which `rbms` passes over. It keeps the words of the levels.
pub(super) const READING: &str = "librbm_reading";
/// Where the training script of `rbms` records its option.
const ALPHABET: &str = "dataset_args/alphabet";

/// The number of levels that every column has.
pub(super) fn levels_of(reading: &Reading) -> Result<usize> {
    let count = |column| reading.levels(column).map(<[String]>::len);
    let Some(odd) = (0..reading.kinds.len()).find(|&column| count(column) != count(0)) else {
        return Ok(count(0).unwrap_or_default());
    };
    let [first, odd] = [0, odd].map(|column| {
        let kind = count(column).map_or("is binary".into(), |count| format!("has {count}"));
        format!("{} {kind}", column_in_words(reading, column))
    });
    Err(error!(
        InvalidOption,
        "in format 'rbms' every column has the same number of levels, but {first} and {odd}"
    ))
}

/// The model in the arrays of these names.
pub(super) fn read(file: &mut dyn Archive, names: [&str; 3]) -> Result<Model> {
    let ((shape, weights), (of_bias, visible)) = (flat(file, names[0])?, flat(file, names[1])?);
    let hidden = flat(file, names[2])?.1;
    ensure!(
        shape.len() == 3 && shape[..2] == of_bias && shape[2] == hidden.len(),
        ShapeMismatch,
        "{:?} has the shape {shape:?}, but the biases make [columns, levels] {of_bias:?} and {} \
         hidden units",
        names[0],
        hidden.len()
    );
    let mut model =
        Exponent { weights, bias: PerLayer { visible, hidden }, constant: 0.0 }.model()?;
    let provenance = match file.text(READING) {
        Some(json) => {
            let mut provenance = Provenance::default();
            provenance.reading = model_metadata::parse::<StoredReading>(&json)?.restore()?;
            let fits = levels_of(&provenance.reading).is_ok_and(|count| count == shape[1]);
            ensure!(fits, InvalidData, "{READING:?} is damaged: it does not fit the weights");
            provenance
        }
        None => assumed(shape[0], shape[1], file.text(ALPHABET)),
    };
    model.set_provenance(provenance)?;
    Ok(model)
}

/// What the levels are, by their number and the file's `alphabet`: a name, or letters of its own.
/// The training script writes "protein" there even if its data was no alignment.
fn assumed(columns: usize, count: usize, alphabet: Option<String>) -> Provenance {
    let known = match &alphabet {
        Some(name) => Vec::from_iter(Alphabet::parse(name).ok()),
        None => vec![Alphabet::Protein, Alphabet::Rna],
    };
    let own_letters = alphabet.filter(|it| known.is_empty() && it.chars().count() == count);
    let known = known.into_iter().find(|it| it.letters().len() == count);
    let letters = known.map(|it| it.letters().to_owned()).or(own_letters);
    let levels: Arc<[String]> = match &letters {
        Some(letters) => letters.chars().map(String::from).collect(),
        None => (0..count).map(|code| code.to_string()).collect(),
    };
    let mut provenance = Provenance::default();
    provenance.reading.kinds = vec![ColumnKind::Categorical(levels); columns].into();
    provenance.reading.alignment =
        known.map(|alphabet| Arc::new(Alignment { alphabet, residues: vec![None; columns] }));
    provenance.notes.push(match letters {
        Some(letters) => {
            format!("the {count} states of each column were taken for the letters {letters}")
        }
        None => {
            format!("the {count} states of each column are levels named by their numbers from 0")
        }
    });
    provenance
}
