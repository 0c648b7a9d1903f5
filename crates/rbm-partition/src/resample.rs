//! Choosing among weighted things.

use rand::Rng;
use rand::distr::weighted::WeightedIndex;
use rand::seq::SliceRandom;
use rbm_core::{Result, error, filled};
use rbm_data::in_proportion;
use rbm_kernels::math::log_sum_exp;

/// Draws the places of a list independently, in proportion to these weights.
pub fn by_weight(log_weights: &[f64]) -> Result<WeightedIndex<f64>> {
    let total = log_sum_exp(log_weights.iter().copied());
    WeightedIndex::new(log_weights.iter().map(|log_weight| (log_weight - total).exp()))
        .map_err(|_| error!(InvalidData, "the model's parameters are too large to be weighed"))
}

/// `count` places in a random order, each as often as its weight says, rounded up or down at random.
/// That adds less noise than independent draws, and repeats none of equally weighted places in vain.
pub fn resampled(log_weights: &[f64], count: usize, random: &mut impl Rng) -> Result<Vec<usize>> {
    let mut order: Vec<usize> = (0..log_weights.len()).collect();
    order.shuffle(random);
    let total = log_sum_exp(log_weights.iter().copied());
    let weights: Vec<f64> = order.iter().map(|&place| (log_weights[place] - total).exp()).collect();
    let mut places = filled(0, count, 1)?;
    in_proportion(&weights, &mut places, random);
    places.iter_mut().for_each(|place| *place = order[*place]);
    places.shuffle(random);
    Ok(places)
}
