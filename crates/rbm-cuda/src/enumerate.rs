//! The exact sum.

use std::ops::Range;

use cudarc::driver::LaunchConfig;
use rbm_core::Result;
use rbm_kernels::Enumeration;
use rbm_kernels::math::log_sum_exp;

use crate::buffer::{Address, Buffer};
use crate::driver::{LANES, Stream, blocks, launch};

/// `SUM_THREADS` of `enumerate.cuh`.
const THREADS: usize = 128;
/// The most blocks of threads. It fixes the order of the sum, so it is the same on every card.
const MAX_BLOCKS: u64 = 8192;

/// `Tables` of `enumerate.cuh`.
#[repr(C)]
#[derive(Clone, Copy)]
struct TablesView {
    reals: [Address; 6],
    low_exponent: Address,
    group_ends: Address,
    others: u32,
    top_bits: u32,
}

pub fn enumerate(stream: &Stream, tables: &Enumeration, top_states: Range<u64>) -> Result<f64> {
    assert_fit(tables, &top_states);
    let Enumeration { top, middle, low, top_linear, middle_linear, low_mantissa, .. } = tables;
    let reals = [top, middle, low, top_linear, middle_linear, low_mantissa].into_iter();
    let reals = reals.map(|table| Buffer::copy_of(stream, table)).collect::<Result<Vec<_>>>()?;
    let low_exponent = Buffer::copy_of(stream, &tables.low_exponent)?;
    let group_ends = Buffer::copy_of(stream, &tables.group_ends)?;
    let view = TablesView {
        reals: std::array::from_fn(|index| reals[index].address(stream)),
        low_exponent: low_exponent.address(stream),
        group_ends: group_ends.address(stream),
        others: tables.others as u32,
        top_bits: tables.top_bits() as u32,
    };

    let Range { start, end } = top_states;
    let count = (end - start).min(MAX_BLOCKS) as usize;
    let grid = LaunchConfig { block_dim: (THREADS as u32, 1, 1), ..blocks(count) };
    let mut log_sums = vec![0.0; count * THREADS / LANES];
    let results = Buffer::zeros(stream, log_sums.len())?;
    // SAFETY: `assert_fit` has checked the tables, and there is a result for each warp.
    unsafe { launch!(stream, enumerate[grid](view, start, end, results.address(stream)))? };
    results.read(&mut log_sums)?;
    Ok(log_sum_exp(log_sums))
}

/// The fields of an `Enumeration` are public, and the kernel indexes them without a check.
fn assert_fit(tables: &Enumeration, top_states: &Range<u64>) {
    let (others, top_rows, side) = (tables.others, tables.top_linear.len(), Enumeration::SIDE);
    assert!((1..=64).contains(&top_rows), "the top bits do not fit a word");
    assert!(
        !top_states.is_empty() && top_states.end <= 1 << tables.top_bits(),
        "blocks that the layer does not have"
    );
    let ends = &tables.group_ends;
    assert!(
        ends.is_sorted() && ends.last().is_some_and(|&end| end as usize == others),
        "groups that do not cover the layer"
    );
    for (length, expected) in [
        (tables.top.len(), top_rows * others),
        (tables.middle.len(), side * others),
        (tables.low.len(), side * others),
        (tables.middle_linear.len(), side),
        (tables.low_mantissa.len(), side),
        (tables.low_exponent.len(), side),
    ] {
        assert_eq!(length, expected, "a table of the wrong length");
    }
}
