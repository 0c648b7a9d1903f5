//! Arrays whose cells stand for words.

use rbm_core::{Error, Result, ensure, error, gathered};
use rbm_options::Options;

use crate::array_types::{needs_types, with_types};
use crate::categories::{categorical_columns, with_categories};
use crate::kinds::check_kinds;
use crate::{Coding, ColumnKind, DataOptions, Dataset, MISSING, Reading, check_columns, codes_of};
use crate::{from_codes, in_levels_of, kinds_of, refuse_file_options, reweighted};
use crate::{with_notes, words_of};

const CODINGS: [Coding; 5] =
    [Coding::Bits, Coding::Spins, Coding::Truth, Coding::Letters, Coding::Answers];
/// Words that were probably meant as gaps.
const GAP_WORDS: [&str; 5] = ["", "?", "NA", "N/A", "NaN"];

impl Dataset {
    /// Takes `values` as one row after another, with a list of `levels` for each column. A cell is
    /// the place of its word in that list, from 0, and NaN is a missing one. A column with an empty
    /// list is read as by [`from_values`](Self::from_values).
    ///
    /// The columns that have words are categorical, unless [`categorical`](DataOptions::categorical) or
    /// the data that the options [follow](DataOptions::following) says which are. The words of any
    /// other must spell off and on, as `n` and `y` do.
    pub fn from_codes<T: Copy + Into<f64>, Words: AsRef<[Word]>, Word: AsRef<str>>(
        values: &[T],
        levels: &[Words],
        options: &DataOptions,
    ) -> Result<Self> {
        let owned = |words: &Words| words.as_ref().iter().map(|it| it.as_ref().into()).collect();
        let values = gathered(values.len(), values.iter().map(|&value| value.into()))?;
        of_codes(values, &Vec::from_iter(levels.iter().map(owned)), options)
    }
}

fn of_codes(
    mut values: Vec<f64>,
    levels: &[Vec<String>],
    options: &DataOptions,
) -> Result<Dataset> {
    let (columns, earlier) = (levels.len(), &options.earlier.reading);
    options.check()?;
    refuse_file_options(options, "rows in memory")?;
    check_columns(columns)?;
    if needs_types(options) {
        let has_words = Vec::from_iter(levels.iter().map(|words| !words.is_empty()));
        return with_types(values, &has_words, options, |rest, it| of_codes(rest, levels, it));
    }
    let categorical = match options.categorical.is_none() && options.earlier.units.is_none() {
        true => (0..columns).filter(|&column| !levels[column].is_empty()).collect(),
        false => categorical_columns(columns, options)?,
    };
    let mut kinds = vec![ColumnKind::Binary; columns];
    for &column in categorical.iter().filter(|&&column| !levels[column].is_empty()) {
        kinds[column] = ColumnKind::Categorical(levels[column].as_slice().into());
    }
    // A code is a byte, so the number of levels is checked before any cell is read.
    let own = Reading { kinds: kinds_of(kinds), ..Reading::default() };
    check_kinds(&own, columns)?;
    let mut worded = Vec::new();
    for (column, words) in levels.iter().enumerate().filter(|(_, words)| !words.is_empty()) {
        let role = match own.levels(column) {
            Some(words) => Role::Levels(words),
            None => Role::of_binary(words, column, earlier)?,
        };
        let mut codes = Vec::new();
        for (value, row) in values.iter_mut().skip(column).step_by(columns).zip(1u64..) {
            let code = code_in(*value, words).map_err(|it| it.at(place(row, column)))?;
            *value = code.map_or(f64::NAN, |code| role.number(code));
            codes.push(code.map_or(MISSING, |code| role.code(code, options)));
        }
        worded.extend((!matches!(role, Role::Numbers(_))).then_some((column, role, codes)));
    }
    if worded.is_empty() {
        return Dataset::from_values(&values, columns, options);
    }
    let numeric = Vec::from_iter(categorical.into_iter().filter(|&it| levels[it].is_empty()));
    let rest = with_categories(&values, columns, &numeric, options)?;
    let data = merged(&rest, &worded)?;
    let data = match earlier.kinds.is_empty() {
        true => with_notes(data, gap_note(&own)),
        false if options.keep_new_levels => data,
        false => in_levels_of(&data, earlier)?,
    };
    reweighted(data, options)
}

/// What becomes of a column of words.
enum Role<'a> {
    /// They are its levels.
    Levels(&'a [String]),
    /// Each is off or on, which are spelt as this pair.
    States(Vec<bool>, [&'a str; 2]),
    /// Each is a number, for a binary unit to take as it takes any other.
    Numbers(Vec<f64>),
}

impl<'a> Role<'a> {
    fn of_binary(words: &[String], column: usize, earlier: &'a Reading) -> Result<Self> {
        let states = |pair: [&'a str; 2]| {
            let state = |word: &String| pair.iter().position(|it| it.eq_ignore_ascii_case(word));
            let states = words.iter().map(|word| Some(state(word)? == 1));
            Some(Self::States(states.collect::<Option<_>>()?, pair))
        };
        let numbers = || words.iter().map(|it| it.parse().ok()).collect::<Option<_>>();
        let own = earlier.own_words.contains_key(&column).then(|| earlier.words(column));
        (own.and_then(states))
            .or_else(|| numbers().map(Self::Numbers))
            .or_else(|| CODINGS.map(words_of).into_iter().find_map(states))
            .ok_or_else(|| not_binary(words, column, own))
    }

    /// What is left in a cell's place among the numbers.
    fn number(&self, code: usize) -> f64 {
        if let Self::Numbers(numbers) = self { numbers[code] } else { f64::NAN }
    }

    /// The cell's code in the data set.
    fn code(&self, code: usize, options: &DataOptions) -> u8 {
        match self {
            Self::States(states, _) => (states[code] != (options.flip == Some(true))).into(),
            _ => code as u8,
        }
    }
}

fn not_binary(words: &[String], column: usize, pair: Option<[&str; 2]>) -> Error {
    let shown = Vec::from_iter(words.iter().take(4).map(|word| format!("{word:?}"))).join(", ");
    let advice = match pair {
        Some([off, on]) => format!("in the training data those were {off:?} and {on:?}"),
        None => "to train on words as levels, set 'categorical' to their columns or to all".into(),
    };
    error!(
        InvalidData,
        "column {} has words that are not just off and on, such as {shown}; {advice}",
        column + 1
    )
}

fn place(row: u64, column: usize) -> String {
    format!("row {row}, column {}", column + 1)
}

/// `None` for a missing cell.
fn code_in(value: f64, words: &[String]) -> Result<Option<usize>> {
    ensure!(
        value.is_nan() || value.fract() == 0.0 && (0.0..words.len() as f64).contains(&value),
        InvalidData,
        "{value} is not the code of a level, from 0 to {}",
        words.len() - 1
    );
    Ok((!value.is_nan()).then_some(value as usize))
}

/// `rest`, with the codes of each `worded` column in place of its own.
fn merged(rest: &Dataset, worded: &[(usize, Role<'_>, Vec<u8>)]) -> Result<Dataset> {
    let (columns, mut all, mut reading) = (rest.columns(), codes_of(rest)?, rest.reading().clone());
    let mut kinds = reading.kinds.to_vec();
    kinds.resize(columns, ColumnKind::Binary);
    for (column, role, codes) in worded {
        all[*column..].iter_mut().step_by(columns).zip(codes).for_each(|(slot, &it)| *slot = it);
        match role {
            Role::Levels(words) => kinds[*column] = ColumnKind::Categorical((*words).into()),
            Role::States(_, pair) => {
                drop(reading.own_words.insert(*column, pair.map(String::from)))
            }
            Role::Numbers(_) => {}
        }
    }
    let binary = || (0..columns).filter(|&column| kinds[column] == ColumnKind::Binary);
    let is_shared = |it: &Coding| binary().all(|column| reading.words(column) == words_of(*it));
    if let Some(coding) = CODINGS.into_iter().find(is_shared) {
        (reading.coding, reading.own_words) = (coding, Default::default());
    }
    (reading.kinds, reading.alignment) = (kinds_of(kinds), None);
    Ok(with_notes(from_codes(all, columns, reading)?, rest.notes().iter().cloned()))
}

/// An array has a way of its own to leave a gap, so no word is taken for one.
fn gap_note(reading: &Reading) -> Option<String> {
    let is_gap = |word: &&String| GAP_WORDS.iter().any(|it| it.eq_ignore_ascii_case(word));
    let (column, word) = (0..reading.kinds.len())
        .find_map(|column| Some((column + 1, reading.levels(column)?.iter().find(is_gap)?)))?;
    Some(format!(
        "{word:?} is a level of column {column}; if it marks a missing cell, put NaN in its place"
    ))
}
