//! MATLAB v5, which `save -v6`, `save -v7` and SciPy write.
//!
//! It is a header of 128 bytes, then an element for each variable. An element is a type, a length
//! and that many bytes, padded to eight. A variable's holds further elements, perhaps compressed.
//!
//! The parsing is ours because the crates for it fail users' files: `matfile` refuses int32 and
//! overlooks truncation, and `matrw` panics.

use std::io::{self, Read, Write};
use std::ops::Range;

use flate2::read::ZlibDecoder;
use rbm_core::{Error, Result, ensure, error};

use super::archive::{Archive, Named, Written};
use super::array::{Array, Order, Values};
use crate::input::{Input, read_up_to};

const HEADER_BYTES: usize = 128;

/// The types of elements.
const INT8: u32 = 1;
const INT32: u32 = 5;
const UINT32: u32 = 6;
const SINGLE: u32 = 7;
const DOUBLE: u32 = 9;
const MATRIX: u32 = 14;
const COMPRESSED: u32 = 15;

/// The classes of variables. Those from `DOUBLES` to `UINT64S` are dense numbers.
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
        let bytes = self.bytes(4)?;
        Ok(u32::from_le_bytes(self.in_order(bytes.as_chunks().0[0])))
    }

    fn in_order<const N: usize>(&self, mut bytes: [u8; N]) -> [u8; N] {
        if self.is_big_endian {
            bytes.reverse();
        }
        bytes
    }

    fn numbers(&mut self) -> Result<Values> {
        let tag = self.tag()?;
        self.numbers_of(tag)
    }

    fn numbers_of(&mut self, (kind, length, padding): (u32, usize, usize)) -> Result<Values> {
        let values = match kind {
            INT8 => self.decode(length, |x| i8::from_le_bytes(x).into()),
            2 => self.decode(length, |x| u8::from_le_bytes(x).into()),
            3 => self.decode(length, |x| i16::from_le_bytes(x).into()),
            4 => self.decode(length, |x| u16::from_le_bytes(x).into()),
            INT32 => self.decode(length, |x| i32::from_le_bytes(x).into()),
            UINT32 => self.decode(length, |x| u32::from_le_bytes(x).into()),
            SINGLE => self.decode(length, |x| f32::from_le_bytes(x).into()),
            DOUBLE => self.decode(length, f64::from_le_bytes),
            12 => self.decode(length, |x| i64::from_le_bytes(x) as f64),
            13 => self.decode(length, |x| u64::from_le_bytes(x) as f64),
            _ => Err(damaged()),
        }?;
        read_up_to(&mut self.source, padding as u64).map_err(|_| damaged())?;
        Ok(values)
    }

    fn decode<const N: usize>(&mut self, length: usize, of: fn([u8; N]) -> f64) -> Result<Values> {
        const BLOCK_BYTES: usize = 1 << 16;
        let mut values = Values::new();
        for start in (0..length).step_by(BLOCK_BYTES) {
            let bytes = self.bytes(BLOCK_BYTES.min(length - start))?;
            let block = bytes.as_chunks().0.iter().map(|&x| of(self.in_order(x)));
            values.extend(&block.collect::<Vec<_>>())?;
        }
        Ok(values)
    }

    /// The flags, name and shape of a variable, if it holds real numbers.
    fn variable(&mut self) -> Result<Option<(u32, String, Vec<usize>)>> {
        if !matches!(self.tag()?, (MATRIX, 1.., _)) {
            return Ok(None);
        }
        let flags = self.numbers()?.iter().next().ok_or_else(damaged)? as u32;
        if !(SPARSE..=UINT64S).contains(&(flags & 0xff)) || flags & COMPLEX != 0 {
            return Ok(None);
        }
        let shape = self.numbers()?.iter().map(|length| length as usize).collect();
        let name: String = self.numbers()?.iter().map(|letter| char::from(letter as u8)).collect();
        Ok((!name.is_empty()).then_some((flags, name, shape)))
    }

    fn array(&mut self) -> Result<Array> {
        let (flags, _, shape) = self.variable()?.ok_or_else(damaged)?;
        let array = if flags & 0xff == SPARSE {
            let (rows, starts, (kind, length, padding)) =
                (self.numbers()?, self.numbers()?, self.tag()?);
            // MATLAB stores a sparse logical's values as bytes, and calls them doubles.
            let is_bytes = flags & LOGICAL != 0 && length <= rows.len();
            let values = self.numbers_of((if is_bytes { INT8 } else { kind }, length, padding))?;
            let shape = shape.try_into().map_err(|_| damaged())?;
            Array::compressed(shape, Order::Columns, [&starts, &rows, &values])
        } else {
            Array::dense(shape, Order::Columns, self.numbers()?, flags & 0xff == UINT8S)
        }?;
        // This takes a compressed variable as far as its checksum.
        io::copy(&mut self.source, &mut io::sink()).map_err(|_| damaged())?;
        Ok(array)
    }
}

struct Matlab {
    bytes: Vec<u8>,
    entries: Vec<(String, Vec<usize>)>,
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
    let mut file = Matlab { bytes, entries: Vec::new(), places: Vec::new() };
    while start < size {
        let (kind, length, _) = file.elements((start..size, false)).tag()?;
        let place = (start..start + 8 + length, kind == COMPRESSED);
        if place.0.end > size || ![MATRIX, COMPRESSED].contains(&kind) {
            return Err(damaged());
        }
        start = place.0.end;
        let variable = file.elements(place.clone()).variable()?;
        if let Some((_, name, shape)) = variable {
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

    fn array(&mut self, name: &str) -> Result<Array> {
        let at = self.entries.iter().position(|entry| entry.0 == name).ok_or_else(damaged)?;
        self.elements(self.places[at].clone()).array()
    }
}

/// Writes matrices, and vectors as matrices of one row.
pub(crate) fn write(arrays: &[Named], writer: &mut dyn Write) -> Result<()> {
    write!(writer, "{:116}\0\0\0\0\0\0\0\0\0\x01IM", "MATLAB 5.0 MAT-file, written by librbm")?;
    for Named { name, shape, values } in arrays {
        let columns = shape.last().copied().unwrap_or(1);
        let rows = shape.iter().product::<usize>() / columns;
        let places = (0..columns).flat_map(|at| (0..rows).map(move |row| row * columns + at));
        let (class, kind, bytes): (_, _, Vec<u8>) = match values {
            Written::Bytes(all) => (INT8S, INT8, places.map(|at| all[at] as u8).collect()),
            Written::Singles(all) => {
                (SINGLES, SINGLE, places.flat_map(|at| all[at].to_le_bytes()).collect())
            }
            Written::Doubles(all) => {
                (DOUBLES, DOUBLE, places.flat_map(|at| all[at].to_le_bytes()).collect())
            }
        };
        let mut variable = Vec::new();
        element(UINT32, [class, 0].map(u32::to_le_bytes).as_flattened(), &mut variable)?;
        let lengths = [rows, columns].map(|length| (length as u32).to_le_bytes());
        element(INT32, lengths.as_flattened(), &mut variable)?;
        element(INT8, name.as_bytes(), &mut variable)?;
        element(kind, &bytes, &mut variable)?;
        element(MATRIX, &variable, writer)?;
    }
    Ok(())
}

fn element(kind: u32, bytes: &[u8], writer: &mut dyn Write) -> Result<()> {
    let length = bytes.len();
    ensure!(length < 1 << 31, TooLarge, "a MATLAB v5 array holds less than 2 GB; write HDF5");
    writer.write_all([kind, length as u32].map(u32::to_le_bytes).as_flattened())?;
    writer.write_all(bytes)?;
    Ok(writer.write_all(&[0; 8][..length.wrapping_neg() % 8])?)
}
