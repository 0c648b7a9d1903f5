//! Which cells are dates or times.

use super::marks::is_digits;

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// Three numbers, or a month's name and two, as in 2024-03-01, 1/3/24 and 1 Mar 2024; or a time of day.
pub(super) fn is_date(text: &str) -> bool {
    let is_number = |part: &&str| part.len() <= 4 && is_digits(part);
    let is_month = |part: &&str| MONTHS.iter().any(|month| part.to_lowercase().starts_with(month));
    let day = text.split_once('T').filter(|it| it.1.contains(':')).map_or(text, |it| it.0);
    let parts = day.split(['-', '/', '.', ' ', ',']).filter(|part| !part.is_empty()).take(3);
    let (numbers, months) =
        (parts.clone().filter(is_number).count(), parts.filter(is_month).count());
    let clock = text.trim_end_matches(['A', 'P', 'M', 'a', 'p', 'm', ' ']);
    let is_time =
        clock.contains(':') && clock.split(':').all(|part| part.len() <= 2 && is_digits(part));
    numbers >= 2 && numbers + months == 3 || is_time
}

/// Whether a number is a year of our time.
pub(crate) fn is_year(number: f64) -> bool {
    number.fract() == 0.0 && (1900.0..2100.0).contains(&number)
}

/// Whether a number spells a day, as 20240301 does.
pub(super) fn is_day(number: f64) -> bool {
    let (year, month, day) = ((number / 1e4).floor(), (number / 1e2).floor() % 1e2, number % 1e2);
    number.fract() == 0.0
        && is_year(year)
        && (1.0..=12.0).contains(&month)
        && (1.0..=31.0).contains(&day)
}
