//! From the records of a text or of a sheet to a [`Table`].

use rbm_core::{Result, ensure, reserve};
use rbm_data::{DataOptions, Dataset, check_columns, file_options};

use super::FIRST_LINES;
use super::body::{Body, Likeness};
use super::heading::{Heading, IsHeader};
use super::records::Record;
use super::sieve::Sieve;
use super::tally::{Line, Tally};
use crate::table::cell::Value;
use crate::table::{Entry, Outline, Strings, Table, is_transposed};

/// A table that is being read.
pub(super) struct Grid<'a> {
    heading: Heading<'a>,
    /// Fills a record with the next one, or says that there is none.
    next: &'a mut dyn FnMut(&mut Record) -> Result<bool>,
    /// The records that have been looked at.
    first: Vec<Record>,
    tally: Tally,
    pub notes: Vec<String>,
    /// See [`Outline::worded`].
    pub worded: Vec<usize>,
}

impl<'a> Grid<'a> {
    pub fn new(
        next: &'a mut dyn FnMut(&mut Record) -> Result<bool>,
        separator: u8,
        options: &'a DataOptions,
    ) -> Result<Self> {
        let (mut first, mut record, mut plain) = (Vec::new(), Record::default(), 0);
        while plain < FIRST_LINES && next(&mut record)? {
            check_columns(record.filled().max(1))?;
            plain += usize::from(record.is_plain());
            reserve(&mut first, 1, 1)?;
            first.push(record.clone());
        }
        let heading =
            Heading { options, has_decimal_comma: separator != b',', is_spaced: separator == b' ' };
        Ok(Self {
            heading,
            next,
            first,
            tally: Tally::default(),
            notes: Vec::new(),
            worded: Vec::new(),
        })
    }

    /// Reads a table that may have titles and a header.
    pub fn read(mut self) -> Result<Dataset> {
        let body = self.body();
        for line in self.first.iter_mut().take_while(|line| line.is_marked || !body.is_row(line)) {
            if let Some(header) = self.heading.with_earlier_names(line, &body) {
                *line = header;
            }
        }
        let titles = self.heading.titles(&self.plain());
        if let Some(last) = titles.checked_sub(1).map(|at| self.plain()[at].line) {
            self.skip_to(last + 1);
        }
        let transposed = self.transpose_if_due()?;
        let names = self.take_header()?;
        self.read_rows(names, transposed)
    }

    /// Reads a table of nothing but rows, under these `names` if there are any.
    pub fn read_rows(mut self, names: Vec<String>, transposed: bool) -> Result<Dataset> {
        let Heading { options, has_decimal_comma, .. } = self.heading;
        let (body, plain) = (self.body(), self.plain());
        let is_marked = self.first.iter().any(|line| line.is_marked && line.filled() > 1);
        let advice =
            if is_marked { "; if its comments are rows, set 'comments' to off" } else { "" };
        ensure!(!plain.is_empty(), InvalidData, "the data has no rows{advice}");
        let width = if names.is_empty() { plain[0].width() } else { names.len() };
        let named = names.iter().rposition(|name| !name.is_empty()).map_or(0, |last| last + 1);
        let rows = Vec::from_iter(plain.into_iter().filter(|row| !body.may_be_footnote(row)));
        let least =
            rows.iter().map(|row| row.filled()).filter(|&it| it <= width).fold(named, usize::max);
        let padding = width - least;
        let outline = Outline {
            width,
            padding,
            names,
            is_text: true,
            worded: self.worded.clone(),
            has_decimal_comma,
            transposed,
            ..Outline::default()
        };

        let cells = rows.iter().map(|row| |at| row.cell(at));
        let strings = Strings::of(&outline, cells, options)?;
        let mut table =
            Table::new(strings.as_ref().map_or(&outline, |it| &it.outline).clone(), options)?;
        let add = |row: &Record| {
            let (filled, place) = (row.filled(), || outline.place(row.line));
            let found = row.width().min(filled.max(least));
            let fits = filled == 0 || (least..=width).contains(&found);
            ensure!(
                fits,
                InvalidData,
                "{}: expected {least} values as in the first row, found {found}",
                place()
            );
            let cells = row.padded(width);
            match &strings {
                Some(strings) => table
                    .push(row.line, strings.split(cells).map_err(|it| it.at(place()))?.into_iter()),
                None => table.push(row.line, cells.map(Entry::Text)),
            }
        };
        Sieve { body, file: &file_options(options), tally: &mut self.tally }
            .run(self.first, self.next, add)?;
        table.finish(self.tally.notes().chain(self.notes).chain(strings.map(|it| it.note)))
    }

    fn plain(&self) -> Vec<&Record> {
        self.first.iter().filter(|record| record.is_plain()).take(FIRST_LINES).collect()
    }

    fn body(&self) -> Body {
        self.heading.body(&self.plain())
    }

    /// Leaves out what stands above this line.
    fn skip_to(&mut self, line: u64) {
        for record in self.first.drain(..self.first.partition_point(|it| it.line < line)) {
            match (record.is_marked, record.filled(), record.width()) {
                (true, ..) => self.tally.add(Line::Comment, record.line),
                (false, 0, 0 | 1) => {}
                (false, 0, _) => self.tally.add(Line::Margin, record.line),
                (false, ..) => self.tally.add(Line::Title, record.line),
            }
        }
    }

    /// The names in the header, if there is one.
    fn take_header(&mut self) -> Result<Vec<String>> {
        let (heading, plain) = (&self.heading, self.plain());
        let Some((&line, below)) = plain.split_first() else { return Ok(Vec::new()) };
        let comment = self.first.iter().rfind(|it| it.is_marked && it.line < line.line);
        let is_comment = file_options(heading.options).comments == Some(true);
        let in_comment =
            comment.filter(|_| !is_comment).and_then(|it| heading.in_comment(it, &plain));
        let body = heading.body(below);
        let is_empty = line.cells().all(|cell| body.value(cell) == Value::Missing);
        let Likeness { numbers, others, clashes, .. } = body.likeness(line);
        let in_comment = in_comment
            .filter(|_| clashes == 0 && numbers + others > 0 || is_empty || below.is_empty());
        let (header, rows, note) = match (&in_comment, heading.is_header(line, below)) {
            (Some((header, IsHeader::Yes)), _) => {
                let note = heading
                    .options
                    .header
                    .is_none()
                    .then_some("is a comment, set 'comments' to on");
                (header, &plain[..], note)
            }
            (_, IsHeader::Yes) => (line, below, None),
            (_, IsHeader::Likely) => (line, below, Some("is a row, set 'header' to off")),
            (_, is_header) => {
                let number = (is_header == IsHeader::Unlikely).then_some(line.line);
                let note =
                    |it| format!("if line {it} holds the columns' names, set 'header' to on");
                self.notes.extend(number.or(in_comment.map(|it| it.0.line)).map(note));
                return Ok(Vec::new());
            }
        };
        let (names, number) = (heading.names(header, rows)?, header.line);
        self.notes
            .extend(note.map(|it| format!("line {number} was taken for the header; if it {it}")));
        self.skip_to(number);
        self.first.remove(0);
        Ok(names)
    }

    /// Makes a record of each column, if the options or the earlier data say so.
    fn transpose_if_due(&mut self) -> Result<bool> {
        let options = self.heading.options;
        let earlier = options.earlier.reading.layout.as_ref().is_some_and(|it| it.transposed);
        if !options.transpose.unwrap_or(earlier) {
            return Ok(false);
        }
        // The first line may hold names.
        let (plain, mut rows) = (self.plain(), Vec::new());
        let mut body = self.heading.body(&plain[usize::from(plain.len() > 1)..]);
        body.has_worded_rows = true;
        let keep = |row: &Record| reserve(&mut rows, 1, 1).map(|()| rows.push(row.clone()));
        let first = std::mem::take(&mut self.first);
        Sieve { body, file: &file_options(options), tally: &mut self.tally }
            .run(first, self.next, keep)?;
        let width = rows.iter().map(Record::filled).max().unwrap_or(0);
        let (transposed, note) = is_transposed(options, [width, rows.len()]);
        self.notes.extend(note);
        if transposed {
            for row in &rows {
                let (line, found) = (row.line, row.width());
                ensure!(
                    found >= width,
                    InvalidData,
                    "line {line}: expected {width} values, found {found}"
                );
            }
            let column = |at: usize| Record::of(at as u64 + 1, rows.iter().map(|row| row.cell(at)));
            rows = (0..width).map(column).collect();
        }
        self.first = rows;
        Ok(transposed)
    }
}
