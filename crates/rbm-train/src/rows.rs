//! A few rows that stand for a whole data set.

use rand::RngExt;
use rbm_core::Result;
use rbm_data::{Dataset, gaps_of, representatives, units_of, weights_of};
use rbm_kernels::{BitMatrix, Key};

/// The states of `count` rows in a random order, one from each of as many equal parts of `data`. If it has fewer
/// rows, they repeat. Grey values are drawn, and so are missing ones, at their column's mean.
pub(crate) fn some_bits(data: &Dataset, count: usize, key: Key) -> Result<BitMatrix> {
    if weights_of(data).is_some() {
        return some_bits(&representatives(data, count, key.branch(0))?, count, key);
    }
    let means = if gaps_of(data).is_some() { data.means() } else { Vec::new() };
    let units = units_of(data);
    let (mut bits, mut random) = (BitMatrix::zeros(count, units.count())?, key.generator());
    for part in 0..count {
        let row = random.random_range(part * data.rows()..(part + 1) * data.rows()) / count;
        let mut values = units.encode(&data.row(row));
        for (value, &mean) in values.iter_mut().zip(&means).filter(|it| it.0.is_nan()) {
            *value = mean as f32;
        }
        units.draw_row(&values, Key(random.random()), &mut bits, part);
        bits.swap_rows(part, random.random_range(0..=part));
    }
    Ok(bits)
}
