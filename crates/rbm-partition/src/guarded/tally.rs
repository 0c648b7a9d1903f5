//! Adding up the heaviest states and the annealed chains.

use std::collections::HashSet;

use rbm_core::Result;
use rbm_kernels::Key;
use rbm_kernels::math::log_sum_exp;
use rbm_modes::{Landscape, State};

use super::cells::{Cells, Chain};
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

/// An estimate of Z as a sum over states.
pub struct Tally {
    pub log_z: f64,
    /// The variance of `log_z`.
    pub variance: f64,
    pub lower_bound: f64,
    /// What adds up to Z. As weighted draws, they follow the model.
    pub terms: Vec<Chain>,
    /// Σ share² of those terms that are random.
    pub squared_shares: f64,
    pub regions: Vec<Region>,
    /// Whether the chains from some mode found clearly more mass than the whole estimate has.
    pub is_contradicted: bool,
}

impl Tally {
    /// `runs[0]` is AIS, and `runs[k]` are the chains from the mode of cell k.
    pub fn new(
        heaviest: Vec<(State, f64)>,
        cells: &Cells,
        runs: &[Vec<Chain>],
        landscape: &Landscape,
    ) -> Self {
        let summed: HashSet<&State> = heaviest.iter().map(|(state, _)| state).collect();
        let cell_of = |chain: &Chain| (!summed.contains(&chain.end)).then(|| cells.of(&chain.end));
        let places: Vec<Vec<_>> =
            runs.iter().map(|run| run.iter().map(cell_of).collect()).collect();
        let unit = log_sum_exp(runs.iter().flatten().map(|chain| chain.log_mass));
        let mass = |run: usize, chain: usize| (runs[run][chain].log_mass - unit).exp();

        // Taking the larger of two estimates would err upward. So the even chains choose which run
        // weighs a cell for the odd ones, and the odd for the even.
        let chosen = |cell: usize, half: usize| {
            let [(ais, ais_variance), (own, _)] = [0, cell].map(|run| {
                let others = (1 - half..runs[run].len()).step_by(2);
                sum_and_variance(
                    others.map(|i| if places[run][i] == Some(cell) { mass(run, i) } else { 0.0 }),
                )
            });
            if own > ais + 2.0 * ais_variance.sqrt() { cell } else { 0 }
        };
        let chosen: Vec<[usize; 2]> =
            (0..runs.len()).map(|cell| [0, 1].map(|half| chosen(cell, half))).collect();
        let counts =
            |run: usize, i: usize| places[run][i].is_some_and(|cell| chosen[cell][i % 2] == run);

        let exact = log_sum_exp(heaviest.iter().map(|(_, log_weight)| *log_weight));
        let mut terms: Vec<Chain> = heaviest
            .iter()
            .map(|(state, log_mass)| Chain { end: state.clone(), log_mass: *log_mass })
            .collect();
        for (run, chains) in runs.iter().enumerate() {
            terms.extend((0..chains.len()).filter(|&i| counts(run, i)).map(|i| chains[i].clone()));
        }
        let log_z = log_sum_exp(terms.iter().map(|term| term.log_mass));
        let share = |chain: &Chain| (chain.log_mass - log_z).exp();
        let variances = runs.iter().enumerate().map(|(run, chains)| {
            let shares = chains
                .iter()
                .enumerate()
                .map(|(i, it)| if counts(run, i) { share(it) } else { 0.0 });
            sum_and_variance(shares).1
        });
        let variance: f64 = variances.sum();
        let is_contradicted = runs.iter().any(|chains| {
            let (found, own_variance) = sum_and_variance(chains.iter().map(share));
            found - 3.0 * (variance + own_variance).sqrt() > 1.1
        });

        let squared_shares = terms[heaviest.len()..].iter().map(|term| share(term).powi(2)).sum();

        let mut regions = regions(&terms, &runs[0], cells, log_z);
        let bounds = regions.iter().map(|region| landscape.mean_field_bound(&region.state));
        let lower_bound = bounds.fold(exact, f64::max);
        regions.retain(|region| region.share >= LEAST_SHARE);
        Self { log_z, variance, lower_bound, terms, squared_shares, regions, is_contradicted }
    }

    /// Takes exact draws and the exact ln Z in place of the estimate.
    pub fn replace_with_exact(&mut self, draws: Vec<State>, log_z: f64) {
        let (count, log_mass) = (draws.len() as f64, log_z - (draws.len() as f64).ln());
        self.terms = draws.into_iter().map(|end| Chain { end, log_mass }).collect();
        (self.log_z, self.lower_bound, self.variance) = (log_z, log_z, 0.0);
        (self.squared_shares, self.is_contradicted) = (count.recip(), false);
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

/// Each cell that has mass.
fn regions(terms: &[Chain], ais: &[Chain], cells: &Cells, log_z: f64) -> Vec<Region> {
    let mut members = vec![[Vec::new(), Vec::new()]; 1 + cells.around_modes.len()];
    for (source, chains) in [terms, ais].into_iter().enumerate() {
        chains.iter().for_each(|chain| members[cells.of(&chain.end)][source].push(chain));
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

/// The sum of independent draws of one distribution, and an estimate of that sum's variance.
pub fn sum_and_variance(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let (count, sum) = (values.clone().count() as f64, values.clone().sum::<f64>());
    let squares: f64 = values.map(|value| (value - sum / count).powi(2)).sum();
    (sum, squares * count / (count - 1.0).max(1.0))
}
