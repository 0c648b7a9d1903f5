//! Adding up the heaviest states and the annealed chains.

use std::collections::HashSet;

use rbm_core::Result;
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Key, Threads};
use rbm_modes::{Landscape, State};

use super::cells::{Cells, Chain};
use super::runs::{Judges, Placed, Run, sum_and_variance};
use crate::resample::resampled;

/// A cell is reported if it holds this share of the mass.
const LEAST_SHARE: f64 = 0.01;

/// A cell, and the share of Z that it has by this estimate and by AIS.
pub struct Region {
    /// The state that stands for most of it.
    pub state: State,
    pub share: f64,
    pub ais_share: f64,
}

/// A cell's part of [`Tally::squared_shares`], and how much each run counts there.
pub struct Noise {
    pub squared_shares: f64,
    pub trust: Vec<f64>,
}

/// An estimate of Z as a sum over states.
pub struct Tally {
    pub log_z: f64,
    /// The variance of `log_z`.
    pub variance: f64,
    pub lower_bound: f64,
    /// Weighted draws that follow the model. Their masses add up to about Z.
    pub terms: Vec<Chain>,
    /// The first of those, which are exact.
    pub summed: usize,
    /// Σ share² of the others.
    pub squared_shares: f64,
    pub regions: Vec<Region>,
    /// Whether the chains from some mode found clearly more mass than the whole estimate has.
    pub is_contradicted: bool,
}

impl Tally {
    /// `runs[0]` is AIS, and `runs[k]` are the first chains from cell k. Further runs follow.
    pub fn new(
        heaviest: &[(State, f64)],
        cells: &Cells,
        runs: &[Run],
        landscape: &Landscape,
    ) -> (Self, Vec<Noise>) {
        let summed: HashSet<&State> = heaviest.iter().map(|(state, _)| state).collect();
        let places_of = |Run { chains, .. }: &Run| {
            let all = chains.iter().zip(cells.of_each(chains, &landscape.threads));
            all.map(|(chain, cell)| (!summed.contains(&chain.end)).then_some(cell)).collect()
        };
        let places = runs.iter().map(places_of).collect();
        let placed = Placed { runs, places, cells: cells.count() };
        let exact = log_sum_exp(heaviest.iter().map(|(_, log_weight)| *log_weight));

        let unbiased = placed.log_masses(&placed.trust(Judges::OtherHalf));
        let log_z = log_sum_exp(unbiased.iter().flatten().copied().chain([exact]));
        let share = |log_mass: f64| (log_mass - log_z).exp();
        let variance_of = |run: &Vec<f64>| sum_and_variance(run.iter().copied().map(share)).1;
        let variance: f64 = unbiased.iter().map(variance_of).sum();
        let is_contradicted = runs.iter().any(|run| {
            let (found, own) = sum_and_variance(run.chains.iter().map(|it| share(it.log_mass)));
            found - 3.0 * (variance + own).sqrt() > 1.1
        });

        let trust = placed.trust(Judges::All);
        let steady = placed.log_masses(&trust).concat();
        let total = log_sum_exp(steady.iter().copied().chain([exact]));
        let term = |end: &State, log_mass: f64| Chain { end: end.clone(), log_mass };
        let mut terms: Vec<Chain> = heaviest.iter().map(|(state, it)| term(state, *it)).collect();
        let mut noise: Vec<Noise> =
            trust.into_iter().map(|[trust, _]| Noise { squared_shares: 0.0, trust }).collect();
        let chains = runs.iter().flat_map(|run| &run.chains).zip(placed.places.concat());
        for ((chain, place), log_mass) in chains.zip(steady) {
            if let Some(cell) = place.filter(|_| log_mass.is_finite()) {
                noise[cell].squared_shares += (2.0 * (log_mass - total)).exp();
                terms.push(term(&chain.end, log_mass));
            }
        }
        let outside = runs[0].chains.iter().zip(&placed.places[0]);
        let (sum, of_ais) =
            sum_and_variance(outside.map(|(it, place)| place.map_or(0.0, |_| share(it.log_mass))));
        let plain = sum + share(exact);
        let of_plain = of_ais / (plain * plain);
        // In a large model the short runs from the cells all fall short, each within its own cell's noise.
        // Only the sums show that, so what plain AIS found beyond chance counts as error.
        let shortfall = (1.0 - plain.recip()).max(0.0);
        let variance = variance.max(shortfall * shortfall - of_plain);
        // A lone heavy chain of a short run, too, can spoil an estimate that plain AIS had made well.
        let is_better = 2.0 * of_plain < variance && share(total) < plain + 2.0 * of_ais.sqrt();
        let (log_z, variance) =
            if is_better { (log_z + plain.ln(), of_plain) } else { (log_z, variance) };

        let summed = heaviest.len();
        let squared_shares = noise.iter().map(|it| it.squared_shares).sum();

        let mut regions = regions([&terms, &runs[0].chains], cells, total, &landscape.threads);
        let tops = Vec::from_iter(regions.iter().map(|region| &region.state));
        let lower_bound = landscape.best_bound(&tops).max(exact);
        regions.retain(|region| region.share >= LEAST_SHARE);
        let tally = Self {
            log_z,
            variance,
            lower_bound,
            terms,
            summed,
            squared_shares,
            regions,
            is_contradicted,
        };
        (tally, noise)
    }

    /// Takes exact draws and the exact ln Z in place of the estimate.
    pub fn replace_with_exact(&mut self, draws: Vec<State>, log_z: f64) {
        let (count, log_mass) = (draws.len() as f64, log_z - (draws.len() as f64).ln());
        self.terms = draws.into_iter().map(|end| Chain { end, log_mass }).collect();
        (self.log_z, self.lower_bound, self.variance) = (log_z, log_z, 0.0);
        (self.summed, self.squared_shares, self.is_contradicted) = (0, count.recip(), false);
    }

    /// `count` states, each as often as its share of Z says.
    pub fn draws(&self, count: usize, key: Key) -> Result<Vec<State>> {
        let log_masses: Vec<f64> = self.terms.iter().map(|term| term.log_mass).collect();
        let places = resampled(&log_masses, count, &mut key.generator())?;
        Ok(places.into_iter().map(|place| self.terms[place].end.clone()).collect())
    }

    /// The state that stands for the most mass.
    pub fn top(&self) -> &State {
        heaviest_of(self.terms.iter()).expect("the search finds a state")
    }
}

/// Each cell that has mass. The `sources` are the terms, and the chains of plain AIS.
fn regions(sources: [&[Chain]; 2], cells: &Cells, log_z: f64, threads: &Threads) -> Vec<Region> {
    let mut members = vec![[Vec::new(), Vec::new()]; cells.count()];
    for (source, chains) in sources.into_iter().enumerate() {
        for (chain, cell) in chains.iter().zip(cells.of_each(chains, threads)) {
            members[cell][source].push(chain);
        }
    }
    let share =
        |chains: &[&Chain]| chains.iter().fold(0.0, |sum, it| sum + (it.log_mass - log_z).exp());
    let mode = |[terms, ais]: &[Vec<&Chain>; 2]| {
        let state = heaviest_of(terms.iter().copied())?.clone();
        Some(Region { state, share: share(terms), ais_share: share(ais) })
    };
    members.iter().filter_map(mode).collect()
}

fn heaviest_of<'a>(chains: impl Iterator<Item = &'a Chain>) -> Option<&'a State> {
    chains.max_by(|a, b| a.log_mass.total_cmp(&b.log_mass)).map(|chain| &chain.end)
}
