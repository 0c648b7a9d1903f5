//! The contents of one data set, once what it claims has been checked against its file.

use hdf5_pure::{DType, Dataset, Datatype, DatatypeByteOrder, FilterId, Layout, MaxExtent};
use rbm_core::{Result, ensure};

use super::failure::{failed, filter_name, unreadable};
use crate::arrays::array::{cells_in, check_claim};
use crate::arrays::written::check_room;
use crate::arrays::{Element, Kind, Values};

const BLOCK_CELLS: usize = 1 << 20;
/// Deflate packs 1,032 bytes into one at best.
const BEST_PACKING: usize = 1100;
/// The cells that a byte of the file vouches for, where most were never written.
const UNWRITTEN_CELLS: usize = 1 << 14;
/// A chunk of this size is believed of any file.
const FREE_CHUNK_BYTES: usize = 1 << 24;

pub(super) fn shape_of(dataset: &Dataset) -> Result<Vec<usize>> {
    Ok(dataset.shape().map_err(failed)?.iter().map(|&length| length as usize).collect())
}

/// Whether it holds unsigned bytes, as grey levels are.
pub(super) fn is_bytes(dataset: &Dataset) -> bool {
    dataset.dtype().is_ok_and(|element| element == DType::U8)
}

/// What a data set is, unless it holds real numbers.
pub(super) fn other_kind(dataset: &Dataset) -> Result<Option<String>> {
    let kind = match dataset.datatype().map_err(failed)? {
        Datatype::FixedPoint(_) | Datatype::FloatingPoint(_) | Datatype::Enumeration { .. } => None,
        element if own_element(&element).is_some() => None,
        Datatype::String { .. } => Some("text"),
        Datatype::VariableLength(_) => Some("text or lists"),
        Datatype::Compound { .. } => Some("a table of records, or complex"),
        Datatype::Complex(_) => Some("complex"),
        Datatype::Reference { .. } => Some("cells or references"),
        _ => Some("of a type that is no number"),
    };
    Ok(kind.map(String::from))
}

/// The numbers that nearly every file holds. They are decoded here, because hdf5-pure takes so
/// long to optimise that only `release.sh` does.
fn usual_element(element: &Datatype) -> Option<Element> {
    use hdf5_pure as h5;
    let signed = [h5::make_i8_type, h5::make_i16_type, h5::make_i32_type, h5::make_i64_type];
    let unsigned = [h5::make_u8_type, h5::make_u16_type, h5::make_u32_type, h5::make_u64_type];
    let floats = [h5::make_f32_type, h5::make_f64_type];
    let kinds = [(Kind::Signed, &signed[..]), (Kind::Unsigned, &unsigned), (Kind::Float, &floats)];
    let (kind, _) = kinds.iter().find(|(_, types)| types.iter().any(|make| make() == *element))?;
    Element::new(*kind, element.type_size() as usize, false)
}

/// The numbers that hdf5-pure does not turn into f64 as their writers meant them.
fn own_element(element: &Datatype) -> Option<Element> {
    match element {
        // Julia and PyTables store a boolean so.
        Datatype::BitField(bits) => Element::new(Kind::Truth, bits.size().get() as usize, false),
        Datatype::Enumeration { size, members, .. } => {
            let is_boolean = matches!(&members[..], [off, on]
                if (off.name.as_str(), on.name.as_str(), &off.value[..]) == ("FALSE", "TRUE", &[0][..]));
            Element::new(Kind::Truth, *size as usize, false).filter(|_| is_boolean)
        }
        Datatype::FloatingPoint(float) => {
            let bits = float.layout();
            let is_half = float.size().get() == 2
                && (bits.sign_location(), bits.exponent_location(), bits.exponent_bias())
                    == (15, 10, 15)
                && (bits.exponent_size(), bits.mantissa_size()) == (5, 10);
            let is_big_endian = float.byte_order() == DatatypeByteOrder::BigEndian;
            Element::new(Kind::Float, 2, is_big_endian).filter(|_| is_half)
        }
        _ => None,
    }
}

/// How a data set lies in its file.
struct Storage {
    shape: Vec<usize>,
    element_bytes: usize,
    chunk_rows: usize,
    chunk_bytes: usize,
    /// Whether the file is too short to hold it, so that most cells must be its fill value.
    is_mostly_unwritten: bool,
}

impl Storage {
    fn of(dataset: &Dataset, file_bytes: u64) -> Result<Self> {
        use FilterId::{Deflate, Fletcher32, Lzf, ScaleOffset, Shuffle};
        let (shape, file_bytes) = (shape_of(dataset)?, file_bytes as usize);
        let limits = dataset.maxshape().map_err(failed)?.unwrap_or_default();
        let is_past = |(&length, limit): (&usize, &MaxExtent)| matches!(*limit, MaxExtent::Fixed(most) if length as u64 > most);
        ensure!(
            !shape.iter().zip(&limits).any(is_past),
            InvalidData,
            "the HDF5 file is damaged: the shape {shape:?} is past the array's own limit"
        );
        let is_lacking =
            |it: &FilterId| !matches!(it, Deflate | Fletcher32 | Lzf | ScaleOffset | Shuffle);
        let element_bytes = dataset.element_size().map_err(failed)? as usize;
        let most_bytes = file_bytes.saturating_mul(BEST_PACKING);
        let (chunk, held) = match dataset.layout().map_err(failed)? {
            Layout::Chunked { chunk_shape, .. } => {
                let chunks = dataset.chunks().map_err(failed)?;
                // A chunk that an optional filter could not pack is stored without it.
                for (filter, how) in chunks.iter().flat_map(|chunk| chunk.filters().dispositions())
                {
                    if how == hdf5_pure::FilterDisposition::Applied && is_lacking(&filter.id()) {
                        return Err(unreadable(&filter_name(filter.id().get())));
                    }
                }
                let is_inside = chunks.iter().all(|it| it.storage_size <= file_bytes as u64);
                ensure!(
                    is_inside,
                    InvalidData,
                    "the HDF5 file is damaged: a chunk is longer than it"
                );
                (chunk_shape.iter().map(|&length| length as usize).collect(), most_bytes)
            }
            Layout::Virtual => return Err(unreadable("a virtual data set")),
            _ => (Vec::new(), file_bytes),
        };
        let chunk_bytes = cells_in(&chunk)?.saturating_mul(element_bytes);
        ensure!(
            chunk_bytes <= most_bytes.max(FREE_CHUNK_BYTES),
            InvalidData,
            "the HDF5 file is damaged: it is too short for chunks of the shape {chunk:?}"
        );
        let is_mostly_unwritten = cells_in(&shape)?.saturating_mul(element_bytes) > held;
        if is_mostly_unwritten {
            check_claim(&shape, file_bytes.saturating_mul(UNWRITTEN_CELLS))?;
        }
        let chunk_rows = chunk.first().map_or(1, |&rows| rows.max(1));
        Ok(Self { shape, element_bytes, chunk_rows, chunk_bytes, is_mostly_unwritten })
    }

    fn written(self) -> Result<Self> {
        ensure!(
            !self.is_mostly_unwritten,
            InvalidData,
            "the HDF5 file is damaged: it is too short to hold the shape {:?}",
            self.shape
        );
        Ok(self)
    }
}

/// All of a data set's numbers, the last axis fastest.
pub(super) fn values_of(dataset: &Dataset, file_bytes: u64) -> Result<Values> {
    read(dataset, &Storage::of(dataset, file_bytes)?)
}

/// [`values_of`] a data set whose writer leaves no cell unwritten.
pub(super) fn written_values_of(dataset: &Dataset, file_bytes: u64) -> Result<Values> {
    read(dataset, &Storage::of(dataset, file_bytes)?.written()?)
}

fn read(dataset: &Dataset, storage: &Storage) -> Result<Values> {
    let (cells, rows) = (cells_in(&storage.shape)?, storage.shape.first().copied().unwrap_or(1));
    if cells == 0 {
        return Ok(Values::new());
    }
    let block_rows = (BLOCK_CELLS / (cells / rows)).max(1);
    let (mut values, step) = match storage.is_mostly_unwritten {
        true => (Values::Runs(Vec::new()), block_rows),
        // Whole chunks at a time, so that none is unpacked twice.
        false => (Values::new(), block_rows.next_multiple_of(storage.chunk_rows)),
    };
    let element = dataset.datatype().map_err(failed)?;
    let element = usual_element(&element).or_else(|| own_element(&element));
    for start in (0..rows).step_by(step) {
        let count = step.min(rows - start);
        let bytes = (count * (cells / rows)).saturating_mul(storage.element_bytes.min(8) + 8);
        check_room(bytes.saturating_add(storage.chunk_bytes.saturating_mul(3)), 1)?;
        let (start, count) = (start as u64, count as u64);
        match element {
            Some(element) => element
                .decode(&dataset.read_raw_rows(start, count).map_err(failed)?, &mut values)?,
            None if storage.element_bytes > 8 => return Err(unreadable("numbers of over 64 bits")),
            None => values.extend(&dataset.read_f64_rows(start, count).map_err(failed)?)?,
        }
    }
    Ok(values)
}

pub(super) fn strings_of(dataset: &Dataset, file_bytes: u64) -> Result<Vec<String>> {
    let storage = Storage::of(dataset, file_bytes)?.written()?;
    check_room(cells_in(&storage.shape)?, 2 * storage.element_bytes + size_of::<String>())?;
    dataset.read_string().map_err(failed)
}
