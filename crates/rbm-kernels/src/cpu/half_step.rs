//! Half a Gibbs step: sum, sigmoid, draw and packing, in one pass.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::Given;
use super::drawing::Drawing;
use super::grid::Region;
use super::machine::Machine;
use super::matrix::{Part, TILE};
use super::patch::{Inputs, Patch, patches};
use super::processor::{Cpu, MAX_TASK_ROWS};
use super::scratch::Scratch;
use super::softmax::Softmax;
use crate::lanes::{Block, load, masked, real_lanes, splat, store};
use crate::{BitMatrix, Key, Layer, Outputs, Span};

pub fn half_step(
    cpu: &Cpu,
    machine: &Machine,
    layer: Layer,
    given: Given<'_>,
    outputs: Outputs<'_, Cpu>,
) -> Result<()> {
    let (units, others) = (machine.units(layer), machine.units(layer.other()));
    let (blocks, tiles) = (machine.bias[layer].blocks(), machine.bias[layer].tiles());
    let (rows, work) = match given {
        Given::Bits(bits) => (bits.rows(), bits.rows() * machine.work(layer)),
        Given::Reals(reals) => (reals.rows(), reals.rows() * others * blocks),
    };
    let (mut means, mut states) = outputs.split();
    // Threads share out whichever is larger, the weights or the inputs, so that less crosses cores.
    // But a task may write means only in its own tiles, and a categorical column can leave those.
    let has_levels = machine.spans(layer).is_some();
    let by_tiles =
        rows < others + usize::from(has_levels) * units && !(has_levels && means.is_some());
    let across = if by_tiles { tiles } else { 1 };
    let grid = cpu.grid(work, [rows, MAX_TASK_ROWS], [tiles, across]);
    let grid = if has_levels { grid } else { grid.tile_by_tile() };

    if let Some((states, _)) = &mut states {
        states.reshape(rows, units, false)?;
        states.bits_mut().words_mut().fill(0);
    }
    means.iter_mut().try_for_each(|means| means.reshape(rows, units))?;
    let states = states.map(|(states, key)| (Mutex::new(states.bits_mut()), key));
    let step = HalfStep { cpu, machine, layer, given, states };
    let mut parts = means.map(|means| means.parts(grid));
    let tasks = grid.regions(rows).map(|region| (region, parts.as_mut().and_then(Iterator::next)));
    cpu.threads.share(work, tasks, |tasks| Scratch::with(|scratch| step.run(tasks, scratch)));
    Ok(())
}

struct HalfStep<'a> {
    cpu: &'a Cpu,
    machine: &'a Machine,
    layer: Layer,
    given: Given<'a>,
    states: Option<(Mutex<&'a mut BitMatrix>, Key)>,
}

impl HalfStep<'_> {
    /// One thread's regions, each with its part of the means. Threads would share cache lines of the
    /// states, so each draws into memory of its own.
    fn run(
        &self,
        tasks: &mut dyn Iterator<Item = (Region, Option<Part<'_>>)>,
        scratch: &mut Scratch,
    ) {
        let mut rows = 0..0;
        for (region, mut means) in tasks {
            if region.rows != rows {
                self.hand_in(&rows, &scratch.words);
                rows = region.rows.clone();
                dispatch!(self.cpu.level, simd => self.prepare(simd, &rows, scratch));
            }
            let means = means.as_mut();
            match self.machine.spans(self.layer) {
                None => dispatch!(self.cpu.level, simd => self.bits(simd, &region, means, scratch)),
                Some(spans) => {
                    dispatch!(self.cpu.level, simd => self.columns(simd, spans, &region, means, scratch))
                }
            }
        }
        self.hand_in(&rows, &scratch.words);
    }

    /// What all tiles of these `rows` have in common.
    #[inline(always)]
    fn prepare<S: Simd>(
        &self,
        simd: S,
        rows: &Range<usize>,
        Scratch { inputs, words, .. }: &mut Scratch,
    ) {
        let stride = self.machine.units(self.layer).div_ceil(64);
        words.clear();
        words.resize(self.states.as_ref().map_or(0, |_| rows.len() * stride), 0);
        if let Given::Bits(bits) = self.given {
            inputs.select(
                simd,
                self.machine,
                self.layer.other(),
                bits.words_of(rows.clone()),
                self.cpu.form,
            );
        }
    }

    /// Adds the ones that this thread has drawn in these `rows` to the states.
    fn hand_in(&self, rows: &Range<usize>, words: &[u64]) {
        if let Some((states, _)) = self.states.as_ref().filter(|_| !rows.is_empty()) {
            let mut states = states.lock().unwrap_or_else(PoisonError::into_inner);
            let first = rows.start * states.stride();
            states.words_mut()[first..].iter_mut().zip(words).for_each(|(all, own)| *all |= own);
        }
    }

    /// A region of a binary layer.
    #[inline(always)]
    fn bits<S: Simd>(
        &self,
        simd: S,
        Region { rows, tiles }: &Region,
        means: Option<&mut Part<'_>>,
        Scratch { inputs, keys, words, .. }: &mut Scratch,
    ) {
        let units = self.machine.units(self.layer);
        let states = self
            .states
            .as_ref()
            .map(|(_, key)| Drawing::new(words, units, *key, rows.clone(), keys));
        let mut target = Target { units, means, states };
        for tile in tiles.clone() {
            let sums = self.sums(simd, tile, rows, inputs);
            for patch in patches(sums, tile, self.machine.bias[self.layer].tile_blocks(tile)) {
                target.take(simd, patch);
            }
        }
    }

    /// Those of the layer's columns that start in a region.
    #[inline(always)]
    fn columns<S: Simd>(
        &self,
        simd: S,
        spans: &[Span],
        Region { rows, tiles }: &Region,
        means: Option<&mut Part<'_>>,
        Scratch { inputs, words, sheet, .. }: &mut Scratch,
    ) {
        let [first, end] = [tiles.start, tiles.end]
            .map(|tile| spans.partition_point(|span| span.units.start < tile * TILE));
        let states = self.states.as_ref().map(|(_, key)| (&mut words[..], *key));
        let mut softmax = Softmax::new(&spans[first..end], rows.clone(), states, means, sheet);
        for tile in softmax.tiles() {
            softmax.take(simd, tile, self.sums(simd, tile, rows, inputs));
        }
    }

    /// The inputs to one tile, for the `rows` that were selected.
    #[inline(always)]
    fn sums<'a, S: Simd>(
        &self,
        simd: S,
        tile: usize,
        rows: &Range<usize>,
        inputs: &'a mut Inputs,
    ) -> &'a mut [Block] {
        let reals = self.given.reals().map(|reals| (reals, rows.clone()));
        inputs.sum(simd, self.machine, self.layer, tile, reals)
    }
}

/// Where one task's inputs go.
struct Target<'a, 'part> {
    units: usize,
    /// By reference: the compiler tests the fields of an absent part, which Valgrind reports to C users.
    means: Option<&'a mut Part<'part>>,
    states: Option<Drawing<'a>>,
}

impl Target<'_, '_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, mut patch: Patch<'_>) {
        patch.make_odds(simd);
        if let Some(states) = &mut self.states {
            states.draw_patch(simd, &patch);
        }
        if let Some(means) = &mut self.means {
            let means = &mut means.tile(patch.tile)[patch.first * patch.width..];
            let (means, one) = (&mut means[..patch.blocks.len()], splat(simd, 1.0));
            for (mean, odds) in means.iter_mut().zip(&*patch.blocks) {
                store(one / (load(simd, odds) + one), mean);
            }
            let real = real_lanes(patch.columns().end - 1, self.units);
            if real != u16::MAX {
                let real = masked(simd, one, real);
                for last in means[patch.width - 1..].iter_mut().step_by(patch.width) {
                    store(load(simd, last) * real, last);
                }
            }
        }
    }
}
