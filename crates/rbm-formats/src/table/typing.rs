//! The roles that `types auto` gives to the columns which no option names.

use std::collections::HashSet;

use rbm_core::Result;
use rbm_data::{ColumnType, MAX_LEVELS, note_on_types, type_of_numbers};

use super::Table;
use super::cell::{Cell, Value, listed};
use super::numbers::refuse_others;
use super::plan::{Role, numbers_rows};

/// A column is one of numbers, or of dates, if this share of its known cells are. The others are slips.
const MOST: f64 = 0.8;
/// Among fewer known cells than this, values may all differ by chance.
const MANY: usize = 10;
/// Words that differ in more than this share of the cells are no categories.
const UNIQUE: f64 = 0.5;
/// Cells of this many words, on average, are free text.
const SENTENCE: f64 = 3.0;
const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
/// The last word of a name that an identifier has.
const KEYS: [&str; 6] = ["id", "uid", "key", "index", "no", "nr"];

/// Why a column is left out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reason {
    Identifier,
    Date,
    Text,
}

/// The role of a column that has a known cell. `plain` is its role without `types auto`, if it has one.
pub(super) fn choose(table: &Table<'_>, column: usize, plain: Option<Role>) -> Result<Role> {
    let known = Vec::from_iter(table.columns.cells(column).filter(|it| it.value != Value::Missing));
    let is_spin = |cell: &Cell<'_>| cell.value == Value::Number(-1.0);
    if let Some(role @ (Role::Unit | Role::Initials(true))) =
        plain.filter(|_| !known.iter().any(is_spin))
    {
        return Ok(role);
    }
    let numbers = Vec::from_iter(known.iter().filter_map(|&cell| quantity(cell)));
    let are_many = || numbers.iter().map(|it| it.to_bits()).collect::<HashSet<_>>().len() > MANY;
    let are_numbers = !table.outline.worded.contains(&column)
        && !known.iter().any(has_leading_zero)
        && (numbers.len() == known.len()
            || numbers.len() as f64 >= MOST * known.len() as f64 && are_many());
    let (reason, wanted) = if are_numbers {
        refuse_others(table, column)?;
        let reason = identifies(table, column, &numbers).then_some(Reason::Identifier);
        (reason, type_of_numbers(&numbers))
    } else {
        (reason_of_words(&known), ColumnType::Categorical)
    };
    Ok(match (reason.filter(|_| !table.request.is_fixed), wanted) {
        (Some(reason), _) => Role::Unmodelled(reason),
        (None, ColumnType::Binary) => Role::Unit,
        (None, wanted) => Role::Typed(wanted),
    })
}

fn quantity(cell: Cell<'_>) -> Option<f64> {
    if let Value::Number(number) = cell.value { Some(number) } else { None }
}

/// Such as a postal code, which is no quantity.
fn has_leading_zero(cell: &Cell<'_>) -> bool {
    let is_code = |text: &str| text.len() > 1 && text.bytes().all(|byte| byte.is_ascii_digit());
    cell.spelling.map(str::trim).is_some_and(|text| text.starts_with('0') && is_code(text))
}

/// Whether whole numbers count the rows, or are many under a name such as `patient_id`.
fn identifies(table: &Table<'_>, column: usize, numbers: &[f64]) -> bool {
    let distinct = numbers.iter().map(|it| it.to_bits()).collect::<HashSet<_>>().len();
    let (least, most) =
        numbers.iter().fold((f64::MAX, f64::MIN), |(a, b), &it| (a.min(it), b.max(it)));
    let are_consecutive = distinct == numbers.len() && most - least < 1.1 * distinct as f64;
    let name = table.outline.name(column);
    let last = name.trim_end_matches('.').rsplit([' ', '_', '-', '.']).next().unwrap_or_default();
    let is_key = KEYS.iter().any(|key| key.eq_ignore_ascii_case(last)) || name.ends_with("Id");
    let are_whole = numbers.iter().all(|number| number.fract() == 0.0);
    numbers_rows(table, column) || are_whole && distinct > MANY && (are_consecutive || is_key)
}

fn reason_of_words(known: &[Cell<'_>]) -> Option<Reason> {
    let words = Vec::from_iter(known.iter().map(|cell| cell.text()));
    let (count, distinct) = (words.len() as f64, HashSet::<&String>::from_iter(&words).len());
    let length = words.iter().map(|text| text.split_whitespace().count()).sum::<usize>();
    if words.iter().filter(|text| is_date(text)).count() as f64 >= MOST * count {
        Some(Reason::Date)
    } else if distinct <= MAX_LEVELS && (distinct < MANY || distinct as f64 <= UNIQUE * count) {
        None
    } else if length as f64 >= SENTENCE * count {
        Some(Reason::Text)
    } else {
        Some(Reason::Identifier)
    }
}

/// Three numbers, or a month's name and two, as in 2024-03-01, 1/3/24 and 1 Mar 2024; or a time of day.
fn is_date(text: &str) -> bool {
    let is_number =
        |part: &&str| (1..=4).contains(&part.len()) && part.bytes().all(|it| it.is_ascii_digit());
    let is_month = |part: &&str| MONTHS.iter().any(|month| part.to_lowercase().starts_with(month));
    let day = text.split_once('T').filter(|it| it.1.contains(':')).map_or(text, |it| it.0);
    let parts = day.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).take(3);
    let (numbers, months) =
        (parts.clone().filter(is_number).count(), parts.filter(is_month).count());
    let is_time =
        text.contains(':') && text.split(':').all(|part| is_number(&part) && part.len() <= 2);
    numbers >= 2 && numbers + months == 3 || is_time
}

/// Says what was chosen for the `units`, and why each of the columns that are `left` is.
pub(super) fn notes(
    table: &Table<'_>,
    units: &[(usize, Role)],
    left: &[(usize, Role)],
) -> Vec<String> {
    let Table { request, outline, .. } = table;
    let free = units
        .iter()
        .filter(|(at, _)| !request.types.contains_key(at) && !request.pairs.contains(at));
    let chosen = Vec::from_iter(free.map(|&(column, role)| match role {
        Role::Typed(chosen) => (outline.short_name(column), chosen),
        _ => (outline.short_name(column), ColumnType::Binary),
    }));
    let reasons =
        [(Reason::Identifier, "identifiers"), (Reason::Date, "dates"), (Reason::Text, "free text")];
    let left_out = reasons.into_iter().filter_map(|(reason, words)| {
        let own = Vec::from_iter(left.iter().filter(|it| it.1 == Role::Unmodelled(reason)));
        let list = listed(own.iter().map(|it| outline.short_name(it.0)), own.len());
        (!own.is_empty()).then(|| format!("left out, as {words} that label the rows: {list}"))
    });
    note_on_types(&chosen).into_iter().chain(left_out).collect()
}
