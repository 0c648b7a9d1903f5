//! Rows on their way out.

use std::io::{BufWriter, Write};
use std::path::Path;

use flate2::Compression;
use flate2::write::GzEncoder;
use rbm_core::Result;
use rbm_data::Dataset;

use crate::dialect::FORMULA_STARTS;
use crate::write_atomically;

/// Writes rows as CSV in the coding that they were read in: a flip is undone, and there is a
/// header if the columns have names.
pub fn write_csv(data: &Dataset, writer: impl Write) -> Result<()> {
    let (mut writer, flip) = (BufWriter::new(writer), data.reading().flip);
    let names = &data.reading().column_names;
    if !names.is_empty() {
        writeln!(writer, "{}", names.iter().map(|name| cell(name)).collect::<Vec<_>>().join(","))?;
    }
    for row in 0..data.rows() {
        for (value, column) in data.row(row).into_iter().zip(1..) {
            let end = if column == data.columns() { b'\n' } else { b',' };
            match if flip { 1.0 - value } else { value } {
                bit @ (0.0 | 1.0) => writer.write_all(&[b'0' + bit as u8, end])?,
                probability => write!(writer, "{probability}{}", char::from(end))?,
            }
        }
    }
    Ok(writer.flush()?)
}

/// [`write_csv`] to a file, whole or not at all. A name that ends in `.gz` is gzipped.
pub fn save_data(data: &Dataset, path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    write_atomically(path, |writer| {
        if path.extension().is_some_and(|end| end.eq_ignore_ascii_case("gz")) {
            let mut gzip = GzEncoder::new(writer, Compression::default());
            write_csv(data, &mut gzip)?;
            Ok(gzip.try_finish()?)
        } else {
            write_csv(data, writer)
        }
    })
}

/// A name as a cell that a spreadsheet takes for text, and a reader for neither a comment nor two.
fn cell(name: &str) -> String {
    let guard = if name.starts_with(FORMULA_STARTS) { "'" } else { "" };
    if name.contains([',', ';', '\t', '"', '#', '\r', '\n']) {
        format!("\"{guard}{}\"", name.replace('"', "\"\""))
    } else {
        format!("{guard}{name}")
    }
}
