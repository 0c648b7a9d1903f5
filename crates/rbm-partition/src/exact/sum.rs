//! log Z = ln Σ p*(s), over every state s of the smaller layer.

use std::ops::Range;

use rbm_core::{ProgressSink, Result, ensure};
use rbm_kernels::math::{LogSum, log_sum_exp};
use rbm_kernels::{Cpu, Device, Enumeration, Layer, LevelTables, Numbering, Rbm, Threads};
use rbm_model::Marginal;
use rbm_modes::State;

use super::cost::{
    CORE_TERMS_PER_SECOND, LEVEL_TERMS_PER_SECOND, PLAIN_TERMS_PER_SECOND, cheapest_sum, duration,
    terms,
};

/// The nominal time between two reports of progress, in seconds.
const SLICE: f64 = 0.1;
/// The states in one task of the plain sum.
const TASK_STATES: u64 = 64;

/// The states in a block.
const BLOCK: u64 = Enumeration::SIDE.pow(2) as u64;

/// The sum, ready to run.
pub struct ExactSum {
    layer: Layer,
    marginal: Marginal,
    numbering: Numbering,
    tables: Tables,
}

enum Tables {
    /// The layer is tiny or has categorical columns, or the weights are huge: the plain sum serves.
    None,
    /// Both layers are binary. Every device takes these.
    Bits(Enumeration),
    /// The other layer has categorical or Gaussian columns.
    Levels(LevelTables),
}

impl ExactSum {
    /// The sum over the layer that makes it shortest.
    pub fn new(rbm: &Rbm<'_>) -> Result<Self> {
        let (layer, _) = cheapest_sum(&rbm.visible, rbm.parameters.units(Layer::Hidden));
        Self::over(layer, Marginal::new(rbm, layer)?)
    }

    /// `marginal` is the view from `layer`.
    pub fn over(layer: Layer, marginal: Marginal) -> Result<Self> {
        let view = marginal.view().filter(|_| marginal.units().bits() <= Numbering::MAX_BITS);
        let tables = match view.map(|view| (view, view.binary())) {
            None => None,
            Some((_, Some(view))) => Enumeration::new(view)?.map(Tables::Bits),
            Some((view, None)) => LevelTables::new(view)?.map(Tables::Levels),
        };
        let numbering = Numbering::new(marginal.units());
        Ok(Self { layer, marginal, numbering, tables: tables.unwrap_or(Tables::None) })
    }

    /// The layer whose states it goes through.
    pub fn layer(&self) -> Layer {
        self.layer
    }

    /// The nominal time on `cores`, or on a device that takes binary tables at `terms_per_second`.
    pub fn seconds(&self, terms_per_second: f64, cores: usize) -> f64 {
        terms(self.bits(), self.marginal.other_bias().len())
            / match self.tables {
                Tables::Bits(_) => terms_per_second,
                Tables::Levels(_) => LEVEL_TERMS_PER_SECOND * cores as f64,
                Tables::None => PLAIN_TERMS_PER_SECOND * cores as f64,
            }
    }

    /// [`check_time`](Self::check_time) for the processor.
    pub fn check_time_on(&self, cpu: &Cpu, limit: f64) -> Result<()> {
        let cores = cpu.threads().count();
        self.check_time(self.seconds(CORE_TERMS_PER_SECOND * cores as f64, cores), limit)
    }

    /// Refuses a sum that would take `seconds`, if that is more than `limit`.
    pub fn check_time(&self, seconds: f64, limit: f64) -> Result<()> {
        ensure!(
            seconds <= limit && self.bits() <= Numbering::MAX_BITS,
            TooSlow,
            "the exact sum over 2^{:.0} {} states would take {}; use method 'guarded', \
             or raise 'exact.max-seconds' from {limit}",
            self.bits(),
            self.layer,
            duration(seconds)
        );
        Ok(())
    }

    /// `terms_per_second` decides how the sum is cut, so it may not depend on the thread count.
    pub fn log_z<D: Device>(
        &self,
        device: &D,
        terms_per_second: f64,
        cpu: &Cpu,
        sink: &mut ProgressSink<'_>,
    ) -> Result<f64> {
        let others = self.marginal.other_bias().len() as f64;
        match &self.tables {
            Tables::Bits(tables) => {
                let slice = SLICE * terms_per_second / (others * BLOCK as f64);
                in_slices(1 << tables.top_bits(), slice, sink, |blocks| {
                    device.enumerate(tables, blocks)
                })
            }
            Tables::Levels(tables) => {
                let slice = SLICE * LEVEL_TERMS_PER_SECOND / (others * BLOCK as f64);
                in_slices(self.blocks() as u64, slice, sink, |blocks| {
                    let count = (blocks.end - blocks.start) as usize;
                    let block =
                        |at: usize| log_sum_exp(tables.log_weights(cpu, blocks.start + at as u64));
                    Ok(log_sum_exp(cpu.threads().map(usize::MAX, count, block)))
                })
            }
            Tables::None => {
                let slice = SLICE * PLAIN_TERMS_PER_SECOND / others;
                in_slices(self.numbering.count(), slice, sink, |states| {
                    Ok(log_sum_exp(task_sums(&self.marginal, states, cpu.threads())))
                })
            }
        }
    }

    /// ln p*(s) of every state, in the order of their numbers.
    pub fn log_weights(&self, cpu: &Cpu) -> Vec<f64> {
        (0..self.blocks() as u64).flat_map(|block| self.block_log_weights(cpu, block)).collect()
    }

    /// The number of blocks of states.
    pub(super) fn blocks(&self) -> usize {
        self.numbering.count().div_ceil(BLOCK) as usize
    }

    /// ln p*(s) of each state of one block, in the order of their numbers.
    pub(super) fn block_log_weights(&self, cpu: &Cpu, block: u64) -> Vec<f64> {
        match &self.tables {
            Tables::Bits(tables) => cpu.block_log_weights(tables, block),
            Tables::Levels(tables) => tables.log_weights(cpu, block),
            Tables::None => {
                let mut inputs = vec![0.0; self.marginal.other_bias().len()];
                let states = block * BLOCK..self.numbering.count().min((block + 1) * BLOCK);
                states
                    .map(|state| {
                        self.marginal.log_weight(self.numbering.units_on(state), &mut inputs)
                    })
                    .collect()
            }
        }
    }

    /// The state at this `place` in a block.
    pub(super) fn state(&self, block: u64, place: usize) -> State {
        State::of_ones(
            self.marginal.bias().len(),
            self.numbering.units_on(block * BLOCK + place as u64),
        )
    }

    fn bits(&self) -> f64 {
        self.marginal.units().bits()
    }
}

/// ln Σ p*(s) over each task's part of these states, for weights of any size.
pub(super) fn task_sums(marginal: &Marginal, states: Range<u64>, threads: &Threads) -> Vec<f64> {
    let (count, others) = (states.end - states.start, marginal.other_bias().len());
    let (work, numbering) =
        ((count as usize).saturating_mul(20 * others), Numbering::new(marginal.units()));
    threads.map(work, count.div_ceil(TASK_STATES) as usize, |task| {
        let (first, mut inputs) = (states.start + task as u64 * TASK_STATES, vec![0.0; others]);
        let states = first..states.end.min(first + TASK_STATES);
        log_sum_exp(states.map(|state| marginal.log_weight(numbering.units_on(state), &mut inputs)))
    })
}

/// Adds up `log_sum` over `0..count`, about `slice` at a time, and reports between.
fn in_slices(
    count: u64,
    slice: f64,
    sink: &mut ProgressSink<'_>,
    mut log_sum: impl FnMut(Range<u64>) -> Result<f64>,
) -> Result<f64> {
    let (slice, mut sum) = ((slice as u64).max(1).next_power_of_two(), LogSum::default());
    for first in (0..count).step_by(slice as usize) {
        sink.reached(first, count)?;
        sum.add(log_sum(first..count.min(first + slice))?);
    }
    sink.reached(count, count)?;
    Ok(sum.value())
}
