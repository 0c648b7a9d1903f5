//! The centered gradient. Each task takes a band of 64 visible units.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::lanes::{Vector, load, masked, real_lanes, splat, store};
use super::matrix::{Band, Block, Matrix, TILE, TILE_BLOCKS};
use super::patch::{Patch, patches};
use super::selection::count_ones;
use super::sums::{Addends, sum_rows, sum_tile_rows};
use super::{Cpu, Scratch, dense};
use crate::{BitMatrix, GradientRule, PerLayer, Phase, Rows, Tensors};

/// A value for each unit of a band.
type BandValues = [Block; TILE_BLOCKS];

pub fn gradient(
    cpu: &Cpu,
    phases: [Phase<'_, Cpu>; 2],
    rule: &GradientRule,
    offsets: &mut PerLayer<Matrix>,
    gradient: &mut Tensors<Matrix>,
) -> Result<()> {
    let units = PerLayer::from_fn(|layer| offsets[layer].columns());
    gradient.weights.reshape(units.visible, units.hidden)?;
    gradient.bias.visible.reshape(1, units.visible)?;
    gradient.bias.hidden.reshape(1, units.hidden)?;

    let blocks = offsets.hidden.blocks();
    let mut vectors = vec![Block::default(); 3 * blocks];
    let (zeros, totals) = vectors.split_at_mut(blocks);
    let (data_total, model_total) = totals.split_at_mut(blocks);
    let [data, model] = phases;
    let (data, model) = dispatch!(cpu.level, simd => {
        (Sums::new(simd, data, zeros, data_total), Sums::new(simd, model, zeros, model_total))
    });
    let (lambda, delta_h) = (offsets.hidden.data_mut(), gradient.bias.hidden.data_mut());
    dispatch!(cpu.level, simd => {
        for block in 0..blocks {
            let means = [data.hidden_mean(simd, block), model.hidden_mean(simd, block)];
            slide(simd, means, rule.sliding, rule.shares.hidden, &mut lambda[block], &mut delta_h[block]);
        }
    });

    let shared = Shared { data: &data, model: &model, rule, lambda, delta_h };
    let work = units.visible * blocks * ((data.rows() + model.rows()) / 5 + 8);
    let tasks = (gradient.weights.bands(TILE))
        .zip(offsets.visible.data_mut().chunks_mut(TILE_BLOCKS))
        .zip(gradient.bias.visible.data_mut().chunks_mut(TILE_BLOCKS));
    cpu.threads.for_each(work, tasks.enumerate(), |(band, ((mut weights, mu), delta_v))| {
        let units = Units { band, count: (units.visible - band * TILE).min(TILE) };
        Scratch::with(|scratch| {
            dispatch!(cpu.level, simd => shared.band(simd, units, &mut weights, mu, delta_v, scratch));
        });
    });

    if rule.sparsity_cost != 0.0 {
        dispatch!(cpu.level, simd => {
            for (block, delta_h) in delta_h.iter_mut().enumerate() {
                let shortfall = splat(simd, rule.sparsity_target) - data.hidden_mean(simd, block);
                let shortfall = masked(simd, shortfall, real_lanes(block, units.hidden));
                store(shortfall.mul_add(rule.sparsity_cost, load(simd, delta_h)), delta_h);
            }
        });
    }
    Ok(())
}

/// Moves one block of offsets toward their target, and writes the difference of the two means.
#[inline(always)]
fn slide<S: Simd>(
    simd: S,
    [data, model]: [Vector<S>; 2],
    sliding: f32,
    shares: [f32; 2],
    offset: &mut Block,
    difference: &mut Block,
) {
    let (old, target) = (load(simd, offset), data * shares[0] + model * shares[1]);
    // Rounding may not carry an offset out of [0, 1].
    store((target - old).mul_add(sliding, old).max(0.0).min(1.0), offset);
    store(data - model, difference);
}

/// The visible units of one task.
#[derive(Clone, Copy)]
struct Units {
    band: usize,
    count: usize,
}

/// What every band needs.
struct Shared<'a> {
    data: &'a Sums<'a>,
    model: &'a Sums<'a>,
    rule: &'a GradientRule,
    lambda: &'a [Block],
    delta_h: &'a [Block],
}

impl Shared<'_> {
    #[inline(always)]
    fn band<S: Simd>(
        &self,
        simd: S,
        units: Units,
        weights: &mut Band<'_>,
        mu: &mut [Block],
        delta_v: &mut [Block],
        scratch: &mut Scratch,
    ) {
        let (data_scale, model_scale) = (self.data.scale, self.model.scale);
        let data = self.data.prepare(simd, units, scratch);
        self.data.products(
            simd,
            units,
            scratch,
            #[inline(always)]
            |patch: Patch<'_>| {
                for (slot, sum) in
                    patch.within(weights.tile(patch.tile)).iter_mut().zip(&*patch.blocks)
                {
                    store(load(simd, sum) * data_scale, slot);
                }
            },
        );

        let model = self.model.prepare(simd, units, scratch);
        for block in 0..mu.len() {
            let means =
                [load(simd, &data[block]) * data_scale, load(simd, &model[block]) * model_scale];
            let GradientRule { sliding, shares, .. } = *self.rule;
            slide(simd, means, sliding, shares.visible, &mut mu[block], &mut delta_v[block]);
        }
        let (mu, delta_v): (&[f32], &[f32]) =
            (bytemuck::cast_slice(mu), bytemuck::cast_slice(delta_v));
        self.model.products(
            simd,
            units,
            scratch,
            #[inline(always)]
            |mut patch: Patch<'_>| {
                let (delta_h, lambda) =
                    (&self.delta_h[patch.columns()], &self.lambda[patch.columns()]);
                let slots = patch.within(weights.tile(patch.tile)).chunks_exact_mut(patch.width);
                for ((unit, sums), slots) in patch.lines().zip(slots) {
                    let (mu, delta_v) = (splat(simd, mu[unit]), splat(simd, delta_v[unit]));
                    for ((slot, sum), (delta_h, lambda)) in
                        slots.iter_mut().zip(sums).zip(delta_h.iter().zip(lambda))
                    {
                        let centering =
                            load(simd, delta_h).mul_add(mu, load(simd, lambda) * delta_v);
                        store(load(simd, slot) - load(simd, sum) * model_scale - centering, slot);
                    }
                }
            },
        );
    }
}

/// One phase's sums of v, h and vhᵀ, and the factor that makes them means.
struct Sums<'a> {
    phase: Phase<'a, Cpu>,
    scale: f32,
    zeros: &'a [Block],
    hidden_total: &'a [Block],
}

impl<'a> Sums<'a> {
    #[inline(always)]
    fn new<S: Simd>(
        simd: S,
        phase: Phase<'a, Cpu>,
        zeros: &'a [Block],
        total: &'a mut [Block],
    ) -> Self {
        let hidden = match phase {
            Phase::Rows(_, hidden) => hidden,
            Phase::Moments(moments) => &moments.bias.hidden,
        };
        sum_rows(simd, hidden, total);
        Self { phase, scale: 1.0 / hidden.rows() as f32, zeros, hidden_total: total }
    }

    fn rows(&self) -> usize {
        match self.phase {
            Phase::Rows(Rows::Bits(bits), _) => bits.rows(),
            Phase::Rows(Rows::Reals(reals), _) => 4 * reals.rows(),
            Phase::Moments(_) => 1,
        }
    }

    #[inline(always)]
    fn hidden_mean<S: Simd>(&self, simd: S, block: usize) -> Vector<S> {
        load(simd, &self.hidden_total[block]) * self.scale
    }

    /// Readies `scratch` for [`products`](Self::products), and returns Σ v for the band.
    #[inline(always)]
    fn prepare<S: Simd>(&self, simd: S, units: Units, scratch: &mut Scratch) -> BandValues {
        let mut totals = BandValues::default();
        let visible = match self.phase {
            Phase::Rows(Rows::Bits(bits), _) => {
                transpose_band(bits, units, &mut scratch.words);
                let columns = scratch.words.chunks(bits.rows().div_ceil(64));
                for (total, column) in
                    bytemuck::cast_slice_mut::<_, f32>(&mut totals).iter_mut().zip(columns)
                {
                    *total = count_ones(column) as f32;
                }
                scratch.selection.list(simd, &scratch.words, bits.rows());
                return totals;
            }
            Phase::Rows(Rows::Reals(reals), hidden) => {
                let product = &mut scratch.product;
                product.reshape(units.count, hidden.columns()).expect("smaller than the weights");
                dense::tile_transposed_times(reals, units.band, hidden, product);
                reals
            }
            Phase::Moments(moments) => &moments.bias.visible,
        };
        sum_tile_rows(
            simd,
            visible.tile(units.band),
            &mut totals[..visible.tile_blocks(units.band)],
        );
        totals
    }

    /// Hands `sink` Σ v h, with a row for each unit of the band.
    #[inline(always)]
    fn products<S: Simd>(
        &self,
        simd: S,
        units: Units,
        scratch: &mut Scratch,
        sink: impl FnMut(Patch<'_>),
    ) {
        match self.phase {
            Phase::Rows(Rows::Bits(_), hidden) => {
                let addends = Addends { rows: hidden, none: self.zeros, all: self.hidden_total };
                return addends.sum(simd, &scratch.selection, sink);
            }
            Phase::Rows(Rows::Reals(_), _) => {}
            Phase::Moments(Tensors { weights, .. }) => {
                let product = &mut scratch.product;
                product.reshape(units.count, weights.columns()).expect("smaller than the weights");
                for tile in 0..weights.tiles() {
                    let (part, first) = (product.tile_mut(tile), units.band * TILE);
                    part.copy_from_slice(
                        &weights.tile(tile)[first * weights.tile_blocks(tile)..][..part.len()],
                    );
                }
            }
        }
        patches(&mut scratch.product, sink);
    }
}

/// Writes the band's columns of `bits` as rows, one after another.
#[inline(always)]
fn transpose_band(bits: &BitMatrix, units: Units, words: &mut Vec<u64>) {
    let stride = bits.rows().div_ceil(64);
    words.resize(units.count * stride, 0);
    for (part, rows) in bits.words().chunks(64 * bits.stride()).enumerate() {
        let mut square = [0; 64];
        for (word, row) in square.iter_mut().zip(rows.chunks_exact(bits.stride())) {
            *word = row[units.band];
        }
        swap_corners::<32>(&mut square);
        swap_corners::<16>(&mut square);
        swap_corners::<8>(&mut square);
        swap_corners::<4>(&mut square);
        swap_corners::<2>(&mut square);
        swap_corners::<1>(&mut square);
        for (row, word) in words.chunks_exact_mut(stride).zip(square) {
            row[part] = word;
        }
    }
}

/// In each square of side 2`N`, exchanges the two quarters that lie off its diagonal.
#[inline(always)]
fn swap_corners<const N: usize>(square: &mut [u64; 64]) {
    let left_halves = u64::MAX / ((1 << N) + 1);
    for rows in square.chunks_exact_mut(2 * N) {
        for row in 0..N {
            let change = (rows[row] >> N ^ rows[row + N]) & left_halves;
            rows[row] ^= change << N;
            rows[row + N] ^= change;
        }
    }
}
