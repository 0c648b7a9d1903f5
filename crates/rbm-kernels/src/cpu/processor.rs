//! The processor's instruction set and threads, and how work is shared among those.

use fearless_simd::{Level, dispatch};

use super::enumerate;
use super::grid::Grid;
use super::matrix::{Matrix, TILE};
use super::selected::Form;
use crate::{Enumeration, Threads};

/// The most rows in one task: enough to pay for reading the weights, few enough to stay in cache.
pub const MAX_TASK_ROWS: usize = 256;
/// The most rows of the weights in one task, for the same reasons.
const MAX_TASK_UNITS: usize = 1024;

/// The processor's threads and its best instruction set.
#[derive(Clone, Debug)]
pub struct Cpu {
    pub(super) level: Level,
    pub(super) threads: Threads,
    /// How its half steps and its gradient take their sums.
    pub(super) form: Form,
}

impl Cpu {
    /// At most `threads` threads, or one per core.
    pub fn new(threads: Option<usize>) -> Self {
        Self { level: Level::new(), threads: Threads::new(threads), form: Form::Tables }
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
        let device = |level| Self { level, threads: Threads::new(threads), form: Form::Tables };
        levels.into_iter().filter_map(|(name, level)| Some((name, device(level?)))).collect()
    }

    /// The same, but its half steps and its gradient round the addends of their sums to 16 bits. That
    /// is quicker, and far below the noise of training. No likelihood may rest on it.
    #[must_use]
    pub fn with_rounded_sums(self) -> Self {
        Self { form: Form::Rounded(None), ..self }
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
    pub(super) fn task_rows(&self, rows: usize, work: usize) -> usize {
        match self.threads.sharing(work) {
            1 => MAX_TASK_ROWS,
            threads => rows.div_ceil(rows.div_ceil(MAX_TASK_ROWS).next_multiple_of(threads)),
        }
    }

    /// Equal shares of `lines` × `tiles` for all threads, each of at most `height` lines. The tiles
    /// are shared out first, in up to `across` parts.
    #[inline]
    pub(super) fn grid(
        &self,
        work: usize,
        [lines, height]: [usize; 2],
        [tiles, across]: [usize; 2],
    ) -> Grid {
        let threads = self.threads.sharing(work);
        let across = across.clamp(1, threads);
        let down = lines.div_ceil(height).next_multiple_of(threads / across);
        Grid::new([lines, down], [tiles, across])
    }

    /// The grid of anything shaped like W. A thread keeps the hidden units that it has in a half
    /// step, so their weights and probabilities stay in its cache from one kernel to the next.
    #[inline]
    pub(super) fn weight_grid(&self, work: usize, weights: &Matrix) -> Grid {
        let lines = [weights.rows().div_ceil(TILE), MAX_TASK_UNITS / TILE];
        self.grid(work, lines, [weights.tiles(); 2]).with_lines_of(TILE).tile_by_tile()
    }
}
