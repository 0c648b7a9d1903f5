//! The heaviest states, grown outward from known ones.

use std::collections::HashSet;

use rbm_core::Result;

use crate::{Landscape, State};

/// The states that are taken from the frontier at a time.
const ROUND: usize = 32;

impl Landscape {
    /// Up to `count` distinct states, each with its ln p*, heaviest first. They are found best first
    /// by single flips from `seeds`, so if the layer has no more states than that, they are all.
    pub fn heaviest(&self, seeds: Vec<State>, count: usize) -> Result<Vec<(State, f64)>> {
        let mut seen = HashSet::new();
        let log_weights = self.log_weights(&seeds)?;
        let mut frontier: Vec<_> = seeds
            .into_iter()
            .zip(log_weights)
            .filter(|(state, _)| seen.insert(state.clone()))
            .collect();
        let mut taken = Vec::new();
        loop {
            frontier.sort_by(|a, b| b.1.total_cmp(&a.1));
            let room = count - taken.len();
            frontier.truncate(room);
            if frontier.is_empty() {
                taken.sort_by(|a: &(State, f64), b| b.1.total_cmp(&a.1));
                return Ok(taken);
            }
            let least = frontier.get(room - 1).map_or(f64::NEG_INFINITY, |last| last.1);
            let next: Vec<_> = frontier.drain(..ROUND.min(frontier.len())).collect();
            let evaluated = self.threads.map(next.len() * self.work(), next.len(), |index| {
                let position = self.at(&next[index].0);
                (self.log_weight(&position), self.gains(&position))
            });
            for ((state, _), (log_weight, gains)) in next.into_iter().zip(evaluated) {
                for (unit, gain) in gains.iter().enumerate().filter(|it| log_weight + it.1 > least)
                {
                    let mut neighbour = state.clone();
                    neighbour.flip(unit);
                    if seen.insert(neighbour.clone()) {
                        frontier.push((neighbour, log_weight + gain));
                    }
                }
                taken.push((state, log_weight));
            }
        }
    }
}
