//! Clusters of rows, each described by independent units.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rbm_kernels::{Key, States, Units};

use crate::Mixture;

/// The rounds in which clusters move to their rows, and rows choose a cluster.
const ROUNDS: usize = 5;

impl Mixture {
    /// Up to `count` clusters of `states`, and the rows of each.
    ///
    /// They start at rows that lie far apart, so that a small cluster is found if it is distinct.
    pub fn of_distinct_clusters(
        units: &Units,
        states: &States,
        count: usize,
        key: Key,
    ) -> (Self, Vec<Vec<usize>>) {
        let mut members = around_seeds(states, count, key);
        let mut clusters = Self::of_members(units, states, &members);
        for _ in 0..ROUNDS {
            members = clusters.members(states);
            members.retain(|rows| !rows.is_empty());
            clusters = Self::of_members(units, states, &members);
        }
        (clusters, members)
    }
}

/// The rows nearest to each of up to `count` seeds. By turns, the next seed is the row farthest from
/// the others, or is drawn by its squared distance (Arthur and Vassilvitskii, 2007).
fn around_seeds(states: &States, count: usize, key: Key) -> Vec<Vec<usize>> {
    let (rows, mut random) = (states.rows(), key.generator());
    let (mut nearest, mut members) = (vec![(f64::INFINITY, 0); rows], Vec::new());
    let mut seed = random.random_range(0..rows);
    for number in 0..count {
        members.push(Vec::new());
        for (row, slot) in nearest.iter_mut().enumerate() {
            let distance = states.distance(row, seed);
            if distance < slot.0 {
                *slot = (distance, number);
            }
        }
        let squares = nearest.iter().map(|(distance, _)| distance.powi(2));
        // Every row is a seed already.
        let Ok(choice) = WeightedIndex::new(squares) else { break };
        seed = match number % 2 {
            0 => random.sample(choice),
            _ => (0..rows).max_by(|&a, &b| nearest[a].0.total_cmp(&nearest[b].0)).unwrap_or(0),
        };
    }
    nearest.into_iter().enumerate().for_each(|(row, (_, number))| members[number].push(row));
    members
}
