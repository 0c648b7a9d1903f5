//! The gains of flips, where the other layer has categorical or Gaussian columns.
//!
//! If column i has level a with probability mᵢₐ given s, then turning unit j on multiplies p*(s) by
//! e^(bⱼ) Πᵢ Σₐ mᵢₐ e^Wᵢₐⱼ, and turning it off does so with −b and −W. A bit is a column whose first
//! level has no weights. A Gaussian unit with the input x adds ((x ± w)² − x²) / 2P to ln p*.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, mask32x16};
use rbm_core::{Result, filled};

use super::Products;
use crate::lanes::{Block, LANES, as_lanes, exp_minus, load, splat};
use crate::math::add_multiple;
use crate::{Kind, Span, View};

/// The largest weight that counts, either way.
const LOG_RANGE: f32 = 40.0;

pub struct LevelFlips {
    level: Level,
    spans: Vec<Span>,
    bias: Vec<f64>,
    /// e^W and e^−W. For each block of units, a pair for each unit of the other layer.
    factors: Vec<[Block; 2]>,
    /// Each Gaussian unit of the other layer, with w / P of each of its weights.
    gaussians: Vec<(usize, Vec<f32>)>,
    /// Σ w² / 2P over those, for each unit of this layer.
    squares: Vec<f64>,
}

impl LevelFlips {
    pub fn new(level: Level, view: View<'_>) -> Result<Self> {
        let (bias, others) = (view.bias().to_vec(), view.other_bias().len());
        let mut factors = filled([Block([1.0; LANES]); 2], bias.len().div_ceil(LANES), others)?;
        for unit in 0..bias.len() {
            let pairs = &mut factors[unit / LANES * others..];
            for ([on, off], weight) in pairs.iter_mut().zip(view.weights_of(unit)) {
                let factor = weight.clamp(-LOG_RANGE, LOG_RANGE).exp();
                (on.0[unit % LANES], off.0[unit % LANES]) = (factor, factor.recip());
            }
        }
        let (layer, mut squares) = (view.other_units(), vec![0.0; bias.len()]);
        let gaussian = |other: usize| {
            let shift = |(unit, square): (usize, &mut f64)| {
                let weight = f64::from(view.weights_of(unit)[other]);
                *square += weight * weight / layer.precision(other) / 2.0;
                (weight / layer.precision(other)) as f32
            };
            (other, squares.iter_mut().enumerate().map(shift).collect())
        };
        let gaussians = layer.gaussians().map(gaussian).collect();
        let spans = layer.spans().filter(|span| span.kind != Kind::Gaussian).collect();
        Ok(Self { level, spans, bias, factors, gaussians, squares })
    }

    pub fn gains(&self, state: &[u64], inputs: &[f64]) -> Vec<f64> {
        let mut gains = Vec::with_capacity(self.bias.len());
        dispatch!(self.level, simd => {
            let (chances, rests) = self.chances(simd, inputs);
            let chances: &[f32] = bytemuck::cast_slice(&chances);
            let blocks = self.factors.chunks(inputs.len()).zip(self.bias.chunks(LANES));
            for ((factors, bias), &lanes) in blocks.zip(as_lanes(state)) {
                let (is_on, mut products) = (mask32x16::from_bitmask(simd, lanes.into()), Products::new(simd));
                for (Span { units, .. }, &[rest, scale]) in self.spans.iter().zip(&rests) {
                    let mut sums = [splat(simd, rest); 2];
                    for (&chance, pair) in chances[units.clone()].iter().zip(&factors[units.clone()]) {
                        sums[0] = load(simd, &pair[0]).mul_add(chance, sums[0]);
                        sums[1] = load(simd, &pair[1]).mul_add(chance, sums[1]);
                    }
                    products.mantissas *= is_on.select(sums[1], sums[0]) * scale;
                    products.take_exponents();
                }
                for (lane, bias) in bias.iter().enumerate() {
                    gains.push(products.log_of(lane) + if lanes >> lane & 1 == 1 { -bias } else { *bias });
                }
            }
        });
        let mut pulls = vec![0.0; gains.len()];
        self.gaussians
            .iter()
            .for_each(|(at, shifts)| add_multiple(&mut pulls, inputs[*at], shifts));
        for (unit, (gain, pull)) in gains.iter_mut().zip(pulls).enumerate() {
            let is_on = state[unit / 64] >> (unit % 64) & 1 == 1;
            *gain += self.squares[unit] + if is_on { -pull } else { pull };
        }
        gains
    }

    /// Each unit's probability over that of its column's likeliest value. For each column, the same
    /// of no unit being on, and one over their sum.
    #[inline(always)]
    fn chances<S: Simd>(&self, simd: S, inputs: &[f64]) -> (Vec<Block>, Vec<[f32; 2]>) {
        let mut blocks = vec![Block::default(); inputs.len().div_ceil(LANES)];
        let mut rests = Vec::with_capacity(self.spans.len());
        let falls = bytemuck::cast_slice_mut::<_, f32>(&mut blocks);
        for Span { kind, units } in &self.spans {
            let of_none = if *kind == Kind::Binary { 0.0 } else { f64::NEG_INFINITY };
            let largest = inputs[units.clone()]
                .iter()
                .fold(of_none, |most, &x| if x > most { x } else { most });
            units.clone().for_each(|unit| falls[unit] = (largest - inputs[unit]) as f32);
            rests.push([(of_none - largest).exp() as f32, 0.0]);
        }
        for block in &mut blocks {
            exp_minus(simd, load(simd, block)).store_array(&mut block.0);
        }
        let chances: &[f32] = bytemuck::cast_slice(&blocks);
        for (Span { units, .. }, [rest, scale]) in self.spans.iter().zip(&mut rests) {
            *scale = (*rest + chances[units.clone()].iter().sum::<f32>()).recip();
        }
        (blocks, rests)
    }
}
