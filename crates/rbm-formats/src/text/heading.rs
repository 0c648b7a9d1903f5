//! What stands above a table's rows: titles, and a header.

use rbm_core::Result;
use rbm_data::{DataOptions, places_of};

use super::body::{Body, Likeness, has_sentence};
use super::records::Record;
use crate::table::cell::{Value, text_of, utf8};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum IsHeader {
    No,
    /// It could be a row too.
    Likely,
    Yes,
}

pub(super) struct Heading<'a> {
    pub options: &'a DataOptions,
    pub has_decimal_comma: bool,
    /// Whether spaces separate the cells, so that a sentence falls into several.
    pub is_spaced: bool,
}

impl Heading<'_> {
    fn body(&self, rows: &[&Record]) -> Body {
        Body::of(rows, self.has_decimal_comma)
    }

    /// How many of a table's first `lines` are titles.
    pub fn titles(&self, lines: &[&Record]) -> usize {
        // For each line above the first row: whether it is a title by itself, and a header.
        let mut above = Vec::new();
        for (at, line) in lines.iter().enumerate().take(lines.len().saturating_sub(1)) {
            let body = self.body(&lines[at + 1..]);
            let fits = body.fits(line) || lacks_row_name(line, &body);
            let is_header = fits
                && body.has_data()
                && self.options.header != Some(false)
                && self.judge(line, &lines[at + 1..]) != IsHeader::No;
            if !is_header && body.is_row(line) {
                break;
            }
            let is_prose = !fits && body.is_prose(line) && (self.is_spaced || has_sentence(line));
            above.push((body.is_lone(line) || is_prose, is_header));
        }
        let header = above.iter().rposition(|&(is_title, is_header)| is_header && !is_title);
        // Two lines of names could be in either order, so neither is dropped unasked.
        let is_title = |at: &usize| match (above[*at], header.filter(|header| header > at)) {
            ((true, _), _) => true,
            ((_, false), header) => header.is_some(),
            ((_, true), Some(header)) => {
                self.is_spaced && self.options.transpose.is_none()
                    || has_sentence(lines[*at])
                    || lines[*at].filled() < lines[header].filled()
            }
            ((_, true), None) => false,
        };
        (0..above.len()).take_while(is_title).count()
    }

    pub fn is_header(&self, line: &Record, below: &[&Record]) -> IsHeader {
        match self.options.header {
            Some(true) => IsHeader::Yes,
            Some(false) => IsHeader::No,
            None => self.judge(line, below),
        }
    }

    /// One number that could be its column's makes a line a row, so that a stray word hides none.
    fn judge(&self, line: &Record, below: &[&Record]) -> IsHeader {
        let body = self.body(below);
        let Likeness { numbers, truths, clashes } = body.likeness(line);
        let has_word = line.cells().any(|cell| body.value(cell) == Value::Word);
        let is_header = if self.has_earlier_names(line) {
            if has_word || numbers + truths == 0 {
                return IsHeader::Yes;
            }
            true
        } else if numbers_columns(line, below, &body) {
            true
        } else if body.has_data() {
            if numbers + truths == 0 && clashes > 0 && has_word {
                return IsHeader::Yes;
            }
            numbers == 0 && clashes > truths
        } else {
            let words = self.options.earlier.reading.own_words.values().flatten();
            let is_name = |(at, cell): (usize, &[u8])| {
                let is_known =
                    words.clone().any(|it| it.as_bytes().eq_ignore_ascii_case(cell.trim_ascii()));
                let is_repeated = below.iter().any(|row| row.cell(at) == cell);
                let has_letter = String::from_utf8_lossy(cell).contains(char::is_alphabetic);
                cell.is_empty()
                    || body.value(cell) == Value::Word && has_letter && !is_known && !is_repeated
            };
            line.cells().enumerate().all(is_name)
        };
        if is_header { IsHeader::Likely } else { IsHeader::No }
    }

    fn has_earlier_names(&self, line: &Record) -> bool {
        let known = &self.options.earlier.reading.column_names;
        !known.is_empty() && names_in(line).is_ok_and(|names| places_of(known, &names).is_ok())
    }

    /// The header that a `comment` right above the `rows` holds, as `numpy.savetxt` writes one.
    /// Words that could as well be a sentence are `Likely`, and stay a comment.
    pub fn in_comment(&self, comment: &Record, rows: &[&Record]) -> Option<(Record, IsHeader)> {
        let first = comment.cell(0).trim_ascii().get(1..)?;
        let cells = [first].into_iter().filter(|it| !it.is_empty() || !self.is_spaced);
        let line = Record::of(comment.line, cells.chain(comment.cells().skip(1)));
        let (body, asked) = (self.body(rows), self.options.header);
        let is_possible = asked != Some(false)
            && line.filled() > 1
            && body.fits(&line)
            && self.judge(&line, rows) == IsHeader::Yes;
        let is_name = |cell: &[u8]| cell.len() == 1 || !cell.iter().all(u8::is_ascii_alphabetic);
        let is_sure = asked == Some(true)
            || self.has_earlier_names(&line)
            || if self.is_spaced { line.cells().all(is_name) } else { !has_sentence(&line) };
        is_possible.then_some((line, if is_sure { IsHeader::Yes } else { IsHeader::Likely }))
    }

    /// The name of each column.
    pub fn names(&self, header: &Record, rows: &[&Record]) -> Result<Vec<String>> {
        let mut names =
            names_in(header).map_err(|it| it.at(format_args!("line {}", header.line)))?;
        let is_wider = |row: &&Record| row.width() == header.width() + 1;
        if lacks_row_name(header, &self.body(rows))
            && rows.iter().take(rows.len().div_ceil(2)).all(is_wider)
        {
            names.insert(0, String::new());
        }
        Ok(names)
    }
}

fn names_in(line: &Record) -> Result<Vec<String>> {
    (0..line.width()).map(|at| Ok(text_of(utf8(line.cell(at))?).into())).collect()
}

/// R writes no cell above its row names.
fn lacks_row_name(line: &Record, body: &Body) -> bool {
    let are_names = body.columns.first().is_some_and(|it| it.has_words || it.largest > Some(1.0));
    are_names && line.width() + 1 == body.columns.len() && body.filled > line.width()
}

/// Whether a line counts the columns, as pandas does where they have no names.
fn numbers_columns(line: &Record, below: &[&Record], body: &Body) -> bool {
    let values = line.cells().map(|cell| body.value(cell));
    let numbers = Vec::from_iter(values.skip_while(|it| !it.is_datum()));
    let counts = |values: &[Value], first: u32| {
        values.iter().zip(first..).all(|(&value, at)| value == Value::Number(at.into()))
    };
    let firsts = Vec::from_iter(below.iter().map(|row| body.value(row.cell(0))));
    let has_index = line.cell(0).is_empty() && firsts.len() > 1 && counts(&firsts, 0);
    let are_below = body.columns.iter().any(|it| it.largest > Some(1.0));
    match numbers.len() {
        0 => false,
        1 | 2 => has_index && counts(&numbers, 0),
        3 if counts(&numbers, 0) => has_index || !are_below,
        _ => counts(&numbers, 0) || counts(&numbers, 1),
    }
}
