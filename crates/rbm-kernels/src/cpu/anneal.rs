//! Gibbs steps away from temperature 1: along an annealing path, or each row at its own.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::half_step::States;
use super::lanes::{Vector, dot, exp_minus, load, masked, splat, store};
use super::machine::Machine;
use super::matrix::Block;
use super::{Cpu, Scratch};
use crate::{BitMatrix, Key, Layer, Path, PerLayer};

/// The blocks whose ratios are multiplied in f32. Each lies in [½, 2], so 16 lanes of 4 stay in range.
const RATIO_BLOCKS: usize = 4;

pub fn anneal(
    cpu: &Cpu,
    machine: &Machine,
    path: &Path<'_, Cpu>,
    visible: &mut BitMatrix,
    log_weights: &mut [f64],
) {
    let step_work = visible.rows() * (machine.work(Layer::Visible) + machine.work(Layer::Hidden));
    let work = step_work.saturating_mul(path.betas.len() - 1);
    let (height, stride) = (cpu.task_rows(visible.rows(), work), visible.stride());
    let tasks = visible.words_mut().chunks_mut(height * stride).zip(log_weights.chunks_mut(height));
    cpu.threads.for_each(work, tasks.enumerate(), |(task, (visible, log_weights))| {
        let rows = task * height..task * height + log_weights.len();
        let hidden = &mut vec![0; rows.len() * machine.units(Layer::Hidden).div_ceil(64)];
        let growth = &mut vec![Growth::NONE; rows.len()];
        let mut chains = Chains { machine, rows, visible, hidden };
        let base = PerLayer::from_fn(|layer| path.base[layer].data());
        Scratch::with(|scratch| {
            for (from, to, keys) in path.steps() {
                dispatch!(cpu.level, simd => {
                    chains.weigh_visible_bias(simd, base.visible, to - from, log_weights);
                    chains.weigh_and_draw_hidden(simd, base.hidden, [from, to], keys.hidden, growth, log_weights, scratch);
                });
                dispatch!(cpu.level, simd => chains.draw_visible(simd, base.visible, to, keys.visible, scratch));
            }
        });
    });
}

/// How much one chain's Σ softplus(hidden input) grows from one temperature to the next.
///
/// softplus(a) = max(a, 0) + ln(1 + e^−|a|), so it is a sum of differences plus the logarithm of a
/// product of ratios near 1. Neither loses digits to the size of the inputs.
#[derive(Clone, Copy)]
struct Growth {
    linear: Block,
    ratio: Block,
}

impl Growth {
    const NONE: Self = Self { linear: Block([0.0; 16]), ratio: Block([1.0; 16]) };
}

/// The chains that one task moves.
struct Chains<'a> {
    machine: &'a Machine,
    rows: Range<usize>,
    visible: &'a mut [u64],
    hidden: &'a mut [u64],
}

impl Chains<'_> {
    #[inline(always)]
    fn weigh_visible_bias<S: Simd>(
        &self,
        simd: S,
        base: &[Block],
        rise: f32,
        log_weights: &mut [f64],
    ) {
        let states = self.visible.chunks_exact(self.visible.len() / self.rows.len());
        for (state, log_weight) in states.zip(log_weights) {
            let excess =
                dot(simd, state, self.machine.bias.visible.data()) - dot(simd, state, base);
            *log_weight += f64::from(rise) * f64::from(excess);
        }
    }

    #[inline(always)]
    #[expect(clippy::too_many_arguments)]
    fn weigh_and_draw_hidden<S: Simd>(
        &mut self,
        simd: S,
        base: &[Block],
        [from, to]: [f32; 2],
        key: Key,
        growth: &mut [Growth],
        log_weights: &mut [f64],
        Scratch { selection, keys, .. }: &mut Scratch,
    ) {
        let (machine, zero, one) = (self.machine, splat(simd, 0.0), splat(simd, 1.0));
        let mut states =
            States::new(self.hidden, machine.units(Layer::Hidden), key, self.rows.clone(), keys);
        selection.list(simd, self.visible, machine.units(Layer::Visible));
        machine.addends(Layer::Hidden).sum(
            simd,
            selection,
            #[inline(always)]
            |row, block, input: Vector<S>| {
                let origin = load(simd, &base[block]);
                let slope = input - origin;
                let (old, new) = (slope.mul_add(from, origin), slope.mul_add(to, origin));
                let (old_tail, new_tail) = (exp_minus(simd, old.abs()), exp_minus(simd, new.abs()));
                states.draw(simd, row, block, new.simd_lt(zero).select(new_tail, one), new_tail);

                let both_positive = old.min(new).simd_gt(zero);
                let linear =
                    both_positive.select(slope * (to - from), new.max(zero) - old.max(zero));
                let linear = linear + load(simd, &growth[row].linear);
                let ratio = (new_tail + one) / (old_tail + one) * load(simd, &growth[row].ratio);
                if (block + 1) % RATIO_BLOCKS == 0 || block + 1 == base.len() {
                    log_weights[row] +=
                        f64::from(linear.reduce_sum()) + f64::from(ratio.reduce_product()).ln();
                    growth[row] = Growth::NONE;
                } else {
                    store(linear, &mut growth[row].linear);
                    store(ratio, &mut growth[row].ratio);
                }
            },
        );
    }

    #[inline(always)]
    fn draw_visible<S: Simd>(
        &mut self,
        simd: S,
        base: &[Block],
        beta: f32,
        key: Key,
        Scratch { selection, keys, .. }: &mut Scratch,
    ) {
        let machine = self.machine;
        let mut states =
            States::new(self.visible, machine.units(Layer::Visible), key, self.rows.clone(), keys);
        selection.list(simd, self.hidden, machine.units(Layer::Hidden));
        machine.addends(Layer::Visible).sum(
            simd,
            selection,
            #[inline(always)]
            |row, block, input: Vector<S>| {
                let origin = load(simd, &base[block]);
                states.draw_logistic(simd, row, block, (input - origin).mul_add(beta, origin));
            },
        );
    }
}

impl Cpu {
    /// A Gibbs step in which row `r` follows p^`betas[r]`: it draws v given h, then h given v.
    /// Leaves E(v, h) of each row in `energies`.
    pub fn temper(
        &self,
        machine: &Machine,
        betas: &[f32],
        key: Key,
        states: &mut PerLayer<BitMatrix>,
        energies: &mut [f32],
    ) -> Result<()> {
        let PerLayer { visible, hidden } = states;
        visible.reshape(hidden.rows(), machine.units(Layer::Visible))?;
        let work = hidden.rows() * (machine.work(Layer::Visible) + machine.work(Layer::Hidden));
        let height = self.task_rows(hidden.rows(), work);
        let words =
            PerLayer { visible: height * visible.stride(), hidden: height * hidden.stride() };
        let tasks = (visible.words_mut().chunks_mut(words.visible))
            .zip(hidden.words_mut().chunks_mut(words.hidden))
            .zip(energies.chunks_mut(height));
        self.threads.for_each(work, tasks.enumerate(), |(task, ((visible, hidden), energies))| {
            let rows = task * height..task * height + energies.len();
            let betas = &betas[rows.clone()];
            let mut chains = Chains { machine, rows, visible, hidden };
            Scratch::with(|scratch| {
                dispatch!(self.level, simd => chains.temper(simd, betas, key, energies, scratch));
            });
        });
        Ok(())
    }
}

impl Chains<'_> {
    #[inline(always)]
    fn temper<S: Simd>(
        &mut self,
        simd: S,
        betas: &[f32],
        key: Key,
        energies: &mut [f32],
        Scratch { selection, keys, .. }: &mut Scratch,
    ) {
        let machine = self.machine;
        let units = PerLayer::from_fn(|layer| machine.units(layer));
        selection.list(simd, self.hidden, units.hidden);
        let mut states =
            States::new(self.visible, units.visible, key.branch(0), self.rows.clone(), keys);
        machine.addends(Layer::Visible).sum(
            simd,
            selection,
            #[inline(always)]
            |row, block, input: Vector<S>| {
                states.draw_logistic(simd, row, block, input * betas[row]);
            },
        );

        // E = −b·v − h·(hidden input)
        for (energy, state) in
            energies.iter_mut().zip(self.visible.chunks(units.visible.div_ceil(64)))
        {
            *energy = -dot(simd, state, machine.bias.visible.data());
        }
        selection.list(simd, self.visible, units.visible);
        let mut states =
            States::new(self.hidden, units.hidden, key.branch(1), self.rows.clone(), keys);
        machine.addends(Layer::Hidden).sum(
            simd,
            selection,
            #[inline(always)]
            |row, block, input: Vector<S>| {
                let on = states.draw_logistic(simd, row, block, input * betas[row]);
                energies[row] -= masked(simd, input, on).reduce_sum();
            },
        );
    }
}
