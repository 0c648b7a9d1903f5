//! Tables that let a device sum p*(s) over a whole layer with no exp and no log in its inner loop.
//!
//! A state's bits are split into low, middle and top. If xᵢ is the input that unit i of the other
//! layer gets from its bias and the top and middle bits, and yᵢ its input from the low bits, then
//!
//! ```text
//! p*(s) = e^(bias·s) Πᵢ (1 + e^(xᵢ+yᵢ)) = e^(bias·s + Σᵢxᵢ) Πᵢ (e^−xᵢ + e^yᵢ)
//! ```
//!
//! The first factor is linear in s. Each term of the product costs one addition and one
//! multiplication of tabulated values, and now and then the exponent is moved to an integer.

use std::f64::consts::LN_2;

use rbm_core::{Result, reserve};

use crate::{BinaryView, View};

/// The largest natural logarithm, either way, that a product may reach. f64 ends at 708.
const LOG_RANGE: f64 = 700.0;
/// The largest bias whose power of two is sure to fit the devices' 32-bit exponents.
const MAX_BIAS: f64 = 1e6;
/// The most groups whose exponents are sure to fit beside it.
const MAX_GROUPS: usize = 500_000;

/// The tables for one layer. Each is indexed by the other layer's units.
#[derive(Debug)]
pub struct Enumeration {
    /// The number of units in the other layer.
    pub others: usize,
    /// e^−bias of the other layer, and then e^−weights of each top bit: a row of `others` each.
    pub top: Vec<f64>,
    /// e^−x without the bias and the top bits: a row of `others` for each middle state.
    pub middle: Vec<f64>,
    /// e^y: a row of [`SIDE`](Self::SIDE) low states for each unit of the other layer.
    pub low: Vec<f64>,
    /// The part of bias·s + Σx that is constant, and then that of each top bit.
    pub top_linear: Vec<f64>,
    /// The part of bias·s + Σx that belongs to each middle state.
    pub middle_linear: Vec<f64>,
    /// e^(bias·s) of each low state is this number in [1, 2] times 2 to the `low_exponent`.
    pub low_mantissa: Vec<f64>,
    /// See `low_mantissa`.
    pub low_exponent: Vec<i32>,
    /// Where each run of units ends whose product cannot overflow.
    pub group_ends: Vec<u32>,
}

impl Enumeration {
    /// The number of low bits, and of middle bits.
    pub const BITS: usize = 6;
    /// The number of low states, and of middle states. A block is all of both, under one top state.
    pub const SIDE: usize = 1 << Self::BITS;

    /// The tables, or `None` if the layer is smaller than a block or a single term could overflow.
    pub fn new(BinaryView(view): BinaryView<'_>) -> Result<Option<Self>> {
        let (bias, other_bias) = (view.bias(), view.other_bias());
        let (units, others) = (bias.len(), other_bias.len());
        if units < 2 * Self::BITS || bias.iter().any(|bias| bias.abs() > MAX_BIAS) {
            return Ok(None);
        }
        let Some(group_ends) = group_ends(view) else { return Ok(None) };

        let weight = |unit: usize, other: usize| f64::from(view.weights_of(unit)[other]);
        let linear: Vec<f64> = (0..units)
            .map(|unit| bias[unit] + (0..others).map(|other| weight(unit, other)).sum::<f64>())
            .collect();
        let low_bits = |state: usize| (0..Self::BITS).filter(move |bit| state >> bit & 1 == 1);
        let middle_bits = |state| low_bits(state).map(|bit| bit + Self::BITS);
        let low_log2: Vec<f64> = (0..Self::SIDE)
            .map(|state| low_bits(state).map(|unit| bias[unit]).sum::<f64>() / LN_2)
            .collect();
        let first_top = 2 * Self::BITS;

        Ok(Some(Self {
            others,
            top: exponentials(1 + units - first_top, others, |row, other| match row {
                0 => -other_bias[other],
                _ => -weight(first_top + row - 1, other),
            })?,
            middle: exponentials(Self::SIDE, others, |state, other| {
                -middle_bits(state).map(|unit| weight(unit, other)).sum::<f64>()
            })?,
            low: exponentials(others, Self::SIDE, |other, state| {
                low_bits(state).map(|unit| weight(unit, other)).sum()
            })?,
            top_linear: [&[other_bias.iter().sum()], &linear[first_top..]].concat(),
            middle_linear: (0..Self::SIDE)
                .map(|state| middle_bits(state).map(|unit| linear[unit]).sum())
                .collect(),
            low_mantissa: low_log2.iter().map(|x| (x - x.floor()).exp2()).collect(),
            low_exponent: low_log2.iter().map(|x| x.floor() as i32).collect(),
            group_ends,
        }))
    }

    /// The number of top bits. There are 2 to that many blocks.
    pub fn top_bits(&self) -> usize {
        self.top_linear.len() - 1
    }
}

pub(crate) fn exponentials(
    rows: usize,
    columns: usize,
    x: impl Fn(usize, usize) -> f64,
) -> Result<Vec<f64>> {
    let mut table = Vec::new();
    reserve(&mut table, rows, columns)?;
    for row in 0..rows {
        table.extend((0..columns).map(|column| x(row, column).exp()));
    }
    Ok(table)
}

/// Cuts the other layer into runs whose product stays in range for every state.
fn group_ends(view: View<'_>) -> Option<Vec<u32>> {
    let (mut ends, mut up, mut down) = (Vec::new(), 0.0, 0.0);
    for (other, &bias) in view.other_bias().iter().enumerate() {
        let extremes = |units: std::ops::Range<usize>| {
            let weights = units.map(|unit| f64::from(view.weights_of(unit)[other]));
            weights.fold((0.0, 0.0), |(least, most), w| (least + w.min(0.0), most + w.max(0.0)))
        };
        let (y_least, y_most) = extremes(0..Enumeration::BITS);
        let (x_least, x_most) = extremes(Enumeration::BITS..view.bias().len());
        if bias.abs() + (x_most - x_least) + (y_most - y_least) + LN_2 > LOG_RANGE {
            return None;
        }
        // The logarithm of e^−x + e^y lies between −fall and rise.
        let rise = f64::max(-(bias + x_least), y_most) + LN_2;
        let fall = f64::min(bias + x_most, -y_least).max(0.0);
        if f64::max(up + rise, down + fall) > LOG_RANGE {
            ends.push(other as u32);
            (up, down) = (0.0, 0.0);
        }
        (up, down) = (up + rise, down + fall);
    }
    ends.push(view.other_bias().len() as u32);
    (ends.len() <= MAX_GROUPS).then_some(ends)
}
