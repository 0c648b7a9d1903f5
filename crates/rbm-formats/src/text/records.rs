//! The lines of a table, split into cells.

use std::io::{BufRead, Read};

use csv::{ByteRecord, Reader, ReaderBuilder, Terminator};
use rbm_core::{Result, ensure, error};

use super::dialect::Dialect;
use crate::input::read_error;

/// A line that is not blank.
#[derive(Clone, Default)]
pub(super) struct Record {
    pub cells: ByteRecord,
    /// The number of the line that it starts on.
    pub line: u64,
}

impl Record {
    /// The number of cells up to the last that is not empty.
    pub fn filled(&self) -> usize {
        let empty = self.cells.iter().rev().take_while(|cell| cell.trim_ascii().is_empty());
        self.cells.len() - empty.count()
    }
}

pub(super) struct Records<R> {
    reader: Reader<R>,
    /// Where a line waits whose cells stand between any number of spaces.
    spaced: Option<ByteRecord>,
}

impl<R: Read> Records<R> {
    pub fn new(text: R, dialect: Dialect) -> Self {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .delimiter(dialect.separator)
            .terminator(Terminator::Any(b'\n'))
            .from_reader(text);
        Self { reader, spaced: (dialect.separator == b' ').then(ByteRecord::new) }
    }

    /// Fills `record` with the next one, or says that there is none.
    pub fn read(&mut self, record: &mut Record) -> Result<bool> {
        loop {
            let found = self.reader.read_byte_record(&mut record.cells);
            if !found.map_err(|error| match error.kind() {
                csv::ErrorKind::Io(error) => read_error(error),
                _ => error!(InvalidData, "{error}"),
            })? {
                return Ok(false);
            }
            // The reader stands just past the record, or at the end if a quote has swallowed that.
            let bytes = record.cells.as_slice();
            let feeds = memchr::memchr_iter(b'\n', bytes).count() as u64;
            let is_open = bytes.ends_with(b"\n");
            record.line = self.reader.position().line() - feeds - u64::from(!is_open);
            ensure!(!is_open, InvalidData, "line {}: a quote is not closed", record.line);
            if let Some(spaced) = &mut self.spaced {
                // One empty cell at the end is common, and costs nothing to drop.
                record.cells.truncate(record.filled());
                if record.cells.iter().any(<[u8]>::is_empty) {
                    spaced.clear();
                    spaced.extend(record.cells.iter().filter(|cell| !cell.is_empty()));
                    std::mem::swap(spaced, &mut record.cells);
                }
            }
            if record.filled() > 0 {
                return Ok(true);
            }
        }
    }

    /// The next records, up to `count`.
    pub fn take(&mut self, count: usize) -> Result<Vec<Record>> {
        let (mut records, mut record) = (Vec::new(), Record::default());
        while records.len() < count && self.read(&mut record)? {
            records.push(record.clone());
        }
        Ok(records)
    }
}

/// The first `count` lines that are not blank, with those that are.
pub(super) fn first_lines(text: &mut impl BufRead, mut count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    while count > 0 {
        match text.read_until(b'\n', &mut bytes).map_err(|error| read_error(&error))? {
            0 => break,
            1 => {}
            _ => count -= 1,
        }
    }
    Ok(bytes)
}
