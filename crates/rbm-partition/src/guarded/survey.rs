//! The work on one model or part: pilot chains, the search, and annealing from each mode.

use rand::RngExt;
use rbm_core::{ProgressSink, Result};
use rbm_kernels::{BitMatrix, Device, Key, Layer, Outputs, PerLayer, Rows};
use rbm_model::{Independent, encode_starts, rbm_of};
use rbm_modes::{Landscape, Peak, State};
use rbm_sampler::draw_layer;

use super::cells::{Candidates, Cell, Cells, Chain};
use super::tally::Tally;
use crate::ais::{Annealer, Ends};
use crate::base::{Base, LEAST_RATE};
use crate::options::AisPlan;

/// The evaluations of a state and its flips that the search may take.
const EFFORT: u64 = 20_000;
/// The heaviest states, which are summed exactly.
const HEAVIEST: usize = 2000;
/// The pilot chains, and the rows of data from which the search also starts.
const PILOTS: usize = 256;
/// The chains that spread out from a peak, and the Gibbs steps that they take.
const CLOUD: [usize; 2] = [64, 100];
/// The most clouds, and the most cells that they may become.
const MAX_CLOUDS: u64 = 48;
const MAX_CELLS: usize = 16;
/// The chains that are annealed from each mode.
const CELL_CHAINS: usize = 64;
/// The pilot chains, and those from a mode, take one in this many of the temperatures of AIS.
const SHORTER: usize = 10;

/// The random streams of a survey.
#[derive(Clone, Copy)]
enum Stream {
    Pilots,
    Rows,
    Search,
    Clouds,
    Cells,
    Ends,
}

pub struct Survey<'a, D: Device> {
    annealer: &'a Annealer<'a, D>,
    landscape: &'a Landscape,
    key: Key,
}

impl<'a, D: Device> Survey<'a, D> {
    pub fn new(annealer: &'a Annealer<'a, D>, landscape: &'a Landscape, key: Key) -> Self {
        Self { annealer, landscape, key }
    }

    /// Neither the heaviest states nor the cells depend on the chains of `ais`, or on those from
    /// the modes. That is what keeps the estimate unbiased.
    pub fn tally(&self, ais: &Ends, sink: &mut ProgressSink<'_>) -> Result<Tally> {
        let landscape = self.landscape;
        let pilots = sink.stage(0.0..0.1, |sink| {
            self.anneal(&self.annealer.base, PILOTS, self.key(Stream::Pilots), sink)
        })?;
        let seen: Vec<State> = pilots.iter().map(|chain| chain.end.clone()).collect();
        let effort = EFFORT.min(1 << landscape.units().min(63));
        let peaks = sink.stage(0.1..0.4, |sink| {
            landscape.peaks(&self.starts(&seen)?, effort, self.key(Stream::Search), sink)
        })?;
        let seeds = peaks.iter().map(|peak| &peak.state).chain(&seen).cloned().collect();
        let heaviest = landscape.heaviest(seeds, HEAVIEST)?;

        let cells = sink.stage(0.4..0.5, |sink| self.cells(&peaks, &pilots, sink))?;
        let mut runs = vec![self.chains(ais, self.key(Stream::Ends))?];
        for (cell, number) in cells.around_modes.iter().zip(0u32..) {
            let place =
                |number: u32| 0.5 + 0.5 * f64::from(number) / cells.around_modes.len() as f64;
            let key = self.key(Stream::Cells).branch(number.into());
            runs.push(sink.stage(place(number)..place(number + 1), |sink| {
                self.anneal(&cell.base, CELL_CHAINS, key, sink)
            })?);
        }
        Ok(Tally::new(heaviest, &cells, &runs, landscape))
    }

    /// The pilot chains' ends and rows of the data, by turns.
    fn starts(&self, seen: &[State]) -> Result<Vec<State>> {
        let Some(data) = self.annealer.data else { return Ok(seen.to_vec()) };
        let (key, mut random) = (self.key(Stream::Rows), self.key(Stream::Rows).generator());
        let rows = encode_starts(&rbm_of(self.annealer.model).visible, data, key.0)?;
        let rows = rows.select(seen.len(), || random.random_range(0..rows.rows()))?;
        let pairs = seen.iter().cloned().zip(self.states(&rows, key.branch(0))?);
        Ok(pairs.flat_map(<[State; 2]>::from).collect())
    }

    fn cells(
        &self,
        peaks: &[Peak],
        pilots: &[Chain],
        sink: &mut ProgressSink<'_>,
    ) -> Result<Cells> {
        let (rbm, units) = (rbm_of(self.annealer.model), self.landscape.marginal.units());
        let mut cells = Cells::new(pilots, units);
        let mut candidates = Candidates::new(peaks, pilots, self.landscape.units());
        for number in 0..MAX_CLOUDS {
            sink.now_and_then(number, MAX_CLOUDS)?;
            let Some(peak) = candidates.take(number % 2 == 1) else { break };
            let means = self.cloud(&peak.state, self.key(Stream::Clouds).branch(number))?;
            let around =
                Independent::with_means(units, means[self.landscape.layer].clone(), LEAST_RATE);
            candidates.drop_those_in(&around);
            if cells.around_modes.iter().all(|cell| !cell.around.is_like(&around)) {
                cells.around_modes.push(Cell { around, base: Base::with_means(&rbm, &means) });
            }
            if cells.around_modes.len() == MAX_CELLS {
                break;
            }
        }
        Ok(cells)
    }

    /// The means of both layers over Gibbs chains that have spread out from `state`.
    fn cloud(&self, state: &State, key: Key) -> Result<PerLayer<Vec<f64>>> {
        let ([chains, steps], own) = (CLOUD, self.landscape.layer);
        let Annealer { device, machine, .. } = self.annealer;
        let [mut given, mut drawn] = <[D::Bits; 2]>::default();
        let start = BitMatrix::from_fn(chains, self.landscape.units(), |_, unit| state.get(unit))?;
        device.write_bits(&start, &mut given)?;
        let mut means = PerLayer::<D::Reals>::default();
        for (layer, number) in [own.other(), own].into_iter().cycle().zip(0..2 * steps as u64) {
            let outputs = Outputs::Both(&mut means[layer], &mut drawn, key.branch(number));
            device.half_step(machine, layer, Rows::Bits(&given), outputs)?;
            std::mem::swap(&mut given, &mut drawn);
        }
        PerLayer::try_from_fn(|layer| {
            let rows = device.read_reals(&means[layer])?;
            let units = rows.len() / chains;
            let sum = |unit| rows[unit..].iter().step_by(units).map(|&x| f64::from(x)).sum::<f64>();
            Ok((0..units).map(|unit| sum(unit) / chains as f64).collect())
        })
    }

    fn anneal(
        &self,
        base: &Base,
        chains: usize,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Vec<Chain>> {
        let plan = self.annealer.plan;
        let plan =
            AisPlan { chains, temperatures: plan.temperatures.div_ceil(SHORTER).max(2), ..plan };
        self.chains(&self.annealer.forward_from(base, plan, key.branch(0), sink)?, key.branch(1))
    }

    fn chains(&self, ends: &Ends, key: Key) -> Result<Vec<Chain>> {
        let log_count = (ends.log_weights.len() as f64).ln();
        let states = self.states(&ends.visible, key)?.into_iter().zip(&ends.log_weights);
        Ok(states
            .map(|(end, log_weight)| Chain { end, log_mass: log_weight - log_count })
            .collect())
    }

    /// States of the searched layer that go with visible ones.
    fn states(&self, visible: &BitMatrix, key: Key) -> Result<Vec<State>> {
        if self.landscape.layer == Layer::Visible {
            return Ok(State::rows(visible));
        }
        let Annealer { device, machine, .. } = self.annealer;
        Ok(State::rows(&draw_layer(*device, machine, Layer::Hidden, visible, key)?))
    }

    fn key(&self, stream: Stream) -> Key {
        self.key.branch(stream as u64)
    }
}
