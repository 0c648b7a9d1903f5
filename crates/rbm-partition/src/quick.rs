//! A rough log Z, quick enough to be taken again and again as a model changes.

use rbm_core::{ProgressSink, Result};
use rbm_data::from_states;
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{BitMatrix, Cpu, Key, Layer, PerLayer, States};
use rbm_model::{Model, rbm_of};
use rbm_modes::{ModeSearch, State};

use crate::AisOptions;
use crate::ais::Annealer;
use crate::exact::{CORE_TERMS_PER_SECOND, ExactSum, PLAIN_TERMS_PER_SECOND, terms};
use crate::options::AisPlan;

/// The heaviest states, which are summed exactly.
const HEAVIEST: usize = 1000;
/// The annealed chains that weigh the rest, for log Z and for the shares of modes.
const CHAINS: [usize; 2] = [32, 128];

/// An estimate of log Z that errs low, if at all, when the search or the chains miss something.
#[derive(Clone, Copy, Debug, Default)]
pub struct RoughLogZ {
    /// The estimate.
    pub value: f64,
    /// How much higher it would be if the chains were low by the spread of their log weights.
    pub doubt: f64,
}

/// The modes to which a model gives more than the data does.
#[derive(Clone, Copy, Debug, Default)]
pub struct Surplus {
    /// Their share of the model's mass.
    pub of_model: f64,
    /// Their share of the data's rows.
    pub of_data: f64,
    /// How much of the difference may be the chains' noise.
    pub noise: f64,
}

/// What a quick log Z of one model is taken from.
pub struct QuickLogZ<'a> {
    /// The processor.
    pub cpu: &'a Cpu,
    /// The model.
    pub model: &'a Model,
    /// Some rows of the data, in a random order.
    pub rows: &'a States,
    /// The source of all draws.
    pub key: Key,
}

/// States of the searched layer, each with the logarithm of the mass that it stands for.
struct Census {
    sure: Vec<(State, f64)>,
    /// The ends of annealed chains that are none of those.
    annealed: Vec<(State, f64)>,
    /// The standard deviation of all chains' log weights.
    spread: f64,
}

impl QuickLogZ<'_> {
    /// The nominal time of [`log_z`](Self::log_z) on one core.
    pub fn log_z_seconds(units: PerLayer<usize>) -> f64 {
        exact_seconds(units).min(census_seconds(units, CHAINS[0]))
    }

    /// The nominal time of [`surplus`](Self::surplus) on one core.
    pub fn surplus_seconds(units: PerLayer<usize>) -> f64 {
        census_seconds(units, CHAINS[1])
    }

    /// log Z, exactly if that is the cheaper way. `peaks` are those that [`ModeSearch::peaks`] hands on.
    pub fn log_z(&self, peaks: &mut BitMatrix, sink: &mut ProgressSink<'_>) -> Result<RoughLogZ> {
        let (rbm, units) = (&rbm_of(self.model), self.units());
        let budget = census_seconds(units, CHAINS[0]);
        if exact_seconds(units) <= budget {
            // Huge weights make the sum much slower.
            let sum = ExactSum::new(rbm)?;
            if sum.seconds(CORE_TERMS_PER_SECOND, 1) <= budget {
                let value = sum.log_z(self.cpu, CORE_TERMS_PER_SECOND, self.cpu, sink)?;
                return Ok(RoughLogZ { value, doubt: 0.0 });
            }
        }
        let census = self.census(&ModeSearch::new(self.cpu, rbm)?, peaks, CHAINS[0], sink)?;
        let [sure, annealed] = [&census.sure, &census.annealed].map(log_mass);
        let value = log_sum_exp([sure, annealed]);
        Ok(RoughLogZ { value, doubt: log_sum_exp([sure, annealed + census.spread]) - value })
    }

    /// Compares the model with the rows, in a cell around each peak and each cluster of rows.
    pub fn surplus(&self, peaks: &mut BitMatrix, sink: &mut ProgressSink<'_>) -> Result<Surplus> {
        let search = ModeSearch::new(self.cpu, &rbm_of(self.model))?;
        let Census { sure, annealed, .. } = self.census(&search, peaks, CHAINS[1], sink)?;
        let (layer, all) = (search.landscape.layer, [&sure[..], &annealed].concat());
        let modes = search.mixture(layer, peaks, self.rows, self.key.branch(3))?;
        let mut cells = vec![Surplus::default(); modes.parts().len()];

        let rows = search.carry(self.rows, Layer::Visible, layer, self.key.branch(4))?;
        for row in 0..rows.rows() {
            cells[modes.likeliest(rows.active(row))].of_data += 1.0 / rows.rows() as f64;
        }

        let log_z = log_mass(&all);
        for (row, (state, log_mass)) in all.iter().enumerate() {
            let (cell, share) =
                (&mut cells[modes.likeliest(state.ones())], (log_mass - log_z).exp());
            cell.of_model += share;
            cell.noise = cell.noise.hypot(if row < sure.len() { 0.0 } else { share });
        }
        cells.retain(|cell| cell.of_model - cell.noise > cell.of_data);
        let sum = |part: fn(&Surplus) -> f64| cells.iter().map(part).sum();
        Ok(Surplus {
            of_model: sum(|cell| cell.of_model),
            of_data: sum(|cell| cell.of_data),
            noise: sum(|cell| cell.noise),
        })
    }

    fn census(
        &self,
        search: &ModeSearch<'_>,
        known: &mut BitMatrix,
        chains: usize,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Census> {
        let Self { cpu, model, rows, key } = *self;
        let landscape = &search.landscape;
        let peaks = search.peaks(known, rows, key.branch(0), sink)?;
        let top = peaks[0].state.clone();
        let mut sure =
            landscape.heaviest(peaks.into_iter().map(|it| it.state).collect(), HEAVIEST)?;

        let temperatures = temperatures(landscape.units());
        let plan = AisPlan { chains, temperatures, ..AisPlan::new(&AisOptions::default()) };
        let data = from_states(rows.clone(), &model.provenance().reading, key.branch(5))?;
        let ends = Annealer::new(cpu, cpu.threads(), model, Some(&data), plan, key.branch(1).0)?
            .forward(sink)?;
        let states = search.carry(&ends.visible, Layer::Visible, landscape.layer, key.branch(2))?;
        let count = chains as f64;
        let annealed: Vec<_> = (State::rows(states.bits()).into_iter().zip(&ends.log_weights))
            .filter(|(end, _)| sure.iter().all(|(state, _)| state != end))
            .map(|(end, log_weight)| (end, log_weight - count.ln()))
            .collect();

        // In a large layer a mode may be too broad to list and still too narrow for the chains.
        let bound = landscape.mean_field_bound(&top);
        let found = log_sum_exp([&sure, &annealed].map(log_mass));
        if bound > found {
            sure.push((top, bound + (-(found - bound).exp_m1()).ln()));
        }
        let mean = ends.log_weights.iter().sum::<f64>() / count;
        let squares: f64 = ends.log_weights.iter().map(|x| (x - mean).powi(2)).sum();
        Ok(Census { sure, annealed, spread: (squares / count).sqrt() })
    }

    fn units(&self) -> PerLayer<usize> {
        PerLayer::from_fn(|layer| self.model.units(layer))
    }
}

/// The nominal time, on one core, that half a Gibbs step takes for one row.
pub fn half_step_seconds(units: PerLayer<usize>) -> f64 {
    let [small, large] = sizes(units);
    1e-9 * (small * large / 200.0 + (small + large) / 5.0 + 10.0)
}

fn census_seconds(units: PerLayer<usize>, chains: usize) -> f64 {
    let ([small, large], searched) = (sizes(units), units.visible.min(units.hidden));
    let evaluations = (ModeSearch::effort(searched) + HEAVIEST) as f64;
    let steps = (chains * temperatures(searched)) as f64;
    1e-9 * evaluations * (1000.0 + large * (25.0 + 0.3 * small))
        + 5.0 * steps * half_step_seconds(units)
}

/// The sum, and its tables.
fn exact_seconds(units: PerLayer<usize>) -> f64 {
    let [small, large] = sizes(units);
    terms(small, large as usize) / CORE_TERMS_PER_SECOND
        + small.exp2().min(1024.0) * large / PLAIN_TERMS_PER_SECOND
}

fn temperatures(searched_units: usize) -> usize {
    (20 * searched_units).min(1000)
}

fn sizes(PerLayer { visible, hidden }: PerLayer<usize>) -> [f64; 2] {
    [visible.min(hidden) as f64, visible.max(hidden) as f64]
}

fn log_mass(states: impl AsRef<[(State, f64)]>) -> f64 {
    log_sum_exp(states.as_ref().iter().map(|(_, log_mass)| *log_mass))
}
