//! Half a Gibbs step: sum, sigmoid, draw and packing, in one pass.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::lanes::{Vector, draw, exp_minus, load, masked, real_lanes, splat, store};
use super::machine::Machine;
use super::matrix::{Band, TILE};
use super::sums::Addends;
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
                    addends.sum(simd, selection, #[inline(always)] |row, block, input| {
                        target.take(simd, row, block, input);
                    });
                }),
                Rows::Reals(reals) => {
                    product
                        .reshape(rows.len(), units)
                        .expect("smaller than the weights' transpose");
                    dense::rows_times(reals, rows, addends.rows, product);
                    dispatch!(cpu.level, simd => target.take_all(simd, product, addends));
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

    /// Draws one block of a row, each unit on with probability σ(`input`).
    #[inline(always)]
    pub fn draw_logistic<S: Simd>(
        &mut self,
        simd: S,
        row: usize,
        block: usize,
        input: Vector<S>,
    ) -> u16 {
        self.draw(simd, row, block, splat(simd, 1.0), exp_minus(simd, input))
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
    fn take<S: Simd>(&mut self, simd: S, row: usize, block: usize, input: Vector<S>) {
        let (one, odds) = (splat(simd, 1.0), exp_minus(simd, input));
        if let Some(means) = &mut self.means {
            let mean = masked(simd, one / (odds + one), real_lanes(block, self.units));
            store(mean, means.at(row, block));
        }
        if let Some(states) = &mut self.states {
            states.draw(simd, row, block, one, odds);
        }
    }

    #[inline(always)]
    fn take_all<S: Simd>(&mut self, simd: S, product: &super::Matrix, addends: Addends<'_>) {
        for row in 0..product.rows() {
            for (block, bias) in addends.none.iter().enumerate() {
                self.take(simd, row, block, load(simd, product.at(row, block)) + load(simd, bias));
            }
        }
    }
}
