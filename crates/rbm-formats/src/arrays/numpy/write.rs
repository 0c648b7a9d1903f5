//! Writing .npy and .npz.

use std::io::{self, Cursor, Write};

use npyz::{WriteOptions, WriterBuilder};
use rbm_core::{Result, error};

use crate::arrays::written::{Named, Written, buffer_of};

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
    // Deflate adds little to what it cannot pack, so the buffer never has to grow.
    let most = |array: &Named| array.values.bytes() / 64 * 65 + 2 * array.name.len() + 4096;
    let mut zip = zip::ZipWriter::new(Cursor::new(buffer_of(arrays.iter().map(most).sum())?));
    for array in arrays {
        let options = zip::write::SimpleFileOptions::default().large_file(true);
        zip.start_file(format!("{}.npy", array.name), options).map_err(failed)?;
        let mut member = io::BufWriter::new(&mut zip);
        write_npy(array, &mut member)?;
        member.flush()?;
    }
    Ok(writer.write_all(zip.finish().map_err(failed)?.get_ref())?)
}
