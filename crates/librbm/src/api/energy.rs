//! Energies and conditionals

use rbm::{Layer, Reading};
use rbm_data::decoded;

use super::dataset::rbm_dataset;
use super::model::{rbm_model, to_layer};
use super::options::{or_defaults, rbm_options};
use crate::aliases::LayerCode;
use crate::arguments::require;
use crate::failure::{blame, guard};
use crate::grid::Target;
use crate::types::matrix::rbm_buffer;
use crate::types::status::rbm_status;

/// Computes E(v, h) = -v'Wh - b'v - c'h for pairs of states, in double precision.
///
/// @param[in]  model     The model.
/// @param[in]  visible   The states v.
/// @param[in]  hidden    A state h for each of them.
/// @param[in]  options   Those of RBM_USE_COMPUTE, or NULL.
/// @param[out] energies  A vector with an element for each pair.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_compute_energy(
    model: Option<&rbm_model>,
    visible: Option<&rbm_dataset>,
    hidden: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    energies: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        require!(model, visible, hidden);
        let target = Target::vector(energies, "energies", visible.0.rows())?;
        let found = model.0.energy(&visible.0, &hidden.0, &or_defaults(options).run);
        target.write(&found.map_err(blame("visible and hidden"))?);
        Ok(())
    })
}

/// Computes the free energy of states of one layer, in double precision.
///
/// A state's log-probability is minus its free energy, less log Z.
///
/// @param[in]  model     The model.
/// @param[in]  layer     The layer that the states belong to.
/// @param[in]  states    The states.
/// @param[in]  options   Those of RBM_USE_COMPUTE, or NULL.
/// @param[out] energies  A vector with an element for each state.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_compute_free_energy(
    model: Option<&rbm_model>,
    layer: LayerCode,
    states: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    energies: Option<&rbm_buffer>,
) -> rbm_status {
    guard(|| {
        require!(model, states);
        let target = Target::vector(energies, "energies", states.0.rows())?;
        let found = model.0.free_energy(to_layer(layer)?, &states.0, &or_defaults(options).run);
        target.write(&found.map_err(blame("states"))?);
        Ok(())
    })
}

/// Computes the probability that each unit of one layer is on, given states of the other.
///
/// @param[in]  model          The model.
/// @param[in]  layer          The layer whose probabilities are wanted.
/// @param[in]  given          States of the other layer. Probabilities are taken as they are.
/// @param[in]  options        Those of RBM_USE_COMPUTE, or NULL.
/// @param[out] probabilities  A row for each state, a column for each unit of `layer`.
/// @see rbm_model_compute_decoded_conditional
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_compute_conditional(
    model: Option<&rbm_model>,
    layer: LayerCode,
    given: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    probabilities: Option<&rbm_buffer>,
) -> rbm_status {
    conditional(model, layer, given, options, probabilities, |_, mean| mean)
}

/// rbm_model_compute_conditional, with any flip of the training data undone for the visible layer.
///
/// @param[in]  model          The model.
/// @param[in]  layer          The layer whose probabilities are wanted.
/// @param[in]  given          States of the other layer. Probabilities are taken as they are.
/// @param[in]  options        Those of RBM_USE_COMPUTE, or NULL.
/// @param[out] probabilities  A row for each state, a column for each unit of `layer`.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_model_compute_decoded_conditional(
    model: Option<&rbm_model>,
    layer: LayerCode,
    given: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    probabilities: Option<&rbm_buffer>,
) -> rbm_status {
    conditional(model, layer, given, options, probabilities, decoded)
}

fn conditional(
    model: Option<&rbm_model>,
    layer: LayerCode,
    given: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    probabilities: Option<&rbm_buffer>,
    of_visible: impl Fn(&Reading, f64) -> f64,
) -> rbm_status {
    guard(|| {
        require!(model, given);
        let (layer, reading) = (to_layer(layer)?, &model.0.provenance().reading);
        let units = model.0.units(layer);
        let target = Target::matrix(probabilities, "probabilities", [given.0.rows(), units])?;
        let found = model.0.conditional(layer, &given.0, &or_defaults(options).run);
        let found = found.map_err(blame("given"))?;
        match layer {
            Layer::Hidden => target.write(&found),
            Layer::Visible => found.chunks(units).enumerate().for_each(|(row, means)| {
                let means = means.iter().map(|&mean| of_visible(reading, mean.into()));
                target.write_row(row, &means.collect::<Vec<_>>());
            }),
        }
        Ok(())
    })
}
