//! HDF5, and MATLAB v7.3, which is HDF5 with every array's axes reversed.

use std::io::Write;

use hdf5_pure::{AttrValue, DType, Dataset, DatasetBuilder, File, FileBuilder, Group, Layout};
use rbm_core::{Error, Result, ensure, error, reserve};

use super::archive::{Archive, Named, Written};
use super::array::{Array, Order, Values, cells_in};
use crate::input::{Input, read_up_to};

const SIGNATURE: &[u8] = b"\x89HDF\r\n\x1a\n";
/// Links can make a cycle of groups.
const MOST_GROUPS: usize = 100_000;
const DEEPEST: usize = 16;
const BLOCK_CELLS: usize = 1 << 20;

/// The signature may follow a block of the user's, whose size is a power of two.
pub(super) fn recognises(head: &[u8]) -> bool {
    let starts = std::iter::once(0).chain((9..16).map(|power| 1 << power));
    starts.filter_map(|start| head.get(start..)).any(|rest| rest.starts_with(SIGNATURE))
}

struct Hdf5 {
    file: File,
    is_matlab: bool,
    entries: Vec<(String, Vec<usize>)>,
}

fn damaged(error: hdf5_pure::Error) -> Error {
    error!(InvalidData, "the HDF5 file is truncated or damaged, or cannot be read: {error}")
}

pub(super) fn open(mut input: Input) -> Result<Box<dyn Archive>> {
    let is_matlab = input.head().starts_with(b"MATLAB");
    let file = match input.path() {
        Some(path) => File::open_streaming(path),
        None => File::from_bytes(read_up_to(&mut input, u64::MAX)?),
    };
    let mut archive = Hdf5 { file: file.map_err(damaged)?, is_matlab, entries: Vec::new() };
    let mut groups = vec![(String::new(), archive.file.root())];
    for _ in 0..MOST_GROUPS {
        let Some((path, group)) = groups.pop() else { break };
        groups.extend(archive.list(&path, &group).map_err(damaged)?);
    }
    archive.entries.sort();
    Ok(Box::new(archive))
}

impl Hdf5 {
    /// Lists a group's arrays, and returns its groups.
    fn list(
        &mut self,
        path: &str,
        group: &Group,
    ) -> Result<Vec<(String, Group)>, hdf5_pure::Error> {
        if let Some(shape) = self.sparse_shape(group) {
            self.entries.push((path.trim_end_matches('/').into(), shape.into()));
            return Ok(Vec::new());
        }
        for name in group.datasets()? {
            let dataset = group.dataset(&name)?;
            if self.holds_numbers(&dataset)? {
                self.entries.push((format!("{path}{name}"), self.shape_of(&dataset)?));
            }
        }
        // MATLAB keeps the insides of cells under names that start with a hash.
        let is_wanted = |name: &String| {
            path.matches('/').count() < DEEPEST && !(self.is_matlab && name.starts_with('#'))
        };
        let inner = group.groups()?.into_iter().filter(is_wanted);
        inner.map(|name| Ok((format!("{path}{name}/"), group.group(&name)?))).collect()
    }

    fn holds_numbers(&self, dataset: &Dataset) -> Result<bool, hdf5_pure::Error> {
        use DType::{Enum, F32, F64, I8, I16, I32, I64, U8, U16, U32, U64};
        if self.is_matlab {
            let attributes = dataset.attrs()?;
            let is_text =
                attributes.get("MATLAB_class").and_then(AttrValue::as_str) == Some("char");
            if is_text || attributes.contains_key("MATLAB_empty") {
                return Ok(false);
            }
        }
        let element = dataset.dtype()?;
        Ok(matches!(element, F32 | F64 | I8 | I16 | I32 | I64 | U8 | U16 | U32 | U64 | Enum(_))
            || is_bit_field(&element))
    }

    fn shape_of(&self, dataset: &Dataset) -> Result<Vec<usize>, hdf5_pure::Error> {
        let mut shape: Vec<usize> = dataset.shape()?.iter().map(|&it| it as usize).collect();
        if self.is_matlab {
            shape.reverse();
        }
        Ok(shape)
    }

    fn sparse_shape(&self, group: &Group) -> Option<[usize; 2]> {
        let rows = group.attrs().ok().filter(|_| self.is_matlab)?.get("MATLAB_sparse")?.as_u64()?;
        let starts = *group.dataset("jc").ok()?.shape().ok()?.first()?;
        Some([rows as usize, starts.checked_sub(1)? as usize])
    }

    fn values(&self, name: &str) -> Result<Values> {
        let dataset = self.file.dataset(name).map_err(damaged)?;
        let shape: Vec<usize> =
            dataset.shape().map_err(damaged)?.iter().map(|&it| it as _).collect();
        let (cells, mut values) = (cells_in(&shape)?, Values::new());
        let (block_rows, is_held) = match dataset.layout().map_err(damaged)? {
            // Deflate packs 1,032 bytes into one at best.
            Layout::Chunked { chunk_shape, .. } => (
                chunk_shape.first().map_or(1, |&rows| rows.max(1) as usize),
                cells as u64 / 1100 <= self.file.file_size(),
            ),
            _ => (1, cells as u64 <= self.file.file_size()),
        };
        ensure!(is_held, InvalidData, "the file is too short to hold the shape {shape:?}");
        let Some(&rows) = shape.first().filter(|_| cells > 0) else {
            values.extend(&dataset.read_f64().map_err(damaged)?)?;
            return Ok(values);
        };
        // Whole chunks at a time, so that none is unpacked twice.
        let step = (BLOCK_CELLS / (cells / rows)).max(1).next_multiple_of(block_rows).min(rows);
        reserve(&mut Vec::<[f64; 2]>::new(), step, cells / rows)?;
        let are_bits = is_bit_field(&dataset.dtype().map_err(damaged)?);
        for start in (0..rows).step_by(step) {
            let (start, count) = (start as u64, step.min(rows - start) as u64);
            let block = match are_bits {
                true => (dataset.read_raw_rows(start, count))
                    .map(|bytes| bytes.into_iter().map(f64::from).collect()),
                false => dataset.read_f64_rows(start, count),
            };
            values.extend(&block.map_err(damaged)?)?;
        }
        Ok(values)
    }
}

/// Julia stores a `Bool` so.
fn is_bit_field(element: &DType) -> bool {
    matches!(element, DType::Other(it) if matches!(**it, hdf5_pure::Datatype::BitField { size: 1, .. }))
}

impl Archive for Hdf5 {
    fn entries(&self) -> &[(String, Vec<usize>)] {
        &self.entries
    }

    fn array(&mut self, name: &str) -> Result<Array> {
        if let Some(shape) = self.file.group(name).ok().and_then(|it| self.sparse_shape(&it)) {
            let part = |part| self.values(&format!("{name}/{part}"));
            let parts = [&part("jc")?, &part("ir")?, &part("data")?];
            return Array::compressed(shape, Order::Columns, parts);
        }
        let dataset = self.file.dataset(name).map_err(damaged)?;
        let order = if self.is_matlab { Order::Columns } else { Order::Rows };
        let is_bytes = dataset.dtype().map_err(damaged)? == DType::U8;
        Array::dense(self.shape_of(&dataset).map_err(damaged)?, order, self.values(name)?, is_bytes)
    }

    fn text(&self, name: &str) -> Option<String> {
        self.file.dataset(name).ok()?.read_string().ok()?.pop()
    }
}

pub(crate) fn fill(dataset: &mut DatasetBuilder, Named { shape, values, .. }: &Named) {
    match values {
        Written::Bytes(values) => dataset.with_i8_data(values),
        Written::Singles(values) => dataset.with_f32_data(values),
        Written::Doubles(values) => dataset.with_f64_data(values),
    };
    dataset.with_shape(&shape.iter().map(|&length| length as u64).collect::<Vec<_>>());
}

/// A file with these strings and arrays at its root.
pub(crate) fn file_of(texts: &[(&str, &str)], arrays: &[Named]) -> FileBuilder {
    let mut file = FileBuilder::new();
    for (name, text) in texts {
        file.create_dataset(name).with_vlen_strings(&[text]).with_shape(&[]);
    }
    arrays.iter().for_each(|array| fill(file.create_dataset(array.name), array));
    file
}

pub(crate) fn write(file: FileBuilder, writer: &mut dyn Write) -> Result<()> {
    file.finish_to(writer).map_err(|error| error!(Io, "{error}"))
}
