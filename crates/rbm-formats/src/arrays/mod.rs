//! Files of arrays.

mod archive;
mod array;
pub(crate) mod hdf5;
pub(crate) mod matlab;
pub(crate) mod numpy;
mod rows;

use rbm_core::{Result, ensure, error};
use rbm_data::{DataOptions, Dataset, refuse_options};

use crate::input::Input;
pub(crate) use archive::{Archive, Named, Written};
pub(crate) use rows::as_pictures;
use rows::rows_of;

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
