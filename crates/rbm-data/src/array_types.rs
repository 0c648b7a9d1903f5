//! Arrays in which some columns are real or binned, or whose types librbm chooses.

use rbm_core::{Result, ensure, gathered};

use crate::{
    ColumnKind, ColumnType, DataOptions, Dataset, Numbers, Types, chooses_types, columns_in,
};
use crate::{asks_for_numbers, note_on_bins, with_notes, with_numbers};
use crate::{note_on_types, reading_without_numbers, reweighted, type_of_numbers};

/// Whether an array has to be read by [`with_types`].
pub(crate) fn needs_types(options: &DataOptions) -> bool {
    asks_for_numbers(options) || options.bins.is_some() && options.earlier.units.is_none()
}

/// Takes the real and binned columns out of `values`, lets `read` make a data set of what is left, and
/// puts them back. A column is numbers unless it `has_words`.
pub(crate) fn with_types(
    mut values: Vec<f64>,
    has_words: &[bool],
    options: &DataOptions,
    read: impl FnOnce(Vec<f64>, &DataOptions) -> Result<Dataset>,
) -> Result<Dataset> {
    let (columns, earlier) = (has_words.len(), &options.earlier.reading);
    ensure!(values.len().is_multiple_of(columns), InvalidData, "the last row is cut short");
    ensure!(!values.is_empty(), InvalidData, "the data has no rows");
    let (types, note) = types_of(&values, has_words, options)?;
    let mut numbers = Vec::new();
    for (column, &wanted) in types.iter().enumerate() {
        if let ColumnType::Real | ColumnType::Binned = wanted {
            let place = format!("column {}", column + 1);
            ensure!(
                !has_words[column],
                InvalidData,
                "{place} is {wanted}, but its cells are words"
            );
            let rows = values.len() / columns;
            let own = values[column..].iter_mut().step_by(columns);
            let cells = gathered(rows, own.map(|it| std::mem::replace(it, f64::NAN)))?;
            // Infinity is refused with its place when the column is put back.
            let finite =
                Vec::from_iter(cells.iter().map(|&it| if it.is_infinite() { 0.0 } else { it }));
            let fitting = || ColumnKind::fitting(wanted, &finite, options.bins);
            let kind = earlier.kinds.get(column).cloned().map_or_else(fitting, Ok);
            numbers.push(Numbers { column, kind: kind.map_err(|it| it.at(place))?, cells });
        }
    }
    let with_levels = (1..=columns).filter(|column| types[column - 1] == ColumnType::Categorical);
    let mut rest = options.clone();
    (rest.real, rest.binned, rest.bins, rest.types) = (None, None, None, Types::Named);
    rest.reweight = None;
    rest.categorical = Some(Vec::from_iter(with_levels.map(|it| it.to_string())).join(","));
    rest.earlier.reading = reading_without_numbers(earlier);
    let data = with_numbers(read(values, &rest)?, &numbers)?;
    let notes = note.into_iter().chain(note_on_bins(&data, options));
    reweighted(with_notes(data, notes), options)
}

/// The type of each column, and a note on those that were chosen.
fn types_of(
    values: &[f64],
    has_words: &[bool],
    options: &DataOptions,
) -> Result<(Vec<ColumnType>, Option<String>)> {
    let (columns, earlier) = (has_words.len(), &options.earlier.reading);
    if let wanted @ 1.. = earlier.kinds.len() {
        ensure!(
            wanted == columns,
            ShapeMismatch,
            "the model has {wanted} columns, but the data has {columns}"
        );
        return Ok(((0..columns).map(|column| earlier.column_type(column)).collect(), None));
    }
    let mut types = vec![None; columns];
    for (wanted, list) in options.named_types()? {
        for column in columns_in(&wanted.to_string(), list, &earlier.column_names, columns)? {
            let first = *types[column].get_or_insert(wanted);
            ensure!(
                first == wanted || list == "all",
                InvalidOption,
                "column {} cannot be both '{first}' and '{wanted}'",
                column + 1
            );
        }
    }
    let mut chosen = Vec::new();
    let mut choose = |column: usize| {
        let cells = values[column..].iter().step_by(columns).filter(|cell| !cell.is_nan());
        let known = Vec::from_iter(cells.copied());
        let found = match (has_words[column], chooses_types(options)) {
            (true, is_auto) if is_auto || options.categorical.is_none() => ColumnType::Categorical,
            (false, true) if known.iter().any(|cell| cell.is_infinite()) => ColumnType::Real,
            (false, true) if !known.is_empty() => type_of_numbers(&known),
            _ => ColumnType::Binary,
        };
        chosen.extend(chooses_types(options).then(|| (format!("column {}", column + 1), found)));
        found
    };
    let types =
        (0..columns).map(|column| types[column].unwrap_or_else(|| choose(column))).collect();
    Ok((types, note_on_types(&chosen)))
}
