//! MATLAB v5, which `save -v6`, `save -v7` and SciPy write.
//!
//! It is a header of 128 bytes, then an element for each variable. An element is a type, a length
//! and that many bytes, padded to eight. A variable's holds further elements, perhaps compressed.
//!
//! The parsing is ours because the crates for it fail users' files: `matfile` refuses int32 and
//! overlooks truncation, and `matrw` panics.

use std::io::{self, BufWriter, Read, Write};
use std::ops::Range;

use flate2::read::ZlibDecoder;
use rbm_core::{Error, Result, ensure, error};

use super::archive::Archive;
use super::array::{Array, Order, index_of};
use super::element::{Element, Kind};
use super::values::Values;
use super::written::{Named, Written};
use crate::input::{Input, read_up_to};

const HEADER_BYTES: usize = 128;

/// The types of elements.
const INT8: u32 = 1;
const UINT8: u32 = 2;
const INT32: u32 = 5;
const UINT32: u32 = 6;
const SINGLE: u32 = 7;
const DOUBLE: u32 = 9;
const MATRIX: u32 = 14;
const COMPRESSED: u32 = 15;

/// The classes of variables. Those from `DOUBLES` to `UINT64S` are dense numbers.
const CELLS: u32 = 1;
const STRUCT: u32 = 2;
const CHARACTERS: u32 = 4;
const SPARSE: u32 = 5;
const DOUBLES: u32 = 6;
const SINGLES: u32 = 7;
const INT8S: u32 = 8;
const UINT8S: u32 = 9;
const UINT64S: u32 = 15;
const LOGICAL: u32 = 0x200;
const COMPLEX: u32 = 0x800;

pub(super) fn recognises(head: &[u8]) -> bool {
    matches!(head.get(124..HEADER_BYTES), Some([0, 1, b'I', b'M'] | [1, 0, b'M', b'I']))
}

fn damaged() -> Error {
    error!(InvalidData, "the MATLAB file is truncated or damaged")
}

struct Elements<R> {
    source: R,
    is_big_endian: bool,
}

impl<R: Read> Elements<R> {
    fn bytes(&mut self, count: usize) -> Result<Vec<u8>> {
        read_up_to(&mut self.source, count as u64)
            .ok()
            .filter(|it| it.len() == count)
            .ok_or_else(damaged)
    }

    /// The next element's type, length, and the padding after it.
    fn tag(&mut self) -> Result<(u32, usize, usize)> {
        let first = self.word()?;
        // Up to four bytes share a tag's eight.
        Ok(match first >> 16 {
            0 => self.word().map(|it| (first, it as usize, it.wrapping_neg() as usize % 8))?,
            length => (first & 0xffff, length as usize, 4_usize.saturating_sub(length as usize)),
        })
    }

    fn word(&mut self) -> Result<u32> {
        let bytes = self.bytes(4)?.as_chunks().0[0];
        Ok(if self.is_big_endian { u32::from_be_bytes(bytes) } else { u32::from_le_bytes(bytes) })
    }

    /// The flags, the shape or the name of a variable.
    fn description(&mut self) -> Result<Values> {
        const MOST_BYTES: usize = 4096;
        match self.tag()? {
            tag @ (_, ..=MOST_BYTES, _) => self.numbers_of(tag, false),
            _ => Err(damaged()),
        }
    }

    fn numbers(&mut self) -> Result<Values> {
        let tag = self.tag()?;
        self.numbers_of(tag, false)
    }

    fn numbers_of(&mut self, tag: (u32, usize, usize), is_logical: bool) -> Result<Values> {
        const BLOCK_BYTES: usize = 1 << 16;
        let (kind, length, padding) = tag;
        let (kind, bytes) = match kind {
            INT8 | UINT8 if is_logical => (Kind::Truth, 1),
            INT8 => (Kind::Signed, 1),
            UINT8 => (Kind::Unsigned, 1),
            3 => (Kind::Signed, 2),
            4 => (Kind::Unsigned, 2),
            INT32 => (Kind::Signed, 4),
            UINT32 => (Kind::Unsigned, 4),
            SINGLE => (Kind::Float, 4),
            DOUBLE => (Kind::Float, 8),
            12 => (Kind::Signed, 8),
            13 => (Kind::Unsigned, 8),
            _ => return Err(damaged()),
        };
        let element = Element::new(kind, bytes, self.is_big_endian).ok_or_else(damaged)?;
        let mut values = Values::new();
        for start in (0..length).step_by(BLOCK_BYTES) {
            element.decode(&self.bytes(BLOCK_BYTES.min(length - start))?, &mut values)?;
        }
        read_up_to(&mut self.source, padding as u64).map_err(|_| damaged())?;
        Ok(values)
    }

    /// The flags, name and shape of a variable, if it has them.
    fn variable(&mut self) -> Result<Option<(u32, String, Vec<usize>)>> {
        if !matches!(self.tag()?, (MATRIX, 1.., _)) {
            return Ok(None);
        }
        let flags = self.description()?.iter().next().ok_or_else(damaged)? as u32;
        if !(CELLS..=UINT64S).contains(&(flags & 0xff)) {
            return Ok(None);
        }
        let shape = self.description()?.iter().map(index_of).collect::<Result<_>>()?;
        let name: String = self.description()?.iter().map(|it| char::from(it as u8)).collect();
        Ok((!name.is_empty()).then_some((flags, name, shape)))
    }

    fn array(&mut self) -> Result<Array> {
        let (flags, _, shape) = self.variable()?.ok_or_else(damaged)?;
        let is_logical = flags & LOGICAL != 0;
        let array = if flags & 0xff == SPARSE {
            let (rows, starts, (kind, length, padding)) =
                (self.numbers()?, self.numbers()?, self.tag()?);
            // MATLAB stores a sparse logical's values as bytes, and calls them doubles.
            let kind = if is_logical && length <= rows.len() { UINT8 } else { kind };
            let values = self.numbers_of((kind, length, padding), is_logical)?;
            let shape = shape.try_into().map_err(|_| damaged())?;
            Array::compressed(shape, Order::Columns, [&starts, &rows, &values])
        } else {
            let tag = self.tag()?;
            let values = self.numbers_of(tag, is_logical)?;
            Array::dense(shape, Order::Columns, values, flags & 0xff == UINT8S)
        }?;
        // This takes a compressed variable as far as its checksum.
        io::copy(&mut self.source, &mut io::sink()).map_err(|_| damaged())?;
        Ok(array)
    }
}

/// What a variable is, unless it holds real numbers.
fn other_kind(flags: u32) -> Option<&'static str> {
    match flags & 0xff {
        CELLS => Some("a cell array"),
        STRUCT => Some("a struct"),
        CHARACTERS => Some("text"),
        ..SPARSE => Some("an object"),
        _ => (flags & COMPLEX != 0).then_some("complex"),
    }
}

struct Matlab {
    bytes: Vec<u8>,
    entries: Vec<(String, Vec<usize>)>,
    others: Vec<(String, String)>,
    /// Where each entry's element lies, and whether it is compressed.
    places: Vec<(Range<usize>, bool)>,
}

impl Matlab {
    fn elements(
        &self,
        (span, is_compressed): (Range<usize>, bool),
    ) -> Elements<Box<dyn Read + '_>> {
        let bytes = &self.bytes[span];
        Elements {
            source: if is_compressed {
                Box::new(ZlibDecoder::new(&bytes[8..]))
            } else {
                Box::new(bytes)
            },
            is_big_endian: self.bytes[HEADER_BYTES - 1] == b'I',
        }
    }
}

pub(super) fn open(mut input: Input) -> Result<Box<dyn Archive>> {
    let bytes = read_up_to(&mut input, u64::MAX)?;
    let (mut start, size) = (HEADER_BYTES, bytes.len());
    let mut file = Matlab { bytes, entries: Vec::new(), others: Vec::new(), places: Vec::new() };
    while start < size {
        let (kind, length, _) = file.elements((start..size, false)).tag()?;
        let place = (start..start + 8 + length, kind == COMPRESSED);
        if place.0.end > size || ![MATRIX, COMPRESSED].contains(&kind) {
            return Err(damaged());
        }
        start = place.0.end;
        let variable = file.elements(place.clone()).variable()?;
        let Some((flags, name, shape)) = variable else { continue };
        if let Some(kind) = other_kind(flags) {
            file.others.push((name, kind.into()));
        } else {
            file.entries.push((name, shape));
            file.places.push(place);
        }
    }
    Ok(Box::new(file))
}

impl Archive for Matlab {
    fn entries(&self) -> &[(String, Vec<usize>)] {
        &self.entries
    }

    fn others(&self) -> &[(String, String)] {
        &self.others
    }

    fn array(&mut self, name: &str) -> Result<Array> {
        let at = self.entries.iter().position(|entry| entry.0 == name).ok_or_else(damaged)?;
        self.elements(self.places[at].clone()).array()
    }
}

/// Writes matrices, and vectors as matrices of one row.
pub(crate) fn write(arrays: &[Named], writer: &mut dyn Write) -> Result<()> {
    write!(writer, "{:116}\0\0\0\0\0\0\0\0\0\x01IM", "MATLAB 5.0 MAT-file, written by librbm")?;
    let writer = &mut BufWriter::new(writer);
    for Named { name, shape, values } in arrays {
        let (rows, columns) = match shape.split_last() {
            Some((&columns, rest)) => (rest.iter().product(), columns),
            None => (1, 1),
        };
        let (class, kind) = match values {
            Written::Bytes(_) => (INT8S, INT8),
            Written::Singles(_) => (SINGLES, SINGLE),
            Written::Doubles(_) => (DOUBLES, DOUBLE),
        };
        let lengths = [rows, columns].map(|length| (length as u32).to_le_bytes());
        let mut start = Vec::new();
        for (kind, bytes) in [
            (UINT32, [class, 0].map(u32::to_le_bytes).as_flattened()),
            (INT32, lengths.as_flattened()),
            (INT8, name.as_bytes()),
        ] {
            start.extend([&tag(kind, bytes.len())?, bytes, padding(bytes.len())].concat());
        }
        let bytes = values.bytes();
        start.extend(tag(kind, bytes)?);
        writer.write_all(&tag(MATRIX, start.len() + bytes.next_multiple_of(8))?)?;
        writer.write_all(&start)?;
        let places = (0..columns).flat_map(|at| (0..rows).map(move |row| row * columns + at));
        values.write(places, writer)?;
        writer.write_all(padding(bytes))?;
    }
    Ok(writer.flush()?)
}

fn tag(kind: u32, length: usize) -> Result<Vec<u8>> {
    ensure!(length < 1 << 31, TooLarge, "a MATLAB v5 array holds less than 2 GB; write HDF5");
    Ok([kind, length as u32].map(u32::to_le_bytes).concat())
}

fn padding(length: usize) -> &'static [u8] {
    &[0; 8][..length.wrapping_neg() % 8]
}
