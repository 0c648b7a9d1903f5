//! Tables of numbers and words

use rbm::{Column, Layer};
use rbm_core::filled;
use rbm_data::check_columns;
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::levels::words_in;
use super::model::rbm_model;
use super::options::{or_defaults, rbm_options};
use crate::aliases::Text;
use crate::arguments::{require, texts};
use crate::failure::{blame, guard};
use crate::grid::{Source, Target};
use crate::outputs::{Out, hand_over};
use crate::types::matrix::{rbm_buffer, rbm_matrix};
use crate::types::status::rbm_status;
use crate::types::strings::rbm_strings;

/// Makes a data set from a copy of named columns, which are read as a file with a header is.
///
/// Options such as "real", "categorical" and "labels" can name them, and those that are not modelled
/// become labels. Where the options follow a model or a data set, they are matched by name.
///
/// @param[in]  cells    Numbers, or in a column with words the place of each cell's word among them,
///                      from 0. NaN is a missing cell.
/// @param[in]  names    A name for each column, or NULL to match them by place.
/// @param[in]  levels   A list of words for each column, which is empty for numbers, or NULL.
/// @param[in]  options  Those of RBM_USE_DATA, or NULL.
/// @param[out] data     The new handle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_dataset_new_columns(
    cells: Option<&rbm_matrix>,
    names: *const Text<'_>,
    levels: *const rbm_strings,
    options: Option<&rbm_options>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        let cells = Source::new(cells, "cells")?;
        let [_, count] = cells.shape();
        check_columns(count).map_err(blame("cells"))?;
        // SAFETY: the caller vouches for a name and a list for each column.
        let names = (!names.is_null()).then(|| unsafe { texts(names, "names", count, count) });
        // SAFETY: as above.
        let levels = (!levels.is_null()).then(|| unsafe { words_in(levels, count, count) });
        let (names, levels) = (names.transpose()?, levels.transpose()?);
        let column = |at: usize| {
            let (name, cells) = (names.as_ref().map_or("", |names| names[at]), cells.column(at)?);
            Ok(match levels.as_ref().map(|levels| &levels[at][..]) {
                None | Some([]) => Column::of_numbers(name, cells),
                Some(words) => {
                    Column::of_codes(name, cells, words.iter().map(|&it| it.into()).collect())
                }
            })
        };
        let columns = (0..count).map(column).collect::<crate::failure::Result<Vec<_>>>()?;
        Ok(rbm_dataset(rbm::data_from_columns(&columns, &or_defaults(options).data)?))
    })
}

/// Copies out 1 / sigma^2 of each Gaussian unit, in standardised units, and 0 for any other.
///
/// Such a unit adds -precision * v^2 / 2 to the model's exponent. The "deviations" of
/// rbm_model_inspect are each real column's sigma in its own units.
///
/// @param[in]  model       The model.
/// @param[out] precisions  A vector with an element for each visible unit.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_get_precisions(
    model: Option<&rbm_model>,
    precisions: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        require!(model);
        let units = model.0.units(Layer::Visible);
        let target = Target::vector(precisions, "precisions", units)?;
        target.write(&model.0.precisions().map_or_else(|| filled(0.0, 1, units), Ok)?);
        Ok(())
    })
}

/// Sets the precisions. A binary column that gets a positive one becomes real, and is not
/// standardised. A real column keeps its scale. All other units must have 0.
///
/// @param[in,out] model       The model.
/// @param[in]     precisions  A vector with an element for each visible unit.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_set_precisions(
    model: Option<&mut rbm_model>,
    precisions: Option<&rbm_matrix>,
) -> rbm_status {
    guard(|| {
        require!(model);
        let values = Source::vector(precisions, "precisions", model.0.units(Layer::Visible))?;
        model.0 = model.0.clone().with_precisions(&values).map_err(blame("precisions"))?;
        Ok(())
    })
}
