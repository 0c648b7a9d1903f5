//! What one cell means.

use rbm_data::{Coding, words_of};

/// The value of a cell that is text. That of a missing one is NaN.
pub(crate) const TEXT: f64 = f64::MAX;

/// The usual spellings of a missing value, apart from NaN.
const MISSING: [&str; 7] = ["", "?", "NA", "N/A", "#N/A", "null", "missing"];
const SPELT_OUT: [Coding; 3] = [Coding::Truth, Coding::Letters, Coding::Answers];

/// The number that a cell stands for.
pub(crate) fn value_of(text: &str) -> f64 {
    if let Ok(number) = text.parse() {
        number
    } else if let Some((_, is_on)) = spelt_out(text) {
        f64::from(is_on)
    } else if MISSING.iter().any(|word| text.eq_ignore_ascii_case(word)) {
        f64::NAN
    } else {
        TEXT
    }
}

/// The coding that has this word, and whether it means on.
pub(crate) fn spelt_out(text: &str) -> Option<(Coding, bool)> {
    SPELT_OUT.into_iter().find_map(|coding| {
        let at = words_of(coding).iter().position(|word| text.eq_ignore_ascii_case(word))?;
        Some((coding, at == 1))
    })
}

/// Whether a value is off or on in some coding.
pub(crate) fn is_state(value: f64) -> bool {
    [0.0, 1.0, -1.0].contains(&value)
}

pub(crate) fn is_fraction(value: f64) -> bool {
    0.0 < value && value < 1.0
}

/// A user's text, quoted and short enough for a message.
pub(crate) fn shown(text: &str) -> String {
    let start: String = text.chars().take(24).collect();
    format!("{:?}", if start.len() < text.len() { start + "…" } else { start })
}
