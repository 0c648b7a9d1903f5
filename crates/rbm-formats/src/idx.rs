//! IDX, the format of MNIST: two zero bytes, a type, a number of axes, each axis's length as a
//! big-endian u32, and then the values.

use rbm_core::{Result, ensure};
use rbm_data::{
    DataOptions, Dataset, MAX_UNITS, asks_for_levels, from_grey_levels, refuse_file_options,
};

use crate::arrays::as_pictures;
use crate::input::{Input, read_up_to};

const UNSIGNED_BYTE: u8 = 0x08;

pub(crate) fn recognises(head: &[u8]) -> bool {
    matches!(head, [0, 0, 0x08 | 0x09 | 0x0b..=0x0e, ..])
}

/// The first axis counts the rows, and the others are flattened into columns.
pub(crate) fn read(mut input: Input, options: &DataOptions) -> Result<Dataset> {
    refuse_file_options(options, "an IDX file")?;
    rbm_data::refuse_options(options, &["scale"], "an IDX file, whose scale is 255")?;
    let shape = read_shape(&mut input)?;
    let rows = shape[0];
    let columns = shape[1..].iter().fold(1, |count, &length| length.saturating_mul(count));
    ensure!(
        columns <= MAX_UNITS,
        TooLarge,
        "the IDX shape {shape:?} is past the limit of {MAX_UNITS} columns"
    );
    let promised = rows as u64 * columns as u64;
    // Asking for one byte more finds a surplus, and takes gzip as far as its checksum.
    let levels = read_up_to(&mut input, promised + 1)?;
    ensure!(
        levels.len() as u64 >= promised,
        InvalidData,
        "the IDX file is truncated: it ends in row {} of {rows}",
        levels.len() / columns + 1
    );
    ensure!(
        levels.len() as u64 == promised,
        InvalidData,
        "the IDX file holds more than the shape {shape:?} in its header"
    );
    let mut unweighted = options.clone();
    unweighted.reweight = None;
    let data = match asks_for_levels(options) {
        true => Dataset::from_values(&levels, columns, &unweighted)?,
        false => from_grey_levels(levels, columns, options)?,
    };
    Ok(as_pictures(data, &shape[1..]))
}

/// The lengths of two or more axes.
fn read_shape(input: &mut Input) -> Result<Vec<usize>> {
    let mut header = |count: usize| {
        let bytes = read_up_to(input, count as u64)?;
        ensure!(bytes.len() == count, InvalidData, "the IDX file is truncated in its header");
        Ok::<_, rbm_core::Error>(bytes)
    };
    let magic = header(4)?;
    let (element, axes) = (magic[2], usize::from(magic[3]));
    ensure!(
        element == UNSIGNED_BYTE,
        InvalidData,
        "the IDX file holds values of type {element:#04x}; only unsigned bytes (0x08) can be read"
    );
    ensure!(
        axes >= 2,
        InvalidData,
        "the IDX file has fewer than two axes, so it holds labels; give the file of images"
    );
    let lengths = header(4 * axes)?;
    Ok(lengths.as_chunks().0.iter().map(|&bytes| u32::from_be_bytes(bytes) as usize).collect())
}
