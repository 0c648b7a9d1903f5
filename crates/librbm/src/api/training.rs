//! Training

use std::ffi::{CString, c_void};
use std::sync::{Mutex, MutexGuard, TryLockError};

use rbm::{Layer, Outcome, Record, Trainer};
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::model::rbm_model;
use super::options::{for_new_model, or_defaults, rbm_options};
use super::progress::{rbm_progress_fn, watcher};
use super::record::rbm_record;
use crate::aliases::Text;
use crate::arguments::{require, required, to_path};
use crate::failure::{Result, blame, guard, refuse};
use crate::outputs::{Growing, Out, hand_over};
use crate::types::status::rbm_status;

/// A model in training, with its data and its chains. Step it yourself, or let it run.
///
/// While it is in one call, any other call on it gives RBM_ERROR_BUSY, and it must not be freed.
pub struct rbm_trainer {
    trainer: Mutex<Trainer>,
    /// Buffers are checked against it before the trainer moves.
    shape: [usize; 2],
    /// The messages of its events, for C to point to. The list only grows.
    pub(crate) messages: Mutex<Vec<CString>>,
}

impl rbm_trainer {
    fn new(mut trainer: Trainer) -> Result<Self> {
        let model = trainer.model()?;
        let shape = [Layer::Visible, Layer::Hidden].map(|layer| model.units(layer));
        Ok(Self { trainer: trainer.into(), shape, messages: Mutex::default() })
    }
}

pub(crate) fn shape_of(trainer: Option<&rbm_trainer>) -> Result<[usize; 2]> {
    Ok(required(trainer, "trainer")?.shape)
}

/// How a run ended.
#[repr(C)]
pub enum rbm_outcome {
    /// It made all its updates.
    RBM_OUTCOME_FINISHED = 1,
    /// A callback stopped it. Running again goes on from there.
    RBM_OUTCOME_STOPPED = 2,
}

/// Where a trainer stands.
#[repr(C)]
pub struct rbm_trainer_state {
    size: usize,
    /// The number of updates so far.
    updates: u64,
    /// The time spent on those updates alone.
    seconds: f64,
    /// The learning rate of the next update.
    learning_rate: f64,
    /// The number of measurements that its monitor has made.
    measurements: usize,
    /// The number of its model's visible units.
    visible: usize,
    /// The number of its model's hidden units.
    hidden: usize,
    /// The number of things that its watch has had to say.
    events: usize,
}

/// A callback that reaches for its own trainer is an easy mistake, so the handle has a lock.
pub(crate) fn lock(trainer: Option<&rbm_trainer>) -> Result<MutexGuard<'_, Trainer>> {
    match required(trainer, "trainer")?.trainer.try_lock() {
        Ok(trainer) => Ok(trainer),
        Err(TryLockError::WouldBlock) => refuse!(RBM_ERROR_BUSY, "trainer is in another call"),
        Err(TryLockError::Poisoned(_)) => {
            refuse!(RBM_ERROR_INTERNAL, "trainer met a bug in an earlier call; free it")
        }
    }
}

/// Trains a new model for a whole run.
///
/// @param[in]  data      The training rows.
/// @param[in]  options   Those of RBM_USE_TRAIN, or NULL.
/// @param[in]  progress  Counts updates, or NULL. To stop and keep the model, use a trainer.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] model     The new handle.
/// @see rbm_model_train_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_train(
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    model: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(model, "model", || {
        Ok(rbm_model(finished(data, options, progress, context)?.model()?))
    })
}

/// rbm_model_train, with the fields of rbm_trainer_inspect, and the model as "model".
///
/// @param[in]  data      The training rows.
/// @param[in]  options   Those of RBM_USE_TRAIN, or NULL.
/// @param[in]  progress  Counts updates and can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] record    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_train_record(
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || {
        let mut trainer = finished(data, options, progress, context)?;
        Ok(Record::of_training(&trainer).unprinted("model", trainer.model()?).into())
    })
}

/// A new trainer at the end of its run.
fn finished(
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
) -> Result<Trainer> {
    require!(data);
    let mut trainer =
        Trainer::new(&data.0, &for_new_model(options, &data.0)).map_err(blame("options"))?;
    if trainer.run_with_progress(watcher(progress, context))? == Outcome::Stopped {
        refuse!(RBM_ERROR_CANCELLED, "cancelled by the progress callback");
    }
    Ok(trainer)
}

/// Makes a trainer of a new model.
///
/// @param[in]  data     The training rows. They also give the first biases and offsets.
/// @param[in]  options  Those of RBM_USE_TRAIN, or NULL.
/// @param[out] trainer  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_new(
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    trainer: Option<Out<repr_c::Box<rbm_trainer>>>,
) -> rbm_status {
    hand_over(trainer, "trainer", || {
        require!(data);
        let trainer = Trainer::new(&data.0, &for_new_model(options, &data.0));
        rbm_trainer::new(trainer.map_err(blame("options"))?)
    })
}

/// Makes a trainer that starts from a copy of a model. Its chains and its schedule start anew.
///
/// @param[in]  model    The model. It overrules the options on hidden units and first values.
/// @param[in]  data     The training rows.
/// @param[in]  options  Those of RBM_USE_TRAIN, or NULL.
/// @param[out] trainer  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_new_from_model(
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    trainer: Option<Out<repr_c::Box<rbm_trainer>>>,
) -> rbm_status {
    hand_over(trainer, "trainer", || {
        require!(model, data);
        rbm_trainer::new(Trainer::from_model(&model.0, &data.0, &or_defaults(options).train)?)
    })
}

/// Frees a trainer.
///
/// @param[in] trainer  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_free(trainer: Option<repr_c::Box<rbm_trainer>>) {
    drop(trainer);
}

/// Makes one update.
///
/// The rate is constant unless a length was set, such as "updates" or "time". Past that length
/// it stays at the schedule's last value, which may be zero.
///
/// @param[in,out] trainer  The trainer.
/// @param[in]     batch    The rows to learn from, or NULL for the next batch of its own data.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_step(
    trainer: Option<&rbm_trainer>,
    batch: Option<&rbm_dataset>,
) -> rbm_status {
    guard(|| {
        let mut trainer = lock(trainer)?;
        Ok(match batch {
            Some(batch) => trainer.step_with(&batch.0),
            None => trainer.step(),
        }?)
    })
}

/// Makes the updates that the run still lacks. Being stopped is an outcome, not an error.
///
/// @param[in,out] trainer   The trainer.
/// @param[in]     progress  Counts updates, or NULL.
/// @param[in]     context   Anything, for `progress`.
/// @param[out]    outcome   How the run ended, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_run(
    trainer: Option<&rbm_trainer>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    outcome: Option<Out<rbm_outcome>>,
) -> rbm_status {
    guard(|| {
        let ended = match lock(trainer)?.run_with_progress(watcher(progress, context))? {
            Outcome::Finished => rbm_outcome::RBM_OUTCOME_FINISHED,
            _ => rbm_outcome::RBM_OUTCOME_STOPPED,
        };
        if let Some(slot) = outcome {
            slot.write(ended);
        }
        Ok(())
    })
}

/// Copies the model out, as it is now.
///
/// If training has diverged, the first call to notice gives RBM_ERROR_DIVERGED. From then on this
/// gives the last model that was seen to be finite.
///
/// @param[in,out] trainer  The trainer.
/// @param[out]    model    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_get_model(
    trainer: Option<&rbm_trainer>,
    model: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(model, "model", || Ok(rbm_model(lock(trainer)?.model()?)))
}

/// Says where a trainer stands.
///
/// @param[in]  trainer  The trainer.
/// @param[out] state    The answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_trainer_get_state(
    trainer: Option<&rbm_trainer>,
    state: *mut rbm_trainer_state,
) -> rbm_status {
    guard(|| {
        let ([visible, hidden], trainer) = (shape_of(trainer)?, lock(trainer)?);
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(state, "state") }?.write(rbm_trainer_state {
            size: 0,
            updates: trainer.updates(),
            seconds: trainer.seconds(),
            learning_rate: trainer.learning_rate(),
            measurements: trainer.measurements().len(),
            visible,
            hidden,
            events: trainer.events().len(),
        });
        Ok(())
    })
}

/// Writes a checkpoint, whole or not at all: the model, the options, the chains and the
/// optimizer's averages, but neither the data nor a monitor. The file is also a model file.
///
/// @param[in] trainer  The trainer.
/// @param[in] path     The file to make or replace.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_save(trainer: Option<&rbm_trainer>, path: Text<'_>) -> rbm_status {
    guard(|| Ok(lock(trainer)?.save(to_path(path, "path")?)?))
}

/// Makes the trainer that was saved in a checkpoint. On the same device it goes on bit for bit,
/// or with "time" for the seconds that were left.
///
/// @param[in]  path     The checkpoint.
/// @param[in]  data     The rows that the saved trainer was made with. Others are refused.
/// @param[in]  options  "threads" and "device", or NULL. The rest are the checkpoint's.
/// @param[out] trainer  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_resume(
    path: Text<'_>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    trainer: Option<Out<repr_c::Box<rbm_trainer>>>,
) -> rbm_status {
    hand_over(trainer, "trainer", || {
        require!(data);
        rbm_trainer::new(Trainer::resume(
            to_path(path, "path")?,
            &data.0,
            &or_defaults(options).run,
        )?)
    })
}
