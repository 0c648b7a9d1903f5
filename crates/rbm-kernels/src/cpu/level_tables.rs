//! The exact sum over a binary layer, where the other has categorical or Gaussian columns.
//!
//! As in an [`Enumeration`], a state's bits are split into low, middle and top, and a block is all
//! states under one top. Then
//!
//! ```text
//! p*(s) = e^(bias·s) Πᵢ Σₐ e^xᵢₐ e^yᵢₐ
//! ```
//!
//! where level a of column i gets the input x from its bias and the top and middle bits, and y from the
//! low bits. Each term is one multiplication and one addition of tabulated values. A Gaussian unit adds
//! (x + y)² / 2P to ln p*, which is as little work.

use std::f64::consts::LN_2;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f64x8};
use rbm_core::Result;

use super::enumerate::{EXPONENT_BIAS, Products};
use super::processor::Cpu;
use crate::enumeration::exponentials;
use crate::{Enumeration, Kind, Span, View};

const BITS: usize = Enumeration::BITS;
const SIDE: usize = Enumeration::SIDE;
/// The largest input that a unit may get, either way. The exponentials of f64 end at 708.
const LOG_RANGE: f64 = 690.0;
/// The vectors of low states that are found together.
const TOGETHER: usize = 4;

/// The tables for one layer. Only the processor takes them.
pub struct LevelTables {
    spans: Vec<Span>,
    bias: Vec<f64>,
    /// e^bias of the other layer, and then e^weights of each top bit: a row of its units each.
    top: Vec<f64>,
    /// For each unit of the other layer, the exponential of its input from each middle state.
    middle: Vec<f64>,
    /// The same from each low state.
    low: Vec<f64>,
    gaussians: Vec<Gaussian>,
    /// What those add to ln p* when their inputs are zero.
    log_norm: f64,
}

/// The inputs of a Gaussian unit, each over √2P.
struct Gaussian {
    /// Its bias, and then that from each top bit.
    top: Vec<f64>,
    middle: [f64; SIDE],
    low: [f64; SIDE],
}

impl LevelTables {
    /// The tables, or `None` if the layer is smaller than a block or a single term could overflow.
    pub fn new(view: View<'_>) -> Result<Option<Self>> {
        let (units, others) = (view.bias().len(), view.other_bias().len());
        let weight = |unit: usize, other: usize| f64::from(view.weights_of(unit)[other]);
        let reach = |other: usize| {
            view.other_bias()[other].abs()
                + (0..units).map(|unit| weight(unit, other).abs()).sum::<f64>()
        };
        let overflows =
            |other| view.other_units().precision(other) == 0.0 && reach(other) > LOG_RANGE;
        if units < 2 * BITS || (0..others).any(overflows) {
            return Ok(None);
        }
        let from = |first: usize| {
            exponentials(others, SIDE, |other, state| {
                ones(state as u64).map(|bit| weight(first + bit, other)).sum()
            })
        };
        let top = exponentials(1 + units - 2 * BITS, others, |row, other| match row {
            0 => view.other_bias()[other],
            _ => weight(2 * BITS + row - 1, other),
        })?;
        let gaussian = |other: usize| {
            let scale = (2.0 * view.other_units().precision(other)).sqrt().recip();
            let weights = (2 * BITS..units).map(|unit| weight(unit, other));
            let from = |first: usize| {
                std::array::from_fn(|state| {
                    ones(state as u64).map(|bit| scale * weight(first + bit, other)).sum()
                })
            };
            let top = [view.other_bias()[other]].into_iter().chain(weights);
            Gaussian { top: top.map(|it| scale * it).collect(), middle: from(BITS), low: from(0) }
        };
        Ok(Some(Self {
            spans: view.other_units().spans().filter(|it| it.kind != Kind::Gaussian).collect(),
            gaussians: view.other_units().gaussians().map(gaussian).collect(),
            log_norm: view.other_units().log_norm(),
            bias: view.bias().to_vec(),
            top,
            middle: from(BITS)?,
            low: from(0)?,
        }))
    }

    /// ln p*(s) of each state of one block, in the order of their numbers.
    pub fn log_weights(&self, cpu: &Cpu, block: u64) -> Vec<f64> {
        let others = self.low.len() / SIDE;
        let mut top = self.top[..others].to_vec();
        for bit in ones(block) {
            top.iter_mut()
                .zip(&self.top[(1 + bit) * others..])
                .for_each(|(it, factor)| *it *= factor);
        }
        let mut all = vec![Products::before(self.spans.len() as i64 * EXPONENT_BIAS); SIDE];
        dispatch!(cpu.level, simd => for span in &self.spans {
            for (middle, products) in all.iter_mut().enumerate() {
                self.multiply(simd, span, &top, middle, products);
            }
        });
        let linear =
            |first: usize, state: u64| ones(state).map(|bit| self.bias[first + bit]).sum::<f64>();
        let of_lows: [f64; SIDE] = std::array::from_fn(|low| linear(0, low as u64));
        let of_middle = |(products, middle): (Products, u64)| {
            let high = linear(2 * BITS, block) + linear(BITS, middle);
            (0..SIDE).map(move |low| {
                let exponent = products.exponents[low] as i64 as f64;
                high + of_lows[low] + exponent * LN_2 + products.mantissas[low].ln()
            })
        };
        let mut log_weights = Vec::from_iter(all.into_iter().zip(0..).flat_map(of_middle));
        dispatch!(cpu.level, _ => self.add_gaussians(block, &mut log_weights));
        log_weights
    }

    #[inline(always)]
    fn add_gaussians(&self, block: u64, log_weights: &mut [f64]) {
        log_weights.iter_mut().for_each(|it| *it += self.log_norm);
        for Gaussian { top, middle, low } in &self.gaussians {
            let top = top[0] + ones(block).map(|bit| top[1 + bit]).sum::<f64>();
            for (sums, middle) in log_weights.chunks_exact_mut(SIDE).zip(middle) {
                sums.iter_mut()
                    .zip(low)
                    .for_each(|(sum, low)| *sum += (top + middle + low).powi(2));
            }
        }
    }

    /// Multiplies the `products` of one middle state by the sum of one column.
    #[inline(always)]
    fn multiply<S: Simd>(
        &self,
        simd: S,
        span: &Span,
        top: &[f64],
        middle: usize,
        products: &mut Products,
    ) {
        let of_none = f64::from(span.kind == Kind::Binary);
        let [middles, lows] =
            [&self.middle, &self.low].map(|all| &all.as_chunks::<SIDE>().0[span.units.clone()]);
        for first in (0..SIDE).step_by(8 * TOGETHER) {
            let mut sums = [f64x8::splat(simd, of_none); TOGETHER];
            for ((top, middles), lows) in top[span.units.clone()].iter().zip(middles).zip(lows) {
                let high = f64x8::splat(simd, top * middles[middle]);
                for (k, sum) in sums.iter_mut().enumerate() {
                    *sum += high * f64x8::from_slice(simd, &lows[first + 8 * k..][..8]);
                }
            }
            for (k, sum) in sums.into_iter().enumerate() {
                let lanes = first + 8 * k..first + 8 * (k + 1);
                products.set(
                    simd,
                    lanes.clone(),
                    sum * f64x8::from_slice(simd, &products.mantissas[lanes]),
                );
            }
        }
    }
}

fn ones(state: u64) -> impl Iterator<Item = usize> {
    (0..(u64::BITS - state.leading_zeros()) as usize).filter(move |bit| state >> bit & 1 == 1)
}
