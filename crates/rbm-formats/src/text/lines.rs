//! Text with one kind of line end and no comments.

use std::io::{self, BufRead, BufReader, Read};

use crate::input::Input;

/// Ends every line with a line feed, and blanks comments, so that lines keep their numbers.
pub(crate) struct Lines {
    source: BufReader<Input>,
    line: Vec<u8>,
    taken: usize,
}

impl Lines {
    pub fn new(input: Input) -> io::Result<Self> {
        const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();
        let mut source = BufReader::with_capacity(1 << 16, input);
        if source.fill_buf()?.starts_with(BYTE_ORDER_MARK) {
            source.consume(BYTE_ORDER_MARK.len());
        }
        Ok(Self { source, line: Vec::new(), taken: 0 })
    }

    fn next_line(&mut self) -> io::Result<()> {
        self.line.clear();
        self.taken = 0;
        loop {
            let bytes = self.source.fill_buf()?;
            if bytes.is_empty() && self.line.is_empty() {
                return Ok(());
            }
            let end = memchr::memchr2(b'\n', b'\r', bytes);
            let (length, ending) = (end.unwrap_or(bytes.len()), end.map(|at| bytes[at]));
            self.line.try_reserve(length + 1)?;
            self.line.extend_from_slice(&bytes[..length]);
            self.source.consume(length + usize::from(end.is_some()));
            if ending == Some(b'\r') && self.source.fill_buf()?.starts_with(b"\n") {
                self.source.consume(1);
            }
            if end.is_some() || length == 0 {
                break;
            }
        }
        if is_comment(&self.line) {
            self.line.clear();
        }
        self.line.push(b'\n');
        Ok(())
    }
}

/// A mark with a word right after it may be a cell, such as `#N/A`.
pub(crate) fn is_comment(line: &[u8]) -> bool {
    matches!(line.trim_ascii(), [b'#' | b'%'] | [b'#' | b'%', b' ' | b'#' | b'%', ..])
}

impl BufRead for Lines {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.taken == self.line.len() {
            self.next_line()?;
        }
        Ok(&self.line[self.taken..])
    }

    fn consume(&mut self, count: usize) {
        self.taken += count;
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.fill_buf()?.read(buffer)?;
        self.consume(count);
        Ok(count)
    }
}
