//! Columns of any two values, such as a class, as units.

use std::collections::{BTreeMap, BTreeSet};

use rbm_core::{Result, error};

use super::Table;
use super::cell::{Cell, INITIALS, TRUTHS, Value, listed, shown};
use super::plan::{Role, States};

/// The words for off and on.
pub(super) struct Words {
    pub words: [String; 2],
    /// Whether the column is in those words. Arrays have none, and hold its states as numbers.
    pub is_spelt: bool,
}

/// Whether a cell is the second of these words, if it is either.
pub(super) fn is_on(words: &[String; 2], cell: Cell<'_>) -> Option<bool> {
    words.iter().position(|word| is_same(word, cell)).map(|at| at == 1)
}

fn is_same(word: &str, cell: Cell<'_>) -> bool {
    match (Value::of_text(word).number(), cell.value.number()) {
        (None, None) => word.to_lowercase() == cell.text().to_lowercase(),
        (a, b) => a == b,
    }
}

/// The first two values of a column, of which the one that sorts first is off.
fn own(table: &Table<'_>, column: usize) -> Option<[String; 2]> {
    let first = table.columns.known(column).next()?;
    // Beside one other word, as in None and Mild, "None" is a value.
    let nones = table
        .columns
        .distinct(column)
        .filter(|it| first.value == Value::Word && is_same("none", *it));
    let word = first.text();
    let mut both =
        [first, table.columns.known(column).chain(nones).find(|it| !is_same(&word, *it))?];
    let rank = |cell: &Cell<'_>| cell.value.number().unwrap_or(f64::INFINITY);
    let folded = |cell: &Cell<'_>| cell.text().to_lowercase();
    both.sort_by(|a, b| rank(a).total_cmp(&rank(b)).then_with(|| folded(a).cmp(&folded(b))));
    Some(both.map(Cell::text))
}

/// The words of the columns that were named as two-valued.
fn named(table: &Table<'_>) -> BTreeSet<[String; 2]> {
    table.request.pairs.iter().filter_map(|&column| own(table, column)).collect()
}

/// For a column of a single value: those of the `named` words that have it, if all agree on its side.
fn borrowed(
    table: &Table<'_>,
    column: usize,
    named: &BTreeSet<[String; 2]>,
) -> Option<[String; 2]> {
    let only = table.columns.known(column).next().filter(|_| own(table, column).is_none())?;
    let mut having = named.iter().filter_map(|words| Some((words, is_on(words, only)?)));
    let (words, side) = having.next()?;
    having.all(|other| other.1 == side).then(|| words.clone())
}

/// Where the named columns hold 1 and 2, say, and no other holds a 0, a column of nothing but 1s is
/// of their kind. This gives such columns that role, and returns a note.
pub(super) fn extend(table: &Table<'_>, roles: &mut [Role]) -> Option<String> {
    let (named, units) = (named(table), &table.request.units);
    let differ = |[off, on]: &[String; 2]| {
        Value::of_text(on).number() != Some(1.0) && Value::of_text(off).number().is_some()
    };
    let is_alike = |&at: &usize| borrowed(table, units[at], &named).is_some_and(|it| differ(&it));
    let plain = (0..roles.len()).filter(|&at| roles[at] == Role::Unit);
    let plain = plain.map(|at| is_alike(&at).then_some(at)).collect::<Option<Vec<usize>>>()?;
    plain.iter().for_each(|&at| roles[at] = Role::Pair);
    let list = listed(plain.iter().map(|&at| table.outline.call(units[at])), plain.len());
    (!plain.is_empty()).then(|| {
        format!("read like the 'two-valued' columns, for holding just one of their values: {list}")
    })
}

/// The words of each of the `units` that has its own.
pub(super) fn words(
    table: &Table<'_>,
    units: &[(usize, Role)],
    states: States,
    notes: &mut Vec<String>,
) -> Result<BTreeMap<usize, Words>> {
    let Table { columns, outline, options, .. } = table;
    let (earlier, named) = (&options.earlier, named(table));
    let mut found = Vec::new();
    for (unit, &(column, role)) in units.iter().enumerate() {
        let known =
            earlier.reading.own_words.get(&unit).filter(|_| earlier.units == Some(units.len()));
        let words = match role {
            Role::Pair => known
                .cloned()
                .or_else(|| own(table, column))
                .or_else(|| borrowed(table, column, &named)),
            Role::Initials(_) => Some(TRUTHS[usize::from(INITIALS)].map(Into::into)),
            _ => continue,
        };
        let words = words.ok_or_else(|| {
            let column = outline.call(column);
            error!(InvalidData, "{column}: it has fewer than two values to tell off from on")
        })?;
        let other =
            table.first([column], |it| it.value != Value::Missing && is_on(&words, it).is_none());
        let are_states = known.is_some() && !columns.distinct(column).any(|it| states.is_stray(it));
        if let Some(other) = other.filter(|_| !are_states) {
            let [cell, off, on] = [&other.2.text(), &words[0], &words[1]].map(|text| shown(text));
            return Err(table.fault(other, format_args!("{cell} is neither {off} nor {on}")));
        }
        found.push((unit, words, [other.is_none(), are_states]));
    }

    // A column of nothing but 1s fits both the words 1 and 2 and the states. The others decide.
    let by_others = found.iter().find(|(.., [a, b])| a != b).map(|(.., [is_spelt, _])| *is_spelt);
    let are_spelt = by_others.unwrap_or(outline.is_text);
    let is_doubtful = |(unit, words, _): &&(usize, [String; 2], [bool; 2])| {
        let differs = |cell| is_on(words, cell) != states.of(cell).map(|state| state > 0.5);
        by_others.is_none() && columns.known(units[*unit].0).any(differs)
    };
    notes.extend(found.iter().find(is_doubtful).map(|(unit, [off, on], _)| {
        let (column, way) =
            (outline.call(units[*unit].0), if are_spelt { "those" } else { "bits" });
        format!(
            "{column} could hold bits, or the model's values {off} and {on}; it was read as {way}"
        )
    }));
    let settled = |(unit, words, [is_spelt, are_states]): (usize, _, [bool; 2])| {
        (unit, Words { words, is_spelt: is_spelt && (are_spelt || !are_states) })
    };
    Ok(found.into_iter().map(settled).collect())
}
