//! Exact draws of the smaller layer: first a block of states by its sum, then a state in it.

use std::collections::BTreeMap;

use rand::RngExt;
use rbm_core::{ProgressSink, Result, filled};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Cpu, Key};
use rbm_modes::State;

use super::ExactSum;
use crate::by_weight;

/// The blocks between two reports of progress.
const SLICE: usize = 256;

impl ExactSum {
    /// `count` independent states, and ln Z.
    pub fn draws(
        &self,
        cpu: &Cpu,
        count: usize,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<(Vec<State>, f64)> {
        let mut log_sums = filled(0.0, self.blocks(), 1)?;
        let (total, threads) = (2 * log_sums.len() as u64, cpu.threads());
        for (part, first) in log_sums.chunks_mut(SLICE).zip((0..).step_by(SLICE)) {
            sink.now_and_then(first as u64, total)?;
            threads.for_each(usize::MAX, part.iter_mut().enumerate(), |(index, log_sum)| {
                *log_sum = log_sum_exp(self.block_log_weights(cpu, (first + index) as u64));
            });
        }

        let (mut states, mut random) = (filled(State(Vec::new()), count, 1)?, key.generator());
        let (choice, mut waiting) =
            (by_weight(&log_sums)?, BTreeMap::<usize, Vec<&mut State>>::new());
        states
            .iter_mut()
            .for_each(|state| waiting.entry(random.sample(&choice)).or_default().push(state));
        let mut waiting: Vec<_> = waiting.into_iter().collect();
        for part in waiting.chunks_mut(SLICE) {
            sink.now_and_then(total / 2 + part[0].0 as u64, total)?;
            threads.for_each(usize::MAX, part.iter_mut(), |(block, states)| {
                let log_weights = self.block_log_weights(cpu, *block as u64);
                let choice = by_weight(&log_weights).expect("a chosen block has a finite sum");
                let mut random = key.branch(*block as u64).generator();
                for state in states {
                    **state = self.state(*block as u64, random.sample(&choice));
                }
            });
        }
        Ok((states, log_sum_exp(log_sums)))
    }
}
