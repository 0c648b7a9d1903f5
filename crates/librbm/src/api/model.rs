//! Models

use rbm::{Layer, Model};
use safer_ffi::prelude::repr_c;

use crate::aliases::LayerCode;
use crate::arguments::require;
use crate::failure::{Result, guard, refuse};
use crate::grid::{Source, Target};
use crate::outputs::{Out, hand_over};
use crate::types::matrix::{rbm_buffer, rbm_matrix};
use crate::types::status::rbm_status;

/// A restricted Boltzmann machine: p(v, h) is proportional to exp(v'Wh + b'v + c'h).
///
/// It also has offsets, mu and lambda, around which training takes its steps. They are no part of
/// the distribution. Parameters are stored as floats.
pub struct rbm_model(pub(crate) Model);

/// One of a model's two layers.
#[repr(C)]
pub enum rbm_layer {
    /// The units that hold the data.
    RBM_VISIBLE = 1,
    /// The latent units.
    RBM_HIDDEN = 2,
}

pub(crate) fn to_layer(code: LayerCode) -> Result<Layer> {
    match code {
        _ if code == rbm_layer::RBM_VISIBLE as LayerCode => Ok(Layer::Visible),
        _ if code == rbm_layer::RBM_HIDDEN as LayerCode => Ok(Layer::Hidden),
        _ => refuse!(RBM_ERROR_INVALID_ARGUMENT, "layer is {code}, not an rbm_layer"),
    }
}

fn shape_of(model: &Model) -> [usize; 2] {
    [Layer::Visible, Layer::Hidden].map(|layer| model.units(layer))
}

/// Makes a model from a copy of its uncentered parameters. Its offsets are zero.
///
/// @param[in]  weights       W: a row for each visible unit, a column for each hidden one.
/// @param[in]  visible_bias  The vector b.
/// @param[in]  hidden_bias   The vector c.
/// @param[out] model         The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_new(
    weights: Option<&rbm_matrix>,
    visible_bias: Option<&rbm_matrix>,
    hidden_bias: Option<&rbm_matrix>,
    model: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(model, "model", || {
        let [weights, b, c] = parameters(weights, visible_bias, hidden_bias, None)?;
        Ok(rbm_model(Model::new(weights, b, c)?))
    })
}

/// W, b and c, for a model of this shape or of any.
pub(crate) fn parameters(
    weights: Option<&rbm_matrix>,
    visible_bias: Option<&rbm_matrix>,
    hidden_bias: Option<&rbm_matrix>,
    shape: Option<[usize; 2]>,
) -> Result<[Vec<f32>; 3]> {
    let weights = Source::new(weights, "weights")?;
    let [visible, hidden] = shape.unwrap_or(weights.shape());
    let weights = weights.with_shape([visible, hidden])?;
    // The biases vouch for the shape of the weights before any of those is read.
    let b = Source::vector(visible_bias, "visible_bias", visible)?;
    let c = Source::vector(hidden_bias, "hidden_bias", hidden)?;
    Ok([weights.values()?, b, c])
}

fn offsets(
    [visible, hidden]: [usize; 2],
    visible_offset: Option<&rbm_matrix>,
    hidden_offset: Option<&rbm_matrix>,
) -> Result<[Vec<f32>; 2]> {
    let mu = Source::vector(visible_offset, "visible_offset", visible)?;
    Ok([mu, Source::vector(hidden_offset, "hidden_offset", hidden)?])
}

/// Makes a model from a copy of its centered parameters.
///
/// @param[in]  weights         W: a row for each visible unit, a column for each hidden one.
/// @param[in]  visible_bias    The vector b + W lambda.
/// @param[in]  hidden_bias     The vector c + W'mu.
/// @param[in]  visible_offset  The vector mu, in [0, 1].
/// @param[in]  hidden_offset   The vector lambda, in [0, 1].
/// @param[out] model           The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_new_centered(
    weights: Option<&rbm_matrix>,
    visible_bias: Option<&rbm_matrix>,
    hidden_bias: Option<&rbm_matrix>,
    visible_offset: Option<&rbm_matrix>,
    hidden_offset: Option<&rbm_matrix>,
    model: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(model, "model", || {
        let [weights, b, c] = parameters(weights, visible_bias, hidden_bias, None)?;
        let [mu, lambda] = offsets([b.len(), c.len()], visible_offset, hidden_offset)?;
        Ok(rbm_model(Model::from_centered(weights, b, c, &mu, &lambda)?))
    })
}

/// Copies a model.
///
/// @param[in]  model  The model.
/// @param[out] copy   The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_clone(
    model: Option<&rbm_model>,
    copy: Option<Out<repr_c::Box<rbm_model>>>,
) -> rbm_status {
    hand_over(copy, "copy", || {
        require!(model);
        Ok(rbm_model(model.0.clone()))
    })
}

/// Frees a model.
///
/// @param[in] model  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_free(model: Option<repr_c::Box<rbm_model>>) {
    drop(model);
}

/// Compares two models: their parameters, their offsets and their provenance.
///
/// @param[in]  model  One model.
/// @param[in]  other  Another.
/// @param[out] equal  Whether they are the same in all of these.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_compare(
    model: Option<&rbm_model>,
    other: Option<&rbm_model>,
    equal: Option<Out<bool>>,
) -> rbm_status {
    guard(|| {
        require!(model, other, equal);
        equal.write(model.0 == other.0);
        Ok(())
    })
}

/// Gives the size of a model.
///
/// @param[in]  model    The model.
/// @param[out] visible  The number of visible units: the rows of W.
/// @param[out] hidden   The number of hidden units.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_get_shape(
    model: Option<&rbm_model>,
    visible: Option<Out<usize>>,
    hidden: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(model, visible, hidden);
        visible.write(model.0.units(Layer::Visible));
        hidden.write(model.0.units(Layer::Hidden));
        Ok(())
    })
}

/// Copies W out.
///
/// @param[in]  model    The model.
/// @param[out] weights  A row for each visible unit, a column for each hidden one.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_get_weights(
    model: Option<&rbm_model>,
    weights: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        require!(model);
        let target = Target::matrix(weights, "weights", shape_of(&model.0))?;
        target.write(&::rbm_model::parameters_of(&model.0).weights);
        Ok(())
    })
}

fn get_per_unit(
    model: Option<&rbm_model>,
    layer: LayerCode,
    (buffer, name): (Option<&rbm_buffer>, &'static str),
    get: fn(&Model, Layer) -> Vec<f32>,
) -> rbm_status {
    guard(|| {
        require!(model);
        let layer = to_layer(layer)?;
        Target::vector(buffer, name, model.0.units(layer))?.write(&get(&model.0, layer));
        Ok(())
    })
}

/// Copies a layer's uncentered biases out: b or c.
///
/// @param[in]  model  The model.
/// @param[in]  layer  The layer.
/// @param[out] bias   A vector with an element for each of its units.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_get_bias(
    model: Option<&rbm_model>,
    layer: LayerCode,
    bias: Option<&rbm_buffer>,
) -> rbm_status {
    get_per_unit(model, layer, (bias, "bias"), Model::bias)
}

/// Copies a layer's centered biases out: b + W lambda, or c + W'mu.
///
/// @param[in]  model  The model.
/// @param[in]  layer  The layer.
/// @param[out] bias   A vector with an element for each of its units.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_get_centered_bias(
    model: Option<&rbm_model>,
    layer: LayerCode,
    bias: Option<&rbm_buffer>,
) -> rbm_status {
    get_per_unit(model, layer, (bias, "bias"), Model::centered_bias)
}

/// Copies a layer's offsets out: mu or lambda.
///
/// @param[in]  model   The model.
/// @param[in]  layer   The layer.
/// @param[out] offset  A vector with an element for each of its units.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_get_offset(
    model: Option<&rbm_model>,
    layer: LayerCode,
    offset: Option<&rbm_buffer>,
) -> rbm_status {
    get_per_unit(model, layer, (offset, "offset"), Model::offset)
}

/// Moves the offsets, and with them the centered biases. No probability, energy or log Z changes.
///
/// @param[in,out] model           The model.
/// @param[in]     visible_offset  The new vector mu, in [0, 1].
/// @param[in]     hidden_offset   The new vector lambda, in [0, 1].
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_recenter(
    model: Option<&mut rbm_model>,
    visible_offset: Option<&rbm_matrix>,
    hidden_offset: Option<&rbm_matrix>,
) -> rbm_status {
    guard(|| {
        require!(model);
        let [mu, lambda] = offsets(shape_of(&model.0), visible_offset, hidden_offset)?;
        Ok(model.0.recenter(&mu, &lambda)?)
    })
}
