//! From another program's arrays to a model.

use rbm_core::{Result, ensure, error};
use rbm_data::Coding;
use rbm_kernels::{Layer, PerLayer};
use rbm_model::{Model, Provenance};

use super::exponent::Exponent;
use super::layouts::{
    AUTOENCODER, AUTOENCODER_TOP, ISING, JULIA, JULIA_VERSION, MATLAB, NUMPY, RBMS,
};
use super::orientation::{LoadOptions, flat, read};
use super::potts::{self, POTTS};
use crate::arrays::Archive;

/// The model in a file of arrays, if they are named as one's.
pub(crate) fn model_in(file: &mut dyn Archive, options: &LoadOptions) -> Result<Option<Model>> {
    if let Some(version) = file.text(JULIA_VERSION.0) {
        options.check_fixed(Layer::Hidden, "a model of RestrictedBoltzmannMachines.jl")?;
        return of_julia(file, &version).map(Some);
    }
    if let Some(update) = last_update(file) {
        options.check_fixed(Layer::Visible, "a model of rbms")?;
        return of_rbms(file, update).map(Some);
    }
    of_names(file, options)
}

/// A model that is three arrays and nothing else.
fn of_names(file: &mut dyn Archive, options: &LoadOptions) -> Result<Option<Model>> {
    let is_there = |names: &[&str; 3]| names.iter().all(|name| file.has(name));
    let found: Vec<_> =
        [NUMPY, MATLAB, ISING].into_iter().chain(AUTOENCODER).filter(is_there).collect();
    let Some(&names) = found.first() else {
        ensure!(
            !is_there(&AUTOENCODER_TOP),
            InvalidData,
            "this is the top of Hinton's autoencoder, whose hidden units are Gaussian, not binary"
        );
        return Ok(None);
    };
    // Hinton's names say which layer comes first.
    let named_first = (![NUMPY, ISING].contains(&names)).then_some(Layer::Visible);
    let (exponent, assumed) = read(file, names, options.first().or(named_first))?;
    let mut provenance = Provenance::default();
    provenance.notes.extend(assumed);
    if found.len() > 1 {
        let [weights, visible, hidden] = names;
        let note =
            format!("of the file's models, that of {weights}, {visible} and {hidden} was read");
        provenance.notes.push(note);
    }
    as_model(exponent, PerLayer::from_fn(|_| names == ISING), provenance).map(Some)
}

fn as_model(
    mut exponent: Exponent,
    are_spins: PerLayer<bool>,
    mut provenance: Provenance,
) -> Result<Model> {
    for layer in [Layer::Visible, Layer::Hidden].into_iter().filter(|&layer| are_spins[layer]) {
        exponent.substitute(layer, 2.0, -1.0);
    }
    provenance.reading.coding = if are_spins.visible { Coding::Spins } else { Coding::Bits };
    if exponent.constant != 0.0 {
        provenance.notes.push(format!(
            "the model was rewritten for uncentered units of 0 and 1, which changes no \
             probability; for log Z by the file's own energy, add {:.6}",
            exponent.constant
        ));
    }
    let mut model = exponent.model()?;
    model.set_provenance(provenance)?;
    Ok(model)
}

/// The last update whose parameters `rbms` saved.
fn last_update(file: &dyn Archive) -> Option<u64> {
    let update = |(name, _): &(String, _)| {
        name.strip_prefix("update_")?.strip_suffix("/params/weight_matrix")?.parse().ok()
    };
    file.entries().iter().filter_map(update).max()
}

fn of_rbms(file: &mut dyn Archive, update: u64) -> Result<Model> {
    let kind = one_of(file, "model_type", &["BBRBM", "IIRBM", POTTS])?;
    let names = RBMS.map(|name| format!("update_{update}/params/{name}"));
    let names = names.each_ref().map(String::as_str);
    if kind == POTTS {
        return potts::read(file, names);
    }
    let (exponent, _) = read(file, names, Some(Layer::Visible))?;
    as_model(exponent, PerLayer::from_fn(|_| kind == "IIRBM"), Provenance::default())
}

/// A model of RestrictedBoltzmannMachines.jl.
fn of_julia(file: &mut dyn Archive, version: &str) -> Result<Model> {
    ensure!(version == JULIA_VERSION.1, InvalidData, "format version {version:?} cannot be read");
    let kind = one_of(file, "rbm_type", &["RBM", "CenteredRBM", "StandardizedRBM"])?;
    let are_spins = PerLayer::try_from_fn(|layer| {
        one_of(file, &format!("{layer}_type"), &["Binary", "Spin"]).map(|kind| kind == "Spin")
    })?;
    let mut provenance = Provenance::default();
    if let [height, width, 1] = file.array(JULIA[1])?.shape[..] {
        provenance.reading.image_shape = Some([height, width]);
    }
    let (mut exponent, _) = read(file, JULIA, Some(Layer::Hidden))?;
    let units = PerLayer::from_fn(|layer| exponent.bias[layer].len());
    let mut of_each_unit = |part: &str| {
        PerLayer::try_from_fn(|layer| {
            let name = format!("{part}_{}", if layer == Layer::Visible { 'v' } else { 'h' });
            let (values, units) = (flat(file, &name)?.1, units[layer]);
            ensure!(values.len() == units, ShapeMismatch, "{name} must have {units} values");
            Ok::<_, rbm_core::Error>(values)
        })
    };
    if kind == "StandardizedRBM" {
        exponent.divide_weights(&of_each_unit("scale")?);
    }
    if kind != "RBM" {
        exponent.subtract_offsets(&of_each_unit("offset")?);
    }
    as_model(exponent, are_spins, provenance)
}

/// The string under `name`, which must be one of those that can be read.
fn one_of(file: &dyn Archive, name: &str, known: &[&'static str]) -> Result<&'static str> {
    let found = file.text(name).unwrap_or_default();
    (known.iter().copied().find(|&kind| kind == found))
        .ok_or_else(|| error!(InvalidData, "{name} must be {}, not {found:?}", known.join(" or ")))
}
