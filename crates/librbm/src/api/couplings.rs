//! Couplings of columns, and effects of changes

use std::ffi::c_void;

use rbm::Record;
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::model::rbm_model;
use super::options::{or_defaults, rbm_options};
use super::progress::{rbm_progress_fn, watcher};
use super::record::rbm_record;
use crate::arguments::require;
use crate::outputs::{Out, hand_over};
use crate::types::status::rbm_status;

/// Ranks the pairs of columns by how strongly a model couples them.
///
/// The record has the keys of `rbm couplings`, and its table as arrays, the highest score first:
/// "first" and "second", which count from 1, "score", and "coupling". That is the J of spins of -1
/// and 1, and NaN unless both columns are binary.
///
/// @param[in]  model     The model.
/// @param[in]  data      The rows to take the mean over, or NULL for samples of the model.
/// @param[in]  options   Those of RBM_USE_COUPLINGS, or NULL.
/// @param[in]  progress  Can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] record    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_couplings(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || {
        require!(model);
        let (data, options) = (data.map(|data| &data.0), &or_defaults(options).couplings);
        let found =
            rbm::couplings_with_progress(&model.0, data, options, watcher(progress, context))?;
        Ok(Record::of_couplings(&found).with_pairs(&found)?.into())
    })
}

/// Finds what each single change of each row adds to its ln p. Missing cells are summed out.
///
/// The record has the keys of `rbm effects`, and its table as arrays: "row" and "column", which
/// count from 1, "from", "to" and "effect". "from" and "to" are as in the decoded rows of its data
/// set "data", whose legend has their words.
///
/// @param[in]  model     The model.
/// @param[in]  data      The rows.
/// @param[in]  options   Those of RBM_USE_EFFECTS, or NULL.
/// @param[in]  progress  Counts rows and can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] record    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_effects(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || {
        require!(model, data);
        let (options, progress) = (&or_defaults(options).effects, watcher(progress, context));
        let found = rbm::effects_with_progress(&model.0, &data.0, options, progress)?;
        Ok(Record::of_effects(&found).with_changes(&found)?.into())
    })
}
