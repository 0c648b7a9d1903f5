//! Text as numbered lines of UTF-8, whatever their ends.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader, Read};

use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use rbm_core::{Result, error};

use crate::input::{Input, read_error};

pub(crate) struct Lines {
    source: BufReader<Box<dyn Read>>,
    /// Those that have been looked at, and not yet read.
    ahead: VecDeque<Vec<u8>>,
    /// The number of the last that was read, from 1.
    pub number: u64,
}

impl Lines {
    /// A byte-order mark comes before the `encoding`.
    pub fn new(input: Input, encoding: Option<&str>) -> Result<Self> {
        let named = |name: &str| {
            Encoding::for_label_no_replacement(name.as_bytes()).ok_or_else(|| {
                let usual = "windows-1252, latin1, utf-16le, shift_jis or gbk";
                error!(
                    InvalidOption,
                    "option 'encoding' must be a name such as {usual}, not {name:?}"
                )
            })
        };
        let encoding = encoding.map(named).transpose()?.filter(|&it| it != encoding_rs::UTF_8);
        let decoded = DecodeReaderBytesBuilder::new()
            .encoding(encoding)
            .bom_override(true)
            .strip_bom(true)
            .utf8_passthru(encoding.is_none())
            .build(input);
        let source = BufReader::with_capacity(1 << 16, Box::new(decoded) as Box<dyn Read>);
        Ok(Self { source, ahead: VecDeque::new(), number: 0 })
    }

    /// Fills `line` with the next one, without its end, or says that there is none.
    pub fn read(&mut self, line: &mut Vec<u8>) -> Result<bool> {
        self.number += 1;
        match self.ahead.pop_front() {
            Some(next) => *line = next,
            None => return self.fetch(line).map_err(|error| read_error(&error)),
        }
        Ok(true)
    }

    /// The next `count` lines that are neither empty nor marked. They stay to be read.
    pub fn peek(&mut self, count: usize) -> Result<Vec<&[u8]>> {
        let is_plain = |line: &[u8]| !line.trim_ascii().is_empty() && !is_marked(line);
        let (mut found, mut line) =
            (self.ahead.iter().filter(|it| is_plain(it)).count(), Vec::new());
        while found < count && self.fetch(&mut line).map_err(|error| read_error(&error))? {
            found += usize::from(is_plain(&line));
            self.ahead.try_reserve(1).map_err(|error| read_error(&error.into()))?;
            self.ahead.push_back(std::mem::take(&mut line));
        }
        Ok(self.ahead.iter().map(Vec::as_slice).filter(|it| is_plain(it)).collect())
    }

    fn fetch(&mut self, line: &mut Vec<u8>) -> io::Result<bool> {
        line.clear();
        loop {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() {
                return Ok(!line.is_empty());
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let (length, ending) = (end.unwrap_or(bytes.len()), end.map(|at| bytes[at]));
            line.try_reserve(length)?;
            line.extend_from_slice(&bytes[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            if ending == Some(b'\r') && self.source.fill_buf()?.starts_with(b"\n") {
                self.source.consume(1);
            }
            if end.is_some() {
                return Ok(true);
            }
        }
    }
}

/// Whether a line starts as a comment does. A mark with a word right after it may be a cell, such
/// as `#N/A`.
pub(super) fn is_marked(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [b'#' | b'%'] | [b'#' | b'%', b' ' | b'#' | b'%', ..])
}
