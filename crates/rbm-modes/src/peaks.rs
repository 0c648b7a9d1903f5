//! Climbs to states that no single flip improves.

use rand::RngExt;
use rbm_core::{ProgressSink, Result};
use rbm_kernels::Key;
use rbm_kernels::math::softplus_sum;

use crate::{Landscape, State};

/// The climbs between two checks of what has been found.
const ROUND: usize = 64;
/// New starts are bred from this many of the best peaks.
const PARENTS: usize = 32;
/// A step of a climb first tries to take one in this many of the flips that gain.
const BOLDNESS: usize = 4;

/// A state that no single flip makes heavier.
#[derive(Clone, Debug)]
pub struct Peak {
    /// The state.
    pub state: State,
    /// ln p* of it.
    pub log_weight: f64,
    /// A guess at ln Σ p* around it: what it would be if flips did not affect each other.
    pub log_mass: f64,
}

impl Landscape {
    /// The peaks that about `effort` evaluations of a state and its flips find, those with the most mass first.
    ///
    /// Up to half of the climbs start at `starts`. The others start at random states of random
    /// densities, or at good peaks with some units redrawn or taken from another peak.
    pub fn peaks(
        &self,
        starts: &[State],
        effort: u64,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Vec<Peak>> {
        let (mut peaks, mut evaluations) = (Vec::<Peak>::new(), 0);
        for first in (0..).step_by(ROUND) {
            let climbs = self.threads.map(ROUND * 10 * self.work(), ROUND, |index| {
                let climb = first + index;
                Some(match starts.get(climb / 2).filter(|_| climb % 2 == 0) {
                    Some(start) => self.climb(start),
                    None => self.climb(&self.new_start(&peaks, key.branch(climb as u64))),
                })
            });
            for (peak, cost) in climbs.into_iter().flatten() {
                evaluations += cost;
                if peaks.iter().all(|known| known.state != peak.state) {
                    peaks.push(peak);
                }
            }
            peaks.sort_by(|a, b| b.log_mass.total_cmp(&a.log_mass));
            if evaluations >= effort {
                break;
            }
            sink.now_and_then(evaluations, effort)?;
        }
        Ok(peaks)
    }

    fn new_start(&self, peaks: &[Peak], key: Key) -> State {
        let mut random = key.generator();
        let (density, share) = (random.random::<f64>(), random.random_range(0.05..0.6));
        if peaks.is_empty() || random.random_bool(0.5) {
            return State::from_fn(self.units(), |_| random.random_bool(density));
        }
        let [mother, father] = [PARENTS, peaks.len()]
            .map(|best| &peaks[random.random_range(0..best.min(peaks.len()))].state);
        let is_crossed = random.random_bool(0.3);
        State::from_fn(self.units(), |unit| match random.random_bool(share) {
            false => mother.get(unit),
            true if is_crossed => father.get(unit),
            true => random.random_bool(density),
        })
    }

    /// The peak above `start`, and the evaluations that it took.
    fn climb(&self, start: &State) -> (Peak, u64) {
        let mut here = self.at(start);
        let (mut log_weight, mut evaluations) = (self.log_weight(&here), 0);
        loop {
            let mut gains = self.gains(&here);
            evaluations += 1;
            let mut best: Vec<usize> = (0..gains.len()).filter(|&unit| gains[unit] > 0.0).collect();
            best.sort_by(|&a, &b| gains[b].total_cmp(&gains[a]));
            let counts =
                std::iter::successors(Some(best.len().div_ceil(BOLDNESS)), |n| Some(n / 2));
            let higher = counts.take_while(|&count| count > 0).find_map(|count| {
                let mut there = here.clone();
                best[..count].iter().for_each(|&unit| self.flip(&mut there, unit));
                let reached = self.log_weight(&there);
                (reached > log_weight + 1e-9 * log_weight.abs()).then_some((there, reached))
            });
            let Some(step) = higher else {
                gains.iter_mut().for_each(|gain| *gain = gain.min(0.0));
                let log_mass = log_weight + softplus_sum(&gains);
                return (Peak { state: here.state, log_weight, log_mass }, evaluations);
            };
            (here, log_weight) = step;
        }
    }
}
