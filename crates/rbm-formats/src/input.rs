//! A stream of bytes whose start can be looked at before it is read.

use std::fs::File;
use std::io::{self, Chain, Cursor, Read};
use std::path::Path;

use flate2::read::MultiGzDecoder;
use rbm_core::{Error, ErrorKind, Result};

/// How much of a stream may decide its format.
const HEAD_BYTES: u64 = 1 << 16;

/// A file or standard input, decompressed if it is gzipped. It never seeks, so pipes work.
pub(crate) struct Input(Chain<Cursor<Vec<u8>>, Box<dyn Read>>);

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let input = Self::new(source)?;
        if input.head().starts_with(&[0x1f, 0x8b]) {
            Self::new(Box::new(Gunzip(MultiGzDecoder::new(input))))
        } else {
            Ok(input)
        }
    }

    fn new(mut source: Box<dyn Read>) -> Result<Self> {
        let head = read_up_to(&mut source, HEAD_BYTES)?;
        Ok(Self(Cursor::new(head).chain(source)))
    }

    /// The first bytes of the stream, however many have been read.
    pub fn head(&self) -> &[u8] {
        self.0.get_ref().0.get_ref()
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer)
    }
}

/// The next `limit` bytes, or all that are left. Memory grows with the bytes that really arrive.
pub(crate) fn read_up_to(source: &mut impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes).map_err(|error| read_error(&error))?;
    Ok(bytes)
}

/// Tells a fault of the bytes from a fault of the system.
pub(crate) fn read_error(error: &io::Error) -> Error {
    let kind = match error.kind() {
        io::ErrorKind::InvalidData => ErrorKind::InvalidData,
        io::ErrorKind::OutOfMemory => ErrorKind::TooLarge,
        _ => ErrorKind::Io,
    };
    Error::new(kind, error.to_string())
}

/// A gzip decoder whose errors say that it is the compression that is at fault.
struct Gunzip(MultiGzDecoder<Input>);

impl Read for Gunzip {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).map_err(|error| {
            let message = match error.kind() {
                io::ErrorKind::UnexpectedEof => "the gzip file is truncated".into(),
                io::ErrorKind::InvalidInput => format!("the gzip file is damaged ({error})"),
                _ => return error,
            };
            io::Error::new(io::ErrorKind::InvalidData, message)
        })
    }
}
