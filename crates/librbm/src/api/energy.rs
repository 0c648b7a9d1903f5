//! Energies and conditionals

use rbm::Layer;
use rbm_data::{decoded, units_in};

use super::dataset::rbm_dataset;
use super::model::{rbm_model, to_layer};
use super::options::{or_defaults, rbm_options};
use crate::aliases::LayerCode;
use crate::arguments::require;
use crate::failure::{blame, guard};
use crate::grid::Target;
use crate::types::matrix::rbm_buffer;
use crate::types::status::rbm_status;

/// Computes E(v, h) = -v'Wh - b'v - c'h for pairs of states, in double precision. Gaussian units
/// add the term of their precisions.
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
/// A Gaussian unit has its mean, in standardised units.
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
    conditional(model, layer, given, options, probabilities, false)
}

/// rbm_model_compute_conditional, with any flip of the training data undone for the visible layer,
/// and the mean of a real column in its own units.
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
    conditional(model, layer, given, options, probabilities, true)
}

fn conditional(
    model: Option<&rbm_model>,
    layer: LayerCode,
    given: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    probabilities: Option<&rbm_buffer>,
    is_decoded: bool,
) -> rbm_status {
    guard(|| {
        require!(model, given);
        let (layer, reading) = (to_layer(layer)?, &model.0.provenance().reading);
        let units = model.0.units(layer);
        let target = Target::matrix(probabilities, "probabilities", [given.0.rows(), units])?;
        let found = model.0.conditional(layer, &given.0, &or_defaults(options).run);
        let found = found.map_err(blame("given"))?;
        if layer == Layer::Hidden || !is_decoded {
            target.write(&found);
            return Ok(());
        }
        let mut scalings = vec![None; units];
        for (column, span) in units_in(reading, model.0.columns()).spans().enumerate() {
            scalings[span.units.start] = reading.scaling(column);
        }
        let decode = |(&mean, scaling): (&f32, &Option<[f64; 2]>)| match scaling {
            Some([center, scale]) => center + scale * f64::from(mean),
            None => decoded(reading, mean.into()),
        };
        target.check_range(found.iter().zip(scalings.iter().cycle()).map(decode))?;
        for (row, means) in found.chunks(units).enumerate() {
            target.write_row(row, &Vec::from_iter(means.iter().zip(&scalings).map(decode)));
        }
        Ok(())
    })
}
