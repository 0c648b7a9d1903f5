//! Rows chosen at random, or by their weights.

use rand::seq::SliceRandom;
use rand::{Rng, RngExt};
use rbm_core::{Result, ensure};
use rbm_kernels::{Key, Purpose};

use crate::{Dataset, select_rows, weights_of};

impl Dataset {
    /// Holds out a random `share` of the rows. Returns the rest and then those, each in their order.
    pub fn split(&self, share: f64, seed: u64) -> Result<(Self, Self)> {
        ensure!(
            0.0 < share && share < 1.0,
            InvalidOption,
            "the share of rows to hold out must lie between 0 and 1, not {share}"
        );
        let (rows, held) = (self.rows(), (share * self.rows() as f64).round() as usize);
        ensure!(
            0 < held && held < rows,
            InvalidOption,
            "holding out {share} of {rows} rows leaves one side with none"
        );
        let mut order: Vec<usize> = (0..rows).collect();
        order.shuffle(&mut Key::new(seed, Purpose::HoldingOut).generator());
        let (held, rest) = order.split_at_mut(held);
        held.sort_unstable();
        rest.sort_unstable();
        Ok((select_rows(self, rest)?, select_rows(self, held)?))
    }
}

/// The numbers of the rows whose weight is not zero.
pub fn weighty_rows(data: &Dataset) -> impl Iterator<Item = usize> {
    (0..data.rows()).filter(|&row| weights_of(data).is_none_or(|weights| weights[row] > 0.0))
}

/// Those rows. Equal weights stay, since they may be counts.
pub fn without_weightless_rows(data: &Dataset) -> Result<Dataset> {
    if weighty_rows(data).count() == data.rows() {
        return Ok(data.clone());
    }
    select_rows(data, &Vec::from_iter(weighty_rows(data)))
}

/// The same distribution of rows: those of weight zero are left out, and so are equal weights.
pub fn rows_that_count(data: &Dataset) -> Result<Dataset> {
    let mut kept = without_weightless_rows(data)?;
    if weights_of(&kept).is_some_and(|weights| weights.iter().all(|&it| it == weights[0])) {
        kept.annotations.weights = None;
    }
    Ok(kept)
}

/// The mean of a value for each row, by the rows' weights.
pub fn mean_over(data: &Dataset, values: &[f64]) -> f64 {
    match weights_of(data) {
        None => values.iter().sum::<f64>() / values.len() as f64,
        Some(weights) => {
            let total: f64 = weights.iter().sum();
            values.iter().zip(weights).map(|(value, weight)| value * (weight / total)).sum()
        }
    }
}

/// `count` rows that stand for all, with no weights: one from each of as many equal parts.
pub fn representatives(data: &Dataset, count: usize, key: Key) -> Result<Dataset> {
    let mut chosen = select_rows(data, &representative_rows(data, count, key))?;
    chosen.annotations.weights = None;
    Ok(chosen)
}

/// The places of [`representatives`].
pub fn representative_rows(data: &Dataset, count: usize, key: Key) -> Vec<usize> {
    let (mut random, mut rows) = (key.generator(), vec![0; count]);
    match weights_of(data) {
        Some(weights) => in_proportion(weights, &mut rows, &mut random),
        None => rows.iter_mut().enumerate().for_each(|(part, row)| {
            *row = random.random_range(part * data.rows()..(part + 1) * data.rows()) / count;
        }),
    }
    rows
}

/// Fills `slots` with rows in their order, each as often as its weight says, rounded at random.
pub fn in_proportion(weights: &[f64], slots: &mut [usize], random: &mut impl Rng) {
    let (total, count) = (weights.iter().sum::<f64>(), slots.len());
    let (mut due, mut filled) = (random.random::<f64>(), 0);
    for (row, weight) in weights.iter().enumerate().filter(|(_, weight)| **weight > 0.0) {
        due += count as f64 * (weight / total);
        let end = count.min(due as usize);
        // One slot more, in case that rounding leaves the last one out.
        slots[filled..count.min(end + 1)].fill(row);
        filled = end;
    }
}
