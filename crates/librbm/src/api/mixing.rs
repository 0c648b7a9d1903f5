//! How well chains mix

use rbm::Mixing;

use super::sampling::rbm_samples;
use super::training::{lock, rbm_trainer};
use crate::arguments::require;
use crate::failure::{Result, guard};
use crate::grid::Target;
use crate::outputs::Growing;
use crate::types::matrix::rbm_buffer;
use crate::types::status::rbm_status;

/// How often a sampler's proposals were accepted.
#[repr(C)]
pub struct rbm_mixing {
    size: usize,
    /// The temperatures of parallel tempering, or 0 for another sampler.
    temperatures: usize,
    /// The share of accepted tempered transitions.
    acceptance_rate: f64,
}

fn write(
    found: &Mixing,
    mixing: Growing<rbm_mixing>,
    betas: Option<&rbm_buffer>,
    swap_rates: Option<&rbm_buffer>,
) -> Result<()> {
    let target = |buffer: Option<_>, name, length| {
        buffer.map(|buffer| Target::vector(Some(buffer), name, length)).transpose()
    };
    let temperatures = found.betas.len();
    let betas = target(betas, "betas", temperatures)?;
    let swap_rates = target(swap_rates, "swap_rates", temperatures.saturating_sub(1))?;
    betas.inspect(|target| target.write(&found.betas));
    swap_rates.inspect(|target| target.write(&found.swap_rates));
    let acceptance_rate = found.acceptance_rate.unwrap_or(f64::NAN);
    mixing.write(rbm_mixing { size: 0, temperatures, acceptance_rate });
    Ok(())
}

/// Says how a trainer's chains have mixed since the start.
///
/// @param[in]  trainer     The trainer.
/// @param[out] mixing      The answer.
/// @param[out] betas       A vector of the inverse temperatures, from 1 down to 0, or NULL.
/// @param[out] swap_rates  A vector of the share of accepted swaps between each of those and the
///                         next, or NULL.
/// @see rbm_trainer_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_trainer_get_mixing(
    trainer: Option<&rbm_trainer>,
    mixing: *mut rbm_mixing,
    betas: Option<&rbm_buffer>,
    swap_rates: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        // SAFETY: the caller vouches for the struct's size.
        let mixing = unsafe { Growing::new(mixing, "mixing") }?;
        write(&lock(trainer)?.mixing(), mixing, betas, swap_rates)
    })
}

/// Says how the chains behind some samples mixed after their burn-in.
///
/// @param[in]  samples     The samples.
/// @param[out] mixing      The answer.
/// @param[out] betas       As for rbm_trainer_get_mixing, or NULL.
/// @param[out] swap_rates  As for rbm_trainer_get_mixing, or NULL.
/// @see rbm_model_sample_record
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_samples_get_mixing(
    samples: Option<&rbm_samples>,
    mixing: *mut rbm_mixing,
    betas: Option<&rbm_buffer>,
    swap_rates: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        require!(samples);
        // SAFETY: the caller vouches for the struct's size.
        write(&samples.0.mixing, unsafe { Growing::new(mixing, "mixing") }?, betas, swap_rates)
    })
}
