//! Gibbs steps away from temperature 1: along an annealing path, or each row at its own.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::drawing::Drawing;
use super::gaussian::{Draw, own_terms};
use super::heated::{Pieces, Precisions, Visible};
use super::machine::Machine;
use super::patch::patches;
use super::processor::Cpu;
use super::scratch::Scratch;
use super::selected::Form;
use super::softmax::Softmax;
use crate::lanes::{Block, Vector, dot, exp_minus, exp_minus_each, load, masked, splat};
use crate::{Key, Layer, PerLayer, States};

/// The tiles whose ratios can be multiplied within the range of f64.
const RATIO_TILES: usize = 30;

/// The chains that one task moves.
pub struct Chains<'a, 'v> {
    pub machine: &'a Machine,
    pub form: Form,
    pub precisions: &'a Precisions<'a>,
    pub rows: Range<usize>,
    pub visible: Visible<'v>,
    pub hidden: &'a mut [u64],
}

impl Chains<'_, '_> {
    /// What a chain's visible units add to ln p* by themselves, beyond the base. These are their biases.
    #[inline(always)]
    pub fn own_terms<S: Simd>(&self, simd: S, row: usize, excess: &[Block]) -> f32 {
        match &self.visible {
            Visible::Words(words) => {
                let stride = self.machine.units(Layer::Visible).div_ceil(64);
                dot(simd, &words[row * stride..][..stride], excess)
            }
            Visible::Values(values) => {
                own_terms(simd, values, row, [excess, &self.precisions.excess])
            }
        }
    }

    /// Adds how much each chain's Σ softplus(hidden input) grows from one temperature to the next.
    ///
    /// softplus(a) = max(a, 0) + ln(1 + e^−|a|), so that is a sum of differences plus the logarithm
    /// of a product of ratios. Neither loses digits to the size of the inputs. Each ratio lies in
    /// [½, 2], so those of a tile stay within the range of f32.
    #[inline(always)]
    pub fn weigh_and_draw_hidden<S: Simd>(
        &mut self,
        simd: S,
        base: &[Block],
        [from, to]: [f32; 2],
        key: Key,
        log_weights: &mut [f64],
        Scratch { inputs, keys, ratios, .. }: &mut Scratch,
    ) {
        let (machine, zero, one) = (self.machine, splat(simd, 0.0), splat(simd, 1.0));
        let mut states =
            Drawing::new(self.hidden, machine.units(Layer::Hidden), key, self.rows.clone(), keys);
        let reals = self.visible.select(simd, machine, inputs, self.form);
        let tiles = machine.bias[Layer::Hidden].tiles();
        ratios.clear();
        ratios.resize(log_weights.len(), 1.0);
        for tile in 0..tiles {
            for mut patch in inputs.find(simd, machine, Layer::Hidden, tile, reals.clone()) {
                let columns = patch.columns();
                for (row, line) in patch.lines() {
                    let (mut linear, mut ratio) = (zero, one);
                    for (input, block) in line.iter().zip(columns.clone()) {
                        let origin = load(simd, &base[block]);
                        let slope = load(simd, input) - origin;
                        let (old, new) = (slope.mul_add(from, origin), slope.mul_add(to, origin));
                        let [old_tail, new_tail] = exp_minus_each(simd, [old.abs(), new.abs()]);
                        states.draw(
                            simd,
                            row,
                            block,
                            new.simd_lt(zero).select(new_tail, one),
                            new_tail,
                        );

                        let both_positive = old.min(new).simd_gt(zero);
                        linear += both_positive
                            .select(slope * (to - from), new.max(zero) - old.max(zero));
                        ratio *= (new_tail + one) / (old_tail + one);
                    }
                    log_weights[row] += f64::from(linear.reduce_sum());
                    ratios[row] *= f64::from(ratio.reduce_product());
                }
            }
            if (tile + 1) % RATIO_TILES == 0 || tile + 1 == tiles {
                for (log_weight, ratio) in log_weights.iter_mut().zip(&mut *ratios) {
                    *log_weight += std::mem::replace(ratio, 1.0).ln();
                }
            }
        }
    }

    /// Draws the visible layer from what `heat(row, block, inputs)` makes of its inputs, with the
    /// precisions at `beta(row)`.
    #[inline(always)]
    pub fn draw_visible<S: Simd>(
        &mut self,
        simd: S,
        key: Key,
        scratch: &mut Scratch,
        beta: impl Fn(usize) -> f32,
        heat: impl Fn(usize, usize, Vector<S>) -> Vector<S>,
    ) {
        let (machine, layer, rows) = (self.machine, Layer::Visible, self.rows.clone());
        scratch.inputs.select(simd, machine, Layer::Hidden, self.hidden, self.form);
        let words = match &mut self.visible {
            Visible::Words(words) => &mut **words,
            Visible::Values(values) => {
                let Precisions { own, excess } = self.precisions;
                let values = Some((&mut values.whole(), key));
                return Draw { machine, reals: None, rows, means: None, values }.run(
                    simd,
                    scratch,
                    #[inline(always)]
                    |row, block, input| {
                        let cooling = load(simd, &excess[block]) * (1.0 - beta(row));
                        [heat(row, block, input), load(simd, &own[block]) - cooling]
                    },
                );
            }
        };
        let Scratch { inputs, keys, sheet, .. } = scratch;
        if let Some(spans) = machine.spans(layer) {
            words.fill(0);
            let mut softmax = Softmax::new(spans, rows, Some((words, key)), None, sheet);
            for tile in softmax.tiles() {
                let sums = inputs.sum(simd, machine, layer, tile, None);
                for mut patch in patches(sums, tile, machine.bias[layer].tile_blocks(tile)) {
                    patch.change(simd, &heat);
                }
                softmax.take(simd, tile, sums);
            }
            return;
        }
        let mut states = Drawing::new(words, machine.units(layer), key, rows, keys);
        for tile in 0..machine.bias[layer].tiles() {
            for mut patch in inputs.find(simd, machine, layer, tile, None) {
                patch.change(simd, &heat);
                patch.make_odds(simd);
                states.draw_patch(simd, &patch);
            }
        }
    }
}

pub fn temper(
    cpu: &Cpu,
    machine: &Machine,
    betas: &[f32],
    key: Key,
    states: &mut PerLayer<States>,
    energies: &mut [f32],
) -> Result<()> {
    let (visible, hidden) = (&mut states.visible, states.hidden.bits_mut());
    visible.reshape(hidden.rows(), machine.units(Layer::Visible), machine.precision.is_some())?;
    let work = hidden.rows() * (machine.work(Layer::Visible) + machine.work(Layer::Hidden));
    let (height, precisions) = (cpu.task_rows(hidden.rows(), work), Precisions::new(machine, None));
    let (words, form) = (height * hidden.stride(), cpu.form);
    let mut pieces = Pieces::new(visible, height)?;
    let tasks = (pieces.each().into_iter().zip(hidden.words_mut().chunks_mut(words)))
        .zip(energies.chunks_mut(height));
    cpu.threads.for_each(work, tasks.enumerate(), |(task, ((visible, hidden), energies))| {
        let rows = task * height..task * height + energies.len();
        let betas = &betas[rows.clone()];
        let mut chains = Chains { machine, form, precisions: &precisions, rows, visible, hidden };
        Scratch::with(|scratch| {
            dispatch!(cpu.level, simd => chains.temper(simd, betas, key, energies, scratch));
        });
    });
    pieces.put_back();
    Ok(())
}

impl Chains<'_, '_> {
    #[inline(always)]
    fn temper<S: Simd>(
        &mut self,
        simd: S,
        betas: &[f32],
        key: Key,
        energies: &mut [f32],
        scratch: &mut Scratch,
    ) {
        self.draw_visible(
            simd,
            key.branch(0),
            scratch,
            |row| betas[row],
            #[inline(always)]
            |row, _, input| input * betas[row],
        );
        let (machine, Scratch { inputs, keys, .. }) = (self.machine, scratch);
        let units = PerLayer::from_fn(|layer| machine.units(layer));

        // E = −b·v − h·(hidden input)
        for (row, energy) in energies.iter_mut().enumerate() {
            *energy = -self.own_terms(simd, row, machine.bias.visible.data());
        }
        let reals = self.visible.select(simd, machine, inputs, self.form);
        let mut states =
            Drawing::new(self.hidden, units.hidden, key.branch(1), self.rows.clone(), keys);
        for tile in 0..machine.bias[Layer::Hidden].tiles() {
            for mut patch in inputs.find(simd, machine, Layer::Hidden, tile, reals.clone()) {
                let columns = patch.columns();
                for (row, line) in patch.lines() {
                    for (input, block) in line.iter().zip(columns.clone()) {
                        let input = load(simd, input);
                        let odds = exp_minus(simd, input * betas[row]);
                        let on = states.draw(simd, row, block, splat(simd, 1.0), odds);
                        energies[row] -= masked(simd, input, on).reduce_sum();
                    }
                }
            }
        }
    }
}
