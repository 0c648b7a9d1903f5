//! The processor as a [`Device`], with vector code chosen when the program runs.

mod anneal;
mod ascend;
mod columns;
mod dense;
mod enumerate;
mod flips;
mod gradient;
mod grid;
mod half_step;
mod lanes;
mod machine;
mod matrix;
mod patch;
mod selection;
mod states;
mod sums;

use std::cell::RefCell;
use std::ops::Range;

use fearless_simd::{Level, dispatch};
use rbm_core::Result;

pub use self::flips::Flips;
use self::grid::Grid;
pub(crate) use self::lanes::draw_row;
use self::machine::Machine;
use self::matrix::{Matrix, TILE};
use crate::math::log_sum_exp;
use crate::{
    BitMatrix, Device, Enumeration, GradientRule, Key, Layer, Outputs, Parameters, Path, PerLayer,
    Phase, Rbm, Rows, Step, Tensors, Threads,
};

/// The most rows in one task: enough to pay for reading the weights, few enough to stay in cache.
const MAX_TASK_ROWS: usize = 256;
/// The most rows of the weights in one task, for the same reasons.
const MAX_TASK_UNITS: usize = 1024;

/// The processor's threads and its best instruction set.
#[derive(Clone, Debug)]
pub struct Cpu {
    level: Level,
    threads: Threads,
}

impl Cpu {
    /// At most `threads` threads, or one per core.
    pub fn new(threads: Option<usize>) -> Self {
        Self { level: Level::new(), threads: Threads::new(threads) }
    }

    /// A device for each instruction set that this processor can run, the best one first.
    pub fn each_instruction_set(threads: Option<usize>) -> Vec<(&'static str, Self)> {
        let best = Level::new();
        #[cfg(target_arch = "x86_64")]
        let levels = [
            ("AVX-512", best.as_avx512().map(Level::Avx512)),
            ("AVX2", best.as_avx2().map(Level::Avx2)),
            ("SSE4.2", best.as_sse4_2().map(Level::Sse4_2)),
            ("SSE2", best.as_sse2().map(Level::Sse2)),
        ];
        #[cfg(not(target_arch = "x86_64"))]
        let levels = [(std::env::consts::ARCH, Some(best))];
        let device = |level| Self { level, threads: Threads::new(threads) };
        levels.into_iter().filter_map(|(name, level)| Some((name, device(level?)))).collect()
    }

    /// Its threads.
    pub fn threads(&self) -> &Threads {
        &self.threads
    }

    /// ln p*(s) of each state of one block, in the order of their numbers.
    pub fn block_log_weights(&self, enumeration: &Enumeration, block: u64) -> Vec<f64> {
        dispatch!(self.level, simd => enumerate::log_weights(simd, enumeration, block))
    }

    /// The rows in each task, where rows do not affect each other: equal shares for all threads.
    #[inline]
    fn task_rows(&self, rows: usize, work: usize) -> usize {
        match self.threads.sharing(work) {
            1 => MAX_TASK_ROWS,
            threads => rows.div_ceil(rows.div_ceil(MAX_TASK_ROWS).next_multiple_of(threads)),
        }
    }

    /// Equal shares of `lines` × `tiles` for all threads, each of at most `height` lines. The tiles
    /// are shared out first, in up to `across` parts.
    #[inline]
    fn grid(&self, work: usize, [lines, height]: [usize; 2], [tiles, across]: [usize; 2]) -> Grid {
        let threads = self.threads.sharing(work);
        let across = across.clamp(1, threads);
        let down = lines.div_ceil(height).next_multiple_of(threads / across);
        Grid::new([lines, down], [tiles, across])
    }

    /// The grid of anything shaped like W. A thread keeps the hidden units that it has in a half
    /// step, so their weights and probabilities stay in its cache from one kernel to the next.
    #[inline]
    fn weight_grid(&self, work: usize, weights: &Matrix) -> Grid {
        let lines = [weights.rows().div_ceil(TILE), MAX_TASK_UNITS / TILE];
        self.grid(work, lines, [weights.tiles(); 2]).with_lines_of(TILE)
    }
}

/// Memory that a thread reuses from one task to the next.
#[derive(Default)]
struct Scratch {
    inputs: patch::Inputs,
    keys: Vec<Key>,
    words: Vec<u64>,
    gradient: gradient::Task,
}

impl Scratch {
    #[inline]
    fn with(task: impl FnOnce(&mut Self)) {
        thread_local!(static SCRATCH: RefCell<Scratch> = RefCell::default());
        SCRATCH.with_borrow_mut(task);
    }
}

impl Device for Cpu {
    type Bits = BitMatrix;
    type Reals = Matrix;
    type Machine = Machine;

    fn write_bits(&self, from: &BitMatrix, to: &mut BitMatrix) -> Result<()> {
        to.reshape(from.rows(), from.columns())?;
        to.words_mut().copy_from_slice(from.words());
        Ok(())
    }

    fn read_bits(&self, from: &BitMatrix) -> Result<BitMatrix> {
        Ok(from.clone())
    }

    fn write_reals(&self, from: &[f32], columns: usize, to: &mut Matrix) -> Result<()> {
        to.assign(from, columns)
    }

    fn read_reals(&self, from: &Matrix) -> Result<Vec<f32>> {
        from.to_vec()
    }

    fn write_machine(&self, from: &Rbm<'_>) -> Result<Machine> {
        Machine::new(self, from.binary_parameters("device 'cpu'")?)
    }

    fn read_machine(&self, from: &Machine) -> Result<Parameters> {
        from.parameters()
    }

    fn half_step(
        &self,
        machine: &Machine,
        layer: Layer,
        given: Rows<'_, Self>,
        outputs: Outputs<'_, Self>,
    ) -> Result<()> {
        half_step::half_step(self, machine, layer, given, outputs)
    }

    fn anneal(
        &self,
        machine: &Machine,
        path: &Path<'_, Self>,
        visible: &mut BitMatrix,
        log_weights: &mut [f64],
    ) -> Result<()> {
        anneal::anneal(self, machine, path, visible, log_weights);
        Ok(())
    }

    fn gradient(
        &self,
        data: Phase<'_, Self>,
        model: Phase<'_, Self>,
        rule: &GradientRule,
        offsets: &mut PerLayer<Matrix>,
        gradient: &mut Tensors<Matrix>,
    ) -> Result<()> {
        gradient::gradient(self, [data, model], rule, offsets, gradient)
    }

    fn ascend(
        &self,
        machine: &mut Machine,
        gradient: &Tensors<Matrix>,
        offsets: &PerLayer<Matrix>,
        step: &Step,
        memory: &mut [Tensors<Matrix>],
    ) -> Result<()> {
        ascend::ascend(self, machine, gradient, offsets, step, memory)
    }

    fn blend(&self, machine: &mut Machine, keep: f32, other: &Machine, share: f32) -> Result<()> {
        dispatch!(self.level, simd => machine.blend(simd, keep, other, share));
        Ok(())
    }

    fn enumerate(&self, enumeration: &Enumeration, blocks: Range<u64>) -> Result<f64> {
        let count = (blocks.end - blocks.start) as usize;
        let work = count.saturating_mul(enumeration.low.len() * Enumeration::SIDE / 8);
        Ok(log_sum_exp(self.threads.map(work, count, |index| {
            let block = blocks.start + index as u64;
            dispatch!(self.level, simd => enumerate::block(simd, enumeration, block))
        })))
    }

    fn finish(&self) -> Result<()> {
        Ok(())
    }
}
