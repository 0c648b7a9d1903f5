//! The lines of a table, split into cells.

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};
use rbm_core::{Result, ensure, reserve};

use super::lines::Lines;

/// The cells of a line, or of several if a quoted cell runs over them.
#[derive(Clone, Default)]
pub(super) struct Record {
    bytes: Vec<u8>,
    ends: Vec<usize>,
    /// The number of the line that it starts on.
    pub line: u64,
    /// Whether it starts as a comment does.
    pub is_marked: bool,
}

impl Record {
    pub fn of(line: u64, cells: impl IntoIterator<Item: AsRef<[u8]>>) -> Self {
        let mut record = Self { line, ..Self::default() };
        for cell in cells {
            record.bytes.extend(cell.as_ref());
            record.ends.push(record.bytes.len());
        }
        record
    }

    pub fn width(&self) -> usize {
        self.ends.len()
    }

    /// The number of cells up to the last that is not empty.
    pub fn filled(&self) -> usize {
        let last = (0..self.width()).rfind(|&at| !self.cell(at).trim_ascii().is_empty());
        last.map_or(0, |at| at + 1)
    }

    /// One cell. Those past the end are empty.
    #[inline]
    pub fn cell(&self, at: usize) -> &[u8] {
        let start = || at.checked_sub(1).map_or(0, |before| self.ends[before]);
        self.ends.get(at).map_or(&[], |&end| &self.bytes[start()..end])
    }

    /// Exactly so many cells.
    pub fn padded(&self, width: usize) -> impl Iterator<Item = &[u8]> {
        let mut start = 0;
        (0..width).map(move |at| {
            let end = self.ends.get(at).copied().unwrap_or(start);
            &self.bytes[std::mem::replace(&mut start, end)..end]
        })
    }

    /// The cells up to the last that is not empty.
    pub fn cells(&self) -> impl Iterator<Item = &[u8]> + Clone {
        (0..self.filled()).map(|at| self.cell(at))
    }

    /// Whether it is neither blank nor marked.
    pub fn is_plain(&self) -> bool {
        !self.is_marked && self.filled() > 0
    }
}

pub(super) struct Splitter {
    parser: Reader,
    pub separator: u8,
    line: Vec<u8>,
}

impl Splitter {
    pub fn new(separator: u8, quote: u8) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator).quote(quote).terminator(Terminator::Any(b'\n'));
        Self { parser: builder.build(), separator, line: Vec::new() }
    }

    /// Fills `record` with the next one, or says that there is none. A quote in a line that
    /// `is_marked` ends with that line.
    pub fn read(
        &mut self,
        lines: &mut Lines,
        is_marked: fn(&[u8]) -> bool,
        record: &mut Record,
    ) -> Result<bool> {
        let mut line = std::mem::take(&mut self.line);
        if !lines.read(&mut line)? {
            return Ok(false);
        }
        record.bytes.clear();
        record.ends.clear();
        (record.line, record.is_marked) = (lines.number, is_marked(&line));
        let mut is_whole = line.is_empty() || self.feed(&line, record)?;
        while !is_whole && !record.is_marked {
            ensure!(
                lines.read(&mut line)?,
                InvalidData,
                "line {}: a quote is not closed",
                record.line
            );
            is_whole = self.feed(&line, record)?;
        }
        self.parser.reset();
        self.line = line;
        Ok(true)
    }

    /// One line by itself.
    pub fn split(&mut self, line: &[u8]) -> Result<Record> {
        let mut record = Record::default();
        self.feed(line, &mut record)?;
        self.parser.reset();
        Ok(record)
    }

    /// Adds a line to a record, and says whether that ends it.
    fn feed(&mut self, line: &[u8], record: &mut Record) -> Result<bool> {
        let Record { bytes, ends, .. } = record;
        let (mut length, mut count) = (bytes.len(), ends.len());
        let most = memchr::memchr_iter(self.separator, line).count() + 1;
        reserve(bytes, line.len() + 1, 1)?;
        reserve(ends, most, 1)?;
        bytes.resize(length + line.len() + 1, 0);
        ends.resize(count + most, 0);
        let mut is_whole = false;
        for part in [line, b"\n"].into_iter().filter(|part| !part.is_empty()) {
            let (result, _, written, ended) =
                self.parser.read_record(part, &mut bytes[length..], &mut ends[count..]);
            (length, count, is_whole) =
                (length + written, count + ended, result == ReadRecordResult::Record);
        }
        bytes.truncate(length);
        ends.truncate(count);
        if is_whole && self.separator == b' ' {
            // Any number of spaces is one separator.
            let mut start = 0;
            ends.retain(|&end| end > std::mem::replace(&mut start, end));
        }
        Ok(is_whole)
    }
}
