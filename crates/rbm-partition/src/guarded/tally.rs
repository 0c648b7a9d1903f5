//! Adding up the heaviest states and the annealed chains.

use std::collections::HashSet;

use rbm_kernels::math::log_sum_exp;
use rbm_sampler::{Landscape, State};

use super::cells::Cells;

/// A mode is reported if it holds this share of the mass, and AIS gave it under half of its due.
const LEAST_MISSED_SHARE: f64 = 0.01;

/// A state, and the part of Z that it stands for.
#[derive(Clone)]
pub struct Chain {
    pub end: State,
    pub log_mass: f64,
}

/// A mode that AIS missed.
pub struct Missed {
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
    pub missed: Vec<Missed>,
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

        let modes = modes(&terms, &runs[0], cells, log_z);
        let bounds = modes.iter().map(|mode| landscape.mean_field_bound(&mode.state));
        let lower_bound = bounds.fold(exact, f64::max);
        let is_missed = |mode: &Missed| mode.share >= LEAST_MISSED_SHARE.max(2.0 * mode.ais_share);
        let missed = modes.into_iter().filter(is_missed).collect();
        Self { log_z, variance, lower_bound, terms, missed, is_contradicted }
    }

    /// The state that stands for the most mass.
    pub fn top(&self) -> &State {
        heaviest_of(self.terms.iter()).expect("the search finds a state")
    }
}

/// Each cell that has mass, as if AIS had missed it.
fn modes(terms: &[Chain], ais: &[Chain], cells: &Cells, log_z: f64) -> Vec<Missed> {
    let mut members = vec![[Vec::new(), Vec::new()]; 1 + cells.around_modes.len()];
    for (source, chains) in [terms, ais].into_iter().enumerate() {
        chains.iter().for_each(|chain| members[cells.of(&chain.end)][source].push(chain));
    }
    let share =
        |chains: &[&Chain]| chains.iter().fold(0.0, |sum, it| sum + (it.log_mass - log_z).exp());
    let mode = |[terms, ais]: &[Vec<&Chain>; 2]| {
        let state = heaviest_of(terms.iter().copied())?.clone();
        Some(Missed { state, share: share(terms), ais_share: share(ais) })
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
