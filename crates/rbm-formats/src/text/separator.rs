//! Which character stands between a table's cells.

use std::collections::BTreeMap;

use rbm_core::Result;

use super::records::Splitter;
use crate::table::cell::Value;

/// Each is less likely than the one before it to stand inside a cell, and so wins a tie.
const SEPARATORS: [u8; 4] = *b" ,\t;";
/// So many of the lines are looked at: the last, which lie below any titles.
const LINES: usize = 12;

/// What a separator makes of those lines that it gives the same number of cells.
#[derive(Clone, Copy, Default)]
struct Split {
    /// The numbers and truth values.
    data: usize,
    /// The place of the last of those lines.
    last: usize,
    /// Whether it leaves a word in which another separator would find data.
    is_mixed: bool,
    /// Their number, and that of those in which it leaves no quote unpaired.
    lines: [usize; 2],
}

/// The separator that finds the most data in the first `lines` of a table. Spaces also stand in
/// words, so they are taken only if they leave no data for another separator to find.
///
/// A table that `has_levels` may be words alone. There it counts for more to split all lines alike.
pub(super) fn of(lines: &[&[u8]], quote: u8, has_levels: bool) -> Result<u8> {
    let lines = &lines[lines.len().saturating_sub(LINES)..];
    let mut merits = Vec::new();
    for separator in SEPARATORS {
        let (mut splitter, mut by_width) =
            (Splitter::new(separator, quote), BTreeMap::<_, Split>::new());
        for (at, line) in lines.iter().enumerate() {
            let (record, has_quote) = (splitter.split(line)?, line.contains(&quote));
            let split = by_width.entry(record.width()).or_default();
            let is_paired =
                |cell: &[u8]| memchr::memchr_iter(quote, cell).count().is_multiple_of(2);
            split.last = at;
            split.lines[0] += 1;
            split.lines[1] += usize::from(record.cells().all(is_paired));
            for cell in record.cells() {
                let value = Value::of(cell, separator != b',');
                let may_be_quoted = has_quote && !cell.contains(&quote);
                split.data += usize::from(value.is_datum());
                split.is_mixed |= value == Value::Word && !may_be_quoted && holds_data(cell);
            }
        }
        let agreeing = |split: &Split| {
            if has_levels && 2 * split.lines[0] > lines.len() { split.lines } else { [0; 2] }
        };
        let usual = by_width.into_iter().max_by_key(|(_, it)| (agreeing(it), it.data, it.last));
        // A table of one column counts as having commas.
        if let Some((width, split @ Split { data, last, is_mixed, .. })) =
            usual.filter(|it| it.0 > 1 || separator == b',')
        {
            let agreeing = if width > 1 { agreeing(&split) } else { [0; 2] };
            let cells = if has_levels && separator != b' ' && agreeing[0] > 0 { width } else { 0 };
            merits.push((
                (
                    separator != b' ' || !is_mixed,
                    agreeing,
                    data,
                    has_levels && !is_mixed,
                    cells,
                    last,
                    width > 1,
                    !is_mixed,
                ),
                separator,
            ));
        }
    }
    Ok(merits.into_iter().max_by_key(|it| it.0).map_or(b',', |it| it.1))
}

/// Whether the first `lines` are a name above one column with decimal commas. Where the parts before the
/// commas rise, they could as well be row numbers.
pub(super) fn is_one_column(lines: &[&[u8]]) -> bool {
    let Some((name, rows)) = lines.split_first() else { return false };
    let is_cell = |row: &&[u8]| matches!(Value::of(row, true), Value::Number(_) | Value::Missing);
    let first_cell = |row: &&[u8]| Value::of(&row[..memchr::memchr(b',', row)?], false).number();
    let firsts = Vec::from_iter(rows.iter().filter_map(first_cell));
    !name.contains(&b',')
        && Value::of(name, false) == Value::Word
        && rows.iter().all(is_cell)
        && !firsts.is_sorted_by(|a, b| a < b)
}

/// Whether a word is data with spaces between, or has a datum beside another separator.
fn holds_data(word: &[u8]) -> bool {
    let is_datum = |piece: &[u8]| Value::of(piece, false).is_datum();
    word.trim_ascii().split(|&byte| byte == b' ').all(is_datum)
        || word.split(|byte| SEPARATORS[1..].contains(byte)).any(is_datum)
}
