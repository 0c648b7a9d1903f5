//! log Z = ln Σ p*(s), over every state s of the smaller layer.

use std::ops::Range;

use rbm_core::{ProgressSink, Result, ensure};
use rbm_kernels::math::{LogSum, log_sum_exp};
use rbm_kernels::{Cpu, Device, Enumeration, Layer, Rbm, Threads};
use rbm_model::Marginal;

use super::cost::{CORE_TERMS_PER_SECOND, PLAIN_TERMS_PER_SECOND, duration, terms};

/// States are numbered by a u64.
const MAX_BITS: usize = 62;
/// The nominal time between two reports of progress, in seconds.
const SLICE: f64 = 0.1;
/// The states in one task of the plain sum.
const TASK_STATES: u64 = 64;

/// The units that are on in the state with this number.
pub fn units_on(state: u64) -> impl Iterator<Item = usize> + Clone {
    (0..(u64::BITS - state.leading_zeros()) as usize).filter(move |unit| state >> unit & 1 == 1)
}

/// The sum, ready to run.
pub struct ExactSum {
    layer: Layer,
    marginal: Marginal,
    /// Without tables, because the layer is tiny or the weights are huge, the plain sum serves.
    tables: Option<Enumeration>,
}

impl ExactSum {
    /// The sum over the smaller layer.
    pub fn new(rbm: &Rbm<'_>) -> Result<Self> {
        let layer = rbm.smaller_layer();
        Self::over(layer, Marginal::new(rbm, layer)?)
    }

    /// `marginal` is the view from `layer`.
    pub fn over(layer: Layer, marginal: Marginal) -> Result<Self> {
        marginal.units().need_binary("a sum over a layer's states")?;
        let view = marginal.binary().filter(|_| marginal.bias().len() <= MAX_BITS);
        let tables = view.map(Enumeration::new).transpose()?.flatten();
        Ok(Self { layer, marginal, tables })
    }

    /// The nominal time on `cores`, or on a device that takes the tables at `terms_per_second`.
    pub fn seconds(&self, terms_per_second: f64, cores: usize) -> f64 {
        let terms = terms(self.bits(), self.marginal.other_bias().len());
        match self.tables {
            Some(_) => terms / terms_per_second,
            None => terms / (PLAIN_TERMS_PER_SECOND * cores as f64),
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
            seconds <= limit && self.bits() <= MAX_BITS,
            TooSlow,
            "the exact sum over 2^{} {} states would take {}; use method 'guarded', \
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
        threads: &Threads,
        sink: &mut ProgressSink<'_>,
    ) -> Result<f64> {
        let others = self.marginal.other_bias().len() as f64;
        match &self.tables {
            Some(tables) => {
                let slice = SLICE * terms_per_second / (others * Enumeration::SIDE.pow(2) as f64);
                in_slices(1 << tables.top_bits(), slice, sink, |blocks| {
                    device.enumerate(tables, blocks)
                })
            }
            None => {
                let slice = SLICE * PLAIN_TERMS_PER_SECOND / others;
                in_slices(1 << self.bits(), slice, sink, |states| {
                    Ok(plain_sum(&self.marginal, states, threads))
                })
            }
        }
    }

    /// The number of blocks, of equally many states each.
    pub(super) fn blocks(&self) -> usize {
        1 << self.bits().saturating_sub(2 * Enumeration::BITS)
    }

    /// ln p*(s) of each state of one block, in the order of their numbers.
    pub(super) fn block_log_weights(&self, cpu: &Cpu, block: u64) -> Vec<f64> {
        if let Some(tables) = &self.tables {
            return cpu.block_log_weights(tables, block);
        }
        let size = (1 << self.bits()) / self.blocks() as u64;
        let mut inputs = vec![0.0; self.marginal.other_bias().len()];
        let states = block * size..(block + 1) * size;
        states.map(|state| self.marginal.log_weight(units_on(state), &mut inputs)).collect()
    }

    fn bits(&self) -> usize {
        self.marginal.bias().len()
    }
}

/// ln Σ p*(s) over these states, for weights of any size.
fn plain_sum(marginal: &Marginal, states: Range<u64>, threads: &Threads) -> f64 {
    log_sum_exp(task_sums(marginal, states, threads))
}

/// The same for each task's part of them.
pub(super) fn task_sums(marginal: &Marginal, states: Range<u64>, threads: &Threads) -> Vec<f64> {
    let (count, others) = (states.end - states.start, marginal.other_bias().len());
    let work = (count as usize).saturating_mul(20 * others);
    threads.map(work, count.div_ceil(TASK_STATES) as usize, |task| {
        let (first, mut inputs) = (states.start + task as u64 * TASK_STATES, vec![0.0; others]);
        let states = first..states.end.min(first + TASK_STATES);
        log_sum_exp(states.map(|state| marginal.log_weight(units_on(state), &mut inputs)))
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
