//! Sampling

use std::ffi::{c_char, c_void};

use rbm::{Record, Samples};
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::guard::{rbm_guard, store};
use super::model::rbm_model;
use super::options::{or_defaults, rbm_options};
use super::progress::{rbm_progress_fn, watcher};
use super::record::rbm_record;
use crate::arguments::require;
use crate::failure::{Result, blame, guard, refuse};
use crate::outputs::{Out, hand_over, word};
use crate::types::status::rbm_status;

/// Visible states drawn from a model, and what is known of how they were drawn.
pub struct rbm_samples(pub(crate) Samples);

/// Draws visible states. The same seed draws the same states: change it to get others.
///
/// @param[in]  model     The model.
/// @param[in]  start     Rows at which plain chains start, or NULL.
/// @param[in]  count     The number of states.
/// @param[in]  options   Those of RBM_USE_SAMPLE, or NULL.
/// @param[in]  progress  Can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] samples   The new handle.
/// @see rbm_model_sample_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_sample(
    model: Option<&rbm_model>,
    start: Option<&rbm_dataset>,
    count: usize,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    samples: Option<Out<repr_c::Box<rbm_samples>>>,
) -> rbm_status {
    hand_over(samples, "samples", || {
        require!(model);
        draw(model, start, count, options, (progress, context)).map(rbm_samples)
    })
}

/// rbm_model_sample, with the keys of `rbm sample`, and the states as the data set "data".
///
/// @param[in]  model     The model.
/// @param[in]  start     Rows at which plain chains start, or NULL.
/// @param[in]  count     The number of states.
/// @param[in]  options   Those of RBM_USE_SAMPLE, or NULL.
/// @param[in]  progress  Can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] record    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_sample_record(
    model: Option<&rbm_model>,
    start: Option<&rbm_dataset>,
    count: usize,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || {
        require!(model);
        let drawn = draw(model, start, count, options, (progress, context))?;
        Ok(Record::of_samples(&drawn, &model.0).into())
    })
}

fn draw(
    model: &rbm_model,
    start: Option<&rbm_dataset>,
    count: usize,
    options: Option<&rbm_options>,
    (progress, context): (rbm_progress_fn, *mut c_void),
) -> Result<Samples> {
    check_count(count)?;
    let (start, options) = (start.map(|start| &start.0), &or_defaults(options).sample);
    let drawn =
        rbm::sample_with_progress(&model.0, start, count, options, watcher(progress, context));
    Ok(drawn.map_err(blame("count and options"))?)
}

pub(super) fn check_count(count: usize) -> Result<()> {
    if count == 0 {
        refuse!(RBM_ERROR_INVALID_ARGUMENT, "count must be at least 1");
    }
    Ok(())
}

/// Frees samples.
///
/// @param[in] samples  The handle, which the caller gives up, or NULL.
/// @see rbm_model_sample_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_samples_free(samples: Option<repr_c::Box<rbm_samples>>) {
    drop(samples);
}

/// Gives the states as the model sees them. If its data was flipped, so are they, and their
/// rbm_reading says so.
///
/// @param[in]  samples  The samples.
/// @param[out] data     A new handle, which shares their memory.
/// @see rbm_model_sample_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_samples_get_dataset(
    samples: Option<&rbm_samples>,
    data: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(data, "data", || {
        require!(samples);
        Ok(rbm_dataset(samples.0.rows.clone()))
    })
}

/// Says how samples were drawn.
///
/// @param[in]  samples  The samples.
/// @param[out] method   A word of the option "sample.method".
/// @see rbm_model_sample_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_samples_get_method(
    samples: Option<&rbm_samples>,
    method: Option<Out<*const c_char>>,
) -> rbm_status {
    guard(|| {
        require!(samples, method);
        method.write(word(samples.0.method));
        Ok(())
    })
}

/// Says how many independent draws the samples are worth.
///
/// @param[in]  samples  The samples.
/// @param[out] count    That number, or NaN for plain chains, which cannot tell.
/// @see rbm_model_sample_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_samples_get_effective_count(
    samples: Option<&rbm_samples>,
    count: Option<Out<f64>>,
) -> rbm_status {
    guard(|| {
        require!(samples, count);
        count.write(samples.0.effective_samples.unwrap_or(f64::NAN));
        Ok(())
    })
}

/// Gives the verdict and the modes' shares behind samples.
///
/// @param[in]  samples  The samples.
/// @param[out] guard    A new handle, which is NULL unless the method was "guarded".
/// @see rbm_model_sample_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_samples_get_guard(
    samples: Option<&rbm_samples>,
    guard: Option<Out<Option<repr_c::Box<rbm_guard>>>>,
) -> rbm_status {
    crate::failure::guard(|| {
        require!(samples, guard);
        store(guard, samples.0.guard.clone());
        Ok(())
    })
}
