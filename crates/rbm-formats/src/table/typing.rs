//! The roles that `types auto` gives to the columns which no option names.

use std::collections::HashSet;

use rbm_core::Result;
use rbm_data::{ColumnType, MAX_LEVELS, note_on_types, type_of_numbers};

use super::Table;
use super::cell::{Cell, Value, listed};
use super::dates::{is_date, is_day};
use super::marks::{is_amount, is_digits};
use super::numbers::refuse_others;
use super::plan::{Role, numbers_rows};

/// A column is one of numbers, or of dates, if this share of its known cells are. The others are slips.
const MOST: f64 = 0.8;
/// So many different words among numbers are slips too, however often they come.
const SLIPS: usize = 3;
/// Up to so many values may be categories even if none recurs.
const MANY: usize = 10;
/// Values that differ in more than this share of the cells are no categories.
const UNIQUE: f64 = 0.5;
/// Cells of this many words, on average, are free text.
const SENTENCE: f64 = 3.0;
/// Whole numbers are identifiers under a name that ends in one of these words.
const KEYS: [&str; 3] = ["id", "uid", "uuid"];
/// Quantities have these too, as in "UV index", so under them the numbers must all differ.
const DOUBTFUL_KEYS: [&str; 5] = ["key", "index", "no", "nr", "number"];
/// Under these, they count days or seconds.
const DATES: [&str; 2] = ["date", "timestamp"];
/// Under these, whole numbers are no more than words.
const CODES: [&str; 6] = ["zip", "zipcode", "postcode", "code", "phone", "telephone"];

/// Why a column is left out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    Identifier,
    Date,
    Text,
    TooManyLevels,
}

/// The role of a column that has a known cell. `plain` is its role without `types auto`, if it has one.
pub(super) fn choose(table: &Table<'_>, column: usize, plain: Option<Role>) -> Result<Role> {
    let is_spin = |cell: Cell<'_>| cell.value == Value::Number(-1.0);
    if let Some(role @ (Role::Unit | Role::Initials(true))) = plain
        && !table.columns.known(column).any(is_spin)
    {
        return Ok(role);
    }
    let known = Vec::from_iter(table.columns.cells(column).filter(|it| it.value != Value::Missing));
    let numbers = Vec::from_iter(known.iter().filter_map(|cell| match cell.value {
        Value::Number(number) => Some(number),
        _ => None,
    }));
    let name = last_word(table.outline.name(column));
    let are_codes = table.outline.is_worded(column)
        || are_whole(&numbers)
            && (CODES.contains(&&name[..]) || known.iter().any(has_leading_zero));
    let (reason, wanted) = if !are_codes && (numbers.len() == known.len() || has_slips(&known)) {
        refuse_others(table, column)?;
        let counted = Some(table.counted(column)).filter(|it| !it.is_empty());
        (reason_of_numbers(&numbers, &name), type_of_numbers(counted.as_ref().unwrap_or(&numbers)))
    } else {
        (reason_of_words(&known), ColumnType::Categorical)
    };
    let reason = reason.or_else(|| numbers_rows(table, column).then_some(Reason::Identifier));
    Ok(match (reason.filter(|_| !table.request.is_fixed), wanted) {
        (Some(reason), _) => Role::Unmodelled(reason),
        (None, ColumnType::Binary) => Role::Unit,
        (None, wanted) => Role::Typed(wanted),
    })
}

/// In lower case: `id` for `patient_id`, `Patient ID` and `patientId`.
fn last_word(name: &str) -> String {
    let last = name.rsplit(|it: char| !it.is_alphanumeric()).find(|it| !it.is_empty());
    let last = last.unwrap_or_default();
    let letters = last.chars().zip(last.char_indices().skip(1));
    let humps = letters.filter(|(before, (_, it))| before.is_lowercase() && it.is_uppercase());
    last[humps.last().map_or(0, |(_, (at, _))| at)..].to_lowercase()
}

fn are_whole(numbers: &[f64]) -> bool {
    numbers.iter().all(|number| number.fract() == 0.0)
}

/// Such as a postal code, which is no quantity.
fn has_leading_zero(cell: &Cell<'_>) -> bool {
    let is_code = |text: &str| text.len() > 1 && text.starts_with('0') && is_digits(text);
    cell.spelling.map(str::trim).is_some_and(is_code)
}

/// Whether cells that are not all numbers were meant to be. As levels, those would lose their order.
fn has_slips(known: &[Cell<'_>]) -> bool {
    let is_meant =
        |cell: &Cell<'_>| matches!(cell.value, Value::Number(_)) || is_amount(&cell.text());
    let (meant, others): (Vec<_>, Vec<_>) = known.iter().copied().partition(is_meant);
    let distinct =
        |cells: &[Cell<'_>]| cells.iter().map(|it| it.text()).collect::<HashSet<_>>().len();
    let (count, values) = (known.len() as f64, distinct(&meant));
    match meant.len() as f64 >= MOST * count {
        true => values > MANY || values > SLIPS && values as f64 > UNIQUE * count,
        false => values > MANY && distinct(&others) <= SLIPS,
    }
}

/// Whole numbers may be dates, may nearly count the rows, or may be keys by the last word of their `name`.
fn reason_of_numbers(numbers: &[f64], name: &str) -> Option<Reason> {
    if !are_whole(numbers) {
        return None;
    } else if DATES.contains(&name) || numbers.iter().all(|&number| is_day(number)) {
        return Some(Reason::Date);
    }
    let distinct = numbers.iter().map(|it| it.to_bits()).collect::<HashSet<_>>().len();
    let (least, most) =
        numbers.iter().fold((f64::MAX, f64::MIN), |(a, b), &it| (a.min(it), b.max(it)));
    let are_consecutive = most - least < 1.1 * distinct as f64;
    let is_key = match (distinct == numbers.len(), distinct > MANY) {
        (true, true) => KEYS.contains(&name) || DOUBTFUL_KEYS.contains(&name) || are_consecutive,
        (true, false) | (false, true) => KEYS.contains(&name),
        (false, false) => false,
    };
    is_key.then_some(Reason::Identifier)
}

fn reason_of_words(known: &[Cell<'_>]) -> Option<Reason> {
    let words = Vec::from_iter(known.iter().map(|cell| cell.text()));
    let (count, distinct) = (words.len() as f64, HashSet::<&String>::from_iter(&words).len());
    let length = words.iter().map(|text| text.split_whitespace().count()).sum::<usize>();
    let recur = distinct as f64 <= UNIQUE * count;
    let is_text = length as f64 >= SENTENCE * count;
    if words.iter().filter(|text| is_date(text)).count() as f64 >= MOST * count {
        Some(Reason::Date)
    } else if is_text
        && (distinct > MAX_LEVELS || distinct == words.len() || !recur && distinct > MANY)
    {
        Some(Reason::Text)
    } else if !recur && distinct > MANY {
        Some(Reason::Identifier)
    } else {
        (distinct > MAX_LEVELS).then_some(Reason::TooManyLevels)
    }
}

/// Says what was chosen for the `units`.
pub(super) fn note_on_units(table: &Table<'_>, units: &[(usize, Role)]) -> Option<String> {
    let Table { request, outline, .. } = table;
    let free = units
        .iter()
        .filter(|(at, _)| !request.types.contains_key(at) && !request.pairs.contains(at));
    note_on_types(&Vec::from_iter(free.map(|&(column, role)| match role {
        Role::Typed(chosen) => (outline.short_name(column), chosen),
        _ => (outline.short_name(column), ColumnType::Binary),
    })))
}

/// Says why each of the columns that are `left` is, among the first `width`.
pub(super) fn note_on_labels(
    table: &Table<'_>,
    left: &[(usize, Role)],
    width: usize,
) -> Option<String> {
    let reasons = [
        (Role::Unmodelled(Reason::Identifier), "identifiers".into()),
        (Role::Unmodelled(Reason::Date), "dates".into()),
        (Role::Unmodelled(Reason::Text), "free text".into()),
        (Role::Unmodelled(Reason::TooManyLevels), format!("over {MAX_LEVELS} levels")),
        (Role::Blank, "empty".into()),
    ];
    let lists = Vec::from_iter(reasons.into_iter().filter_map(|(role, words): (Role, String)| {
        let own = Vec::from_iter(left.iter().filter(|it| it.1 == role && it.0 < width));
        let list = listed(own.iter().map(|it| table.outline.short_name(it.0)), own.len());
        (!own.is_empty()).then(|| format!("{words}: {list}"))
    }));
    (!lists.is_empty()).then(|| format!("left out, as labels of the rows. {}", lists.join("; ")))
}
