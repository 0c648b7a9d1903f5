//! How data was read

use std::ffi::{CStr, c_char, c_int};
use std::ptr::NonNull;

use rbm::{DataOptions, Options, Reading};

use super::dataset::rbm_dataset;
use super::model::rbm_model;
use super::options::rbm_options;
use crate::aliases::Text;
use crate::arguments::{item, require, required, utf8};
use crate::failure::{Result, blame, guard, refuse};
use crate::outputs::{Growing, Out, Room, word};
use crate::types::status::rbm_status;

/// How a data set was read. A model remembers this of its training data.
#[repr(C)]
pub struct rbm_reading {
    size: usize,
    /// What became of values between 0 and 1, as a word of "binarize". NULL if there were none.
    binarize: *const c_char,
    /// The lines of a row as a picture, or 0 if it is none.
    image_height: usize,
    /// The pixels in each line, or 0.
    image_width: usize,
    /// The number of columns that have a name: all, or 0 if the data had no header.
    column_names: usize,
    /// How off and on were spelt: "0/1", "-1/1", "false/true", "n/y" or "no/yes". To record it,
    /// NULL leaves it as it is.
    coding: *const c_char,
    /// Not 0 if zeros and ones were exchanged.
    flip: c_int,
}

impl From<&Reading> for rbm_reading {
    fn from(reading: &Reading) -> Self {
        let [image_height, image_width] = reading.image_shape.unwrap_or_default();
        let binarize = reading.binarize.map_or(std::ptr::null(), word);
        let (column_names, flip) = (reading.column_names.len(), reading.flip.into());
        Self {
            size: 0,
            binarize,
            image_height,
            image_width,
            column_names,
            coding: word(reading.coding),
            flip,
        }
    }
}

/// Says how a data set was read.
///
/// @param[in]  data     The data set.
/// @param[out] reading  The answer.
/// @see rbm_dataset_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_get_reading(
    data: Option<&rbm_dataset>,
    reading: *mut rbm_reading,
) -> rbm_status {
    guard(|| {
        require!(data);
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(reading, "reading") }?.write(data.0.reading().into());
        Ok(())
    })
}

/// Says how a model's training data was read.
///
/// @param[in]  model    The model.
/// @param[out] reading  The answer.
/// @see rbm_model_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_get_reading(
    model: Option<&rbm_model>,
    reading: *mut rbm_reading,
) -> rbm_status {
    guard(|| {
        require!(model);
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(reading, "reading") }?.write((&model.0.provenance().reading).into());
        Ok(())
    })
}

/// Records how a model's training data was read.
///
/// @param[in,out] model    The model.
/// @param[in]     reading  What to record. Its column_names is ignored.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_set_reading(
    model: Option<&mut rbm_model>,
    reading: *const rbm_reading,
) -> rbm_status {
    guard(|| {
        require!(model);
        let mut provenance = model.0.provenance().clone();
        // SAFETY: the caller vouches for the struct's size.
        let given = unsafe { Growing::new(reading, "reading") }?.read((&provenance.reading).into());
        let mut options = DataOptions::default();
        if !given.binarize.is_null() {
            // SAFETY: the field is a C string.
            let word = unsafe { CStr::from_ptr(given.binarize) }.to_string_lossy();
            options.set("binarize", &word).map_err(|error| error.at("reading"))?;
        }
        if !given.coding.is_null() {
            // SAFETY: the field is a C string.
            let word = unsafe { CStr::from_ptr(given.coding) }.to_string_lossy();
            provenance.reading.coding = ::rbm_options::Value::parse(&word).map_err(|expected| {
                rbm_core::error!(InvalidOption, "reading: coding must be {expected}, not {word:?}")
            })?;
        }
        let shape = [given.image_height, given.image_width];
        provenance.reading.binarize = options.binarize;
        provenance.reading.flip = given.flip != 0;
        provenance.reading.image_shape = (shape != [0, 0]).then_some(shape);
        Ok(model.0.set_provenance(provenance).map_err(blame("reading"))?)
    })
}

/// Gives the name of a column of a data set.
///
/// @param[in]  data      The data set.
/// @param[in]  index     Less than the column_names of its rbm_reading.
/// @param[out] name      Room for the text, or NULL to learn its length.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
/// @see rbm_dataset_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_get_column_name(
    data: Option<&rbm_dataset>,
    index: usize,
    name: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(data);
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((name, "name"), capacity, length) }?;
        room.write_text(item(&data.0.reading().column_names, index, "index")?)
    })
}

/// Gives the name of a column of a model's training data.
///
/// @param[in]  model     The model.
/// @param[in]  index     Less than the column_names of its rbm_reading.
/// @param[out] name      Room for the text, or NULL to learn its length.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
/// @see rbm_model_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_get_column_name(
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
        room.write_text(item(&model.0.provenance().reading.column_names, index, "index")?)
    })
}

/// Names a model's columns, or takes their names away.
///
/// @param[in,out] model  The model.
/// @param[in]     names  The strings. It may be NULL if there are none.
/// @param[in]     count  The number of columns, or 0.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_set_column_names(
    model: Option<&mut rbm_model>,
    names: *const Text<'_>,
    count: usize,
) -> rbm_status {
    guard(|| {
        require!(model);
        let (columns, mut provenance) = (model.0.columns(), model.0.provenance().clone());
        if count != 0 && count != columns {
            refuse!(RBM_ERROR_SHAPE_MISMATCH, "count is {count}, and must be {columns} or 0");
        }
        let name = |index| {
            // SAFETY: the caller vouches for `count` pointers.
            let text =
                unsafe { required(NonNull::new(names.cast_mut()), "names")?.add(index).read() };
            utf8(text, &format!("names[{index}]")).map(String::from)
        };
        provenance.reading.column_names = (0..count).map(name).collect::<Result<_>>()?;
        Ok(model.0.set_provenance(provenance)?)
    })
}

/// Makes further data be read as a model's training data was.
///
/// @param[in,out] options  Those of RBM_USE_DATA that are on "auto" are set.
/// @param[in]     model    The model.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_follow_model(
    options: Option<&mut rbm_options>,
    model: Option<&rbm_model>,
) -> rbm_status {
    guard(|| {
        require!(options, model);
        options.all.data = options.all.data.following(&model.0.provenance().reading);
        options.all.data.earlier.units = Some(model.0.columns());
        Ok(())
    })
}

/// Makes further data be read as a data set was.
///
/// @param[in,out] options  Those of RBM_USE_DATA that are on "auto" are set.
/// @param[in]     data     The data set.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_options_follow_dataset(
    options: Option<&mut rbm_options>,
    data: Option<&rbm_dataset>,
) -> rbm_status {
    guard(|| {
        require!(options, data);
        options.all.data = rbm_data::options_like(&data.0, &options.all.data);
        Ok(())
    })
}
