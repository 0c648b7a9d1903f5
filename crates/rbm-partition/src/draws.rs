//! Choosing among weighted things.

use rand::distr::weighted::WeightedIndex;
use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rbm_core::{Result, error, reserve};
use rbm_kernels::math::log_sum_exp;

/// Draws the places of a list independently, in proportion to these weights.
pub(crate) fn by_weight(log_weights: &[f64]) -> Result<WeightedIndex<f64>> {
    let total = log_sum_exp(log_weights.iter().copied());
    WeightedIndex::new(log_weights.iter().map(|log_weight| (log_weight - total).exp()))
        .map_err(|_| error!(InvalidData, "the model's parameters are too large to be weighed"))
}

/// `count` places in a random order, each as often as its weight says, rounded up or down at random.
/// That adds less noise than independent draws, and repeats none of equally weighted places in vain.
pub(crate) fn resampled(
    log_weights: &[f64],
    count: usize,
    random: &mut impl Rng,
) -> Result<Vec<usize>> {
    let mut order: Vec<usize> = (0..log_weights.len()).collect();
    order.shuffle(random);
    let (total, mut places) = (log_sum_exp(log_weights.iter().copied()), Vec::new());
    reserve(&mut places, count, 1)?;
    let mut due = random.random::<f64>();
    for &place in &order {
        due += count as f64 * (log_weights[place] - total).exp();
        places.resize(count.min(due as usize), place);
    }
    // Rounding may leave the last one out.
    places.resize(count, places.last().copied().unwrap_or(order[0]));
    places.shuffle(random);
    Ok(places)
}
