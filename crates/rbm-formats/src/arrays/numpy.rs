//! NumPy's .npy and .npz, and SciPy's sparse matrices in the latter.

use std::io::{self, BufReader, Cursor, Read, Write};

use npyz::{DType, NpyFile, NpyHeader, TypeChar, WriteOptions, WriterBuilder};
use rbm_core::{Error, Result, ensure, error};
use zip::ZipArchive;

use super::archive::{Archive, Named, Written};
use super::array::{Array, Order, Values, cells_in};
use crate::input::{Input, Seekable, read_error};

struct Npy {
    entries: [(String, Vec<usize>); 1],
    header: NpyHeader,
    input: BufReader<Input>,
}

pub(super) fn open_npy(input: Input) -> Result<Box<dyn Archive>> {
    let mut input = BufReader::new(input);
    let header = header_of(&mut input)?;
    if let (Some(held), DType::Plain(element)) = (input.get_ref().size(), header.dtype()) {
        let shape = shape_of(&header);
        let claimed = cells_in(&shape)?.saturating_mul(element.num_bytes().unwrap_or(0));
        ensure!(
            claimed as u64 <= held || element.uses_pickled_array(),
            InvalidData,
            "the file is truncated: its {held} bytes cannot hold the shape {shape:?}"
        );
    }
    Ok(Box::new(Npy { entries: [(String::new(), shape_of(&header))], header, input }))
}

impl Archive for Npy {
    fn entries(&self) -> &[(String, Vec<usize>)] {
        &self.entries
    }

    fn array(&mut self, _: &str) -> Result<Array> {
        array_of(self.header.clone(), &mut self.input)
    }
}

fn header_of(source: impl Read) -> Result<NpyHeader> {
    NpyHeader::from_reader(source).map_err(|error| damaged(&error))
}

fn shape_of(header: &NpyHeader) -> Vec<usize> {
    header.shape().iter().map(|&length| length as usize).collect()
}

fn damaged(error: &io::Error) -> Error {
    match error.kind() {
        io::ErrorKind::UnexpectedEof => error!(InvalidData, "the NumPy file is truncated"),
        io::ErrorKind::InvalidData | io::ErrorKind::InvalidInput => {
            error!(InvalidData, "the NumPy file is damaged: {error}")
        }
        _ => read_error(error),
    }
}

fn element_of(header: &NpyHeader) -> Option<(TypeChar, u64)> {
    let DType::Plain(element) = header.dtype() else { return None };
    let kinds = [TypeChar::Bool, TypeChar::Int, TypeChar::Uint, TypeChar::Float];
    Some((element.type_char(), element.size_field())).filter(|it| kinds.contains(&it.0))
}

fn array_of(header: NpyHeader, mut source: impl Read) -> Result<Array> {
    let (shape, element, described) =
        (shape_of(&header), element_of(&header), header.dtype().descr());
    cells_in(&shape)?;
    let order = if header.order() == npyz::Order::C { Order::Rows } else { Order::Columns };
    let file = NpyFile::with_header(header, &mut source as &mut dyn Read);
    let values = match element {
        Some((TypeChar::Bool, _)) => values_of::<bool>(file, f64::from),
        Some((TypeChar::Int, 1)) => values_of::<i8>(file, f64::from),
        Some((TypeChar::Int, 2)) => values_of::<i16>(file, f64::from),
        Some((TypeChar::Int, 4)) => values_of::<i32>(file, f64::from),
        Some((TypeChar::Int, 8)) => values_of(file, |value: i64| value as f64),
        Some((TypeChar::Uint, 1)) => values_of::<u8>(file, f64::from),
        Some((TypeChar::Uint, 2)) => values_of::<u16>(file, f64::from),
        Some((TypeChar::Uint, 4)) => values_of::<u32>(file, f64::from),
        Some((TypeChar::Uint, 8)) => values_of(file, |value: u64| value as f64),
        Some((TypeChar::Float, 2)) => values_of::<npyz::half::f16>(file, f64::from),
        Some((TypeChar::Float, 4)) => values_of::<f32>(file, f64::from),
        Some((TypeChar::Float, 8)) => values_of::<f64>(file, f64::from),
        _ => Err(error!(InvalidData, "the array's type is {described}, not one of real numbers")),
    }?;
    // This also takes a compressed stream as far as its checksum.
    let surplus = source.read(&mut [0]).map_err(|error| damaged(&error))?;
    ensure!(
        surplus == 0,
        InvalidData,
        "the file holds more than the shape {shape:?} in its header"
    );
    Array::dense(shape, order, values, element == Some((TypeChar::Uint, 1)))
}

fn values_of<T: npyz::Deserialize>(
    file: NpyFile<&mut dyn Read>,
    widen: impl Fn(T) -> f64,
) -> Result<Values> {
    let mut elements = file.data::<T>().map_err(|error| error!(InvalidData, "{error}"))?;
    let (mut values, mut block) = (Values::new(), Vec::new());
    loop {
        block.clear();
        for element in elements.by_ref().take(1 << 12) {
            block.push(widen(element.map_err(|error| damaged(&error))?));
        }
        if block.is_empty() {
            return Ok(values);
        }
        values.extend(&block)?;
    }
}

struct Npz {
    zip: ZipArchive<Box<dyn Seekable>>,
    entries: Vec<(String, Vec<usize>)>,
    /// SciPy's name for its layout, if the file is one sparse matrix.
    sparse: Option<String>,
}

fn bad_zip(error: zip::result::ZipError) -> Error {
    error!(InvalidData, "the zip file is truncated or damaged: {error}")
}

pub(super) fn open_npz(input: Input) -> Result<Box<dyn Archive>> {
    let mut zip = ZipArchive::new(input.seekable()?).map_err(bad_zip)?;
    let names = zip.file_names().map(|name| Ok(name?.to_string()));
    let names: Vec<String> = names.collect::<Result<_, _>>().map_err(bad_zip)?;
    ensure!(
        names.iter().any(|name| name.ends_with(".npy")),
        InvalidData,
        "this is a zip file, but not NumPy's; unpack it, or save a spreadsheet as CSV"
    );
    let (mut entries, mut sparse) = (Vec::new(), None);
    for (at, name) in names.iter().enumerate() {
        let Some(name) = name.strip_suffix(".npy") else { continue };
        let mut member = zip.by_index(at).map_err(bad_zip)?;
        let header = header_of(&mut member)?;
        if element_of(&header).is_some() {
            entries.push((name.to_owned(), shape_of(&header)));
        } else if name == "format" {
            let letters = crate::input::read_up_to(&mut member, 12)?;
            sparse = Some(letters.into_iter().filter(|&it| it != 0).map(char::from).collect());
        }
    }
    let has = |name: &str| entries.iter().any(|entry| entry.0 == name);
    let sparse = sparse.filter(|_| has("shape") && has("data"));
    let entries = if sparse.is_some() { vec![Default::default()] } else { entries };
    Ok(Box::new(Npz { zip, entries, sparse }))
}

impl Npz {
    fn member(&mut self, name: &str) -> Result<Array> {
        let member = self.zip.by_name(&format!("{name}.npy")).map_err(bad_zip)?;
        let mut member = BufReader::new(member);
        array_of(header_of(&mut member)?, member)
    }

    fn matrix(&mut self, layout: &str) -> Result<Array> {
        let mut flat = |name| self.member(name)?.flat();
        let (shape, values) = (flat("shape")?, flat("data")?);
        ensure!(shape.len() == 2, InvalidData, "a sparse array must have two axes");
        let shape = [0, 1].map(|axis| shape.get(axis) as usize);
        let order = match layout {
            "csr" => Order::Rows,
            "csc" => Order::Columns,
            "coo" => {
                let (rows, columns) = (flat("row")?, flat("col")?);
                let cells = rows.iter().zip(columns.iter()).zip(values.iter());
                let cell = |((row, column), value)| (row as usize, column as usize, value);
                return Array::sparse(shape, cells.map(cell).collect());
            }
            _ => return Err(error!(InvalidData, "save a {layout} matrix as csr, csc or coo")),
        };
        Array::compressed(shape, order, [&flat("indptr")?, &flat("indices")?, &values])
    }
}

impl Archive for Npz {
    fn entries(&self) -> &[(String, Vec<usize>)] {
        &self.entries
    }

    fn array(&mut self, name: &str) -> Result<Array> {
        match self.sparse.clone() {
            Some(layout) => self.matrix(&layout),
            None => self.member(name),
        }
    }
}

pub(crate) fn write_npy(array: &Named, writer: &mut dyn Write) -> Result<()> {
    fn write<T: npyz::AutoSerialize>(
        values: &[T],
        shape: &[u64],
        to: &mut dyn Write,
    ) -> io::Result<()> {
        let mut file = WriteOptions::new().default_dtype().shape(shape).writer(to).begin_nd()?;
        values.iter().try_for_each(|value| file.push(value))?;
        file.finish()
    }
    let shape: Vec<u64> = array.shape.iter().map(|&length| length as u64).collect();
    Ok(match &array.values {
        Written::Bytes(values) => write(values, &shape, writer),
        Written::Singles(values) => write(values, &shape, writer),
        Written::Doubles(values) => write(values, &shape, writer),
    }?)
}

pub(crate) fn write_npz(arrays: &[Named], writer: &mut dyn Write) -> Result<()> {
    let failed = |error| error!(Io, "{error}");
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for array in arrays {
        let options = zip::write::SimpleFileOptions::default().large_file(true);
        zip.start_file(format!("{}.npy", array.name), options).map_err(failed)?;
        let mut member = io::BufWriter::new(&mut zip);
        write_npy(array, &mut member)?;
        member.flush()?;
    }
    Ok(writer.write_all(zip.finish().map_err(failed)?.get_ref())?)
}
