//! A model on rows: scores, completions and features

use std::ffi::c_void;

use rbm::Record;
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::evaluation::rbm_evaluation;
use super::guard::{rbm_guard, store};
use super::model::rbm_model;
use super::options::{or_defaults, rbm_options};
use super::progress::{rbm_progress_fn, watcher};
use super::record::rbm_record;
use crate::arguments::require;
use crate::failure;
use crate::grid::Target;
use crate::outputs::{Growing, Out, hand_over};
use crate::types::matrix::rbm_buffer;
use crate::types::status::rbm_status;

/// rbm_model_evaluate, and each row's own log-probability. Missing cells are summed out.
///
/// @param[in]  model              The model.
/// @param[in]  data               The rows.
/// @param[in]  options            Those of RBM_USE_EVALUATE, or NULL.
/// @param[in]  progress           Can cancel, or NULL.
/// @param[in]  context            Anything, for `progress`.
/// @param[out] log_probabilities  A vector with an element for each row, in nats.
/// @param[out] std_errors         A vector for the standard error of each, or NULL.
/// @param[out] evaluation         log Z, and the mean of the rows.
/// @param[out] guard              As for rbm_model_evaluate, or NULL.
/// @see rbm_model_score_record
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_score(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    log_probabilities: Option<&rbm_buffer>,
    std_errors: Option<&rbm_buffer>,
    evaluation: *mut rbm_evaluation,
    guard: Option<Out<Option<repr_c::Box<rbm_guard>>>>,
) -> rbm_status {
    failure::guard(|| {
        require!(model, data);
        let (rows, options) = (data.0.rows(), &or_defaults(options).eval);
        let values = Target::vector(log_probabilities, "log_probabilities", rows)?;
        let errors =
            std_errors.map(|it| Target::vector(Some(it), "std_errors", rows)).transpose()?;
        // SAFETY: the caller vouches for the struct's size.
        let evaluation = unsafe { Growing::new(evaluation, "evaluation") }?;
        let found =
            rbm::score_with_progress(&model.0, &data.0, options, watcher(progress, context))?;
        values.write(&found.log_probabilities);
        errors.inspect(|errors| errors.write(&found.std_errors));
        evaluation.write((&found.evaluation).into());
        if let Some(guard) = guard {
            store(guard, found.evaluation.guard);
        }
        Ok(())
    })
}

/// rbm_model_score, with the fields of rbm_model_evaluate_record, and the arrays
/// "log_probabilities" and "std_errors".
///
/// @param[in]  model     The model.
/// @param[in]  data      The rows.
/// @param[in]  options   Those of RBM_USE_EVALUATE, or NULL.
/// @param[in]  progress  Can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] record    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_score_record(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || {
        require!(model, data);
        let (options, progress) = (&or_defaults(options).eval, watcher(progress, context));
        let found = rbm::score_with_progress(&model.0, &data.0, options, progress)?;
        Ok(Record::of_scores(&found, &model.0).into())
    })
}

/// Fills in missing cells, and the columns in "fill.columns", from the rest of each row.
///
/// With "fill" set to "probabilities", a categorical column becomes a column for each level. A
/// real or binned cell gets its mean, and "fill.spread" appends a column NAME_sd for each such column.
///
/// @param[in]  model     The model.
/// @param[in]  data      The rows.
/// @param[in]  options   Those of RBM_USE_COMPLETE, or NULL.
/// @param[in]  progress  Counts rows and can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] whole     A new handle, with the same labels and weights.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_complete(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    whole: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(whole, "whole", || {
        require!(model, data);
        let (options, progress) = (&or_defaults(options).complete, watcher(progress, context));
        Ok(rbm_dataset(rbm::complete_with_progress(&model.0, &data.0, options, progress)?))
    })
}

/// Gives the hidden units' probabilities for each row, as data that can be trained on. Missing
/// cells are summed out.
///
/// @param[in]  model     The model.
/// @param[in]  data      The rows.
/// @param[in]  options   Those of RBM_USE_TRANSFORM, or NULL.
/// @param[in]  progress  Can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] hidden    A new handle, with the same labels and weights.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_transform(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    hidden: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(hidden, "hidden", || {
        require!(model, data);
        let (options, progress) = (&or_defaults(options).transform, watcher(progress, context));
        Ok(rbm_dataset(rbm::transform_with_progress(&model.0, &data.0, options, progress)?))
    })
}
