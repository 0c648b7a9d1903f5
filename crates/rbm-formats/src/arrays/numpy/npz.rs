//! A zip file of .npy files.

use std::io::{self, Read};

use rbm_core::{Error, Result, ensure, error};
use zip::ZipArchive;
use zip::result::ZipError;

use super::npy::{Header, SIGNATURE, at_most, failed};
use crate::arrays::archive::Guarded;
use crate::arrays::array::index_of;
use crate::arrays::{Archive, Array, Order, Values};
use crate::input::{Input, Seekable};

struct Npz {
    zip: ZipArchive<Box<dyn Seekable>>,
    entries: Vec<(String, Vec<usize>)>,
    others: Vec<(String, String)>,
    /// SciPy's name for its layout, if the file is one sparse matrix.
    sparse: Option<String>,
}

pub(crate) fn open(input: Input) -> Result<Box<dyn Archive>> {
    Guarded::open(|| Npz::open(input))
}

fn bad_zip(error: ZipError) -> Error {
    match error {
        ZipError::UnsupportedArchive(_) | ZipError::CompressionMethodNotSupported(_) => {
            error!(InvalidData, "the zip file cannot be read: {error}; save it with numpy.savez")
        }
        _ => error!(InvalidData, "the zip file is truncated or damaged: {error}"),
    }
}

/// The refusal of a zip file with these members, none of which is NumPy's.
fn not_numpy(names: &[String]) -> Error {
    let has = |ending: &str| names.iter().any(|name| name.ends_with(ending));
    let (kind, advice) = if has("data.pkl") {
        (
            "a PyTorch checkpoint",
            "load it with torch.load, and save its tensors with numpy.savez: a model's as \
             weights, visible_bias and hidden_bias",
        )
    } else if has("model.weights.h5") {
        ("a Keras model", "save its weights, visible_bias and hidden_bias with numpy.savez")
    } else if has("content.xml") {
        ("an OpenDocument file", "save its sheet as CSV")
    } else if has("[Content_Types].xml") {
        ("an Office file", "save its sheet as CSV")
    } else {
        ("a zip file, but not NumPy's .npz", "unzip it, and give one of its files")
    };
    error!(InvalidData, "this is {kind}; {advice}")
}

/// A member's header, if it is an array.
fn header_of(member: &mut impl Read) -> Result<Option<Header>> {
    if at_most(member, SIGNATURE.len())? == SIGNATURE {
        return Header::read(member).map(Some);
    }
    // The checksum at its end tells something else from a damaged array.
    io::copy(member, &mut io::sink()).map_err(|error| failed(&error))?;
    Ok(None)
}

impl Npz {
    fn open(input: Input) -> Result<Self> {
        let mut zip = ZipArchive::new(input.seekable()?).map_err(bad_zip)?;
        let names = zip.file_names().map(|name| Ok(name?.to_string()));
        let names: Vec<String> = names.collect::<Result<_, _>>().map_err(bad_zip)?;
        if !names.iter().any(|name| name.ends_with(".npy")) {
            return Err(not_numpy(&names));
        }
        let (mut entries, mut others, mut sparse) = (Vec::new(), Vec::new(), None);
        for (at, name) in names.iter().enumerate() {
            let Some(name) = name.strip_suffix(".npy") else { continue };
            let mut member = zip.by_index(at).map_err(bad_zip)?;
            match header_of(&mut member)? {
                Some(header) if header.element().is_some() => {
                    entries.push((name.to_owned(), header.shape));
                }
                Some(header) => {
                    others.push((name.into(), format!("of the type {}", header.described())));
                    if name == "format" {
                        let letters = at_most(&mut member, 12)?.into_iter().filter(|&it| it != 0);
                        sparse = Some(letters.map(char::from).collect());
                    }
                }
                None => others.push((name.into(), "no array".into())),
            }
        }
        let has = |name: &str| entries.iter().any(|entry| entry.0 == name);
        let sparse = sparse.filter(|_| has("shape") && has("data"));
        let entries = if sparse.is_some() { vec![Default::default()] } else { entries };
        Ok(Self { zip, entries, others, sparse })
    }

    fn member(&mut self, name: &str) -> Result<(Header, impl Read)> {
        let mut member = self.zip.by_name(&format!("{name}.npy")).map_err(bad_zip)?;
        let header = header_of(&mut member)?;
        Ok((header.ok_or_else(|| error!(InvalidData, "{name:?} is no array"))?, member))
    }

    fn vector(&mut self, name: &str) -> Result<Values> {
        let (header, mut member) = self.member(name)?;
        header.values(&mut member)
    }

    fn matrix(&mut self, layout: &str) -> Result<Array> {
        let (shape, values) = (self.vector("shape")?, self.vector("data")?);
        ensure!(shape.len() == 2, InvalidData, "a sparse array must have two axes");
        let shape = [index_of(shape.get(0))?, index_of(shape.get(1))?];
        let order = match layout {
            "csr" => Order::Rows,
            "csc" => Order::Columns,
            "coo" => {
                let (rows, columns, count) =
                    (self.vector("row")?, self.vector("col")?, values.len());
                let is_sound = rows.len() == count && columns.len() == count;
                ensure!(is_sound, InvalidData, "the sparse matrix is damaged");
                let cell =
                    |at| Ok((index_of(rows.get(at))?, index_of(columns.get(at))?, values.get(at)));
                return Array::sparse(shape, count, (0..count).map(cell));
            }
            _ => return Err(error!(InvalidData, "save a {layout} matrix as csr, csc or coo")),
        };
        Array::compressed(
            shape,
            order,
            [&self.vector("indptr")?, &self.vector("indices")?, &values],
        )
    }
}

impl Archive for Npz {
    fn entries(&self) -> &[(String, Vec<usize>)] {
        &self.entries
    }

    fn others(&self) -> &[(String, String)] {
        &self.others
    }

    fn array(&mut self, name: &str) -> Result<Array> {
        if let Some(layout) = self.sparse.clone() {
            return self.matrix(&layout);
        }
        let (header, mut member) = self.member(name)?;
        header.array(&mut member)
    }
}
