//! The form of a table's rows, and how well another line agrees with it.

use std::collections::{BTreeMap, HashSet};

use rbm_data::{DataOptions, asks_for_levels, file_options};

use super::records::Record;
use crate::table::cell::{INITIALS, Value, text_of, utf8};

/// The types that a column has.
#[derive(Clone, Default)]
pub(super) struct Types {
    /// The size of its largest number.
    pub largest: Option<f64>,
    /// Two bits for each spelling of truth values: whether it has the false one, and the true one.
    truths: u8,
    /// Its words, each with the number of its line.
    words: Vec<(Box<[u8]>, u64)>,
}

impl Types {
    pub fn has_data(&self) -> bool {
        self.largest.is_some() || self.truths != 0
    }

    pub fn has_words(&self) -> bool {
        !self.words.is_empty()
    }

    /// Whether a word could not be one more of its values, as `C` could beside `T`.
    fn is_closed(&self) -> bool {
        let is_one_initial = self.largest.is_none()
            && [1, 2].contains(&self.truths.rotate_right(2 * u32::from(INITIALS)));
        !self.has_words() && !is_one_initial
    }
}

/// Some rows of a table.
pub(super) struct Body {
    /// One for each cell of a usual row.
    pub columns: Vec<Types>,
    /// The number of those up to the last that is ever filled.
    pub filled: usize,
    /// The words that the earlier data has for off and on and for its levels, in lower case.
    known: HashSet<String>,
    has_decimal_comma: bool,
    keeps_blank_rows: bool,
    /// Whether some columns are categorical, so that a word which recurs is data too.
    has_levels: bool,
    /// Whether a line of words may be one of the rows, as a label is in a transposed table.
    pub has_worded_rows: bool,
}

/// How a line's cells compare with the columns that hold data.
#[derive(Default)]
pub(super) struct Likeness {
    /// Its numbers that could stand there.
    pub numbers: usize,
    /// Its truth values that could, and its words that do.
    pub others: usize,
    /// Its other words, and its truth values that are spelt otherwise.
    pub clashes: usize,
    /// Those of them that can only be names.
    pub names: usize,
}

impl Body {
    pub fn of(rows: &[&Record], has_decimal_comma: bool, options: &DataOptions) -> Self {
        let value = |cell| Value::of(cell, has_decimal_comma);
        let mut counts = BTreeMap::<usize, (usize, usize)>::new();
        for row in rows {
            let (with_data, all) = counts.entry(row.width()).or_default();
            *with_data += usize::from(row.cells().any(|cell| value(cell).is_datum()));
            *all += 1;
        }
        let width = counts.into_iter().max_by_key(|it| it.1).map_or(0, |it| it.0);
        let (mut columns, mut filled) = (vec![Types::default(); width], 0);
        for row in rows.iter().filter(|row| row.width() == width) {
            filled = row.filled().max(filled);
            for (types, cell) in columns.iter_mut().zip(row.cells()) {
                match value(cell) {
                    Value::Number(x) => {
                        types.largest = Some(x.abs().max(types.largest.unwrap_or(1.0)))
                    }
                    Value::Truth(spelling, is_true) => {
                        types.truths |= 1 << (2 * spelling + u8::from(is_true))
                    }
                    // A lone word, such as a footnote, says nothing of its column.
                    Value::Word if row.filled() > 1 || width == 1 => {
                        types.words.push((cell.into(), row.line))
                    }
                    Value::Word | Value::Missing => {}
                }
            }
        }
        let earlier = &options.earlier.reading;
        let levels = (0..earlier.kinds.len()).filter_map(|column| earlier.levels(column)).flatten();
        let words = levels.filter(|level| !level.bytes().all(|byte| byte.is_ascii_digit()));
        let known = earlier.own_words.values().flatten().chain(words);
        let known = known.map(|word| word.to_ascii_lowercase()).collect();
        let keeps_blank_rows = file_options(options).keep_blank_rows == Some(true);
        Self {
            columns,
            filled,
            known,
            has_decimal_comma,
            keeps_blank_rows,
            has_levels: asks_for_levels(options),
            has_worded_rows: false,
        }
    }

    pub fn value(&self, cell: &[u8]) -> Value {
        Value::of(cell, self.has_decimal_comma)
    }

    pub fn has_data(&self) -> bool {
        self.columns.iter().any(Types::has_data)
    }

    /// Whether a line has the width of the rows, give or take trailing separators.
    pub fn fits(&self, line: &Record) -> bool {
        line.filled() <= self.columns.len() && line.width() >= self.filled
    }

    /// Whether a cell of a line stands in another row of its column too, or in the earlier data.
    pub fn recurs(&self, line: &Record, at: usize) -> bool {
        let (cell, words) = (line.cell(at), self.columns.get(at).map_or(&[][..], |it| &it.words));
        let is_known =
            || utf8(cell).is_ok_and(|it| self.known.contains(&text_of(it).to_ascii_lowercase()));
        words.iter().any(|(word, number)| **word == *cell && *number != line.line)
            || !self.known.is_empty() && is_known()
    }

    pub fn likeness(&self, line: &Record) -> Likeness {
        let is_level = |(at, types): &(usize, &Types)| {
            self.has_levels && !types.has_data() && self.recurs(line, *at)
        };
        let others = self.columns.iter().enumerate().filter(is_level).count();
        let mut likeness = Likeness { others, ..Likeness::default() };
        for (at, types) in self.columns.iter().enumerate().filter(|it| it.1.has_data()) {
            match self.value(line.cell(at)) {
                Value::Missing => {}
                // A far larger number, such as a year, may be a name.
                Value::Number(x) => {
                    likeness.numbers += usize::from(x.abs() <= types.largest.unwrap_or(1.0))
                }
                Value::Truth(spelling, _) if types.truths >> (2 * spelling) & 3 != 0 => {
                    likeness.others += 1
                }
                _ if self.recurs(line, at) => likeness.others += 1,
                value => {
                    likeness.clashes += 1;
                    likeness.names += usize::from(
                        value == Value::Word && types.is_closed() && has_letter(line.cell(at)),
                    );
                }
            }
        }
        likeness
    }

    /// Whether a line has the form of a row: its width, and some of its data.
    pub fn is_row(&self, line: &Record) -> bool {
        let is_datum = |(types, at): (&Types, usize)| {
            types.has_data() && self.value(line.cell(at)).is_datum()
                || (types.has_data() || self.has_levels) && self.recurs(line, at)
        };
        self.fits(line) && self.columns.iter().zip(0..).any(is_datum)
    }

    /// Whether a line that starts as a comment does has the form of a row after its first cell.
    pub fn is_marked_row(&self, line: &Record) -> bool {
        let first_clashes = usize::from(self.columns.first().is_some_and(Types::has_data));
        line.cell(0).trim_ascii().len() > 1
            && self.is_row(line)
            && self.likeness(line).clashes <= first_clashes
    }

    pub fn has_labels_first(&self) -> bool {
        self.columns.first().is_some_and(Types::has_words)
    }

    /// Whether a line is one cell of text, in a table of several columns. A row with another
    /// separator is none.
    pub fn is_lone(&self, line: &Record) -> bool {
        line.filled() == 1
            && self.filled > 1
            && self.value(line.cell(0)) == Value::Word
            && (!line.cell(0).iter().any(|byte| b",;\t".contains(byte))
                || self.is_mostly_words(line))
    }

    /// Whether a line is a label whose other cells are empty, and such rows are to be kept.
    pub fn is_kept_blank(&self, line: &Record) -> bool {
        self.keeps_blank_rows && self.has_labels_first() && self.fits(line) && self.is_lone(line)
    }

    fn is_mostly_words(&self, line: &Record) -> bool {
        let values = line.cells().flat_map(words_in).map(|word| self.value(word));
        values.clone().filter(|it| *it == Value::Word).count()
            > values.filter(|it| it.is_datum()).count()
    }

    /// Whether a line of another width than the rows is words rather than a row that was cut short.
    pub fn is_prose(&self, line: &Record) -> bool {
        let Likeness { numbers, others, clashes, .. } = self.likeness(line);
        !self.fits(line) && self.is_mostly_words(line) && (clashes > 0 || numbers + others == 0)
    }

    /// Whether a line would be a footnote, if no row came after it.
    pub fn may_be_footnote(&self, line: &Record) -> bool {
        if self.is_row(line) || self.is_kept_blank(line) {
            return false;
        } else if !self.fits(line) {
            return self.is_prose(line);
        }
        let (first, has_clash) = (line.cell(0), self.likeness(line).clashes > 0);
        let has_lead_in = words_in(first).any(|word| word.ends_with(b":"));
        if !self.is_lone(line) {
            return !self.has_worded_rows && has_clash && (has_lead_in || has_sentence(line));
        }
        let labels = self.columns[0].words.iter().map(|(label, _)| words_in(label).count());
        has_clash || has_lead_in || words_in(first).count() > labels.max().unwrap_or(0) + 1
    }
}

/// The pieces of a cell between separators of any kind.
pub(super) fn words_in(cell: &[u8]) -> impl Iterator<Item = &[u8]> + Clone {
    cell.split(|byte| byte.is_ascii_whitespace() || b",;".contains(byte))
        .filter(|it| !it.is_empty())
}

pub(super) fn has_letter(cell: &[u8]) -> bool {
    String::from_utf8_lossy(cell).contains(char::is_alphabetic)
}

/// Whether a cell of the line has several words.
pub(super) fn has_sentence(line: &Record) -> bool {
    line.cells().any(|cell| cell.trim_ascii().contains(&b' '))
}
