//! How a model was trained

use std::ffi::c_char;

use super::model::rbm_model;
use crate::aliases::Text;
use crate::arguments::{item, require, utf8};
use crate::failure::{guard, refuse};
use crate::outputs::{Out, Room};
use crate::types::status::rbm_status;

/// Counts the entries in a model's record of its training. A trainer records every option there,
/// with "updates" as the number that were made.
///
/// @param[in]  model  The model.
/// @param[out] count  The number of entries.
/// @see rbm_model_inspect
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_get_training_count(
    model: Option<&rbm_model>,
    count: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(model, count);
        count.write(model.0.provenance().training.len());
        Ok(())
    })
}

/// Gives the name of an entry in that record. The names are sorted.
///
/// @param[in]  model     The model.
/// @param[in]  index     Less than the number of entries.
/// @param[out] name      Room for the text, or NULL to learn its length.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
/// @see rbm_model_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_get_training_name(
    model: Option<&rbm_model>,
    index: usize,
    name: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(model);
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((name, "name"), capacity, length) }?;
        room.write_text(item(model.0.provenance().training.keys(), index, "index")?)
    })
}

/// Gives the value of an entry in that record.
///
/// @param[in]  model     The model.
/// @param[in]  name      The entry.
/// @param[out] value     Room for the text, or NULL to learn its length.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
/// @see rbm_model_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_get_training_value(
    model: Option<&rbm_model>,
    name: Text<'_>,
    value: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(model);
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((value, "value"), capacity, length) }?;
        let name = utf8(name, "name")?;
        let Some(value) = model.0.provenance().training.get(name) else {
            refuse!(RBM_ERROR_INVALID_ARGUMENT, "name is '{name}', which the model does not record")
        };
        room.write_text(value)
    })
}

/// Adds, replaces or removes an entry in that record.
///
/// @param[in,out] model  The model.
/// @param[in]     name   The entry.
/// @param[in]     value  Any text, or NULL to remove the entry.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_set_training_value(
    model: Option<&mut rbm_model>,
    name: Text<'_>,
    value: Text<'_>,
) -> rbm_status {
    guard(|| {
        require!(model);
        let (name, mut provenance) = (utf8(name, "name")?, model.0.provenance().clone());
        match value {
            Some(_) => provenance.training.insert(name.into(), utf8(value, "value")?.into()),
            None => provenance.training.remove(name),
        };
        Ok(model.0.set_provenance(provenance)?)
    })
}
