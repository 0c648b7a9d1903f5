//! The work on one model or part: pilot chains, the search, and annealing from each cell.

use rand::RngExt;
use rbm_core::{ProgressSink, Result};
use rbm_data::{representatives, starts_of};
use rbm_kernels::{Device, Key, Layer, States};

use rbm_modes::{Landscape, State};
use rbm_sampler::draw_layer;

use super::cells::{Cells, Chain};
use super::clouds::Clouds;
use super::effort::Effort;
use super::refine::further_runs;
use super::runs::Run;
use super::tally::Tally;
use crate::{AisPlan, AisSpacing, Annealer, Ends};

/// The pilot chains, and the rows of data from which the search also starts.
const PILOTS: usize = 256;
/// The rows of data that are clustered together with the pilot chains' ends.
const ROWS: usize = 1024;
/// The first chains from each cell.
const CELL_CHAINS: usize = 64;
/// The shares of the refining steps that each round of further chains may take.
const ROUNDS: [f64; 2] = [0.3, 0.7];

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
    pub annealer: &'a Annealer<'a, D>,
    pub landscape: &'a Landscape,
    pub effort: Effort,
    pub key: Key,
}

impl<D: Device> Survey<'_, D> {
    /// Neither the heaviest states nor the cells depend on the chains of `ais`, or on those from
    /// the cells. That is what keeps the estimate unbiased.
    pub fn tally(&self, ais: &Ends, sink: &mut ProgressSink<'_>) -> Result<Tally> {
        let Self { annealer, landscape, effort, .. } = *self;
        let short = AisPlan { chains: PILOTS, temperatures: effort.temperatures, ..effort.ais };
        let key = self.key(Stream::Pilots);
        let ends = sink.stage(0.0..0.05, |it| {
            annealer.forward_from(&annealer.base, short, key.branch(0), it)
        })?;
        let (pilots, rows) = (self.chains(&ends, key.branch(1))?, self.rows(ends.visible)?);
        let seen: Vec<State> = pilots.iter().map(|chain| chain.end.clone()).collect();
        let search = effort.search.min(1 << landscape.units().min(63));
        let peaks = sink.stage(0.05..0.2, |sink| {
            landscape.peaks(&self.starts(&seen, &rows)?, search, self.key(Stream::Search), sink)
        })?;
        let seeds = peaks.iter().map(|peak| &peak.state).chain(&seen).cloned().collect();
        let mut heaviest = landscape.heaviest(seeds, effort.heaviest)?;
        // Where those hold much of the mass, more of them leave little for the chains to get wrong.
        let is_summed = |state: &&State| heaviest.iter().any(|(summed, _)| summed == *state);
        if effort.most_heaviest > heaviest.len()
            && 4 * seen.iter().filter(is_summed).count() > PILOTS
        {
            let seeds = heaviest.into_iter().map(|(state, _)| state).collect();
            heaviest = landscape.heaviest(seeds, effort.most_heaviest)?;
        }
        let clouds = Clouds { annealer, landscape, key: self.key(Stream::Clouds) };
        let cells =
            sink.stage(0.2..0.25, |it| clouds.cells((&peaks, effort.clouds), &pilots, &rows, it))?;

        let chains = self.chains(ais, self.key(Stream::Ends))?;
        let mut runs = vec![Run { cell: 0, plan: effort.ais, chains }];
        // A cell's base is near its mode, so no stretch of the path is harder than another.
        let first = AisPlan { chains: CELL_CHAINS, spacing: AisSpacing::Even, ..short };
        let plans = (1..cells.count()).map(|cell| (cell, first)).collect();
        sink.stage(0.25..0.5, |sink| self.add_runs(&mut runs, plans, &cells, sink))?;
        let (mut found, mut reached) = (Tally::new(&heaviest, &cells, &runs, landscape), 0.5);
        for share in ROUNDS {
            let plans = further_runs(&runs, &found, &effort, share * effort.refining_steps)?;
            if plans.is_empty() {
                continue;
            }
            let span = reached..reached + share / 2.0;
            reached = span.end;
            sink.stage(span, |sink| self.add_runs(&mut runs, plans, &cells, sink))?;
            found = Tally::new(&heaviest, &cells, &runs, landscape);
        }
        Ok(found.0)
    }

    /// Visible states: the pilot chains' ends, and after them rows of the data.
    fn rows(&self, ends: States) -> Result<States> {
        let Some(data) = self.annealer.data else { return Ok(ends) };
        let key = self.key(Stream::Rows);
        let some = representatives(data, ROWS, key)?;
        let rows = starts_of(&some, key.0)?;
        let mut all = ends.cycled(PILOTS + ROWS)?;
        (0..ROWS).for_each(|row| all.copy_row(PILOTS + row, &rows, row));
        Ok(all)
    }

    /// Where the search starts: at the pilot chains' ends and at rows of the data, by turns.
    fn starts(&self, seen: &[State], rows: &States) -> Result<Vec<State>> {
        if rows.rows() == PILOTS {
            return Ok(seen.to_vec());
        }
        let key = self.key(Stream::Rows).branch(1);
        let mut random = key.generator();
        let rows = rows.select((0..PILOTS).map(|_| random.random_range(PILOTS..rows.rows())))?;
        let pairs = seen.iter().cloned().zip(self.states(&rows, key)?);
        Ok(pairs.flat_map(<[State; 2]>::from).collect())
    }

    fn add_runs(
        &self,
        runs: &mut Vec<Run>,
        plans: Vec<(usize, AisPlan)>,
        cells: &Cells,
        sink: &mut ProgressSink<'_>,
    ) -> Result<()> {
        let (streams, first) = (self.key(Stream::Cells), runs.len() as u64);
        let keys = (first..).map(|run| streams.branch(run));
        let start = |(&(cell, plan), key): (&(usize, AisPlan), Key)| {
            let base =
                cell.checked_sub(1).map_or(&self.annealer.base, |at| &cells.around_modes[at].base);
            (base, plan, key.branch(0))
        };
        let starts = Vec::from_iter(plans.iter().zip(keys.clone()).map(start));
        for (((cell, plan), key), ends) in
            plans.into_iter().zip(keys).zip(self.annealer.forward_each(&starts, sink)?)
        {
            runs.push(Run { cell, plan, chains: self.chains(&ends, key.branch(1))? });
        }
        Ok(())
    }

    fn chains(&self, ends: &Ends, key: Key) -> Result<Vec<Chain>> {
        let log_count = (ends.log_weights.len() as f64).ln();
        let states = self.states(&ends.visible, key)?.into_iter().zip(&ends.log_weights);
        Ok(states
            .map(|(end, log_weight)| Chain { end, log_mass: log_weight - log_count })
            .collect())
    }

    /// States of the searched layer that go with visible ones.
    fn states(&self, visible: &States, key: Key) -> Result<Vec<State>> {
        if self.landscape.layer == Layer::Visible {
            return Ok(State::rows(visible.bits()));
        }
        let Annealer { device, machine, .. } = self.annealer;
        Ok(State::rows(draw_layer(*device, machine, Layer::Hidden, visible, key)?.bits()))
    }

    fn key(&self, stream: Stream) -> Key {
        self.key.branch(stream as u64)
    }
}
