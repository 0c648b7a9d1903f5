//! Data sets

use std::hint::black_box;

use rbm::{Binarize, Dataset};
use rbm_core::{filled, reserve};
use rbm_data::{
    Builder, ColumnKind, asks_for_levels, numbers_in, numbers_of, refuse_file_options, reweighted,
    scale_of, units_of,
};
use safer_ffi::prelude::repr_c;

use super::options::{or_defaults, rbm_options};
use crate::arguments::require;
use crate::failure::{blame, guard, refuse};
use crate::grid::{Source, Target};
use crate::outputs::{Out, hand_over};
use crate::types::matrix::{rbm_buffer, rbm_matrix};
use crate::types::status::rbm_status;

/// Rows of bits, levels, numbers or probabilities: at least one row, of at least one column.
pub struct rbm_dataset(pub(crate) Dataset);

/// Makes a data set from a copy of the caller's rows.
///
/// @param[in]  values   0 and 1, or -1 and 1, or values between 0 and 1 if "binarize" is set. NaN
///                      is a missing value. In a column that "categorical" names, each number is a
///                      level. Where the options follow levels that are words, it is their code.
///                      A column that "real" or "binned" names holds any finite numbers.
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_new(
    values: Option<&rbm_matrix>,
    options: Option<&rbm_options>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        let values = Source::new(values, "values")?;
        Ok(rbm_dataset(collect(&values, None, options).map_err(blame("values"))?))
    })
}

pub(crate) fn collect(
    values: &Source,
    mask: Option<&Source>,
    options: Option<&rbm_options>,
) -> rbm::Result<Dataset> {
    let [rows, columns] = values.shape();
    refuse_file_options(&or_defaults(options).data, "rows in memory")?;
    let (options, builder) =
        (&or_defaults(options).data, Builder::new(columns, &or_defaults(options).data)?);
    // An absurd number of rows must be refused before the first that is not there is read.
    reserve(black_box(&mut Vec::<u64>::new()), rows, columns.div_ceil(64))?;
    let mut line = filled(0.0, 1, columns)?;
    let mut masked = line.clone();
    let mut read = |row: usize, line: &mut [f64]| {
        values.read_row(row, line);
        if let Some(mask) = mask {
            mask.read_row(row, &mut masked);
            line.iter_mut().zip(&masked).filter(|it| *it.1 != 0.0).for_each(|it| *it.0 = f64::NAN);
        }
    };
    // The levels are known only when all rows are.
    if asks_for_levels(options) {
        let mut all = filled(0.0, rows, columns)?;
        all.chunks_mut(columns).enumerate().for_each(|(row, line)| read(row, line));
        return Dataset::from_values(&all, columns, options);
    }
    let is_above_one = |row| {
        read(row, &mut line);
        line.iter().any(|&value| value > 1.0)
    };
    let mut builder = builder.scaled(scale_of(options, || (0..rows).any(is_above_one)));
    for row in 0..rows {
        read(row, &mut line);
        builder.push(&line).map_err(|error| error.at(format_args!("row {}", row + 1)))?;
    }
    reweighted(builder.finish()?, options)
}

/// Makes every square picture whose rows, or whose columns, are each all on or all off.
///
/// @param[in]  side     Its height and width. There are 2 * 2^side rows.
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_new_bars_and_stripes(
    side: usize,
    options: Option<&rbm_options>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        let data = Dataset::bars_and_stripes(side, &or_defaults(options).data);
        Ok(rbm_dataset(data.map_err(|error| error.at("side"))?))
    })
}

/// Makes a bar of ones at each place on a ring.
///
/// @param[in]  width    The units of the ring, and so the number of rows.
/// @param[in]  length   The ones in the bar.
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_new_shifting_bar(
    width: usize,
    length: usize,
    options: Option<&rbm_options>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        let data = Dataset::shifting_bar(width, length, &or_defaults(options).data);
        Ok(rbm_dataset(data.map_err(|error| error.at("width and length"))?))
    })
}

/// Makes every pattern of bits, then its copy rotated left, not at all or right, then three units
/// that say which.
///
/// @param[in]  width    The bits of a pattern. There are 3 * 2^width rows.
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_new_shifter(
    width: usize,
    options: Option<&rbm_options>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        let data = Dataset::shifter(width, &or_defaults(options).data);
        Ok(rbm_dataset(data.map_err(|error| error.at("width"))?))
    })
}

/// Makes another handle of the same rows. It shares their memory.
///
/// @param[in]  data  The data set.
/// @param[out] copy  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_clone(
    data: Option<&rbm_dataset>,
    copy: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(copy, "copy", || {
        require!(data);
        Ok(rbm_dataset(data.0.clone()))
    })
}

/// Frees a data set.
///
/// @param[in] data  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_free(data: Option<repr_c::Box<rbm_dataset>>) {
    drop(data);
}

/// Gives the size of a data set.
///
/// @param[in]  data     The data set.
/// @param[out] rows     The number of samples.
/// @param[out] columns  The values in each.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_get_shape(
    data: Option<&rbm_dataset>,
    rows: Option<Out<usize>>,
    columns: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(data, rows, columns);
        rows.write(data.0.rows());
        columns.write(data.0.columns());
        Ok(())
    })
}

/// Copies rows out, as they are after any thresholding and flipping. A missing cell is NaN, so
/// data that has any needs a buffer of reals. A categorical cell is the code of its level: its
/// place among the column's "levels" in rbm_dataset_inspect. A binned cell is the code of its bin,
/// and a real one is standardised by the column's "scalings".
///
/// @param[in]  data    The data set.
/// @param[in]  first   The index of the first row to copy.
/// @param[out] values  As many rows as are wanted, of all columns.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_get_rows(
    data: Option<&rbm_dataset>,
    first: usize,
    values: Option<&rbm_buffer>,
) -> rbm_status {
    get_rows(data, first, values, false)
}

/// rbm_dataset_get_rows, with any flip undone. On is 1 and off is 0, however they were spelt.
/// A categorical cell is its level if all the column's levels are numbers, and otherwise its code.
/// A real or binned cell is its number, in the column's own units. It needs a buffer of reals, and
/// RBM_F64 keeps all its digits.
///
/// @param[in]  data    The data set.
/// @param[in]  first   The index of the first row to copy.
/// @param[out] values  As many rows as are wanted, of all columns.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_get_decoded_rows(
    data: Option<&rbm_dataset>,
    first: usize,
    values: Option<&rbm_buffer>,
) -> rbm_status {
    get_rows(data, first, values, true)
}

fn get_rows(
    data: Option<&rbm_dataset>,
    first: usize,
    values: Option<&rbm_buffer>,
    is_decoded: bool,
) -> rbm_status {
    guard(|| {
        require!(data, values);
        let (data, count, rows) = (&data.0, values.rows, data.0.rows());
        let possible = possible_values(data, is_decoded);
        let target = Target::holding(&possible, Some(values), "values", [count, data.columns()])?;
        if first.checked_add(count).is_none_or(|end| end > rows) {
            refuse!(
                RBM_ERROR_SHAPE_MISMATCH,
                "first is {first} and values has {count} rows, but the data has only {rows}"
            );
        }
        if is_decoded {
            let columns = (0..data.columns()).filter_map(|column| numbers_in(data, column));
            target.check_range(columns.flat_map(|cells| cells.skip(first).take(count)))?;
            (0..count).for_each(|row| target.write_row(row, &data.decoded_numbers(first + row)));
        } else {
            (0..count).for_each(|row| target.write_row(row, &data.row(first + row)));
        }
        Ok(())
    })
}

/// What a cell can be besides 0 and 1. NaN stands for any real number.
pub(super) fn possible_values(data: &Dataset, is_decoded: bool) -> Vec<f32> {
    let reading = data.reading();
    let is_discrete = matches!(reading.binarize, None | Some(Binarize::Threshold));
    if !is_discrete || rbm_data::gaps_of(data).is_some() {
        return vec![f32::NAN];
    }
    let last_code = |count: usize| vec![(count - 1) as f32];
    let values_of = |kind: &ColumnKind| match kind {
        ColumnKind::Binary => Vec::new(),
        ColumnKind::Categorical(levels) => {
            numbers_of(levels).filter(|_| is_decoded).unwrap_or_else(|| last_code(levels.len()))
        }
        ColumnKind::Binned(bins) if !is_decoded => last_code(bins.labels().len()),
        ColumnKind::Binned(_) | ColumnKind::Real(_) => vec![f32::NAN],
    };
    reading.kinds.iter().flat_map(values_of).collect()
}

/// Gives the weighted mean of each column's known cells. A categorical or binned column has the
/// share of each of its levels or bins, and a real one the mean of its standardised cells.
///
/// @param[in]  data   The data set.
/// @param[out] means  A vector with an element for each of the "units" of rbm_dataset_inspect.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_get_means(
    data: Option<&rbm_dataset>,
    means: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        require!(data);
        Target::vector(means, "means", units_of(&data.0).count())?.write(&data.0.means());
        Ok(())
    })
}

/// Counts the binary cells that are exactly 1, after any thresholding and flipping.
///
/// @param[in]  data  The data set.
/// @param[out] ones  Their number.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_count_ones(
    data: Option<&rbm_dataset>,
    ones: Option<Out<u64>>,
) -> rbm_status {
    guard(|| {
        require!(data, ones);
        ones.write(data.0.ones());
        Ok(())
    })
}

/// Says that each row is a picture, line after line. Models trained on it remember that.
///
/// @param[in,out] data    The data set. Its clones are not affected.
/// @param[in]     height  The lines of a picture.
/// @param[in]     width   The pixels in a line.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_set_image_shape(
    data: Option<&mut rbm_dataset>,
    height: usize,
    width: usize,
) -> rbm_status {
    guard(|| {
        require!(data);
        let pictures = data.0.clone().with_image_shape(height, width);
        data.0 = pictures.map_err(blame("height and width"))?;
        Ok(())
    })
}
