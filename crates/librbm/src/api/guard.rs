//! What the guarded estimate found

use std::ffi::c_char;

use rbm::{Guard, Mode};
use safer_ffi::prelude::repr_c;

use crate::arguments::{item, require};
use crate::failure;
use crate::grid::Target;
use crate::outputs::{Growing, Out, word};
use crate::types::matrix::rbm_buffer;
use crate::types::status::rbm_status;

/// The verdict of the guarded estimate, its bound and the modes that it knows.
pub struct rbm_guard(Guard);

/// Stores a new handle, or NULL if the method was not the guarded one.
pub(super) fn store(slot: Out<Option<repr_c::Box<rbm_guard>>>, found: Option<Guard>) {
    slot.write(found.map(|guard| Box::new(rbm_guard(guard)).into()));
}

/// What the guarded estimate adds to log Z and its error.
#[repr(C)]
pub struct rbm_guard_summary {
    size: usize,
    /// "consistent", "ais-missed-mass" or "unconverged". The first proves nothing.
    verdict: *const c_char,
    /// A proven lower bound on log Z.
    log_z_lower_bound: f64,
    /// What plain AIS gives with the same options.
    ais_log_z: f64,
    /// The standard error that plain AIS claims.
    ais_std_error: f64,
    /// The number of known modes that hold a hundredth of the mass or more.
    modes: usize,
}

/// The states around one mode.
#[repr(C)]
pub struct rbm_mode {
    size: usize,
    /// Its share of the mass. Modes of independent parts of a model overlap.
    share: f64,
    /// The share of that same mass which AIS found there.
    ais_share: f64,
    /// Whether AIS missed mass, and found less than half of this mode's.
    is_missed: bool,
}

/// Frees a guard.
///
/// @param[in] guard  The handle, which the caller gives up, or NULL.
/// @see rbm_model_evaluate_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_guard_free(guard: Option<repr_c::Box<rbm_guard>>) {
    drop(guard);
}

/// Gives the verdict and the bound.
///
/// @param[in]  guard    The guard.
/// @param[out] summary  The answer.
/// @see rbm_model_evaluate_record
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_guard_get_summary(
    guard: Option<&rbm_guard>,
    summary: *mut rbm_guard_summary,
) -> rbm_status {
    failure::guard(|| {
        require!(guard);
        let Guard { verdict, log_z_lower_bound, ais_log_z, ais_std_error, .. } = guard.0;
        let (verdict, modes) = (word(verdict), guard.0.modes.len());
        // SAFETY: the caller vouches for the struct's size.
        let summary = unsafe { Growing::new(summary, "summary") }?;
        summary.write(rbm_guard_summary {
            size: 0,
            verdict,
            log_z_lower_bound,
            ais_log_z,
            ais_std_error,
            modes,
        });
        Ok(())
    })
}

/// Describes one mode.
///
/// @param[in]  guard          The guard.
/// @param[in]  index          Which mode. The heaviest comes first.
/// @param[out] mode           The answer.
/// @param[out] visible_means  A vector of the visible units' means in its heaviest state, or NULL.
/// @see rbm_model_evaluate_record
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_guard_get_mode(
    guard: Option<&rbm_guard>,
    index: usize,
    mode: *mut rbm_mode,
    visible_means: Option<&rbm_buffer>,
) -> rbm_status {
    failure::guard(|| {
        require!(guard);
        // SAFETY: the caller vouches for the struct's size.
        let mode = unsafe { Growing::new(mode, "mode") }?;
        let &Mode { share, ais_share, is_missed, visible_means: ref means, .. } =
            item(&guard.0.modes, index, "index")?;
        if visible_means.is_some() {
            Target::vector(visible_means, "visible_means", means.len())?.write(means);
        }
        mode.write(rbm_mode { size: 0, share, ais_share, is_missed });
        Ok(())
    })
}
