//! The inner loop of the exact sum. [`Enumeration`] has the method.

use std::f64::consts::LN_2;

use fearless_simd::prelude::*;
use fearless_simd::{f64x8, u64x8};

use crate::Enumeration;
use crate::math::LogSum;

const SIDE: usize = Enumeration::SIDE;
/// The middle states that share one pass over the table of low states.
const MIDDLES: usize = 4;
const MANTISSA_BITS: u32 = f64::MANTISSA_DIGITS - 1;
const EXPONENT_BIAS: i64 = f64::MAX_EXP as i64 - 1;

/// A product for each low state, as a mantissa and the sum of the biased exponents taken from it.
#[derive(Clone, Copy)]
struct Products {
    mantissas: [f64; SIDE],
    exponents: [u64; SIDE],
}

/// ln Σ p*(s) over the states of one block.
#[inline(always)]
pub fn block<S: Simd>(simd: S, tables: &Enumeration, block: u64) -> f64 {
    let mut sum = LogSum::default();
    each_middle(
        simd,
        tables,
        block,
        #[inline(always)]
        |linear, products| {
            let (exponent, mantissa) = add_up(products, tables);
            sum.add_scaled(linear + exponent as f64 * LN_2, mantissa);
        },
    );
    sum.value()
}

/// ln p*(s) of each state of one block, in the order of their numbers.
#[inline(always)]
pub fn log_weights<S: Simd>(simd: S, tables: &Enumeration, block: u64) -> Vec<f64> {
    let (mut all, bias) = (Vec::new(), EXPONENT_BIAS * tables.group_ends.len() as i64);
    each_middle(
        simd,
        tables,
        block,
        #[inline(always)]
        |linear, products| {
            all.extend((0..SIDE).map(|low| {
                let exponent =
                    products.exponents[low] as i64 + i64::from(tables.low_exponent[low]) - bias;
                linear
                    + exponent as f64 * LN_2
                    + (products.mantissas[low] * tables.low_mantissa[low]).ln()
            }));
        },
    );
    all
}

/// Calls `sink` with the linear term and the products of each middle state of a block, in order.
#[inline(always)]
fn each_middle<S: Simd>(
    simd: S,
    tables: &Enumeration,
    block: u64,
    mut sink: impl FnMut(f64, &Products),
) {
    let others = tables.others;
    let (mut top, mut top_linear) = (tables.top[..others].to_vec(), tables.top_linear[0]);
    for row in (1..=tables.top_bits()).filter(|row| block >> (row - 1) & 1 == 1) {
        top_linear += tables.top_linear[row];
        for (product, factor) in top.iter_mut().zip(&tables.top[row * others..]) {
            *product *= factor;
        }
    }

    let mut high = vec![0.0; MIDDLES * others];
    for first in (0..SIDE).step_by(MIDDLES) {
        for (high, middle) in
            high.chunks_mut(others).zip(tables.middle[first * others..].chunks(others))
        {
            for ((high, top), middle) in high.iter_mut().zip(&top).zip(middle) {
                *high = top * middle;
            }
        }
        let mut products = [Products { mantissas: [0.0; SIDE], exponents: [0; SIDE] }; MIDDLES];
        // As many states at a time as the registers hold. No result depends on the choice.
        if S::f64s::LEN == 8 {
            multiply::<S, 4>(simd, tables, &high, &mut products);
        } else {
            multiply::<S, 1>(simd, tables, &high, &mut products);
        }
        for (products, linear) in products.iter().zip(&tables.middle_linear[first..]) {
            sink(top_linear + linear, products);
        }
    }
}

/// Πᵢ (e^−xᵢ + e^yᵢ), for `N` vectors of low states at a time.
#[inline(always)]
#[expect(clippy::needless_range_loop, reason = "the indices name registers")]
fn multiply<S: Simd, const N: usize>(
    simd: S,
    tables: &Enumeration,
    high: &[f64],
    products: &mut [Products; MIDDLES],
) {
    let (low, _) = tables.low.as_chunks::<SIDE>();
    for first in (0..SIDE).step_by(8 * N) {
        let lanes = |k: usize| first + 8 * k..first + 8 * (k + 1);
        let mut running = [[f64x8::splat(simd, 1.0); N]; MIDDLES];
        let mut start = 0;
        for &end in &tables.group_ends {
            let group = start..end as usize;
            let high: [&[f64]; MIDDLES] =
                std::array::from_fn(|m| &high[m * tables.others..][group.clone()]);
            for (other, low) in low[group].iter().enumerate() {
                for m in 0..MIDDLES {
                    let high = f64x8::splat(simd, high[m][other]);
                    for k in 0..N {
                        running[m][k] *= high + f64x8::from_slice(simd, &low[lanes(k)]);
                    }
                }
            }
            for m in 0..MIDDLES {
                for k in 0..N {
                    let (bits, exponents) =
                        (running[m][k].bitcast::<u64x8<S>>(), &mut products[m].exponents[lanes(k)]);
                    (u64x8::from_slice(simd, exponents) + (bits >> MANTISSA_BITS))
                        .store_slice(exponents);
                    running[m][k] =
                        ((bits & ((1 << MANTISSA_BITS) - 1)) | 1f64.to_bits()).bitcast();
                }
            }
            start = end as usize;
        }
        for m in 0..MIDDLES {
            for k in 0..N {
                running[m][k].store_slice(&mut products[m].mantissas[lanes(k)]);
            }
        }
    }
}

/// The sum over the low states, each with its biases, as a power of two and a factor.
#[inline(always)]
fn add_up(products: &Products, tables: &Enumeration) -> (i64, f64) {
    let (mut exponents, mut largest) = ([0; SIDE], i64::MIN);
    for ((exponent, &ours), &low) in
        exponents.iter_mut().zip(&products.exponents).zip(&tables.low_exponent)
    {
        *exponent = ours as i64 + i64::from(low);
        largest = largest.max(*exponent);
    }
    let mut sums = [0.0; 8];
    for (state, low) in tables.low_mantissa[..SIDE].iter().enumerate() {
        let biased = (exponents[state] - largest + EXPONENT_BIAS).max(0) as u64;
        sums[state % 8] +=
            products.mantissas[state] * low * f64::from_bits(biased << MANTISSA_BITS);
    }
    (largest - EXPONENT_BIAS * tables.group_ends.len() as i64, sums.iter().sum())
}
