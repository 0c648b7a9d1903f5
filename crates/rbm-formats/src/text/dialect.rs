//! The ways in which tables of text differ: their separator, and the spelling of cells.

use std::cmp::Reverse;

use rbm_core::{Result, error};

use crate::table::cell::{TEXT, is_fraction, is_state, value_of};

/// A spreadsheet runs a cell that starts with one of these.
pub(crate) const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

#[derive(Clone, Copy)]
pub(super) struct Dialect {
    pub separator: u8,
}

impl Dialect {
    /// Takes the separator that finds the most valid cells in the last of the first lines.
    pub fn of(start: &[u8]) -> Self {
        let lines = start.rsplit(|&byte| byte == b'\n').filter(|it| !it.trim_ascii().is_empty());
        let lines: Vec<&[u8]> = lines.take(8).collect();
        let is_present =
            |separator: &u8| lines.iter().any(|it| it.trim_ascii().contains(separator));
        let merit = |dialect: &Self| {
            let cells = lines.iter().flat_map(|it| it.split(|&byte| byte == dialect.separator));
            let values: Vec<f64> = cells.map(|cell| dialect.value(cell)).collect();
            let valid = values.iter().filter(|&&value| is_valid(value)).count();
            let texts = values.iter().filter(|&&value| value == TEXT).count();
            (valid, Reverse(if valid > 0 { texts } else { 0 }))
        };
        // The last wins a tie.
        let present =
            b" ,\t;".iter().copied().filter(is_present).map(|separator| Self { separator });
        let one_column = Self { separator: b',' };
        let best = present.max_by_key(merit).unwrap_or(one_column);
        // A separator that is only in the title of one column separates nothing.
        let is_used = lines.first().is_some_and(|last| last.trim_ascii().contains(&best.separator));
        if is_used || best.separator != b' ' { best } else { one_column }
    }

    #[inline]
    pub fn value(self, cell: &[u8]) -> f64 {
        match cell {
            &[digit @ (b'0' | b'1')] => f64::from(digit - b'0'),
            b"-1" => -1.0,
            _ => self.spelt_out_value(cell),
        }
    }

    fn spelt_out_value(self, cell: &[u8]) -> f64 {
        let Ok(text) = str::from_utf8(cell).map(bare) else { return TEXT };
        match value_of(text) {
            // No separator is left in a cell, so a comma there is a decimal comma.
            TEXT if self.separator != b',' && text.contains(',') => {
                text.replace(',', ".").parse().unwrap_or(TEXT)
            }
            value => value,
        }
    }
}

/// Whether a value could be a unit's, with the right options.
pub(super) fn is_valid(value: f64) -> bool {
    is_state(value) || is_fraction(value)
}

/// A cell as text, without the apostrophe that keeps a spreadsheet from running it.
pub(super) fn text(cell: &[u8]) -> Result<String> {
    let text = bare(str::from_utf8(cell).map_err(|_| {
        error!(InvalidData, "the text is not UTF-8; save the file in that encoding")
    })?);
    let is_guarded = |rest: &&str| rest.trim_start_matches('\'').starts_with(FORMULA_STARTS);
    Ok(text.strip_prefix('\'').filter(is_guarded).unwrap_or(text).into())
}

/// The parser leaves the quotes on a cell that follows a space.
fn bare(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(text, str::trim)
}
