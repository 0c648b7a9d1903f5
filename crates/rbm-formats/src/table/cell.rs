//! What one cell holds.

use rbm_core::{Result, error};

/// A spreadsheet runs a cell that starts with one of these.
pub(crate) const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];

/// The words for false and true, in any case.
pub(super) const TRUTHS: [[&str; 2]; 4] =
    [["false", "true"], ["n", "y"], ["no", "yes"], ["F", "T"]];
/// The place there of `F` and `T`, which are as often a sex or a base as a truth value.
pub(crate) const INITIALS: u8 = 3;
/// The usual spellings of a missing value, apart from NaN.
const MISSING: [&str; 11] =
    ["", "?", ".", "NA", "N/A", "#N/A", "<NA>", "pd.NA", "None", "null", "missing"];

/// The type of a cell, and its value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Value {
    Missing,
    Number(f64),
    /// The pair of [`TRUTHS`] that it is spelt from, and which of the two it is.
    Truth(u8, bool),
    Word,
}

impl Value {
    /// That of a cell as it stands in a file.
    #[inline]
    pub fn of(cell: &[u8], has_decimal_comma: bool) -> Self {
        if let &[digit @ b'0'..=b'9'] = cell {
            return Self::Number((digit - b'0').into());
        }
        let Ok(text) = str::from_utf8(cell).map(bare) else { return Self::Word };
        match Self::of_text(text) {
            Self::Word
                if text.contains('−')
                    || has_decimal_comma && text.contains(',') && !text.ends_with(',') =>
            {
                let plain = text.replace('−', "-");
                let plain = if has_decimal_comma { plain.replace(',', ".") } else { plain };
                plain.parse().map_or(Self::Word, Self::of_number)
            }
            value => value,
        }
    }

    pub fn of_text(text: &str) -> Self {
        let is = |word: &&str| text.eq_ignore_ascii_case(word);
        let truth = |(words, pair): (&[&str; 2], u8)| {
            words.iter().position(is).map(|at| Self::Truth(pair, at == 1))
        };
        let word = || if MISSING.iter().any(is) { Self::Missing } else { Self::Word };
        let spelt = || TRUTHS.iter().zip(0..).find_map(truth).unwrap_or_else(word);
        text.parse().map_or_else(|_| spelt(), Self::of_number)
    }

    pub fn of_number(number: f64) -> Self {
        if number.is_nan() { Self::Missing } else { Self::Number(number) }
    }

    /// A truth value counts as 0 or 1, unless it is one of the [`INITIALS`].
    pub fn number(self) -> Option<f64> {
        match self {
            Self::Number(number) => Some(number),
            Self::Missing | Self::Word | Self::Truth(INITIALS, _) => None,
            Self::Truth(_, is_true) => Some(is_true.into()),
        }
    }

    /// Whether it is a number or a truth value.
    pub fn is_datum(self) -> bool {
        !matches!(self, Self::Missing | Self::Word)
    }
}

/// A cell of a table.
#[derive(Clone, Copy)]
pub(super) struct Cell<'a> {
    pub value: Value,
    /// How it is spelt, unless the file holds it as a number.
    pub spelling: Option<&'a str>,
}

impl Cell<'_> {
    pub fn text(self) -> String {
        let number = || self.value.number().unwrap_or(f64::NAN).to_string();
        self.spelling.map_or_else(number, |spelling| text_of(spelling).into())
    }
}

/// A cell's text, without the apostrophe that keeps a spreadsheet from running it.
pub(crate) fn text_of(cell: &str) -> &str {
    let is_guarded = |rest: &&str| rest.trim_start_matches('\'').starts_with(FORMULA_STARTS);
    bare(cell).strip_prefix('\'').filter(is_guarded).unwrap_or(bare(cell))
}

/// The parser leaves the quotes on a cell that follows a space.
fn bare(text: &str) -> &str {
    let text = text.trim();
    text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).map_or(text, str::trim)
}

/// A cell as text, or the advice for a file that was saved otherwise.
pub(crate) fn utf8(cell: &[u8]) -> Result<&str> {
    str::from_utf8(cell).map_err(|_| {
        let advice = "set 'encoding' to that of the file, such as windows-1252";
        error!(InvalidData, "the text is not UTF-8; {advice}")
    })
}

/// A user's text, quoted and short enough for a message.
pub(crate) fn shown(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("{:?}", if start.len() < text.len() { start + "…" } else { start })
}

/// A count and its noun.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// How many items [`listed`] shows.
pub(crate) const LISTED: usize = 8;

/// The first few of `count` items.
pub(crate) fn listed(items: impl Iterator<Item = String>, count: usize) -> String {
    let first = items.take(LISTED).collect::<Vec<_>>().join(", ");
    if count > LISTED { format!("{first} and {} more", count - LISTED) } else { first }
}
