//! How ln p*(s) changes with each single flip of s, with no exp and no log in the inner loop.
//!
//! If unit i of the other layer is on with probability mᵢ given s, then turning unit j on multiplies
//! p*(s) by e^(bⱼ) Πᵢ (1 − mᵢ + mᵢ e^Wᵢⱼ), and turning it off by e^(−bⱼ − ΣᵢWᵢⱼ) Πᵢ (mᵢ + (1 − mᵢ) e^Wᵢⱼ).

use std::f64::consts::LN_2;

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u32x16};
use rbm_core::{Result, filled};

use super::processor::Cpu;
use crate::BinaryView;
use crate::lanes::{Block, LANES, load, splat};
use crate::math::sigmoid;

/// The largest natural logarithm, either way, that a product may reach. f32 ends at 87.
const LOG_RANGE: f32 = 80.0;
const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: f64 = (f32::MAX_EXP - 1) as f64;

/// The tables for one layer. They guide a search: gains are in f32, and weights count up to ±80.
pub struct Flips {
    level: Level,
    /// e^W: a row for each unit, padded with ones.
    factors: Vec<Block>,
    /// The part of each unit's gain that no state changes, when it is off and when it is on.
    constants: Vec<[f64; 2]>,
    /// The blocks whose product cannot overflow.
    run: usize,
}

impl Flips {
    /// The tables for the layer that `view` sees from.
    pub fn new(cpu: &Cpu, view: BinaryView<'_>) -> Result<Self> {
        let blocks = view.other_bias().len().div_ceil(LANES);
        let mut factors = filled(Block([1.0; LANES]), view.bias().len(), blocks)?;
        let (mut constants, mut largest) = (Vec::new(), 1f32);
        for (unit, (row, bias)) in factors.chunks_mut(blocks).zip(view.bias()).enumerate() {
            let (row, mut sum) = (bytemuck::cast_slice_mut::<_, f32>(row), 0.0);
            for (factor, weight) in row.iter_mut().zip(view.weights_of(unit)) {
                let weight = weight.clamp(-LOG_RANGE, LOG_RANGE);
                (*factor, sum, largest) =
                    (weight.exp(), sum + f64::from(weight), largest.max(weight.abs()));
            }
            constants.push([*bias, -bias - sum]);
        }
        Ok(Self { level: cpu.level, factors, constants, run: (LOG_RANGE / largest) as usize })
    }

    /// ln p*(s′) − ln p*(s) for the flip of each unit, where `state` gives the other layer `inputs`.
    pub fn gains(&self, state: &[u64], inputs: &[f64]) -> Vec<f64> {
        let blocks = inputs.len().div_ceil(LANES);
        let mut chances = [(); 2].map(|()| vec![Block([0.5; LANES]); blocks]);
        let [off, on] = chances.each_mut().map(|it| bytemuck::cast_slice_mut::<_, f32>(it));
        for ((off, on), &input) in off.iter_mut().zip(on).zip(inputs) {
            let rare = sigmoid(-input.abs().min(LOG_RANGE.into())) as f32;
            (*off, *on) = if input > 0.0 { (rare, 1.0 - rare) } else { (1.0 - rare, rare) };
        }
        let mut gains = vec![0.0; self.constants.len()];
        dispatch!(self.level, simd => {
            for (unit, (gain, factors)) in gains.iter_mut().zip(self.factors.chunks(blocks)).enumerate() {
                let bit = (state[unit / 64] >> (unit % 64) & 1) as usize;
                let product = self.log_product(simd, &chances[bit], &chances[1 - bit], factors);
                *gain = self.constants[unit][bit] + product;
            }
        });
        gains
    }

    /// ln Π (plain + scaled × factor).
    #[inline(always)]
    fn log_product<S: Simd>(
        &self,
        simd: S,
        plain: &[Block],
        scaled: &[Block],
        factors: &[Block],
    ) -> f64 {
        let (mut mantissas, mut exponents, mut runs) =
            (splat(simd, 1.0), u32x16::splat(simd, 0), 0.0);
        for ((plain, scaled), factors) in
            plain.chunks(self.run).zip(scaled.chunks(self.run)).zip(factors.chunks(self.run))
        {
            for ((plain, scaled), factor) in plain.iter().zip(scaled).zip(factors) {
                mantissas *= load(simd, scaled).mul_add(load(simd, factor), load(simd, plain));
            }
            let bits = mantissas.bitcast::<u32x16<S>>();
            exponents += bits >> MANTISSA_BITS;
            mantissas = ((bits & ((1 << MANTISSA_BITS) - 1)) | 1f32.to_bits()).bitcast();
            runs += 1.0;
        }
        let exponent = f64::from(exponents.reduce_sum()) - runs * LANES as f64 * EXPONENT_BIAS;
        exponent * LN_2 + f64::from(mantissas.reduce_product()).ln()
    }
}
