//! A few rows that stand for a whole data set.

use rand::RngExt;
use rbm_core::Result;
use rbm_data::{Dataset, gaps_of, representatives, units_of, weights_of};
use rbm_kernels::{Key, States};

/// The states of `count` rows in a random order, one from each of as many equal parts of `data`. If it has fewer
/// rows, they repeat. Grey values are drawn, and so are missing ones, at their column's mean.
pub(crate) fn some_states(data: &Dataset, count: usize, key: Key) -> Result<States> {
    if weights_of(data).is_some() {
        return some_states(&representatives(data, count, key.branch(0))?, count, key);
    }
    let means = if gaps_of(data).is_some() { data.means() } else { Vec::new() };
    let units = units_of(data);
    let (mut states, mut random) = (States::zeros(count, &units)?, key.generator());
    let mut order = Vec::from_iter(0..count);
    for part in 0..count {
        let row = random.random_range(part * data.rows()..(part + 1) * data.rows()) / count;
        let known = units.encode(&data.row(row));
        let mut values = known.clone();
        for (value, &mean) in values.iter_mut().zip(&means).filter(|it| it.0.is_nan()) {
            *value = mean as f32;
        }
        units.draw_row(&values, Key(random.random()), &mut states, part);
        let kept = units.gaussians().filter(|&unit| !known[unit].is_nan());
        kept.for_each(|unit| states.set(part, unit, known[unit]));
        order.swap(part, random.random_range(0..=part));
    }
    states.select(order.into_iter())
}
