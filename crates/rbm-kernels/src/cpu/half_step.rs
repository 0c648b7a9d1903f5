//! Half a Gibbs step: sum, sigmoid, draw and packing, in one pass.

use std::sync::{Mutex, PoisonError};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::dense;
use super::grid::Region;
use super::machine::Machine;
use super::matrix::Part;
use super::patch::{Patch, patches};
use super::processor::{Cpu, MAX_TASK_ROWS};
use super::scratch::Scratch;
use super::states::States;
use crate::lanes::{load, masked, real_lanes, splat, store};
use crate::{BitMatrix, Key, Layer, Outputs, Rows};

pub fn half_step(
    cpu: &Cpu,
    machine: &Machine,
    layer: Layer,
    given: Rows<'_, Cpu>,
    outputs: Outputs<'_, Cpu>,
) -> Result<()> {
    let (units, weights) = (machine.units(layer), &machine.weights[layer]);
    let (rows, work) = match given {
        Rows::Bits(bits) => (bits.rows(), bits.rows() * machine.work(layer)),
        Rows::Reals(reals) => (reals.rows(), reals.rows() * weights.data().len()),
    };
    // Threads share out whichever is larger, the weights or the inputs, so that less crosses cores.
    let across = if rows < weights.rows() { weights.tiles() } else { 1 };
    let grid = cpu.grid(work, [rows, MAX_TASK_ROWS], [weights.tiles(), across]);

    let (means, mut states) = match outputs {
        Outputs::Means(means) => (Some(means), None),
        Outputs::States(states, key) => (None, Some((states, key))),
        Outputs::Both(means, states, key) => (Some(means), Some((states, key))),
    };
    if let Some((states, _)) = &mut states {
        states.reshape(rows, units)?;
    }
    let states = states.map(|(states, key)| (Mutex::new(states), key));
    let step = HalfStep { cpu, machine, layer, given, states };
    match means {
        Some(means) => {
            means.reshape(rows, units)?;
            cpu.threads
                .for_each(work, means.parts(grid), |part| step.run(&part.region(), Some(part)));
        }
        None => cpu.threads.for_each(work, grid.regions(rows), |region| step.run(&region, None)),
    }
    Ok(())
}

struct HalfStep<'a> {
    cpu: &'a Cpu,
    machine: &'a Machine,
    layer: Layer,
    given: Rows<'a, Cpu>,
    states: Option<(Mutex<&'a mut BitMatrix>, Key)>,
}

impl HalfStep<'_> {
    fn run(&self, region: &Region, means: Option<Part<'_>>) {
        let (Self { machine, layer, .. }, Region { rows, tiles }) = (self, region);
        let (units, stride) = (machine.units(*layer), machine.units(*layer).div_ceil(64));
        Scratch::with(|Scratch { inputs, keys, words }| {
            // Tasks would share cache lines of the states, so each draws into memory of its own.
            let states = self.states.as_ref().map(|(_, key)| {
                words.clear();
                words.resize(rows.len() * stride, 0);
                States::new(words, units, *key, rows.clone(), keys)
            });
            let mut target = Target { units, means, states };
            dispatch!(self.cpu.level, simd => {
                if let Rows::Bits(bits) = self.given {
                    inputs.given.of_rows(bits.words_of(rows.clone()), bits.columns());
                }
                for tile in tiles.clone() {
                    let (weights, bias) = (machine.addends(*layer, tile), machine.bias[*layer].tile(tile));
                    let sums = match self.given {
                        Rows::Bits(_) => inputs.sum(simd, weights, bias),
                        Rows::Reals(reals) => {
                            let sums = inputs.start(bias, rows.len());
                            dense::add_inputs(simd, reals, rows.clone(), weights, sums);
                            sums
                        }
                    };
                    for patch in patches(sums, tile, bias.len()) {
                        target.take(simd, patch);
                    }
                }
            });
            if let Some((states, _)) = &self.states {
                let mut states = states.lock().unwrap_or_else(PoisonError::into_inner);
                let all = &mut states.words_mut()[rows.start * stride..rows.end * stride];
                if tiles.len() == machine.bias[*layer].tiles() {
                    return all.copy_from_slice(words);
                }
                for (all, own) in all.chunks_exact_mut(stride).zip(words.chunks_exact(stride)) {
                    let own = &bytemuck::cast_slice::<_, u32>(own)[tiles.clone()];
                    bytemuck::cast_slice_mut(all)[tiles.clone()].copy_from_slice(own);
                }
            }
        });
    }
}

/// Where one task's inputs go.
struct Target<'a> {
    units: usize,
    means: Option<Part<'a>>,
    states: Option<States<'a>>,
}

impl Target<'_> {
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
