//! What stands above a table's rows: titles, and a header.

use std::collections::HashSet;

use rbm_core::Result;
use rbm_data::{DataOptions, places_of};

use super::body::{Body, Likeness, Types, has_letter, has_sentence, words_in};
use super::records::Record;
use crate::table::cell::{Value, text_of, utf8};
use crate::table::{is_year, names_of};

/// So many numbers hardly rise, or fall, by chance.
const LONG_SERIES: usize = 8;

/// The two in the middle could be a header or a row, and get a note.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum IsHeader {
    No,
    Unlikely,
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
    pub fn body(&self, rows: &[&Record]) -> Body {
        Body::of(rows, self.has_decimal_comma, self.options)
    }

    /// How many of a table's first `lines` are titles.
    pub fn titles(&self, lines: &[&Record]) -> usize {
        // For each line above the first row: whether it is a title by itself, and a header.
        let mut above = Vec::new();
        for (at, line) in lines.iter().enumerate().take(lines.len().saturating_sub(1)) {
            let body = self.body(&lines[at + 1..]);
            let fits = body.fits(line) || lacks_row_name(line, &body);
            let may_be_header = fits && body.has_data() && self.options.header != Some(false);
            let is_header =
                if may_be_header { self.judge(line, &lines[at + 1..]) } else { IsHeader::No };
            if is_header < IsHeader::Likely && body.is_row(line) || body.is_kept_blank(line) {
                break;
            }
            let is_prose = !fits && body.is_prose(line) && (self.is_spaced || has_sentence(line));
            above.push((body.is_lone(line) || is_prose, is_header));
        }
        let header = above.iter().rposition(|&(is_title, it)| it >= IsHeader::Likely && !is_title);
        let is_title = |&at: &usize| match (above[at], header.filter(|&header| header > at)) {
            ((true, _), _) => true,
            (_, None) => false,
            ((_, IsHeader::No), _) => true,
            // Two lines of names could be in either order, so only a sentence gives way.
            (_, Some(header)) => {
                let is_sentence =
                    self.is_spaced && self.options.transpose.is_none() || has_sentence(lines[at]);
                above[header].1 == IsHeader::Yes && is_sentence
                    || lines[at].filled() < lines[header].filled()
            }
        };
        (0..above.len()).take_while(is_title).count()
    }

    pub fn is_header(&self, line: &Record, below: &[&Record]) -> IsHeader {
        match self.options.header {
            Some(true) if self.body(below).likeness(line).numbers == line.filled() => {
                IsHeader::Likely
            }
            Some(true) => IsHeader::Yes,
            Some(false) => IsHeader::No,
            None => (self.judge(line, below).max(self.judge_above_levels(line, below)))
                .max(self.judge_above_numbers(line, below)),
        }
    }

    /// A header that is taken for a row gives each categorical column a level, and no error. So
    /// there it takes less to be one, or to get a note.
    fn judge_above_levels(&self, line: &Record, below: &[&Record]) -> IsHeader {
        if !rbm_data::asks_for_levels(self.options) || self.options.earlier.units.is_some() {
            return IsHeader::No;
        }
        let body = self.body(below);
        let Likeness { numbers, others, clashes, .. } = body.likeness(line);
        let is_new = |(at, cell)| body.value(cell) == Value::Word && !body.recurs(line, at);
        let new = line.cells().enumerate().filter(|&it| is_new(it)).count();
        match (numbers, others) {
            (0, 0) if new > 0 && clashes > 0 => IsHeader::Likely,
            (0, _) if new >= others.max(1) => IsHeader::Unlikely,
            _ => IsHeader::No,
        }
    }

    /// Above real and binned columns, names such as years or wavelengths would pass for a row. They
    /// form a series, as no row below does.
    fn judge_above_numbers(&self, line: &Record, below: &[&Record]) -> IsHeader {
        if !rbm_data::asks_for_numbers(self.options) || self.options.earlier.units.is_some() {
            return IsHeader::No;
        }
        let body = self.body(below);
        let own = as_series(line, &body);
        match below.iter().map(|row| as_series(row, &body)).max() {
            Some(most) if own > most => own,
            _ if body.likeness(line).names > 0 => IsHeader::Unlikely,
            _ => IsHeader::No,
        }
    }

    /// One number that could be its column's makes a line a row, so that a stray word hides none.
    fn judge(&self, line: &Record, below: &[&Record]) -> IsHeader {
        let body = self.body(below);
        let Likeness { numbers, others, clashes, names } = body.likeness(line);
        let is_word = |cell| body.value(cell) == Value::Word;
        let likely_if = |is_so: bool| if is_so { IsHeader::Likely } else { IsHeader::No };
        if let Some(places) = self.places_of_earlier_names(line) {
            let is_sure = line.cells().any(is_word) || numbers + others == 0;
            return if is_sure { IsHeader::Yes } else { likely_if(places.is_sorted()) };
        } else if self.holds_earlier_levels(line) {
            return IsHeader::No;
        } else if numbers_columns(line, below, &body) {
            return IsHeader::Likely;
        } else if !body.has_data() {
            let is_name = |(at, cell): (usize, &[u8])| {
                cell.is_empty()
                    || body.value(cell) == Value::Word && has_letter(cell) && !body.recurs(line, at)
            };
            return likely_if(line.cells().enumerate().all(is_name));
        }
        let is_worded = |(at, cell)| {
            is_word(cell) && body.columns.get(at).is_none_or(|it: &Types| it.has_data())
        };
        let differ = || line.cells().collect::<HashSet<_>>().len() == line.filled();
        match (numbers == 0 && clashes > others, line.cells().enumerate().any(is_worded)) {
            (false, _) => IsHeader::No,
            (true, true) if names > 0 && others == 0 => IsHeader::Yes,
            (true, true) => IsHeader::Likely,
            // These are truth values in another spelling than those below.
            (true, false) if differ() && !line.cells().any(is_word) => IsHeader::Likely,
            (true, false) => IsHeader::Unlikely,
        }
    }

    /// Whether a line is a row of the earlier data's values. One of 0, 1, 2 and 3 is then no header.
    fn holds_earlier_levels(&self, line: &Record) -> bool {
        let earlier = &self.options.earlier.reading;
        let layout = earlier.layout.as_deref().filter(|layout| layout.width == line.width());
        let is_value = |unit: usize| {
            let cell = utf8(line.cell(layout.map_or(unit, |layout| layout.units[unit])));
            cell.map(text_of).is_ok_and(|text| earlier.values(unit).contains(&text) || text == "NA")
        };
        !earlier.kinds.is_empty() && (0..earlier.kinds.len()).all(is_value)
    }

    fn places_of_earlier_names(&self, line: &Record) -> Option<Vec<usize>> {
        let known = Some(names_of(&self.options.earlier.reading)).filter(|it| !it.is_empty())?;
        places_of(&known, &names_in(line).ok()?).ok()
    }

    /// The earlier data's names as a header, if a comment or a title has them between any separators.
    pub fn with_earlier_names(&self, line: &Record, body: &Body) -> Option<Record> {
        let words = line.cells().flat_map(words_in).skip(usize::from(line.is_marked));
        let header = Record::of(line.line, words);
        let is_lost = self.options.header != Some(false) && (line.is_marked || !body.fits(line));
        (is_lost && body.fits(&header) && self.places_of_earlier_names(&header).is_some())
            .then_some(header)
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
            || self.places_of_earlier_names(&line).is_some()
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

/// How much the order of a line's numbers speaks for a header.
fn as_series(line: &Record, body: &Body) -> IsHeader {
    let numbers = Vec::from_iter(line.cells().filter_map(|cell| match body.value(cell) {
        Value::Number(number) => Some(number),
        _ => None,
    }));
    let steps = Vec::from_iter(numbers.array_windows().map(|[a, b]| b - a));
    let is_ordered = steps.iter().all(|&step| step > 0.0) || steps.iter().all(|&step| step < 0.0);
    let is_even = || steps.iter().all(|step| (step / steps[0] - 1.0).abs() < 1e-6);
    match numbers.len() {
        count if count < 2 || !is_ordered => IsHeader::No,
        _ if numbers.iter().all(|&number| is_year(number)) => IsHeader::Likely,
        LONG_SERIES.. if is_even() => IsHeader::Likely,
        count if count >= LONG_SERIES || count > 2 && is_even() => IsHeader::Unlikely,
        _ => IsHeader::No,
    }
}

/// R writes no cell above its row names.
fn lacks_row_name(line: &Record, body: &Body) -> bool {
    let are_names = body.columns.first().is_some_and(|it| it.has_words() || it.largest > Some(1.0));
    are_names && line.width() + 1 == body.columns.len() && body.filled > line.width()
}

/// Whether a line counts the columns, as pandas does where they have no names.
fn numbers_columns(line: &Record, below: &[&Record], body: &Body) -> bool {
    let values = line.cells().map(|cell| body.value(cell));
    let numbers =
        Vec::from_iter(values.skip_while(|it| !it.is_datum()).take_while(|it| *it != Value::Word));
    let counts = |values: &[Value], first: u32| {
        values.iter().zip(first..).all(|(&value, at)| value == Value::Number(at.into()))
    };
    let firsts: HashSet<&[u8]> =
        below.iter().map(|row| row.cell(0)).filter(|it| !it.is_empty()).collect();
    let has_index = line.cell(0).is_empty() && below.len() > 1 && firsts.len() == below.len();
    let are_below = body.columns.iter().any(|it| it.largest > Some(1.0));
    match numbers.len() {
        0 => false,
        1 | 2 => has_index && counts(&numbers, 0),
        3 if counts(&numbers, 0) => has_index || !are_below,
        _ => counts(&numbers, 0) || counts(&numbers, 1),
    }
}
