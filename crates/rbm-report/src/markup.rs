//! Text that stays text in HTML and in SVG.

use std::fmt::{self, Display, Write};

use base64::prelude::{BASE64_STANDARD, Engine};

/// Appends formatted markup to a `String`, which cannot fail.
macro_rules! put {
    ($markup:expr, $($format:tt)+) => {
        $markup.push_str(&format!($($format)+))
    };
}
pub(crate) use put;

/// Shows its text escaped, for an element or a quoted attribute.
pub(crate) struct Text<'a>(pub &'a str);

impl Display for Text<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '&' | '<' | '>' | '"' | '\'' => write!(formatter, "&#{};", u32::from(character)),
            '\n' | '\t' => formatter.write_char(character),
            // XML has no spelling for these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => formatter.write_char('\u{fffd}'),
            _ => formatter.write_char(character),
        })
    }
}

pub(crate) fn data_url(media_type: &str, bytes: &[u8]) -> String {
    format!("data:{media_type};base64,{}", BASE64_STANDARD.encode(bytes))
}

/// A number with a true minus sign, in scientific notation if it is huge.
pub(crate) fn number(value: f64, decimals: usize) -> String {
    let text =
        if value.abs() < 1e7 { format!("{value:.decimals$}") } else { format!("{value:.2e}") };
    let is_zero = text.chars().all(|character| "-0.".contains(character));
    text.replace('-', if is_zero { "" } else { "−" })
}

/// The decimals that show `digits` significant digits of `value`.
pub(crate) fn decimals_for(value: f64, digits: i32) -> usize {
    if value.is_normal() {
        (digits - 1 - value.abs().log10().floor() as i32).clamp(0, 6) as usize
    } else {
        0
    }
}

/// A count with its thousands set apart.
pub(crate) fn count(value: u64) -> String {
    match value / 1000 {
        0 => value.to_string(),
        thousands => format!("{},{:03}", count(thousands), value % 1000),
    }
}

/// A count with its noun.
pub(crate) fn counted(number: u64, noun: &str) -> String {
    format!("{} {noun}{}", count(number), if number == 1 { "" } else { "s" })
}
