//! Measuring during training

use std::ffi::c_char;

use rbm::Measurement;

use super::dataset::rbm_dataset;
use super::options::{or_defaults, rbm_options};
use super::training::{lock, rbm_trainer};
use crate::aliases::Text;
use crate::arguments::{item, to_path};
use crate::failure::guard;
use crate::outputs::{Growing, word};
use crate::types::status::rbm_status;

/// One number that a monitor found.
#[repr(C)]
pub struct rbm_measurement {
    size: usize,
    /// The updates that had been made.
    updates: u64,
    /// What was measured, as in the log: "exact_log_likelihood" or "weight_norm", for example.
    name: *const c_char,
    value: f64,
    /// Its standard error, if it is an estimate.
    std_error: f64,
}

/// From now on, measures the model: before the next update, at intervals, and at the end of the
/// run. That changes no parameter. Any earlier monitor is dropped, with its measurements.
///
/// @param[in,out] trainer  The trainer.
/// @param[in]     valid    Validation rows to measure likelihoods on too, or NULL.
/// @param[in]     options  Those of RBM_USE_MONITOR, or NULL.
/// @param[in]     log      A file to replace, or NULL. It gets a line for each measured update as
///                         it comes: JSON Lines if it ends in ".jsonl", and otherwise CSV.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_monitor(
    trainer: Option<&rbm_trainer>,
    valid: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    log: Text<'_>,
) -> rbm_status {
    guard(|| {
        let (valid, log) = (valid.map(|valid| &valid.0), log.map(|_| to_path(log, "log")));
        Ok(lock(trainer)?.monitor(&or_defaults(options).monitor, valid, log.transpose()?)?)
    })
}

/// Gives one of the measurements so far. The oldest is the first.
///
/// @param[in]  trainer      The trainer.
/// @param[in]  index        Less than the measurements of its rbm_trainer_state.
/// @param[out] measurement  The answer.
/// @see rbm_trainer_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_trainer_get_measurement(
    trainer: Option<&rbm_trainer>,
    index: usize,
    measurement: *mut rbm_measurement,
) -> rbm_status {
    guard(|| {
        let trainer = lock(trainer)?;
        // SAFETY: the caller vouches for the struct's size.
        let measurement = unsafe { Growing::new(measurement, "measurement") }?;
        let &Measurement { updates, name, value, std_error, .. } =
            item(trainer.measurements(), index, "index")?;
        let (name, std_error) = (word(name), std_error.unwrap_or(f64::NAN));
        measurement.write(rbm_measurement { size: 0, updates, name, value, std_error });
        Ok(())
    })
}
