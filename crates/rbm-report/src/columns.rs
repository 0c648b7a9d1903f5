//! What a page calls the columns of a model or of data.

use rbm_data::Reading;

/// A column's name, or else its number.
pub(crate) fn name(reading: &Reading, column: usize) -> String {
    let given = reading.column_names.get(column).filter(|name| !name.is_empty());
    given.cloned().unwrap_or_else(|| format!("column {}", column + 1))
}

/// The number of a column on an axis. That of a site is its residue's, and so it has none where
/// the alignment's first sequence has a gap.
pub(crate) fn number(reading: &Reading, column: usize) -> Option<u64> {
    if has_residues(reading) { reading.residue(column) } else { Some(column as u64 + 1) }
}

pub(crate) fn has_residues(reading: &Reading) -> bool {
    reading.alignment.as_ref().is_some_and(|it| it.residues.iter().any(Option::is_some))
}

/// What the numbers on an axis are, as a sentence.
pub(crate) fn numbering(reading: &Reading) -> &'static str {
    match has_residues(reading) {
        true => "Sites have the numbers of the residues of the alignment's first sequence.",
        false => "Columns are numbered from 1.",
    }
}
