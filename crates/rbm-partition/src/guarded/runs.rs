//! Runs of annealed chains, and how much each counts in each cell.
//!
//! Every run is an unbiased estimate of every cell's mass, and so is any average of runs. But a run
//! that seldom reaches a cell nearly always finds too little there, and does not show it in its
//! spread. So a run counts less where it is noisy, and where another surely found more.

use super::cells::Chain;
use crate::AisPlan;

/// All runs together count as this precise before they have found anything: about a third of a lone
/// chain.
const LEAST_PRECISION: f64 = 0.05;

/// Chains that were annealed alike.
pub struct Run {
    /// The cell from whose base they started. That of cell 0 is the base of plain AIS.
    pub cell: usize,
    pub plan: AisPlan,
    pub chains: Vec<Chain>,
}

impl Run {
    pub fn steps(&self) -> f64 {
        self.plan.chains as f64 * self.plan.temperatures as f64
    }
}

/// Which chains decide how much a run counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Judges {
    /// The even chains decide for the odd ones, and the odd for the even. That leaves the sum
    /// unbiased, but now and then lets a lone heavy chain through.
    OtherHalf,
    /// All decide for all, so such a chain discredits its own run. The cells' shares vary far less.
    All,
}

/// Runs, with each chain's cell, or nothing if its state is summed exactly.
pub struct Placed<'a> {
    pub runs: &'a [Run],
    pub places: Vec<Vec<Option<usize>>>,
    pub cells: usize,
}

impl Placed<'_> {
    /// For each cell, and for its even and its odd chains, how much each run counts.
    pub fn trust(&self, judges: Judges) -> Vec<[Vec<f64>; 2]> {
        let Self { runs, places, cells } = self;
        let mut largest = vec![f64::NEG_INFINITY; *cells];
        let chains = runs.iter().flat_map(|run| &run.chains).zip(places.iter().flatten());
        for (chain, cell) in chains.filter_map(|(chain, cell)| Some((chain, (*cell)?))) {
            largest[cell] = largest[cell].max(chain.log_mass);
        }
        let steps: f64 = runs.iter().map(Run::steps).sum();
        let usual: Vec<f64> = runs.iter().map(|run| run.steps() / steps).collect();
        let trust = |cell: usize, half: usize| {
            let (first, step) = if judges == Judges::All { (0, 1) } else { (1 - half, 2) };
            let found = runs.iter().zip(places).map(|(run, places)| {
                let deciding = run.chains.iter().zip(places).skip(first).step_by(step);
                sum_and_variance(deciding.map(|(chain, place)| match *place == Some(cell) {
                    true => (chain.log_mass - largest[cell]).exp(),
                    false => 0.0,
                }))
            });
            by_precision(&found.collect::<Vec<_>>(), &usual)
        };
        let of_cell = |cell| match (judges, trust(cell, 0)) {
            (Judges::All, all) => [all.clone(), all],
            (Judges::OtherHalf, even) => [even, trust(cell, 1)],
        };
        (0..*cells).map(of_cell).collect()
    }

    /// For each run, the logarithm of the mass with which each chain counts.
    pub fn log_masses(&self, trust: &[[Vec<f64>; 2]]) -> Vec<Vec<f64>> {
        let credited = |run: usize, at: usize| {
            let credit = self.places[run][at].map_or(0.0, |cell| trust[cell][at % 2][run]);
            self.runs[run].chains[at].log_mass + credit.ln()
        };
        let of_run = |run: usize| (0..self.places[run].len()).map(|at| credited(run, at)).collect();
        (0..self.runs.len()).map(of_run).collect()
    }
}

/// Shares for estimates of one sum, each with its variance, by the inverse of their squared errors.
/// Where they found next to nothing, their shares tend to the `usual` ones.
fn by_precision(found: &[(f64, f64)], usual: &[f64]) -> Vec<f64> {
    // By how many nats an estimate may be too high: three standard errors if it rests on many
    // chains, and far more if on one, since among so many runs and cells some chain is always heavy.
    let doubt = |&(sum, variance): &(f64, f64)| {
        let error = (variance.sqrt() / sum).clamp(1e-4, 1.0);
        3.0 * error + 5.0 * error * error
    };
    let sure = |it: &(f64, f64)| it.0 * (-doubt(it)).exp();
    let least = found.iter().filter(|it| it.0 > 0.0).map(sure).fold(0.0, f64::max);
    let precision = |it: &(f64, f64)| match it.0 > 0.0 {
        true => ((doubt(it) / 3.0).powi(2) + (least / it.0).ln().max(0.0).powi(2)).recip(),
        false => 0.0,
    };
    let precisions = Vec::from_iter(
        found.iter().zip(usual).map(|(it, usual)| precision(it) + LEAST_PRECISION * usual),
    );
    let total: f64 = precisions.iter().sum();
    precisions.into_iter().map(|precision| precision / total).collect()
}

/// The sum of independent draws of one distribution, and an estimate of that sum's variance.
pub fn sum_and_variance(values: impl Iterator<Item = f64> + Clone) -> (f64, f64) {
    let (count, sum) = (values.clone().count() as f64, values.clone().sum::<f64>());
    let squares: f64 = values.map(|value| (value - sum / count).powi(2)).sum();
    (sum, squares * count / (count - 1.0).max(1.0))
}
