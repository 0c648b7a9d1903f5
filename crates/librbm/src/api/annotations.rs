//! Weights, missing values and labels

use std::ffi::{c_char, c_int};

use rbm::ColumnType;
use rbm_core::filled;
use safer_ffi::prelude::repr_c;

use super::dataset::{collect, rbm_dataset};
use super::options::rbm_options;
use crate::arguments::{item, require};
use crate::failure::{blame, guard, refuse};
use crate::grid::{Source, Target};
use crate::outputs::{Growing, Out, Room, check_apart, hand_over};
use crate::types::matrix::{rbm_buffer, rbm_matrix};
use crate::types::status::rbm_status;

/// What the rows of a data set carry besides their values.
#[repr(C)]
pub struct rbm_dataset_info {
    size: usize,
    /// The number of missing cells.
    missing: u64,
    /// The number of the file's columns that were left out, and label the rows.
    labels: usize,
    /// Not 0 if the rows have weights.
    has_weights: c_int,
}

/// rbm_dataset_new, for rows with missing values. There, a NaN says the same.
///
/// @param[in]  values   As for rbm_dataset_new. Those under the mask may be anything.
/// @param[in]  mask     A matrix of the same shape, which is not 0 where a value is missing.
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_new_masked(
    values: Option<&rbm_matrix>,
    mask: Option<&rbm_matrix>,
    options: Option<&rbm_options>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        let values = Source::new(values, "values")?;
        let mask = Source::new(mask, "mask")?.with_shape(values.shape())?;
        Ok(rbm_dataset(collect(&values, Some(&mask), options).map_err(blame("values"))?))
    })
}

/// Says what a data set's rows carry.
///
/// @param[in]  data  The data set.
/// @param[out] info  The answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_describe(
    data: Option<&rbm_dataset>,
    info: *mut rbm_dataset_info,
) -> rbm_status {
    guard(|| {
        require!(data);
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(info, "info") }?.write(rbm_dataset_info {
            size: 0,
            missing: data.0.missing(),
            labels: data.0.labels().len(),
            has_weights: rbm_data::weights_of(&data.0).is_some().into(),
        });
        Ok(())
    })
}

/// Makes each row count as much as its weight, in training and in every mean.
///
/// @param[in,out] data     The data set. Its clones are not affected.
/// @param[in]     weights  A vector with an element for each row: none negative, and not all 0.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_set_weights(
    data: Option<&mut rbm_dataset>,
    weights: Option<&rbm_matrix>,
) -> rbm_status {
    guard(|| {
        require!(data);
        let weights = Source::doubles(weights, "weights", data.0.rows())?;
        data.0 = data.0.clone().with_weights(&weights).map_err(blame("weights"))?;
        Ok(())
    })
}

/// Gives the weight of each row, which is 1 if none was set.
///
/// @param[in]  data     The data set.
/// @param[out] weights  A vector with an element for each row.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_get_weights(
    data: Option<&rbm_dataset>,
    weights: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        require!(data);
        let (target, rows) = (Target::vector(weights, "weights", data.0.rows())?, data.0.rows());
        target.write(&data.0.weights().map_or_else(|| filled(1.0, rows, 1), Ok)?);
        Ok(())
    })
}

/// Gives the name of a label, and says where it stood in the file.
///
/// @param[in]  data      The data set.
/// @param[in]  index     Less than the labels of its rbm_dataset_info.
/// @param[out] column    Its place among the file's columns, from 0.
/// @param[out] name      Room for the text, or NULL to learn its length. It is "" with no header.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_get_label(
    data: Option<&rbm_dataset>,
    index: usize,
    column: Option<Out<usize>>,
    name: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(data, column);
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((name, "name"), capacity, length) }?;
        let label = item(data.0.labels(), index, "index")?;
        room.write_text(&label.name)?;
        column.write(label.column);
        Ok(())
    })
}

/// Gives a label's text in one row.
///
/// @param[in]  data      The data set.
/// @param[in]  index     Less than the labels of its rbm_dataset_info.
/// @param[in]  row       The index of the row.
/// @param[out] text      Room for the text, or NULL to learn its length.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_get_label_cell(
    data: Option<&rbm_dataset>,
    index: usize,
    row: usize,
    text: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(data);
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((text, "text"), capacity, length) }?;
        room.write_text(item(&item(data.0.labels(), index, "index")?.cells, row, "row")?)
    })
}

/// Gives a binary column's word for off or for on, before any flip: "n", "-1" or "democrat", say.
///
/// @param[in]  data      The data set.
/// @param[in]  column    The index of the column.
/// @param[in]  is_on     0 for off.
/// @param[out] word      Room for the text, or NULL to learn its length.
/// @param[in]  capacity  The bytes of that room.
/// @param[out] length    The length of the text, or NULL.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_get_word(
    data: Option<&rbm_dataset>,
    column: usize,
    is_on: c_int,
    word: *mut c_char,
    capacity: usize,
    length: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(data);
        // SAFETY: the caller vouches for `capacity`.
        let room = unsafe { Room::new((word, "word"), capacity, length) }?;
        let (reading, column) = (data.0.reading(), item(0..data.0.columns(), column, "column")?);
        if reading.column_type(column) != ColumnType::Binary {
            let cells = if reading.has_numbers(column) { "numbers" } else { "levels" };
            refuse!(
                RBM_ERROR_INVALID_ARGUMENT,
                "that column has {cells}, and is neither off nor on"
            );
        }
        room.write_text(reading.words(column)[usize::from(is_on != 0)])
    })
}

/// Holds out a random share of the rows. Both parts keep their order, weights and labels.
///
/// @param[in]  data   The data set.
/// @param[in]  share  Between 0 and 1.
/// @param[in]  seed   The same seed holds out the same rows.
/// @param[out] rest   A new handle of the other rows.
/// @param[out] held   A new handle of those held out.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_split(
    data: Option<&rbm_dataset>,
    share: f64,
    seed: u64,
    rest: Option<Out<repr_c::Box<rbm_dataset>>>,
    held: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    guard(|| {
        require!(data, rest, held);
        let parts = data.0.split(share, seed)?;
        check_apart(&rest, &held, "rest and held")?;
        rest.write(Box::new(rbm_dataset(parts.0)).into());
        held.write(Box::new(rbm_dataset(parts.1)).into());
        Ok(())
    })
}
