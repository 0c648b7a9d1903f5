//! The marks in and around a number's digits, which may leave in doubt what number it is.

use rbm_core::Result;

use super::Table;
use super::cell::{Cell, Value, shown};

const DECIMAL_MARKS: [char; 2] = ['.', ','];
/// What groups thousands, apart from those.
const GROUP_MARKS: [char; 5] = [' ', '\u{a0}', '\u{202f}', '\'', '’'];
/// What stands before or after an amount.
const SIGNS: &str = "+-−()%$€£¥₹°";
/// The most letters of a unit, such as `kg`.
const UNIT: usize = 3;

/// The point or the comma in a number.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Mark {
    pub is_comma: bool,
    /// Whether it could as well group thousands, as in 1,234.
    pub may_group: bool,
}

impl Mark {
    pub fn of(number: &str) -> Option<Self> {
        let digits = number.trim_matches([' ', '"']).trim_start_matches(['+', '-', '−']);
        let (whole, rest) = digits.split_once(DECIMAL_MARKS)?;
        let may_group = (1..=3).contains(&whole.len())
            && !whole.starts_with('0')
            && rest.len() == 3
            && is_digits(rest);
        Some(Self { is_comma: digits.contains(','), may_group })
    }
}

pub(super) fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether a word is a number as people write one: `1,234.5`, `1 234`, `$12`, `5%` or `70 kg`.
pub(super) fn is_amount(word: &str) -> bool {
    let is_unit = |it: &str| it.chars().count() <= UNIT && it.ends_with(char::is_alphabetic);
    let word = word.rsplit_once(' ').filter(|it| is_unit(it.1)).map_or(word, |it| it.0);
    let bare = word.trim_matches(|it: char| it.is_whitespace() || SIGNS.contains(it));
    let whole =
        bare.rsplit_once(DECIMAL_MARKS).filter(|it| is_digits(it.1)).map_or(bare, |it| it.0);
    let groups =
        Vec::from_iter(whole.split(|it| DECIMAL_MARKS.contains(&it) || GROUP_MARKS.contains(&it)));
    groups.iter().all(|group| is_digits(group))
        && (groups.len() == 1 || groups[0].len() <= 3)
        && groups[1..].iter().all(|group| group.len() == 3)
}

/// Where a comma can be a decimal one, 1,234 and 1.234 each have two readings. The other numbers in these
/// `columns` may settle it. Such a cell is refused if they speak against its decimals, and gets a note
/// if they say nothing.
pub(super) fn check(table: &Table<'_>, columns: &[usize]) -> Result<Option<String>> {
    if !table.outline.has_decimal_comma {
        return Ok(None);
    }
    let first = |is_comma, may_group| {
        let has_it =
            |cell: Cell<'_>| cell.spelling.and_then(Mark::of) == Some(Mark { is_comma, may_group });
        table.first(columns.iter().copied(), has_it)
    };
    let mut note = None;
    for (is_comma, mark) in [(false, "point"), (true, "comma")] {
        let Some(found @ (_, column, cell)) = first(is_comma, true) else { continue };
        if first(is_comma, false).is_some() {
            continue;
        }
        let text = shown(&cell.text());
        if let Some((.., other)) = first(!is_comma, false) {
            let problem = format!(
                "the {mark} in {text} may group thousands, for {} has another decimal mark; save the \
                 numbers with one decimal mark, and without thousands separators",
                shown(&other.text())
            );
            return Err(table.fault(found, problem));
        }
        // Three decimals after a point are usual, but not beside whole numbers such as 950.
        let is_bare = |cell: Cell<'_>| {
            matches!(cell.value, Value::Number(100.0..1000.0))
                && cell.spelling.is_none_or(is_digits)
        };
        if is_comma || table.columns.known(column).any(is_bare) {
            note = Some(format!(
                "the {mark} in numbers such as {text} in {} was read as a decimal {mark}; if it groups \
                 thousands, save the numbers without it",
                table.outline.call(column)
            ));
        }
    }
    Ok(note)
}
