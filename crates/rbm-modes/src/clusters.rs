//! Clusters of rows, each described by independent units.

use rand::RngExt;
use rand::distr::weighted::WeightedIndex;
use rbm_kernels::{Key, States, Units};

use crate::Mixture;

/// The rounds in which clusters move to their rows, and rows choose a cluster.
const ROUNDS: usize = 5;
/// The least share of a mode's chains that stay in it.
const STAYING: f64 = 0.75;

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

    /// Up to `count` modes of some chains, and the chains of each. A mode is a cluster of their `earlier`
    /// states in which most of them still are `later`. Any other cluster joins the one that they went to.
    pub fn of_modes(
        units: &Units,
        [earlier, later]: [&States; 2],
        count: usize,
        key: Key,
    ) -> (Self, Vec<Vec<usize>>) {
        let (clusters, mut members) = Self::of_distinct_clusters(units, earlier, count, key);
        let mut places =
            Vec::from_iter((0..later.rows()).map(|row| clusters.likeliest(later.active(row))));
        let leak = |members: &[Vec<usize>], places: &[usize], from: usize| {
            let went = |to: &usize| members[from].iter().filter(|&&row| places[row] == *to).count();
            let is_left = (went(&from) as f64) < STAYING * members[from].len() as f64;
            (0..members.len())
                .filter(|&to| is_left && to != from)
                .max_by_key(went)
                .map(|to| (from, to))
        };
        while let Some((from, to)) =
            (0..members.len()).find_map(|from| leak(&members, &places, from))
        {
            let joining = std::mem::take(&mut members[from]);
            members[to].extend(joining);
            places.iter_mut().filter(|place| **place == from).for_each(|place| *place = to);
        }
        members.retain(|rows| !rows.is_empty());
        (Self::of_members(units, later, &members), members)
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
