//! How ln p*(s) changes with each single flip of s, with no exp and no log in the inner loop.

mod bits;
mod levels;

use std::f64::consts::LN_2;

use fearless_simd::prelude::*;
use fearless_simd::u32x16;
use rbm_core::Result;

use self::bits::BitFlips;
use self::levels::LevelFlips;
use super::processor::Cpu;
use crate::View;
use crate::lanes::{LANES, Vector, splat};

const MANTISSA_BITS: u32 = f32::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: f64 = (f32::MAX_EXP - 1) as f64;

/// The tables for one layer. They only guide a search, so gains are in f32 and huge weights are cut.
pub struct Flips(Tables);

enum Tables {
    Bits(BitFlips),
    Levels(LevelFlips),
}

impl Flips {
    /// The tables for the layer that `view` sees from.
    pub fn new(cpu: &Cpu, view: View<'_>) -> Result<Self> {
        Ok(Self(match view.binary() {
            Some(view) => Tables::Bits(BitFlips::new(cpu.level, view)?),
            None => Tables::Levels(LevelFlips::new(cpu.level, view)?),
        }))
    }

    /// ln p*(s′) − ln p*(s) for the flip of each unit, where `state` gives the other layer `inputs`.
    pub fn gains(&self, state: &[u64], inputs: &[f64]) -> Vec<f64> {
        match &self.0 {
            Tables::Bits(tables) => tables.gains(state, inputs),
            Tables::Levels(tables) => tables.gains(state, inputs),
        }
    }
}

/// A product in each lane, which would leave the range of f32 if it kept its exponent.
struct Products<S: Simd> {
    mantissas: Vector<S>,
    exponents: u32x16<S>,
    /// How many exponents have been added up. Each came with its bias.
    taken: f64,
}

impl<S: Simd> Products<S> {
    #[inline(always)]
    fn new(simd: S) -> Self {
        Self { mantissas: splat(simd, 1.0), exponents: u32x16::splat(simd, 0), taken: 0.0 }
    }

    #[inline(always)]
    fn take_exponents(&mut self) {
        let bits = self.mantissas.bitcast::<u32x16<S>>();
        self.exponents += bits >> MANTISSA_BITS;
        self.mantissas = ((bits & ((1 << MANTISSA_BITS) - 1)) | 1f32.to_bits()).bitcast();
        self.taken += 1.0;
    }

    /// The logarithm of the product of all lanes.
    #[inline(always)]
    fn log_of_all(self) -> f64 {
        let exponent =
            f64::from(self.exponents.reduce_sum()) - self.taken * LANES as f64 * EXPONENT_BIAS;
        exponent * LN_2 + f64::from(self.mantissas.reduce_product()).ln()
    }

    /// The logarithm of one lane.
    #[inline(always)]
    fn log_of(&self, lane: usize) -> f64 {
        let exponent = f64::from(self.exponents[lane]) - self.taken * EXPONENT_BIAS;
        exponent * LN_2 + f64::from(self.mantissas[lane]).ln()
    }
}
