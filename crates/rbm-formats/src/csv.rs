//! Rows of numbers as text, under an optional row of names.

use std::io::Read;

use csv::{ByteRecord, ReaderBuilder, Terminator};
use rbm_core::{Error, Result, ensure, error};
use rbm_data::{Builder, DataOptions, Dataset, with_names};

use crate::dialect::{Dialect, name};
use crate::input::{Input, read_error, read_up_to};

/// The usual spellings of a missing value, apart from an empty cell and NaN.
const MISSING: [&[u8]; 5] = [b"?", b"NA", b"N/A", b"#N/A", b"null"];

pub(crate) fn recognises(head: &[u8]) -> bool {
    !head.contains(&0)
}

pub(crate) fn read(mut input: Input, options: &DataOptions) -> Result<Dataset> {
    let dialect = Dialect::of(input.head());
    let preamble = dialect.preamble(input.head()).len() as u64;
    let preamble = read_up_to(&mut input, preamble)?;
    let skipped = preamble.iter().filter(|&&byte| byte == dialect.line_end).count() as u64;
    let last_line_end = [dialect.line_end];
    let mut reader = ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(dialect.separator)
        .terminator(Terminator::Any(dialect.line_end))
        .from_reader(input.chain(&last_line_end[..]));

    let mut table =
        Table { dialect, options, names: Vec::new(), started: None, values: Vec::new() };
    let mut record = ByteRecord::new();
    while reader.read_byte_record(&mut record).map_err(csv_error)? {
        table.add(&record).map_err(|error| {
            // The reader stands just past the record. It counts line feeds only, so the records
            // stand in for the lines of a file that has none.
            let feeds = record.as_slice().iter().filter(|&&byte| byte == b'\n').count() as u64;
            let unclosed_quote = record.as_slice().ends_with(b"\n");
            let line = reader.position().line() - feeds + u64::from(unclosed_quote) - 1;
            error.at(format_args!("line {}", skipped + line.max(reader.position().record())))
        })?;
    }
    let started = table.started.ok_or_else(|| error!(InvalidData, "the data has no rows"))?;
    Ok(with_names(started.builder.finish()?, table.names))
}

fn csv_error(error: csv::Error) -> Error {
    match error.kind() {
        csv::ErrorKind::Io(error) => read_error(error),
        _ => error!(InvalidData, "{error}"),
    }
}

/// The rows so far.
struct Table<'a> {
    dialect: Dialect,
    options: &'a DataOptions,
    names: Vec<String>,
    started: Option<Started>,
    values: Vec<f64>,
}

/// What the first line that is not blank has settled.
struct Started {
    columns: usize,
    builder: Builder,
}

impl Table<'_> {
    fn add(&mut self, record: &ByteRecord) -> Result<()> {
        // Empty cells at the end of a line come from a trailing separator or a blank row.
        let filled = record.len() - record.iter().rev().take_while(|cell| is_empty(cell)).count();
        if filled == 0 {
            return Ok(());
        }
        let Started { columns, builder } = match &mut self.started {
            Some(started) => started,
            None => {
                let is_header = is_header(record, self.dialect)?;
                let builder = Builder::new(filled, self.options)?;
                let started = self.started.insert(Started { columns: filled, builder });
                if is_header {
                    self.names = record.iter().take(filled).map(name).collect();
                    return Ok(());
                }
                started
            }
        };
        self.values.clear();
        for (cell, column) in record.iter().take(filled.max(*columns)).zip(1..) {
            self.values.push(self.dialect.number(cell).ok_or_else(|| not_a_number(cell, column))?);
        }
        ensure!(
            self.values.len() == *columns,
            InvalidData,
            "expected {columns} values as in the first row, found {}",
            self.values.len()
        );
        builder.push(&self.values)
    }
}

/// Whether a file's first row holds names. One number in it makes it data, so that a stray value
/// cannot hide a row.
fn is_header(record: &ByteRecord, dialect: Dialect) -> Result<bool> {
    let numbered = || record.iter().skip(usize::from(is_empty(&record[0])));
    let counts_up = |first: u32| {
        numbered().zip(first..).all(|(cell, at)| dialect.number(cell) == Some(at.into()))
    };
    ensure!(
        record.len() < 4 || !(counts_up(0) || counts_up(1)),
        InvalidData,
        "this row numbers the columns; name them or leave it out (header=False in pandas)"
    );
    let is_name = |cell: &[u8]| {
        !is_missing(cell) && String::from_utf8_lossy(cell).contains(char::is_alphabetic)
    };
    let is_header =
        record.iter().any(is_name) && record.iter().all(|cell| dialect.number(cell).is_none());
    ensure!(
        !(is_header && is_empty(&record[0])),
        InvalidData,
        "column 1 has no name, so it may number the rows; name it or leave it out \
         (index=False in pandas, row.names=FALSE in R)"
    );
    Ok(is_header)
}

fn is_empty(cell: &[u8]) -> bool {
    cell.trim_ascii().is_empty()
}

fn is_missing(cell: &[u8]) -> bool {
    is_empty(cell) || MISSING.iter().any(|word| cell.trim_ascii().eq_ignore_ascii_case(word))
}

#[cold]
fn not_a_number(cell: &[u8], column: usize) -> Error {
    let text = String::from_utf8_lossy(cell.trim_ascii());
    let mut shown: String = text.chars().take(24).collect();
    if shown.len() < text.len() {
        shown.push('…');
    }
    let problem = if is_empty(cell) {
        "the cell is empty, and missing values are not supported".into()
    } else if is_missing(cell) {
        format!("{shown:?} marks a missing value, and those are not supported")
    } else if cell.contains(&b'\n') {
        "a quote is not closed on its line".into()
    } else if text.contains([' ', '|', ';', '\t']) && !text.contains(char::is_alphabetic) {
        format!("{shown:?} is not one number; separate all cells by commas, semicolons or tabs")
    } else {
        format!("{shown:?} is not a number")
    };
    error!(InvalidData, "column {column}: {problem}")
}
