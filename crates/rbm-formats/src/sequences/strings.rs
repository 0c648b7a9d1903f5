//! Sequences that are strings in memory.

use rbm_core::{Result, ensure, reserve};
use rbm_data::{DataOptions, Dataset, refuse_options, with_labels};
use rbm_options::Options;

use super::{Sequence, letters, rows};
use crate::read::finished;

/// A data set of aligned sequences, which are read as those of a FASTA file are.
pub fn data_from_sequences(strings: &[impl AsRef<str>], options: &DataOptions) -> Result<Dataset> {
    options.check()?;
    refuse_options(options, &["encoding"], "sequences in memory")?;
    ensure!(
        options.earlier.units.is_none() || options.earlier.reading.alignment.is_some(),
        InvalidData,
        "a list of strings is an alignment, and the training data was none; give a table of cells"
    );
    let mut sequences = Vec::new();
    reserve(&mut sequences, strings.len(), 1)?;
    for string in strings {
        let mut sequence = Sequence { name: String::new(), line: None, letters: Vec::new() };
        sequence.extend(string.as_ref().trim_end().trim_end_matches('*').as_bytes())?;
        sequences.push(sequence);
    }
    finished(with_labels(rows::of(sequences, None, options)?, Vec::new()), options)
}

/// The letters of one row, if the rows are an alignment. A missing cell is X, or N among nucleotides.
///
/// # Panics
/// If there is no such row.
pub fn sequence_of(data: &Dataset, row: usize) -> Option<String> {
    let alphabet = data.reading().alignment.as_ref()?.alphabet;
    let letter = |code: f32| match code.is_nan() {
        true => letters::unknown(alphabet),
        false => alphabet.letters().as_bytes()[code as usize],
    };
    Some(data.row(row).into_iter().map(letter).map(char::from).collect())
}
