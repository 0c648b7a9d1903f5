//! Which peaks get a cell, and which cell a state lies in.

use rbm_kernels::math::{log_sum_exp, logit};
use rbm_sampler::{Peak, State};

use super::tally::Chain;
use crate::base::{Base, LEAST_RATE};

/// A peak is passed over if its guessed mass is this many nats below the total.
const MARGIN: f64 = 10.0;

/// A distribution q of independent units.
pub struct Independent {
    means: Vec<f64>,
    logits: Vec<f64>,
    /// ln q of the state with all units off.
    constant: f64,
}

impl Independent {
    pub fn new(means: &[f64]) -> Self {
        let means: Vec<f64> =
            means.iter().map(|mean| mean.clamp(LEAST_RATE, 1.0 - LEAST_RATE)).collect();
        Self {
            logits: means.iter().map(|&mean| logit(mean)).collect(),
            constant: means.iter().map(|mean| (1.0 - mean).ln()).sum(),
            means,
        }
    }

    fn log_probability(&self, state: &State) -> f64 {
        self.constant + state.ones().map(|unit| self.logits[unit]).sum::<f64>()
    }

    /// The mean of ln q over draws of `other`.
    fn mean_under(&self, other: &Self) -> f64 {
        self.constant + self.logits.iter().zip(&other.means).map(|(x, mean)| x * mean).sum::<f64>()
    }

    /// The standard deviation of ln q over its own draws.
    fn spread(&self) -> f64 {
        let variance = |(x, mean): (&f64, &f64)| x * x * mean * (1.0 - mean);
        self.logits.iter().zip(&self.means).map(variance).sum::<f64>().sqrt()
    }

    /// Whether the Kullback–Leibler divergence from `other` is too small to tell their draws apart.
    pub fn is_like(&self, other: &Self) -> bool {
        other.mean_under(other) - self.mean_under(other) < 1.0f64.max(self.spread())
    }
}

/// The surroundings of a mode.
pub struct Cell {
    pub around: Independent,
    /// Where its chains start.
    pub base: Base,
}

/// A partition of all states: each belongs to the distribution under which it is likeliest.
pub struct Cells {
    /// Cell 0 is what AIS usually sees.
    rest: Independent,
    /// The cells from 1 on.
    pub around_modes: Vec<Cell>,
}

impl Cells {
    pub fn new(scouts: &[Chain], units: usize) -> Self {
        let ones = |unit| scouts.iter().filter(|chain| chain.end.get(unit)).count();
        // Laplace's rule of succession.
        let mean = |unit| (ones(unit) + 1) as f64 / (scouts.len() + 2) as f64;
        let rest = Independent::new(&(0..units).map(mean).collect::<Vec<_>>());
        Self { rest, around_modes: Vec::new() }
    }

    pub fn of(&self, state: &State) -> usize {
        let all = [&self.rest].into_iter().chain(self.around_modes.iter().map(|cell| &cell.around));
        let scores = all.map(|around| around.log_probability(state)).enumerate();
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(cell, _)| cell)
    }
}

/// The peaks that may yet get a cell, heaviest first, each with its distance from what is known.
pub struct Candidates<'a>(Vec<(&'a Peak, u32)>);

impl<'a> Candidates<'a> {
    pub fn new(peaks: &'a [Peak], scouts: &[Chain], units: usize) -> Self {
        let (best, seen) =
            (peaks[0].log_mass, log_sum_exp(scouts.iter().map(|chain| chain.log_mass)));
        // A peak's guess leaves out much of a broad mode: the more, the larger the layer, and at
        // least as much as the best guess falls short of what the scouts saw.
        let least = best.max(seen) - MARGIN - units as f64 / 10.0 - 2.0 * (seen - best).max(0.0);
        let distance =
            |peak: &Peak| scouts.iter().map(|chain| chain.end.distance(&peak.state)).min();
        let heavy = peaks.iter().take_while(|peak| peak.log_mass >= least);
        Self(heavy.map(|peak| (peak, distance(peak).unwrap_or(0))).collect())
    }

    /// The heaviest peak, or the one farthest from the scouts and from those taken before.
    pub fn take(&mut self, farthest: bool) -> Option<&'a Peak> {
        let places = (0..self.0.len()).rev();
        let place = places.max_by_key(|&place| if farthest { self.0[place].1 } else { 0 })?;
        let (taken, _) = self.0.remove(place);
        for (peak, distance) in &mut self.0 {
            *distance = peak.state.distance(&taken.state).min(*distance);
        }
        Some(taken)
    }

    /// Forgets the peaks that could be draws of `around`.
    pub fn drop_those_in(&mut self, around: &Independent) {
        let least = around.mean_under(around) - 2.0 * around.spread();
        self.0.retain(|(peak, _)| around.log_probability(&peak.state) < least);
    }
}
