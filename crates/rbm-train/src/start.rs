//! The model with which training starts.

use rand::{Rng, RngExt};
use rand_distr::StandardNormal;
use rbm_core::{Result, filled};
use rbm_data::{Dataset, fitted_units};
use rbm_kernels::math::logit;
use rbm_kernels::{Key, Layer, PerLayer, Purpose, Units};
use rbm_model::{Independent, Model, Provenance};

use crate::survey::evidence;
use crate::{InitialBias, Offset, Offsets, TrainOptions};

/// Means are kept this far from 0 and 1, so that a constant column gets a finite bias.
const LEAST_MEAN: f64 = 1e-4;

/// The most hidden units that start away from the middle of the Gaussian units, how far away in
/// standard deviations, and how often each is on.
const OUTPOSTS: (usize, f64, f64) = (32, 1.75, 0.06);

/// Small random weights, and in the centered parametrisation c′ = 0 and the b′ that gives ⟨v⟩.
pub(crate) fn fresh_model(data: &Dataset, options: &TrainOptions) -> Result<Model> {
    let mut random = Key::new(options.run.seed, Purpose::Initialization).generator();
    let units = fitted_units(data);
    let mut weights = filled(0.0, units.count(), options.hidden)?;
    weights.fill_with(|| options.initial_weights as f32 * random.sample::<f32, _>(StandardNormal));
    let means = data.means();
    // A level that no row has counts as part of one row.
    let least = if units.is_binary() { LEAST_MEAN } else { 1.0 / (evidence(data) + 2.0) };
    let first = match options.initial_bias {
        InitialBias::Data => Independent::with_means(&units, means.clone(), least),
        InitialBias::Zero => Independent::uniform(&units),
    };
    let PerLayer { visible, hidden } = first_offsets(&means, options.hidden, options.offsets);
    let mut model = Model::from_centered(
        weights,
        first.biases(),
        vec![0.0; options.hidden],
        &visible,
        &hidden,
    )?;
    if units.has_gaussians() && options.initial_bias == InitialBias::Data {
        model = with_outposts(&model, &units, &means, &mut random)?;
    }
    let mut provenance = Provenance::default();
    provenance.reading = data.reading().clone();
    model.set_provenance(provenance)?;
    match first.precisions() {
        Some(precisions) => model.with_precisions(precisions),
        None => Ok(model),
    }
}

/// Lets hidden units start in pairs, on either side of the Gaussian units' `means` along orthogonal
/// directions. From small weights they would find correlations, but never heavy tails.
fn with_outposts(
    model: &Model,
    units: &Units,
    means: &[f64],
    random: &mut impl Rng,
) -> Result<Model> {
    let ((most, distance, chance), hidden) = (OUTPOSTS, model.units(Layer::Hidden));
    let (gaussians, mut directions) = (Vec::from_iter(units.gaussians()), Vec::<Vec<f64>>::new());
    let (mut weights, mut bias) = (model.weights(), model.bias(Layer::Hidden));
    let mut offset = model.offset(Layer::Hidden);
    for unit in 0..hidden.min(most).min(2 * gaussians.len()) {
        if unit % 2 == 0 {
            let drawn = Vec::from_iter(gaussians.iter().map(|_| random.sample(StandardNormal)));
            directions.push(orthonormal(drawn, &directions));
        }
        let sign = if unit % 2 == 0 { 1.0 } else { -1.0 };
        let mut input = logit(chance) - distance * distance / 2.0;
        for (&at, entry) in gaussians.iter().zip(&directions[unit / 2]) {
            let weight = sign * distance * entry * units.precision(at).sqrt();
            weights[at * hidden + unit] += weight as f32;
            input -= weight * means[at];
        }
        bias[unit] += input as f32;
        offset[unit] = offset[unit].min(chance as f32);
    }
    let mut moved = Model::new(weights, model.bias(Layer::Visible), bias)?;
    moved.recenter(&model.offset(Layer::Visible), &offset).map(|()| moved)
}

/// The direction of the part of `vector` that is orthogonal to the `others`, which have length 1.
fn orthonormal(mut vector: Vec<f64>, others: &[Vec<f64>]) -> Vec<f64> {
    for other in others {
        let along: f64 = vector.iter().zip(other).map(|(a, b)| a * b).sum();
        vector.iter_mut().zip(other).for_each(|(entry, other)| *entry -= along * other);
    }
    let length = vector.iter().map(|entry| entry * entry).sum::<f64>().sqrt();
    vector.into_iter().map(|entry| entry / length).collect()
}

/// `model`, with its own offsets in each layer where both it and `offsets` are centered.
pub(crate) fn continued_model(model: &Model, data: &Dataset, offsets: Offsets) -> Result<Model> {
    let mut chosen = first_offsets(&data.means(), model.units(Layer::Hidden), offsets);
    for layer in [Layer::Visible, Layer::Hidden] {
        let own = model.offset(layer);
        if offsets.of(layer) != Offset::Zero && own.iter().any(|&offset| offset > 0.0) {
            chosen[layer] = own;
        }
    }
    let mut model = model.clone();
    model.recenter(&chosen.visible, &chosen.hidden)?;
    Ok(model)
}

/// μ = ⟨v⟩ and λ = ½, in the layers that are centered. The mean of a Gaussian unit is near zero.
fn first_offsets(means: &[f64], hidden: usize, offsets: Offsets) -> PerLayer<Vec<f32>> {
    let if_centered = |layer, mean: f64| {
        if offsets.of(layer) == Offset::Zero { 0.0 } else { mean.clamp(0.0, 1.0) as f32 }
    };
    PerLayer {
        visible: means.iter().map(|&mean| if_centered(Layer::Visible, mean)).collect(),
        hidden: vec![if_centered(Layer::Hidden, 0.5); hidden],
    }
}
