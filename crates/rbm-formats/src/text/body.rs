//! The form of a table's rows, and how well another line agrees with it.

use std::collections::BTreeMap;

use super::records::Record;
use crate::table::cell::Value;

/// The types that a column has.
#[derive(Clone, Copy, Default)]
pub(super) struct Types {
    /// The size of its largest number.
    pub largest: Option<f64>,
    /// A bit for each spelling of truth values.
    truths: u8,
    pub has_words: bool,
}

impl Types {
    fn has_data(self) -> bool {
        self.largest.is_some() || self.truths != 0
    }
}

/// Some rows of a table.
pub(super) struct Body {
    /// One for each cell of a usual row.
    pub columns: Vec<Types>,
    /// The number of those up to the last that is ever filled.
    pub filled: usize,
    /// The most words in a first cell.
    label_words: usize,
    has_decimal_comma: bool,
    /// Whether a line of words may be one of the rows, as a label is in a transposed table.
    pub has_worded_rows: bool,
}

/// How a line's cells compare with the columns that hold data.
#[derive(Default)]
pub(super) struct Likeness {
    /// Its numbers that could stand there.
    pub numbers: usize,
    /// Its truth values that could.
    pub truths: usize,
    /// Its words, and its truth values that are spelt otherwise.
    pub clashes: usize,
}

impl Body {
    pub fn of(rows: &[&Record], has_decimal_comma: bool) -> Self {
        let value = |cell| Value::of(cell, has_decimal_comma);
        let mut counts = BTreeMap::<usize, (usize, usize)>::new();
        for row in rows {
            let (with_data, all) = counts.entry(row.width()).or_default();
            *with_data += usize::from(row.cells().any(|cell| value(cell).is_datum()));
            *all += 1;
        }
        let width = counts.into_iter().max_by_key(|it| it.1).map_or(0, |it| it.0);
        let mut body = Self {
            columns: vec![Types::default(); width],
            filled: 0,
            label_words: 0,
            has_worded_rows: false,
            has_decimal_comma,
        };
        for row in rows.iter().filter(|row| row.width() == width) {
            body.filled = body.filled.max(row.filled());
            if row.filled() > 1 {
                body.label_words = body.label_words.max(words_in(row.cell(0)).count());
            }
            for (types, cell) in body.columns.iter_mut().zip(row.cells()) {
                match value(cell) {
                    Value::Number(x) => {
                        types.largest = Some(x.abs().max(types.largest.unwrap_or(1.0)))
                    }
                    Value::Truth(spelling, _) => types.truths |= 1 << spelling,
                    // A word in a line of no data, such as a footnote, says nothing of its column.
                    Value::Word => types.has_words |= row.filled() > 1,
                    Value::Missing => {}
                }
            }
        }
        body
    }

    pub fn value(&self, cell: &[u8]) -> Value {
        Value::of(cell, self.has_decimal_comma)
    }

    pub fn has_data(&self) -> bool {
        self.columns.iter().any(|types| types.has_data())
    }

    /// Whether a line has the width of the rows, give or take trailing separators.
    pub fn fits(&self, line: &Record) -> bool {
        line.filled() <= self.columns.len() && line.width() >= self.filled
    }

    pub fn likeness(&self, line: &Record) -> Likeness {
        let mut likeness = Likeness::default();
        for (types, cell) in self.columns.iter().zip(line.cells()).filter(|it| it.0.has_data()) {
            match self.value(cell) {
                // A far larger number, such as a year, may be a name.
                Value::Number(x) => {
                    likeness.numbers += usize::from(x.abs() <= types.largest.unwrap_or(1.0))
                }
                Value::Truth(spelling, _) if types.truths >> spelling & 1 == 1 => {
                    likeness.truths += 1
                }
                Value::Truth(..) | Value::Word => likeness.clashes += 1,
                Value::Missing => {}
            }
        }
        likeness
    }

    /// Whether a line has the form of a row: its width, and some of its data.
    pub fn is_row(&self, line: &Record) -> bool {
        let is_datum =
            |(types, at): (&Types, usize)| types.has_data() && self.value(line.cell(at)).is_datum();
        self.fits(line) && self.columns.iter().zip(0..).any(is_datum)
    }

    /// Whether a line that starts as a comment does is a row whose label starts so.
    pub fn is_labelled_row(&self, line: &Record) -> bool {
        self.columns.first().is_some_and(|first| first.has_words)
            && line.cell(0).trim_ascii().len() > 1
            && self.is_row(line)
            && self.likeness(line).clashes == 0
    }

    /// Whether a line is one cell of text, in a table of several columns.
    pub fn is_lone(&self, line: &Record) -> bool {
        line.filled() == 1 && self.filled > 1 && self.value(line.cell(0)) == Value::Word
    }

    /// Whether a line of another width than the rows is words rather than a row that was cut short.
    pub fn is_prose(&self, line: &Record) -> bool {
        let words = line.cells().flat_map(words_in).map(|word| self.value(word));
        let [words, data] = [
            words.clone().filter(|it| *it == Value::Word).count(),
            words.filter(|it| it.is_datum()).count(),
        ];
        let Likeness { numbers, truths, clashes } = self.likeness(line);
        !self.fits(line) && words > data && (clashes > 0 || numbers + truths == 0)
    }

    /// Whether a line would be a footnote, if no row came after it.
    pub fn may_be_footnote(&self, line: &Record) -> bool {
        if self.is_row(line) {
            return false;
        } else if !self.fits(line) {
            return self.is_prose(line);
        }
        let (first, has_clash) = (line.cell(0), self.likeness(line).clashes > 0);
        match self.is_lone(line) {
            true => {
                has_clash || first.contains(&b':') || words_in(first).count() > self.label_words
            }
            false => {
                !self.has_worded_rows && has_clash && (first.contains(&b':') || has_sentence(line))
            }
        }
    }
}

fn words_in(cell: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    cell.split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
}

/// Whether a cell of the line has several words.
pub(super) fn has_sentence(line: &Record) -> bool {
    line.cells().any(|cell| words_in(cell).nth(1).is_some())
}
