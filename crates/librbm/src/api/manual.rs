//! The parts of an update, for a sampler or an optimizer of the caller's

use rbm::Record;
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::model::{parameters, rbm_model, to_layer};
use super::record::rbm_record;
use super::training::{lock, rbm_trainer, shape_of};
use crate::aliases::LayerCode;
use crate::arguments::require;
use crate::failure::{blame, guard};
use crate::grid::Target;
use crate::outputs::{Out, hand_over};
use crate::types::matrix::{rbm_buffer, rbm_matrix};
use crate::types::status::rbm_status;

/// Makes one update with the caller's samples of the model. The trainer's chains stay as they are.
///
/// @param[in,out] trainer    The trainer.
/// @param[in]     batch      The rows to learn from, or NULL for the next batch of its own data.
/// @param[in]     negatives  Visible states drawn from the model, any number of them.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_step_with_negatives(
    trainer: Option<&rbm_trainer>,
    batch: Option<&rbm_dataset>,
    negatives: Option<&rbm_dataset>,
) -> rbm_status {
    guard(|| {
        require!(negatives);
        Ok(lock(trainer)?.step_with_negatives(batch.map(|batch| &batch.0), &negatives.0)?)
    })
}

/// Does all of an update but its step: moves the chains, slides the offsets and counts the update.
///
/// The gradient is that of the mean log-likelihood in the centered parametrisation: the way up. It
/// includes the pull toward a sparsity target, but no weight decay.
///
/// @param[in,out] trainer       The trainer.
/// @param[in]     batch         The rows to learn from, or NULL for the next batch of its data.
/// @param[in]     negatives     Visible states drawn from the model, or NULL for its sampler.
/// @param[out]    weights       The gradient for W: a row for each visible unit.
/// @param[out]    visible_bias  A vector, for the centered visible biases.
/// @param[out]    hidden_bias   A vector, for the centered hidden biases.
/// @see rbm_trainer_compute_gradient_record
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_compute_gradient(
    trainer: Option<&rbm_trainer>,
    batch: Option<&rbm_dataset>,
    negatives: Option<&rbm_dataset>,
    weights: Option<&rbm_buffer>,
    visible_bias: Option<&rbm_buffer>,
    hidden_bias: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        let [visible, hidden] = shape_of(trainer)?;
        let weights = Target::matrix(weights, "weights", [visible, hidden])?;
        let visible_bias = Target::vector(visible_bias, "visible_bias", visible)?;
        let hidden_bias = Target::vector(hidden_bias, "hidden_bias", hidden)?;
        let gradient = lock(trainer)?.gradient(batch.map(|it| &it.0), negatives.map(|it| &it.0))?;
        weights.write(&gradient.weights);
        visible_bias.write(&gradient.visible_bias);
        hidden_bias.write(&gradient.hidden_bias);
        Ok(())
    })
}

/// rbm_trainer_compute_gradient, with the arrays "weights", row after row, "visible_bias",
/// "hidden_bias" and "precisions". The last is nothing unless a column is real. rbm_trainer_apply
/// leaves the precisions alone, and rbm_trainer_set_model sets them.
///
/// @param[in,out] trainer    The trainer.
/// @param[in]     batch      The rows to learn from, or NULL for the next batch of its data.
/// @param[in]     negatives  Visible states drawn from the model, or NULL for its sampler.
/// @param[out]    record     The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_compute_gradient_record(
    trainer: Option<&rbm_trainer>,
    batch: Option<&rbm_dataset>,
    negatives: Option<&rbm_dataset>,
    record: Option<Out<repr_c::Box<rbm_record>>>,
) -> rbm_status {
    hand_over(record, "record", || {
        let gradient = lock(trainer)?.gradient(batch.map(|it| &it.0), negatives.map(|it| &it.0))?;
        Ok(Record::default()
            .unprinted("weights", gradient.weights)
            .unprinted("visible_bias", gradient.visible_bias)
            .unprinted("hidden_bias", gradient.hidden_bias)
            .unprinted("precisions", gradient.precisions)
            .into())
    })
}

/// Adds changes to the weights and to the centered biases, as they are. The learning rate times
/// the gradient gives the plain update.
///
/// @param[in,out] trainer       The trainer.
/// @param[in]     weights       The change of W: a row for each visible unit.
/// @param[in]     visible_bias  A vector, for the centered visible biases.
/// @param[in]     hidden_bias   A vector, for the centered hidden biases.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_apply(
    trainer: Option<&rbm_trainer>,
    weights: Option<&rbm_matrix>,
    visible_bias: Option<&rbm_matrix>,
    hidden_bias: Option<&rbm_matrix>,
) -> rbm_status {
    guard(|| {
        let shape = Some(shape_of(trainer)?);
        let [weights, b, c] = parameters(weights, visible_bias, hidden_bias, shape)?;
        Ok(lock(trainer)?.apply(&weights, &b, &c)?)
    })
}

/// Replaces the parameters and the offsets. The chains, the optimizer's averages and the count of
/// updates stay.
///
/// @param[in,out] trainer  The trainer.
/// @param[in]     model    A model of the same size, to copy them from.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_set_model(
    trainer: Option<&rbm_trainer>,
    model: Option<&rbm_model>,
) -> rbm_status {
    guard(|| {
        require!(model);
        Ok(lock(trainer)?.set_model(&model.0)?)
    })
}

/// Gives the states of the persistent chains; of parallel tempering, each ladder's coldest.
///
/// A chain's state is its hidden layer. The visible one is drawn from it, which disturbs nothing.
///
/// @param[in]  trainer  The trainer.
/// @param[in]  layer    The layer whose states are wanted.
/// @param[out] states   A new handle, with a row for each chain.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_get_chains(
    trainer: Option<&rbm_trainer>,
    layer: LayerCode,
    states: Option<Out<repr_c::Box<rbm_dataset>>>,
) -> rbm_status {
    hand_over(states, "states", || Ok(rbm_dataset(lock(trainer)?.chains(to_layer(layer)?)?)))
}

/// Puts those chains at the caller's states. From visible states, the hidden ones are drawn.
///
/// @param[in,out] trainer  The trainer.
/// @param[in]     layer    The layer that the states belong to.
/// @param[in]     states   A row for each chain.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_trainer_set_chains(
    trainer: Option<&rbm_trainer>,
    layer: LayerCode,
    states: Option<&rbm_dataset>,
) -> rbm_status {
    guard(|| {
        require!(states);
        Ok(lock(trainer)?.set_chains(to_layer(layer)?, &states.0).map_err(blame("states"))?)
    })
}
