//! The gains of flips, where the other layer is binary.
//!
//! If unit i of the other layer is on with probability mᵢ given s, then turning unit j on multiplies
//! p*(s) by e^(bⱼ) Πᵢ (1 − mᵢ + mᵢ e^Wᵢⱼ), and turning it off by e^(−bⱼ − ΣᵢWᵢⱼ) Πᵢ (mᵢ + (1 − mᵢ) e^Wᵢⱼ).

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch};
use rbm_core::{Result, filled};

use super::Products;
use crate::BinaryView;
use crate::lanes::{Block, LANES, load};
use crate::math::sigmoid;

/// The largest natural logarithm, either way, that a product may reach. f32 ends at 87.
const LOG_RANGE: f32 = 80.0;

/// The tables for one layer. Weights count up to ±80.
pub struct BitFlips {
    level: Level,
    /// e^W: a row for each unit, padded with ones.
    factors: Vec<Block>,
    /// The part of each unit's gain that no state changes, when it is off and when it is on.
    constants: Vec<[f64; 2]>,
    /// The blocks whose product cannot overflow.
    run: usize,
}

impl BitFlips {
    /// The tables for the layer that `view` sees from.
    pub fn new(level: Level, BinaryView(view): BinaryView<'_>) -> Result<Self> {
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
        Ok(Self { level, factors, constants, run: (LOG_RANGE / largest) as usize })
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
        let mut products = Products::new(simd);
        for ((plain, scaled), factors) in
            plain.chunks(self.run).zip(scaled.chunks(self.run)).zip(factors.chunks(self.run))
        {
            for ((plain, scaled), factor) in plain.iter().zip(scaled).zip(factors) {
                products.mantissas *=
                    load(simd, scaled).mul_add(load(simd, factor), load(simd, plain));
            }
            products.take_exponents();
        }
        products.log_of_all()
    }
}
