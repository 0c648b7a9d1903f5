//! An even mixture of distributions of independent units.

use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Active, States, Units};
use rbm_model::Independent;

/// Means stay this far from 0 and 1, so that every state can be drawn.
const LEAST_MEAN: f64 = 1e-4;
/// The rounds in which rows choose a cluster, and clusters move to their rows.
const CLUSTER_ROUNDS: usize = 4;

/// A distribution over the states of one layer, with a part for each mode.
pub struct Mixture(Vec<Independent>);

impl Mixture {
    /// The mixture whose parts have these `means`, row after row.
    pub fn new(units: &Units, means: &[f32]) -> Self {
        let part = |means: &[f32]| {
            let known = |&mean: &f32| if mean.is_nan() { 0.5 } else { mean.into() };
            Independent::with_means(units, means.iter().map(known).collect(), LEAST_MEAN)
        };
        Self(means.chunks(units.count()).map(part).collect())
    }

    /// `parts` clusters of `states`, which start at the first rows.
    pub(crate) fn of_clusters(units: &Units, states: &States, parts: usize) -> Self {
        let first: Vec<_> = (0..parts).map(|part| vec![part % states.rows()]).collect();
        (0..CLUSTER_ROUNDS).fold(Self::of_members(units, states, &first), |clusters, _| {
            Self::of_members(units, states, &clusters.members(states))
        })
    }

    /// The mixture whose parts fit these rows of `states`.
    pub(crate) fn of_members(units: &Units, states: &States, members: &[Vec<usize>]) -> Self {
        let part = |rows: &Vec<usize>| {
            Independent::fitted(units, rows.iter().map(|&row| states.active(row)), LEAST_MEAN)
        };
        // Rounded as a checkpoint stores them.
        Self::new(units, &Self(members.iter().map(part).collect()).means())
    }

    /// For each part, the rows of `states` that are likeliest under it.
    pub fn members(&self, states: &States) -> Vec<Vec<usize>> {
        let mut members = vec![Vec::new(); self.0.len()];
        (0..states.rows()).for_each(|row| members[self.likeliest(states.active(row))].push(row));
        members
    }

    /// Its parts.
    pub fn parts(&self) -> &[Independent] {
        &self.0
    }

    /// The means of all parts, row after row.
    pub fn means(&self) -> Vec<f32> {
        self.0.iter().flat_map(Independent::means).map(|&mean| mean as f32).collect()
    }

    /// The part under which the state with the units `on` is likeliest.
    pub fn likeliest(&self, on: impl Iterator<Item: Active>) -> usize {
        let parts = self.log_parts(on).enumerate();
        parts.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(part, _)| part)
    }

    /// ln of the probability that such a state was drawn from this `part`.
    pub fn log_responsibility(&self, part: usize, on: impl Iterator<Item: Active>) -> f64 {
        let all = Vec::from_iter(self.log_parts(on));
        all[part] - log_sum_exp(all.iter().copied())
    }

    /// ln q of such a state, under each part.
    pub(crate) fn log_parts(&self, on: impl Iterator<Item: Active>) -> impl Iterator<Item = f64> {
        let on = Vec::from_iter(on);
        self.0.iter().map(move |part| part.log_probability(on.iter().copied()))
    }
}
