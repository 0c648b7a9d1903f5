//! A stream of bytes whose start can be looked at before it is read.

use std::fs::File;
use std::io::{self, BufReader, Chain, Cursor, Read, Seek};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use rbm_core::{Error, ErrorKind, Result};

/// How much of a stream may decide its format.
const HEAD_BYTES: u64 = 1 << 16;

/// A file or standard input, decompressed if it is gzipped. It never seeks, so pipes work.
pub(crate) struct Input {
    stream: Chain<Cursor<Vec<u8>>, Box<dyn Read>>,
    /// The regular file that holds just these bytes, if there is one.
    path: Option<PathBuf>,
}

pub(crate) trait Seekable: Read + Seek {}
impl<T: Read + Seek> Seekable for T {}

impl Input {
    pub fn open(path: &Path) -> Result<Self> {
        let source: Box<dyn Read> =
            if path == "-" { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
        let input = Self::new(source)?;
        if input.head().starts_with(&[0x1f, 0x8b]) {
            Self::new(Box::new(Gunzip(MultiGzDecoder::new(input))))
        } else {
            Ok(Self { path: (path != "-" && path.is_file()).then(|| path.into()), ..input })
        }
    }

    fn new(mut source: Box<dyn Read>) -> Result<Self> {
        let head = read_up_to(&mut source, HEAD_BYTES)?;
        Ok(Self { stream: Cursor::new(head).chain(source), path: None })
    }

    /// The first bytes of the stream, however many have been read.
    pub fn head(&self) -> &[u8] {
        self.stream.get_ref().0.get_ref()
    }

    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref()
    }

    /// The number of bytes, if that is known.
    pub fn size(&self) -> Option<u64> {
        Some(self.path()?.metadata().ok()?.len())
    }

    /// The file itself, or else a copy of the stream in memory.
    pub fn seekable(mut self) -> Result<Box<dyn Seekable>> {
        Ok(match self.path() {
            Some(path) => Box::new(BufReader::new(File::open(path)?)),
            None => Box::new(Cursor::new(read_up_to(&mut self, u64::MAX)?)),
        })
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer)
    }
}

/// The next `limit` bytes, or all that are left. Memory grows with the bytes that really arrive.
pub(crate) fn read_up_to(source: &mut impl Read, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit).read_to_end(&mut bytes).map_err(|error| match error.kind() {
        io::ErrorKind::OutOfMemory => {
            let kilobytes = bytes.len() as f64 / 1e3;
            Error::new(
                ErrorKind::TooLarge,
                format!("what follows the first {kilobytes:.1} kB does not fit in memory"),
            )
        }
        _ => read_error(&error),
    })?;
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
