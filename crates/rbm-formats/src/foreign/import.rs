//! From another program's arrays to a model.

use rbm_core::{Result, ensure, error};
use rbm_data::Coding;
use rbm_kernels::{Layer, PerLayer};
use rbm_model::{Model, Provenance};

use super::exponent::Exponent;
use super::layouts::{ISING, JULIA, JULIA_VERSION, MATLAB, NUMPY, RBMS, transposed};
use crate::arrays::Archive;

/// The model in a file of arrays, if they are named as one's.
pub(crate) fn model_in(file: &mut dyn Archive) -> Result<Option<Model>> {
    if let Some(version) = file.text(JULIA_VERSION.0) {
        return of_julia(file, &version).map(Some);
    }
    if let Some(model) = of_rbms(file)? {
        return Ok(Some(model));
    }
    let is_there = |names: &[&str; 3]| names.iter().all(|name| file.has(name));
    let Some(names) = [NUMPY, MATLAB, ISING].into_iter().find(is_there) else { return Ok(None) };
    let exponent = read(file, names, Layer::Visible)?;
    let are_spins = PerLayer::from_fn(|_| names == ISING);
    as_model(exponent, are_spins, None).map(Some)
}

fn flat(file: &mut dyn Archive, name: &str) -> Result<(Vec<usize>, Vec<f64>)> {
    let array = file.array(name).map_err(|error| error.at(format_args!("array {name:?}")))?;
    let values = array.flat()?.iter().collect();
    Ok((array.shape, values))
}

/// Reads three arrays, of which the weights have a row for each unit of `first`.
fn read(file: &mut dyn Archive, names: [&str; 3], first: Layer) -> Result<Exponent> {
    let (shape, mut weights) = flat(file, names[0])?;
    let bias = PerLayer { visible: flat(file, names[1])?.1, hidden: flat(file, names[2])?.1 };
    let (visible, hidden) = (bias.visible.len(), bias.hidden.len());
    ensure!(
        shape.first() == Some(&bias[first].len()) && weights.len() == visible * hidden,
        ShapeMismatch,
        "{:?} has the shape {shape:?}, but there are {visible} visible and {hidden} hidden units, \
         and the {first} ones come first",
        names[0]
    );
    if first == Layer::Hidden {
        weights = transposed(&weights, hidden);
    }
    Ok(Exponent { weights, bias })
}

fn as_model(
    mut exponent: Exponent,
    are_spins: PerLayer<bool>,
    image_shape: Option<[usize; 2]>,
) -> Result<Model> {
    for layer in [Layer::Visible, Layer::Hidden].into_iter().filter(|&layer| are_spins[layer]) {
        exponent.substitute(layer, 2.0, -1.0);
    }
    let (mut model, mut provenance) = (exponent.model()?, Provenance::default());
    provenance.reading.coding = if are_spins.visible { Coding::Spins } else { Coding::Bits };
    provenance.reading.image_shape = image_shape;
    model.set_provenance(provenance)?;
    Ok(model)
}

/// The parameters of the last update that `rbms` saved.
fn of_rbms(file: &mut dyn Archive) -> Result<Option<Model>> {
    let update = |(name, _): &(String, _)| {
        name.strip_prefix("update_")?.strip_suffix("/params/weight_matrix")?.parse::<u64>().ok()
    };
    let Some(last) = file.entries().iter().filter_map(update).max() else { return Ok(None) };
    let kind = file.text("model_type").unwrap_or_default();
    ensure!(kind == "BBRBM", InvalidData, "of the models of rbms, BBRBM can be read, not {kind:?}");
    let names = RBMS.map(|name| format!("update_{last}/params/{name}"));
    read(file, names.each_ref().map(String::as_str), Layer::Visible)?.model().map(Some)
}

/// A model of RestrictedBoltzmannMachines.jl.
fn of_julia(file: &mut dyn Archive, version: &str) -> Result<Model> {
    ensure!(version == JULIA_VERSION.1, InvalidData, "format version {version:?} cannot be read");
    let one_of = |name: &str, [first, second]: [&str; 2]| match file.text(name).unwrap_or_default()
    {
        found if found == first || found == second => Ok(found == second),
        found => Err(error!(InvalidData, "{name} must be {first} or {second}, not {found:?}")),
    };
    let is_centered = one_of("rbm_type", ["RBM", "CenteredRBM"])?;
    let are_spins =
        PerLayer::try_from_fn(|layer| one_of(&format!("{layer}_type"), ["Binary", "Spin"]))?;
    let mut exponent = read(file, JULIA, Layer::Hidden)?;
    for (layer, name) in [(Layer::Visible, "offset_v"), (Layer::Hidden, "offset_h")] {
        if is_centered {
            let (offsets, units) = (flat(file, name)?.1, exponent.bias[layer].len());
            ensure!(offsets.len() == units, ShapeMismatch, "{name} must have {units} values");
            exponent.add_to_other(layer, |unit| -offsets[unit]);
        }
    }
    let image_shape = match flat(file, JULIA[1])?.0[..] {
        [height, width, 1] => Some([height, width]),
        _ => None,
    };
    as_model(exponent, are_spins, image_shape)
}
