//! Arrays on their way into a file.

use std::io::{self, Write};

use rbm_core::{Result, reserve};

/// An array to be written: its name, its shape, and its values with the last axis fastest.
pub(crate) struct Named<'a> {
    pub name: &'a str,
    pub shape: Vec<usize>,
    pub values: Written,
}

/// The types that we write.
pub(crate) enum Written {
    Bytes(Vec<i8>),
    Singles(Vec<f32>),
    Doubles(Vec<f64>),
}

impl Written {
    pub(super) fn bytes(&self) -> usize {
        match self {
            Self::Bytes(values) => size_of_val(&values[..]),
            Self::Singles(values) => size_of_val(&values[..]),
            Self::Doubles(values) => size_of_val(&values[..]),
        }
    }

    /// Writes the values at these places, little-endian.
    pub(super) fn write(
        &self,
        mut places: impl Iterator<Item = usize>,
        writer: &mut impl Write,
    ) -> io::Result<()> {
        match self {
            Self::Bytes(all) => places.try_for_each(|at| writer.write_all(&all[at].to_le_bytes())),
            Self::Singles(all) => {
                places.try_for_each(|at| writer.write_all(&all[at].to_le_bytes()))
            }
            Self::Doubles(all) => {
                places.try_for_each(|at| writer.write_all(&all[at].to_le_bytes()))
            }
        }
    }
}

/// An empty buffer with room for `bytes`, if the libraries that will fill it have some to spare.
pub(super) fn buffer_of(bytes: usize) -> Result<Vec<u8>> {
    const SPARE_BYTES: usize = 4 << 20;
    check_room(bytes.saturating_add(SPARE_BYTES), 1)?;
    let mut buffer = Vec::new();
    reserve(&mut buffer, bytes, 1)?;
    Ok(buffer)
}

/// Tries an allocation that another library is about to make, which would abort if it failed.
pub(super) fn check_room(count: usize, bytes_each: usize) -> Result<()> {
    reserve(std::hint::black_box(&mut Vec::<u8>::new()), count, bytes_each)
}
