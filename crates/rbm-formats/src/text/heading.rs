//! What stands above a table's rows: titles, and a header.

use rbm_core::Result;
use rbm_data::Coding;

use super::dialect::{Dialect, is_valid, text};
use super::records::Record;
use crate::table::Outline;
use crate::table::cell::{TEXT, spelt_out};

/// Takes the titles and the header off the `first` records of a table, and outlines it.
pub(super) fn outline(
    first: &mut Vec<Record>,
    dialect: Dialect,
    has_header: Option<bool>,
) -> Result<Outline> {
    drop_titles(first, dialect, has_header != Some(false));
    let mut names = Vec::new();
    if !first.is_empty() && has_header.unwrap_or_else(|| is_header(first, dialect)) {
        let header = first.remove(0);
        let name = |cell| text(cell).map_err(|error| error.at(format!("line {}", header.line)));
        names = header.cells.iter().map(name).collect::<Result<_>>()?;
        // R writes no cell above its row names.
        let is_wider = |row: &Record| row.cells.len() == names.len() + 1;
        let has_row_names = first.iter().any(|row| !is_valid(dialect.value(&row.cells[0])));
        if has_row_names && first.iter().all(is_wider) && first[0].filled() > names.len() {
            names.insert(0, String::new());
        }
    }
    let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
    let width =
        if names.is_empty() { first.first().map_or(0, |it| it.cells.len()) } else { names.len() };
    let filled = first.iter().map(Record::filled).filter(|&it| it <= width).fold(named, usize::max);
    Ok(Outline { width, padding: width - filled, names, ..Outline::default() })
}

pub(super) fn drop_titles(records: &mut Vec<Record>, dialect: Dialect, may_have_header: bool) {
    let is_title_at = |at: &usize| is_title(&records[*at..], dialect, may_have_header);
    records.drain(..(0..records.len().saturating_sub(1)).take_while(is_title_at).count());
}

/// Whether the first of two or more records is a title.
fn is_title(records: &[Record], dialect: Dialect, may_have_header: bool) -> bool {
    let (line, last) = (&records[0], &records[records.len() - 1]);
    if line.filled() == 1 && records[1..].iter().any(|below| below.filled() > 1) {
        return is_word(&line.cells[0], dialect);
    }
    let Likeness { words, matches } = Likeness::of(records, dialect);
    let fits = (last.filled()..=last.cells.len() + 1).contains(&line.cells.len())
        && line.filled() <= last.cells.len();
    let is_sentence = dialect.separator == b' ' || line.cells.as_slice().contains(&b' ');
    let header_follows = may_have_header && is_header(&records[1..], dialect);
    // A line of the table's width may be one of its rows, and none is dropped unasked.
    let is_of_r =
        line.cells.len() + 1 == last.cells.len() && !is_valid(dialect.value(&last.cells[0]));
    words > matches && !fits && (header_follows || (is_sentence && !is_of_r))
        || header_follows && words > 0 && matches == 0 && is_sentence
}

/// One valid cell in it makes a first row data, so that a stray value cannot hide a row.
fn is_header(records: &[Record], dialect: Dialect) -> bool {
    let (line, below) = (&records[0], &records[1..]);
    let values: Vec<f64> =
        line.cells.iter().take(line.filled()).map(|it| dialect.value(it)).collect();
    // pandas numbers the columns that have no names.
    let numbers = &values[values.iter().take_while(|it| it.is_nan() || **it == TEXT).count()..];
    let counts_up = |first: u32| numbers.iter().zip(first..).all(|(&it, at)| it == f64::from(at));
    if numbers.last().is_some_and(|&last| last >= 3.0) && (counts_up(0) || counts_up(1)) {
        return true;
    }
    if below.iter().flat_map(|row| &row.cells).any(|cell| is_valid(dialect.value(cell))) {
        let Likeness { words, matches } = Likeness::of(records, dialect);
        return words > 0 && matches == 0;
    }
    let recurs = |(column, cell)| below.iter().any(|row| row.cells.get(column) == Some(cell));
    let is_name = |cell| is_word(cell, dialect);
    line.cells.iter().take(line.filled()).all(is_name) && !line.cells.iter().enumerate().any(recurs)
}

/// How a line compares with the columns of valid cells below it.
struct Likeness {
    /// The number of its words above them.
    words: usize,
    /// The number of its cells that are valid in the same way as theirs.
    matches: usize,
}

impl Likeness {
    fn of(records: &[Record], dialect: Dialect) -> Self {
        let coding = |cell: &[u8]| {
            let spelt = || text(cell).ok().and_then(|text| spelt_out(&text));
            is_valid(dialect.value(cell)).then(|| spelt().map_or(Coding::Bits, |it| it.0))
        };
        let mut likeness = Self { words: 0, matches: 0 };
        for (column, cell) in records[0].cells.iter().enumerate() {
            let mut below = records[1..].iter().rev().filter_map(|row| row.cells.get(column));
            let Some(expected) = below.find_map(coding) else { continue };
            match coding(cell) {
                Some(own) if own == expected => likeness.matches += 1,
                // A column of numbers may well be named y.
                Some(Coding::Letters) => likeness.words += 1,
                Some(_) => likeness.matches += 1,
                None => likeness.words += usize::from(is_word(cell, dialect)),
            }
        }
        likeness
    }
}

fn is_word(cell: &[u8], dialect: Dialect) -> bool {
    dialect.value(cell) == TEXT && String::from_utf8_lossy(cell).contains(char::is_alphabetic)
}
