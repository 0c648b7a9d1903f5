//! What the watch says

use std::ffi::c_char;
use std::sync::PoisonError;

use super::training::{lock, rbm_trainer};
use crate::arguments::{item, required};
use crate::failure::guard;
use crate::outputs::{Growing, word};
use crate::strings::c_string;
use crate::types::status::rbm_status;

/// One thing that a trainer's watch has to say. The option "watch" turns that on and off.
#[repr(C)]
pub struct rbm_event {
    size: usize,
    /// The updates that had been made.
    updates: u64,
    /// "rolled-back", "kept-best" or "uneven-modes". Later versions may add others.
    kind: *const c_char,
    /// A sentence for people. It lasts as long as the trainer.
    message: *const c_char,
}

/// Gives one of the events so far. The oldest is the first.
///
/// @param[in]  trainer  The trainer.
/// @param[in]  index    Less than the events of its rbm_trainer_state.
/// @param[out] event    The answer.
/// @see rbm_trainer_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_trainer_get_event(
    trainer: Option<&rbm_trainer>,
    index: usize,
    event: *mut rbm_event,
) -> rbm_status {
    guard(|| {
        let (handle, trainer) = (required(trainer, "trainer")?, lock(trainer)?);
        // SAFETY: the caller vouches for the struct's size.
        let event = unsafe { Growing::new(event, "event") }?;
        let found = item(trainer.events(), index, "index")?;
        let mut messages = handle.messages.lock().unwrap_or_else(PoisonError::into_inner);
        let new = &trainer.events()[messages.len()..];
        messages.extend(new.iter().map(|event| c_string(&event.message)));
        let (kind, message) = (word(found.kind), messages[index].as_ptr());
        event.write(rbm_event { size: 0, updates: found.updates, kind, message });
        Ok(())
    })
}
