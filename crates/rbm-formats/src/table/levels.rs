//! The levels of categorical columns: their own, or those of the earlier data.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rbm_core::{Result, ensure};
use rbm_data::{
    ColumnKind, ColumnType, MAX_LEVELS, MISSING, Unseen, code_of, note_on_unseen, numbers_of,
};

use super::Table;
use super::cell::{Cell, Value, listed, shown};
use super::plan::Role;

/// From here on an f64 skips whole numbers, so only its digits tell a level from its neighbour.
const LARGEST_NUMBER: f64 = (1u64 << f64::MANTISSA_DIGITS) as f64;

pub(super) struct Levels {
    pub words: Arc<[String]>,
    /// The code of each of the column's [`distinct`](super::Columns::distinct) cells.
    pub codes: Vec<u8>,
}

/// What makes cells one level. Its order is that of the codes.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Level {
    /// A whole number that sorts as the number does.
    Number(i64),
    /// The word in lower case, and as it is spelt.
    Word(String, String),
}

/// The levels of those `units` that are categorical, by their place among them.
pub(super) fn of(
    table: &Table<'_>,
    units: &[(usize, Role)],
    notes: &mut Vec<String>,
) -> Result<BTreeMap<usize, Levels>> {
    let earlier = &table.options.earlier.reading;
    let (mut all, mut unseen) = (BTreeMap::new(), Vec::new());
    let [mut merged, mut alike, mut nones] = [const { Vec::new() }; 3];
    let categorical =
        units.iter().enumerate().filter(|it| it.1.1 == Role::Typed(ColumnType::Categorical));
    for (unit, &(column, _)) in categorical {
        let levels = if let Some(ColumnKind::Categorical(words)) = earlier.kinds.get(unit) {
            let levels = Levels { words: words.clone(), codes: codes_in(table, column, words)? };
            match unseen_in(table, column, &levels.codes, unit) {
                Some(_) if table.options.keep_new_levels => own(table, column)?,
                lost => {
                    unseen.extend(lost);
                    levels
                }
            }
        } else {
            let levels = own(table, column)?;
            let call = || table.outline.call(column);
            let both = |[a, b]: [String; 2]| format!("{a} and {b} in {}", call());
            merged.extend(respelt(table, column, &levels).map(both));
            alike.extend(spelt_alike(&levels.words).map(both));
            nones.extend(levels.words.iter().any(|word| is_none(word)).then(call));
            levels
        };
        all.insert(unit, levels);
    }
    let note = |start: &str, list: Vec<String>, end: &str| {
        let count = list.len();
        (count > 0).then(|| format!("{start}: {}{end}", listed(list.into_iter(), count)))
    };
    notes.extend(note("read as one level, for being the same number", merged, ""));
    notes.extend(note("read as different levels, though spelt much alike", alike, ""));
    notes.extend(note(
        "\"None\" was read as a level",
        nones,
        "; if it is a missing value, write NA",
    ));
    notes.extend(note_on_unseen(&unseen, earlier));
    Ok(all)
}

/// Refuses a column with more levels than any can have, unless the earlier data gives it its own.
pub(super) fn check_count(table: &Table<'_>, column: usize) -> Result<()> {
    match table.options.earlier.reading.kinds.is_empty() {
        true => own(table, column).map(drop),
        false => Ok(()),
    }
}

/// Whether a column's values are a few that recur, as categories do.
pub(super) fn recur(table: &Table<'_>, column: usize) -> bool {
    let (most, mut seen) = (MAX_LEVELS.min(table.columns.rows() - 1), HashSet::new());
    let are_few = table.columns.known(column).all(|cell| {
        seen.insert(cell.text());
        seen.len() <= most
    });
    are_few && seen.len() > 1
}

fn is_none(word: &str) -> bool {
    word.eq_ignore_ascii_case("none")
}

/// A cell as the name of a level. A fraction from an array of f32 gets the digits of an f32.
fn word_of(cell: Cell<'_>) -> String {
    match (cell.spelling, cell.value) {
        (None, Value::Number(x)) if x.fract() != 0.0 && f64::from(x as f32) == x => {
            (x as f32).to_string()
        }
        (None, Value::Number(x)) => (x + 0.0).to_string(),
        _ => cell.text(),
    }
}

/// The levels that a column has by itself. Nothing about them depends on the order of the rows.
fn own(table: &Table<'_>, column: usize) -> Result<Levels> {
    let Table { columns, outline, .. } = table;
    // Beside other words, as in None, Mild and Severe, "None" is a value.
    let has_words = columns.known(column).any(|cell| cell.value == Value::Word);
    let level = |cell: Cell<'_>| match cell.value {
        Value::Missing if !(has_words && is_none(&cell.text())) => None,
        Value::Number(x) if x.abs() < LARGEST_NUMBER => {
            Some(Level::Number(x.abs().to_bits() as i64 * if x < 0.0 { -1 } else { 1 }))
        }
        _ => Some(Level::Word(cell.text().to_lowercase(), cell.text())),
    };
    let mut found = BTreeMap::<Level, String>::new();
    for (at, cell) in columns.distinct(column).enumerate() {
        let Some(level) = level(cell) else { continue };
        let word = word_of(cell);
        let shortest = found.entry(level).or_insert_with(|| word.clone());
        if (word.len(), &word) < (shortest.len(), shortest) {
            *shortest = word;
        }
        if found.len() > MAX_LEVELS {
            let row = (0..columns.rows()).position(|row| columns.place(row, column) == at);
            return Err(table.too_many_levels((row.unwrap_or_default(), column, cell)));
        }
    }
    ensure!(
        !found.is_empty(),
        InvalidData,
        "{}: every cell is missing, so it has no levels",
        outline.call(column)
    );
    let (levels, words): (Vec<Level>, Vec<String>) = found.into_iter().unzip();
    let code = |cell| level(cell).and_then(|it| levels.binary_search(&it).ok());
    let codes = columns.distinct(column).map(|cell| code(cell).map_or(MISSING, |code| code as u8));
    Ok(Levels { words: words.into(), codes: codes.collect() })
}

/// A level's word and another spelling of it, if the column has one.
fn respelt(table: &Table<'_>, column: usize, levels: &Levels) -> Option<[String; 2]> {
    table.columns.distinct(column).zip(&levels.codes).find_map(|(cell, &code)| {
        let (word, other) = (levels.words.get(usize::from(code))?, word_of(cell));
        (*word != other).then(|| [shown(word), shown(&other)])
    })
}

/// Two words that differ only as slips of typing do: in case, in spaces or in a full stop.
fn spelt_alike(words: &[String]) -> Option<[String; 2]> {
    let mut seen = HashMap::new();
    words.iter().find_map(|word| {
        let folded =
            String::from_iter(word.trim_end_matches('.').split_whitespace()).to_lowercase();
        seen.insert(folded, word).map(|other| [shown(other), shown(word)])
    })
}

/// The code among the earlier `words` of each distinct cell of a column.
fn codes_in(table: &Table<'_>, column: usize, words: &[String]) -> Result<Vec<u8>> {
    let cells = table.columns.distinct(column);
    // An array cannot hold words, so it holds their codes. Text may hold those of an alignment.
    let may_be_codes = !table.outline.is_text || table.options.earlier.reading.alignment.is_some();
    // In a data frame, as in text, a number is first of all the level that is spelt so.
    let is_spelt = table.outline.is_worded(column)
        || !table.outline.names.is_empty() && words.iter().any(|it| it.parse::<f64>().is_ok());
    if may_be_codes && !is_spelt && numbers_of(words).is_none() {
        let code = |cell: Cell<'_>| match cell.value {
            Value::Missing => Some(MISSING),
            Value::Number(x) => {
                Some(x as u8).filter(|&it| f64::from(it) == x && usize::from(it) < words.len())
            }
            _ => None,
        };
        let Some(stray) = table.first([column], |cell| code(cell).is_none()) else {
            return Ok(cells.filter_map(code).collect());
        };
        if stray.2.spelling.is_none() && words.iter().any(|word| word.parse::<f64>().is_err()) {
            let (last, value) = (words.len() - 1, stray.2.text());
            return Err(table.fault(
                stray,
                format_args!(
                    "its levels are words, so it takes their codes from 0 to {last}, not {value}"
                ),
            ));
        }
    }
    let words = Vec::from_iter(words.iter().map(String::as_str));
    let trimmed = Vec::from_iter(words.iter().map(|word| word.trim()));
    let code = |cell: Cell<'_>| match (code_of(&word_of(cell), &words), cell.value) {
        (MISSING, Value::Number(x)) => code_of(&x.to_string(), &trimmed),
        (MISSING, _) => code_of(&cell.text(), &trimmed),
        (_, Value::Missing) if cell.spelling.is_none() => MISSING,
        (code, _) => code,
    };
    Ok(cells.map(code).collect())
}

/// The cells of a column that are known, and yet have no code.
fn unseen_in(table: &Table<'_>, column: usize, codes: &[u8], unit: usize) -> Option<Unseen> {
    let Table { columns, .. } = table;
    let is_unseen =
        |(cell, code): &(Cell<'_>, u8)| *code == MISSING && cell.value != Value::Missing;
    let (first, _) = columns.distinct(column).zip(codes.iter().copied()).find(is_unseen)?;
    let coded = columns
        .cells(column)
        .enumerate()
        .map(|(row, cell)| (cell, codes[columns.place(row, column)]));
    let mut rows = coded.enumerate().filter(|it| is_unseen(&it.1));
    let (first_row, _) = rows.next()?;
    Some(Unseen { column: unit, first_row, first_word: word_of(first), cells: 1 + rows.count() })
}
