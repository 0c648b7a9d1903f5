//! A few rows that stand for a whole data set.

use rand::RngExt;
use rbm_core::Result;
use rbm_data::Dataset;
use rbm_kernels::{BitMatrix, Key};

/// `count` rows in a random order, one from each of as many equal parts of `data`. If it has fewer
/// rows, they repeat. Grey values are drawn.
pub(crate) fn some_bits(data: &Dataset, count: usize, key: Key) -> Result<BitMatrix> {
    let (mut bits, mut random) = (BitMatrix::zeros(count, data.columns())?, key.generator());
    for part in 0..count {
        let row = random.random_range(part * data.rows()..(part + 1) * data.rows()) / count;
        bits.draw_row(part, &data.row(row), Key(random.random()));
        bits.swap_rows(part, random.random_range(0..=part));
    }
    Ok(bits)
}
