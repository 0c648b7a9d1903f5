//! Results by name

use std::ffi::c_char;
use std::ptr::null;

use rbm::Record;
use rbm_results::Field;
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::model::rbm_model;
use crate::aliases::Text;
use crate::arguments::{required, utf8};
use crate::failure::{Result, guard, refuse};
use crate::fields::{Fields, text_of};
use crate::grid::Target;
use crate::outputs::{Growing, Out, Room, hand_over};
use crate::types::matrix::rbm_buffer;
use crate::types::status::rbm_status;

/// A result as named fields: the keys of the command's --json, and what is too large for that.
/// Its "notes" are a list of sentences that a person should hear.
///
/// A path leads to a field: "log_z", "modes/0/share", or "" for the whole. Each step is a name, or
/// the index of an item in a list or an object. Later versions add fields, which may move those.
pub struct rbm_record(Fields);

impl From<Record> for rbm_record {
    fn from(record: Record) -> Self {
        Self(Fields::new(record))
    }
}

/// What a field holds.
#[repr(C)]
pub enum rbm_field_kind {
    /// Nothing, since it does not apply.
    RBM_FIELD_NULL = 1,
    /// An `integer` that is 0 or 1.
    RBM_FIELD_BOOLEAN = 2,
    /// An `integer`.
    RBM_FIELD_INTEGER = 3,
    /// A `number`.
    RBM_FIELD_REAL = 4,
    /// A `text`.
    RBM_FIELD_TEXT = 5,
    /// A `text` that names a file, and need not be UTF-8.
    RBM_FIELD_PATH = 6,
    /// `count` fields with no names.
    RBM_FIELD_LIST = 7,
    /// `count` fields with names.
    RBM_FIELD_OBJECT = 8,
    /// `count` floats, for rbm_record_get_array.
    RBM_FIELD_FLOATS = 9,
    /// `count` doubles, for rbm_record_get_array.
    RBM_FIELD_DOUBLES = 10,
    /// Rows, for rbm_record_get_dataset.
    RBM_FIELD_DATASET = 11,
    /// A model, for rbm_record_get_model.
    RBM_FIELD_MODEL = 12,
}

/// One field of a record. The strings belong to the record, and last until it is freed.
#[repr(C)]
pub struct rbm_field {
    size: usize,
    /// Its name in the object that holds it, or "".
    name: *const c_char,
    kind: rbm_field_kind,
    /// The value of an integer or a boolean, or 0.
    integer: u64,
    /// The value of a real or an integer, or NaN.
    number: f64,
    /// The value of a text or a path, or NULL.
    text: *const c_char,
    /// The items of a list, an object or an array, or 0.
    count: usize,
}

fn find<'a>(record: Option<&'a rbm_record>, path: Text<'_>) -> Result<&'a Field> {
    Ok(required(record, "record")?.0.find(utf8(path, "path")?)?.1)
}

/// Frees a record.
///
/// @param[in] record  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_record_free(record: Option<repr_c::Box<rbm_record>>) {
    drop(record);
}

/// Gives one field.
///
/// @param[in]  record  The record.
/// @param[in]  path    Which field.
/// @param[out] field   The answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_record_get_field(
    record: Option<&rbm_record>,
    path: Text<'_>,
    field: *mut rbm_field,
) -> rbm_status {
    use rbm_field_kind::*;
    guard(|| {
        let fields = &required(record, "record")?.0;
        let (name, found) = fields.find(utf8(path, "path")?)?;
        let (kind, count) = match found {
            Field::Null => (RBM_FIELD_NULL, 0),
            Field::Boolean(_) => (RBM_FIELD_BOOLEAN, 0),
            Field::Integer(_) => (RBM_FIELD_INTEGER, 0),
            Field::Real(_) => (RBM_FIELD_REAL, 0),
            Field::Text(_) => (RBM_FIELD_TEXT, 0),
            Field::Path(_) => (RBM_FIELD_PATH, 0),
            Field::List(items) => (RBM_FIELD_LIST, items.len()),
            Field::Object(record) => (RBM_FIELD_OBJECT, record.fields().len()),
            Field::Singles(values) => (RBM_FIELD_FLOATS, values.len()),
            Field::Doubles(values) => (RBM_FIELD_DOUBLES, values.len()),
            Field::Data(_) => (RBM_FIELD_DATASET, 0),
            Field::Model(_) => (RBM_FIELD_MODEL, 0),
        };
        let (integer, number) = match *found {
            Field::Boolean(truth) => (truth.into(), f64::NAN),
            Field::Integer(integer) => (integer, integer as f64),
            Field::Real(number) => (0, number),
            _ => (0, f64::NAN),
        };
        let (name, text) = (fields.lend(name.as_bytes()), text_of(found));
        let text = text.map_or(null(), |text| fields.lend(text));
        // SAFETY: the caller vouches for the struct's size.
        let field = unsafe { Growing::new(field, "field") }?;
        field.write(rbm_field { size: 0, name, kind, integer, number, text, count });
        Ok(())
    })
}

/// Copies an array out.
///
/// @param[in]  record  The record.
/// @param[in]  path    A field of floats or doubles.
/// @param[out] values  A vector of the field's `count` elements.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_record_get_array(
    record: Option<&rbm_record>,
    path: Text<'_>,
    values: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        match find(record, path)? {
            Field::Singles(found) => Target::vector(values, "values", found.len())?.write(found),
            Field::Doubles(found) => Target::vector(values, "values", found.len())?.write(found),
            _ => refuse!(RBM_ERROR_INVALID_ARGUMENT, "path does not lead to an array"),
        }
        Ok(())
    })
}

/// Gives rows that a record holds.
///
/// @param[in]  record  The record.
/// @param[in]  path    A field that is a data set.
/// @param[out] data    A new handle, which shares their memory.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_record_get_dataset(
    record: Option<&rbm_record>,
    path: Text<'_>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || match find(record, path)? {
        Field::Data(data) => Ok(rbm_dataset(*data.clone())),
        _ => refuse!(RBM_ERROR_INVALID_ARGUMENT, "path does not lead to a data set"),
    })
}

/// Copies a model out.
///
/// @param[in]  record  The record.
/// @param[in]  path    A field that is a model.
/// @param[out] model   The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_record_get_model(
    record: Option<&rbm_record>,
    path: Text<'_>,
    model: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(model, "model", || match find(record, path)? {
        Field::Model(model) => Ok(rbm_model(*model.clone())),
        _ => refuse!(RBM_ERROR_INVALID_ARGUMENT, "path does not lead to a model"),
    })
}

/// Gives a field as JSON. For the path "" that is what the command prints with --json.
///
/// @param[in]  record    The record.
/// @param[in]  path      Which field.
/// @param[out] json      Room for the text, or NULL to learn its length.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_record_get_json(
    record: Option<&rbm_record>,
    path: Text<'_>,
    json: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((json, "json"), capacity, length) }?;
        room.write_text(&find(record, path)?.to_json())
    })
}
