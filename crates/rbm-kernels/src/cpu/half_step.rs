//! Half a Gibbs step: sum, sigmoid, draw and packing, in one pass.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::lanes::{Vector, draw, load, masked, real_lanes, splat, store};
use super::machine::Machine;
use super::matrix::{Band, Block, TILE};
use super::patch::{Patch, patches};
use super::{Cpu, Scratch, dense};
use crate::{Key, Layer, Outputs, Rows};

pub fn half_step(
    cpu: &Cpu,
    machine: &Machine,
    layer: Layer,
    given: Rows<'_, Cpu>,
    outputs: Outputs<'_, Cpu>,
) -> Result<()> {
    let (units, addends) = (machine.units(layer), machine.addends(layer));
    let (rows, work, height) = match given {
        Rows::Bits(bits) => {
            let work = bits.rows() * machine.work(layer);
            (bits.rows(), work, cpu.task_rows(bits.rows(), work))
        }
        Rows::Reals(reals) => (reals.rows(), reals.rows() * addends.rows.data().len(), TILE / 2),
    };
    let run = |task: usize, means: Option<Band<'_>>, states: Option<(&mut [u64], Key)>| {
        let rows = task * height..rows.min((task + 1) * height);
        Scratch::with(|scratch| {
            let states = states.map(|(words, key)| {
                States::new(words, units, key, rows.clone(), &mut scratch.keys)
            });
            let Scratch { selection, product, .. } = scratch;
            let mut target = Target { units, means, states };
            match given {
                Rows::Bits(bits) => dispatch!(cpu.level, simd => {
                    let words = &bits.words()[rows.start * bits.stride()..rows.end * bits.stride()];
                    selection.list(simd, words, bits.columns());
                    addends.sum(simd, selection, #[inline(always)] |patch| target.take(simd, patch));
                }),
                Rows::Reals(reals) => {
                    product
                        .reshape(rows.len(), units)
                        .expect("smaller than the weights' transpose");
                    dense::rows_times(reals, rows, addends.rows, product);
                    dispatch!(cpu.level, simd => patches(product, #[inline(always)] |mut patch| {
                        add_bias(simd, &mut patch, addends.none);
                        target.take(simd, patch);
                    }));
                }
            }
        });
    };
    let words = height * units.div_ceil(64);
    match outputs {
        Outputs::Means(means) => {
            means.reshape(rows, units)?;
            let tasks = means.bands(height).enumerate();
            cpu.threads.for_each(work, tasks, |(task, means)| run(task, Some(means), None));
        }
        Outputs::States(states, key) => {
            states.reshape(rows, units)?;
            let tasks = states.words_mut().chunks_mut(words).enumerate();
            cpu.threads.for_each(work, tasks, |(task, words)| run(task, None, Some((words, key))));
        }
        Outputs::Both(means, states, key) => {
            means.reshape(rows, units)?;
            states.reshape(rows, units)?;
            let tasks = means.bands(height).zip(states.words_mut().chunks_mut(words)).enumerate();
            cpu.threads.for_each(work, tasks, |(task, (means, words))| {
                run(task, Some(means), Some((words, key)));
            });
        }
    }
    Ok(())
}

/// Some rows of a layer that are being drawn.
pub struct States<'a> {
    lanes: &'a mut [u16],
    /// The elements of `lanes` in a row.
    stride: usize,
    units: usize,
    keys: &'a [Key],
}

impl<'a> States<'a> {
    /// `words` are these `rows` of a layer of `units`. `keys` is scratch memory.
    #[inline(always)]
    pub fn new(
        words: &'a mut [u64],
        units: usize,
        key: Key,
        rows: Range<usize>,
        keys: &'a mut Vec<Key>,
    ) -> Self {
        keys.clear();
        keys.extend(rows.map(|row| key.branch(row as u64)));
        Self { lanes: bytemuck::cast_slice_mut(words), stride: units.div_ceil(64) * 4, units, keys }
    }

    /// Draws one block of a row, each unit on with probability `numerator` / (1 + `odds`).
    #[inline(always)]
    pub fn draw<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
        block: usize,
        numerator: Vector<S>,
        odds: Vector<S>,
    ) -> u16 {
        let on = draw(simd, numerator, odds, self.keys[row], block) & real_lanes(block, self.units);
        self.lanes[row * self.stride + block] = on;
        on
    }

    /// Draws a patch of odds, each unit on with probability 1 / (1 + odds).
    #[inline(always)]
    pub fn draw_patch<S: Simd>(&mut self, simd: S, patch: &mut Patch<'_>) {
        let (columns, one) = (patch.columns(), splat(simd, 1.0));
        let real = real_lanes(columns.end - 1, self.units);
        for (row, odds) in patch.lines() {
            let (key, lanes) =
                (self.keys[row], &mut self.lanes[row * self.stride..][columns.clone()]);
            for ((lanes, odds), block) in lanes.iter_mut().zip(&*odds).zip(columns.clone()) {
                *lanes = draw(simd, one, load(simd, odds), key, block);
            }
            lanes[odds.len() - 1] &= real;
        }
    }
}

/// Where one task's inputs go.
struct Target<'a> {
    units: usize,
    means: Option<Band<'a>>,
    states: Option<States<'a>>,
}

impl Target<'_> {
    #[inline(always)]
    fn take<S: Simd>(&mut self, simd: S, mut patch: Patch<'_>) {
        patch.make_odds(simd);
        if let Some(states) = &mut self.states {
            states.draw_patch(simd, &mut patch);
        }
        if let Some(means) = &mut self.means {
            let (means, one) = (patch.within(means.tile(patch.tile)), splat(simd, 1.0));
            for (mean, odds) in means.iter_mut().zip(&*patch.blocks) {
                store(one / (load(simd, odds) + one), mean);
            }
            // A masked store would be slower.
            let real = masked(simd, one, real_lanes(patch.columns().end - 1, self.units));
            for last in means[patch.width - 1..].iter_mut().step_by(patch.width) {
                store(load(simd, last) * real, last);
            }
        }
    }
}

#[inline(always)]
fn add_bias<S: Simd>(simd: S, patch: &mut Patch<'_>, bias: &[Block]) {
    let bias = &bias[patch.columns()];
    for (_, inputs) in patch.lines() {
        for (input, bias) in inputs.iter_mut().zip(bias) {
            store(load(simd, input) + load(simd, bias), input);
        }
    }
}
