//! Writing HDF5.

use std::io::Write;

use hdf5_pure::{DatasetBuilder, FileBuilder, LibVer, make_f32_type, make_f64_type, make_i8_type};
use rbm_core::{Result, error};

use crate::arrays::written::{Named, Written, buffer_of};

pub(crate) fn fill(
    dataset: &mut DatasetBuilder,
    Named { shape, values, .. }: &Named,
) -> Result<()> {
    let element = match values {
        Written::Bytes(_) => make_i8_type(),
        Written::Singles(_) => make_f32_type(),
        Written::Doubles(_) => make_f64_type(),
    };
    let (cells, mut bytes) = (shape.iter().product(), buffer_of(values.bytes())?);
    values.write(0..cells, &mut bytes)?;
    dataset.with_raw_data(element, bytes, cells as u64);
    dataset.with_shape(&shape.iter().map(|&length| length as u64).collect::<Vec<_>>());
    Ok(())
}

/// A file with these strings and arrays at its root.
pub(crate) fn file_of(texts: &[(&str, &str)], arrays: &[Named]) -> Result<FileBuilder> {
    let mut file = FileBuilder::new();
    // MATLAB came with HDF5 1.8 for many years, and nothing here needs a later format.
    file.with_libver_bounds(LibVer::Earliest, LibVer::V18);
    for (name, text) in texts {
        file.create_dataset(name).with_vlen_strings(&[text]).with_shape(&[]);
    }
    arrays.iter().try_for_each(|array| fill(file.create_dataset(array.name), array))?;
    Ok(file)
}

pub(crate) fn write(file: FileBuilder, writer: &mut dyn Write) -> Result<()> {
    file.finish_to(writer).map_err(|error| error!(Io, "{error}"))
}
