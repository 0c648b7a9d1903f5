//! Which peaks get a cell, and which cell a state lies in.

use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Threads, Units};
use rbm_model::Independent;
use rbm_modes::{Peak, State};

use crate::base::{Base, LEAST_RATE};

/// A peak is passed over if its guessed mass is this many nats below the total.
const MARGIN: f64 = 10.0;

/// A state, and the part of Z that it stands for.
#[derive(Clone)]
pub struct Chain {
    pub end: State,
    pub log_mass: f64,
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
    pub fn new(pilots: &[Chain], units: &Units) -> Self {
        let rest = Independent::fitted(units, pilots.iter().map(|it| it.end.ones()), LEAST_RATE);
        Self { rest, around_modes: Vec::new() }
    }

    pub fn add_if_new(&mut self, cell: Cell) {
        if self.around_modes.iter().all(|known| !known.around.is_like(&cell.around)) {
            self.around_modes.push(cell);
        }
    }

    pub fn count(&self) -> usize {
        1 + self.around_modes.len()
    }

    /// The cell in which each chain ended.
    pub fn of_each(&self, chains: &[Chain], threads: &Threads) -> Vec<usize> {
        let work = chains.len() * self.count() * self.rest.means().len();
        threads.map(work, chains.len(), |at| self.of(&chains[at].end))
    }

    fn of(&self, state: &State) -> usize {
        let all = [&self.rest].into_iter().chain(self.around_modes.iter().map(|cell| &cell.around));
        let scores = all.map(|around| around.log_probability(state.ones())).enumerate();
        scores.max_by(|a, b| a.1.total_cmp(&b.1)).map_or(0, |(cell, _)| cell)
    }
}

/// The peaks that may yet get a cell, heaviest first, each with its distance from what is known.
pub struct Candidates<'a>(Vec<(&'a Peak, u32)>);

impl<'a> Candidates<'a> {
    pub fn new(peaks: &'a [Peak], pilots: &[Chain], units: usize) -> Self {
        let (best, seen) =
            (peaks[0].log_mass, log_sum_exp(pilots.iter().map(|chain| chain.log_mass)));
        // A peak's guess leaves out much of a broad mode: the more, the larger the layer, and at
        // least as much as the best guess falls short of what the pilot chains saw.
        let least = best.max(seen) - MARGIN - units as f64 / 10.0 - 2.0 * (seen - best).max(0.0);
        let distance =
            |peak: &Peak| pilots.iter().map(|chain| chain.end.distance(&peak.state)).min();
        let heavy = peaks.iter().take_while(|peak| peak.log_mass >= least);
        Self(heavy.map(|peak| (peak, distance(peak).unwrap_or(0))).collect())
    }

    /// The heaviest peak, or the one farthest from the pilot chains and from those taken before.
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
        let least = around.mean_log_probability(around.means()) - 2.0 * around.spread();
        self.0.retain(|(peak, _)| around.log_probability(peak.state.ones()) < least);
    }
}
