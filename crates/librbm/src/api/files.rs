//! Files

use std::ffi::{c_int, c_void};
use std::io;

use rbm::Contents;
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::model::rbm_model;
use super::options::{or_defaults, rbm_options};
use crate::aliases::Text;
use crate::arguments::{require, to_bytes, to_path};
use crate::failure::{Result, blame, guard, refuse};
use crate::outputs::{Out, Room, check_apart, hand_over};
use crate::types::status::rbm_status;

/// A callback that takes the next bytes of some output. It returns 0, or anything else if it could
/// not take them all. It runs on the calling thread, under the rules of rbm_progress_fn.
///
/// @param[in] bytes    The library's, until the callback returns.
/// @param[in] length   Their number.
/// @param[in] context  The pointer that was passed beside the callback.
pub type rbm_write_fn =
    Option<extern "C" fn(bytes: *const c_void, length: usize, context: *mut c_void) -> c_int>;

pub(crate) struct Writer {
    callback: rbm_write_fn,
    context: *mut c_void,
}

impl Writer {
    pub fn new(write: rbm_write_fn, context: *mut c_void) -> Result<Self> {
        require!(write);
        Ok(Self { callback: Some(write), context })
    }
}

impl io::Write for Writer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        // A callback that has failed is not called again, not even by a buffer that is dropped.
        self.callback.take_if(|write| write(bytes.as_ptr().cast(), bytes.len(), self.context) != 0);
        self.callback
            .map(|_| bytes.len())
            .ok_or_else(|| io::Error::other("the write callback failed"))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Reads a data set, as the command does. A file's content says which format it has.
///
/// @param[in]  source   A path, "-" for standard input, or a built-in such as "shifter:8".
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_read(
    source: Text<'_>,
    options: Option<&rbm_options>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        Ok(rbm_dataset(rbm::read_data(to_path(source, "source")?, &or_defaults(options).data)?))
    })
}

/// Reads further data for a model: as its own was read, where options are left on "auto". If both
/// have named columns, the columns are matched by name and put in the model's order.
///
/// @param[in]  model    The model.
/// @param[in]  source   As for rbm_dataset_read.
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_read_for_model(
    model: Option<&rbm_model>,
    source: Text<'_>,
    options: Option<&rbm_options>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        require!(model);
        let source = to_path(source, "source")?;
        Ok(rbm_dataset(rbm::read_data_for(&model.0, source, &or_defaults(options).data)?))
    })
}

/// Writes rows as CSV in the words that they were read in: a flip is undone, labels and weights
/// stand where they stood, a missing value is NA, and there is a header if columns have names.
///
/// @param[in] data     The data set.
/// @param[in] write    Takes the text, piece by piece.
/// @param[in] context  Anything, for `write`.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_write_csv(
    data: Option<&rbm_dataset>,
    write: rbm_write_fn,
    context: *mut c_void,
) -> rbm_status {
    guard(|| {
        require!(data);
        Ok(rbm::write_csv(&data.0, Writer::new(write, context)?)?)
    })
}

/// Writes rows to a file, whole or not at all. Its name says the format: .tsv, .libsvm, .npy, .npz,
/// .mat, .h5 or .hdf5, and otherwise that CSV.
///
/// @param[in] data  The data set.
/// @param[in] path  The file to make or replace. If it ends in ".gz", it is gzipped.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_save(data: Option<&rbm_dataset>, path: Text<'_>) -> rbm_status {
    guard(|| {
        require!(data);
        Ok(rbm::save_data(&data.0, to_path(path, "path")?)?)
    })
}

/// Gives bytes that hold all of a data set, for another process.
///
/// @param[in]  data      The data set.
/// @param[out] bytes     Room for them, or NULL to learn their number.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    Their number, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_serialize(
    data: Option<&rbm_dataset>,
    bytes: *mut c_void,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(data);
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((bytes.cast(), "bytes"), capacity, length) }?;
        room.write_bytes(&rbm::data_to_bytes(&data.0)?)
    })
}

/// Makes a data set from those bytes.
///
/// @param[in]  bytes   The bytes.
/// @param[in]  length  Their number.
/// @param[out] data    The new handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_deserialize(
    bytes: *const c_void,
    length: usize,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        // SAFETY: the caller vouches for `length`.
        let bytes = unsafe { to_bytes(bytes, length) }?;
        Ok(rbm_dataset(rbm::data_from_bytes(bytes).map_err(blame("bytes"))?))
    })
}

/// Reads a model from a file in any layout of the option "format".
///
/// @param[in]  path   The file, or "-" for standard input.
/// @param[out] model  The new handle.
/// @see rbm_model_load_with
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_load(
    path: Text<'_>,
    model: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(model, "model", || Ok(rbm_model(rbm::load_model(to_path(path, "path")?)?)))
}

/// Reads a model, told what another program's file does not say. What had to be assumed is in the
/// field "load_notes" of rbm_model_inspect, and among its "notes".
///
/// @param[in]  path     The file, or "-" for standard input.
/// @param[in]  options  Those of RBM_USE_LOAD, or NULL.
/// @param[out] model    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_load_with(
    path: Text<'_>,
    options: Option<&rbm_options>,
    model: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(model, "model", || {
        Ok(rbm_model(rbm::load_model_with(to_path(path, "path")?, &or_defaults(options).load)?))
    })
}

/// Writes a model to a safetensors file, whole or not at all.
///
/// @param[in] model  The model.
/// @param[in] path   The file to make or replace.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_save(model: Option<&rbm_model>, path: Text<'_>) -> rbm_status {
    guard(|| {
        require!(model);
        Ok(rbm::save_model(&model.0, to_path(path, "path")?)?)
    })
}

/// Writes a model in another program's layout, whole or not at all.
///
/// @param[in] model    The model.
/// @param[in] path     The file to make or replace.
/// @param[in] options  Those of RBM_USE_EXPORT, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_export(
    model: Option<&rbm_model>,
    path: Text<'_>,
    options: Option<&rbm_options>,
) -> rbm_status {
    guard(|| {
        require!(model);
        Ok(rbm::export_model(&model.0, to_path(path, "path")?, &or_defaults(options).export)?)
    })
}

/// Gives the bytes of a model's file. Equal models with the same fit give equal bytes.
///
/// @param[in]  model     The model.
/// @param[out] bytes     Room for them, or NULL to learn their number.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    Their number, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_serialize(
    model: Option<&rbm_model>,
    bytes: *mut c_void,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(model);
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((bytes.cast(), "bytes"), capacity, length) }?;
        room.write_bytes(&rbm::model_to_bytes(&model.0)?)
    })
}

/// Makes a model from the bytes of its file.
///
/// @param[in]  bytes   The bytes.
/// @param[in]  length  Their number.
/// @param[out] model   The new handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_deserialize(
    bytes: *const c_void,
    length: usize,
    model: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(model, "model", || {
        // SAFETY: the caller vouches for `length`.
        let bytes = unsafe { to_bytes(bytes, length) }?;
        Ok(rbm_model(rbm::model_from_bytes(bytes).map_err(blame("bytes"))?))
    })
}

/// Reads a source that may hold either data or a model.
///
/// @param[in]  source   As for rbm_dataset_read.
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     A new handle if it holds data. Otherwise NULL is stored.
/// @param[out] model    A new handle if it holds a model. Otherwise NULL is stored.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_file_read(
    source: Text<'_>,
    options: Option<&rbm_options>,
    data: Option<Out<Option<repr_c::Box<rbm_dataset>>>>,
    model: Option<Out<Option<repr_c::Box<rbm_model>>>>,
) -> rbm_status {
    guard(|| {
        require!(data, model);
        let found = match rbm::read_any(to_path(source, "source")?, &or_defaults(options).data)? {
            Contents::Data(data) => (Some(Box::new(rbm_dataset(data)).into()), None),
            Contents::Model(model) => (None, Some(Box::new(rbm_model(model)).into())),
            _ => refuse!(RBM_ERROR_INVALID_DATA, "source holds a stack, not data or one model"),
        };
        check_apart(&data, &model, "data and model")?;
        data.write(found.0);
        model.write(found.1);
        Ok(())
    })
}

/// Finds what would stop a file from being saved, before the work that it is to hold.
///
/// @param[in] path  The file. It is left as it is.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_file_check_writable(path: Text<'_>) -> rbm_status {
    guard(|| Ok(rbm::check_writable(to_path(path, "path")?)?))
}
