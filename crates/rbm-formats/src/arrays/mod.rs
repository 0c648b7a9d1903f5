//! Files of arrays, and how an array becomes rows.

mod archive;
mod array;
pub(crate) mod hdf5;
pub(crate) mod matlab;
pub(crate) mod numpy;

use rbm_core::{Result, ensure, error, reserve};
use rbm_data::{COLUMN_OPTIONS, DataOptions, Dataset};
use rbm_data::{check_columns, from_grey_levels, refuse_options, with_reading};

use crate::input::Input;
use crate::table::{Outline, Table, is_transposed};
pub(crate) use archive::{Archive, Named, Written};
use array::{Array, cells_in};

type Opener = fn(Input) -> Result<Box<dyn Archive>>;

/// What opens a file that starts so, if it is one of arrays.
pub(crate) fn opener(head: &[u8]) -> Option<Opener> {
    match head {
        [0x93, b'N', b'U', b'M', b'P', b'Y', ..] => Some(numpy::open_npy),
        [b'P', b'K', 3, 4, ..] | [b'P', b'K', 5, 6, ..] => Some(numpy::open_npz),
        _ if hdf5::recognises(head) => Some(hdf5::open),
        _ if matlab::recognises(head) => Some(matlab::open),
        _ => None,
    }
}

/// The rows of the array that `options` name, or of the only one that can hold rows.
pub(crate) fn read(archive: &mut dyn Archive, options: &DataOptions) -> Result<Dataset> {
    refuse_options(options, &["header"], "an array")?;
    let name = choose(archive, options.array.as_deref())?;
    let data = archive.array(&name).and_then(|array| rows_of(array, options));
    data.map_err(|error| if name.is_empty() { error } else { error.at(format!("array {name:?}")) })
}

fn choose(archive: &dyn Archive, wanted: Option<&str>) -> Result<String> {
    let entries = archive.entries();
    ensure!(
        !entries.is_empty(),
        InvalidData,
        "the file holds no array of real numbers; text, cells, structs and objects are not read"
    );
    let is_table = |shape: &[usize]| shape.iter().filter(|&&length| length > 1).count() >= 2;
    let mut found = entries.iter().filter(|(name, shape)| match wanted {
        Some(wanted) => name == wanted.trim_start_matches('/'),
        None => entries.len() == 1 || is_table(shape),
    });
    if let (Some((name, _)), None) = (found.next(), found.next()) {
        return Ok(name.clone());
    }
    let shown = |(name, shape): &(String, Vec<usize>)| format!("{name:?} {shape:?}");
    let mut list = entries.iter().take(20).map(shown).collect::<Vec<_>>().join(", ");
    if entries.len() > 20 {
        list += &format!(" and {} more", entries.len() - 20);
    }
    Err(match wanted {
        Some(wanted) => error!(InvalidOption, "the file has no array {wanted:?}; it has {list}"),
        None => error!(InvalidData, "set 'array' to one of the file's arrays: {list}"),
    })
}

fn rows_of(mut array: Array, options: &DataOptions) -> Result<Dataset> {
    ensure!(!array.shape.is_empty(), InvalidData, "it is one number, not rows");
    let transposed = is_transposed(options, cells_in(&array.shape[..array.shape.len() - 1])?);
    if transposed {
        array = array.transposed();
    }
    let width = cells_in(&array.shape[1..])?;
    check_columns(width)?;
    let outline = Outline { width, transposed, ..Outline::default() };
    let may_be_grey = array.is_bytes && refuse_options(options, &COLUMN_OPTIONS, "").is_ok();
    let data = if may_be_grey && options.binarize.is_some() {
        let mut levels = Vec::new();
        reserve(&mut levels, array.shape[0], width)?;
        array.for_each_row(|_, row| {
            levels.extend(row.iter().map(|&level| level as u8));
            Ok(())
        })?;
        let data = from_grey_levels(levels, width, options)?;
        with_reading(data, |reading| {
            reading.layout = outline.layout((0..width).collect(), width, None)
        })
    } else {
        let mut table = Table::new(outline, options)?;
        let pushed = array.for_each_row(|at, row| table.push(row, || format!("row {}", at + 1)));
        pushed.and_then(|()| table.finish()).map_err(|error| match may_be_grey {
            true => error!(InvalidData, "{error}; if these are grey levels, set 'binarize'"),
            false => error,
        })?
    };
    Ok(as_pictures(data, &array.shape[1..]))
}

/// Notes that rows of this shape are pictures, if they are, and are whole.
pub(crate) fn as_pictures(data: Dataset, shape: &[usize]) -> Dataset {
    match *shape {
        [height, width] | [1, height, width] | [height, width, 1]
            if height * width == data.columns() =>
        {
            with_reading(data, |it| it.image_shape = it.image_shape.or(Some([height, width])))
        }
        _ => data,
    }
}
