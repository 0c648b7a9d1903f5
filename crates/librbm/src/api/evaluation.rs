//! Log Z and the likelihood

use std::ffi::{c_char, c_void};

use rbm::{Evaluation, Reading, Record};
use rbm_data::decode_order;
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::guard::{rbm_guard, store};
use super::model::rbm_model;
use super::options::{or_defaults, rbm_options};
use super::progress::{rbm_progress_fn, watcher};
use super::record::rbm_record;
use crate::arguments::require;
use crate::failure;
use crate::grid::Target;
use crate::outputs::{Growing, Out, hand_over, word};
use crate::types::matrix::rbm_buffer;
use crate::types::status::rbm_status;

/// A model's log Z and, given data, its likelihood.
#[repr(C)]
pub struct rbm_evaluation {
    size: usize,
    /// How log Z was found, as a word of the option "method". Never "auto".
    method: *const c_char,
    /// The natural logarithm of the uncentered model's partition function.
    log_z: f64,
    /// The standard error of log_z, and so of log_likelihood; 0 if they are exact. It includes
    /// that of annealing missing cells, which is the likelihood's alone. It measures the
    /// spread among the chains, and cannot show mass that none of them reached.
    std_error: f64,
    /// For an estimate, how many equally weighted chains it is worth.
    effective_samples: f64,
    /// The number of rows of the data, or 0.
    rows: usize,
    /// The mean of ln p(v) over those rows, in nats.
    log_likelihood: f64,
    /// The time that the evaluation took.
    seconds: f64,
}

impl From<&Evaluation> for rbm_evaluation {
    fn from(found: &Evaluation) -> Self {
        Self {
            size: 0,
            method: word(found.method),
            log_z: found.log_z,
            std_error: found.std_error,
            effective_samples: found.effective_samples.unwrap_or(f64::NAN),
            rows: found.rows.unwrap_or(0),
            log_likelihood: found.log_likelihood.unwrap_or(f64::NAN),
            seconds: found.seconds,
        }
    }
}

/// Finds log Z, exactly or by an estimate, and the mean log-likelihood of some rows.
///
/// @param[in]  model       The model.
/// @param[in]  data        The rows, or NULL for log Z alone.
/// @param[in]  options     Those of RBM_USE_EVALUATE, or NULL.
/// @param[in]  progress    Can cancel, or NULL.
/// @param[in]  context     Anything, for `progress`.
/// @param[out] evaluation  The result.
/// @param[out] guard       Where to store a new handle, or NULL. That handle is NULL unless the
///                         method was "guarded".
/// @see rbm_model_evaluate_record
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_model_evaluate(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    evaluation: *mut rbm_evaluation,
    guard: Option<Out<Option<repr_c::Box<rbm_guard>>>>,
) -> rbm_status {
    failure::guard(|| {
        require!(model);
        // SAFETY: the caller vouches for the struct's size.
        let evaluation = unsafe { Growing::new(evaluation, "evaluation") }?;
        let (data, options) = (data.map(|data| &data.0), &or_defaults(options).eval);
        let found =
            rbm::evaluate_with_progress(&model.0, data, options, watcher(progress, context))?;
        evaluation.write((&found).into());
        if let Some(guard) = guard {
            store(guard, found.guard);
        }
        Ok(())
    })
}

/// rbm_model_evaluate, with the keys of `rbm eval`. Each mode also has its "visible_means", with
/// any flip undone.
///
/// @param[in]  model     The model.
/// @param[in]  data      The rows, or NULL for log Z alone.
/// @param[in]  options   Those of RBM_USE_EVALUATE, or NULL.
/// @param[in]  progress  Can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] record    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_evaluate_record(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || {
        require!(model);
        let (data, options) = (data.map(|data| &data.0), &or_defaults(options).eval);
        let found =
            rbm::evaluate_with_progress(&model.0, data, options, watcher(progress, context))?;
        Ok(Record::of_evaluation(&found, &model.0).into())
    })
}

/// Computes p(v) for all visible states of a model that has at most 2^26.
///
/// Element k belongs to the state that spells k in binary, with the first unit as the most
/// significant digit: 00...0, 00...1, and so on to 11...1. The digit of a categorical column is
/// the code of its level, and counts up to the number of those.
///
/// @param[in]  model          The model.
/// @param[in]  options        Those of RBM_USE_COMPUTE, or NULL.
/// @param[in]  progress       Counts states and can cancel, or NULL.
/// @param[in]  context        Anything, for `progress`.
/// @param[out] probabilities  A vector with an element for each state.
/// @see rbm_model_compute_decoded_distribution
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_compute_distribution(
    model: Option<&rbm_model>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    probabilities: Option<&rbm_buffer>,
) -> rbm_status {
    distribution(model, options, (progress, context), probabilities, |_, _| {})
}

/// rbm_model_compute_distribution, for the states as the training data had them before any flip.
///
/// @param[in]  model          The model.
/// @param[in]  options        Those of RBM_USE_COMPUTE, or NULL.
/// @param[in]  progress       Counts states and can cancel, or NULL.
/// @param[in]  context        Anything, for `progress`.
/// @param[out] probabilities  A vector with an element for each state.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_compute_decoded_distribution(
    model: Option<&rbm_model>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    probabilities: Option<&rbm_buffer>,
) -> rbm_status {
    distribution(model, options, (progress, context), probabilities, decode_order)
}

fn distribution(
    model: Option<&rbm_model>,
    options: Option<&rbm_options>,
    (progress, context): (rbm_progress_fn, *mut c_void),
    probabilities: Option<&rbm_buffer>,
    reorder: fn(&Reading, &mut [f64]),
) -> rbm_status {
    failure::guard(|| {
        require!(model, probabilities);
        let run = &or_defaults(options).run;
        // This comes first, so that a model that is too large is not taken for a wrong buffer.
        let mut found = rbm::distribution_with_progress(&model.0, run, watcher(progress, context))?;
        reorder(&model.0.provenance().reading, &mut found);
        Target::vector(Some(probabilities), "probabilities", found.len())?.write(&found);
        Ok(())
    })
}
