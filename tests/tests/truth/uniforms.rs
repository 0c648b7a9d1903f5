//! The counter-based uniforms behave like independent ones, along every counter.

use rbm_kernels::{Key, Purpose};

use crate::statistics::{LIMIT, chi_square_score};

/// The seed, the step, the row and the unit of a draw.
type Place = [u64; 4];
const COUNTERS: [&str; 4] = ["seed", "step", "row", "unit"];

fn uniform([seed, step, row, unit]: Place) -> f64 {
    Key::new(seed, Purpose::Chains).branch(step).branch(row).uniform(unit as usize).into()
}

/// 2¹⁹ places, none of which is `lag` after another along `counter`.
fn places(counter: usize, lag: u64) -> impl Iterator<Item = Place> {
    (0..1u64 << 19).map(move |at| {
        let mut place = [at >> 17, at >> 13 & 15, at >> 8 & 31, at & 255];
        place[counter] += place[counter] / lag * lag;
        place
    })
}

/// How far numbers in [0, 1) are from filling equal cells evenly, in standard deviations.
fn unevenness(cells: usize, values: impl Iterator<Item = f64>) -> f64 {
    let mut counts = vec![0; cells];
    values.for_each(|value| counts[(value * cells as f64) as usize] += 1);
    chi_square_score(&counts, &vec![1.0 / cells as f64; cells])
}

/// The same for pairs, in a grid of 32×32 cells.
fn dependence(pairs: impl Iterator<Item = (f64, f64)>) -> f64 {
    unevenness(1024, pairs.map(|(a, b)| ((32.0 * a).floor() + b) / 32.0))
}

#[test]
fn all_23_bits_are_even() {
    assert!(places(0, 1).map(uniform).all(|u| 0.0 < u && u < 1.0));
    for skipped in [0, 6, 13] {
        let bits = places(0, 1).map(|place| (uniform(place) * f64::from(1 << skipped)).fract());
        let score = unevenness(1024, bits);
        assert!(score.abs() < LIMIT, "ten bits after the first {skipped} score {score}");
    }
}

#[test]
fn one_long_row_is_even() {
    for row in 0..8 {
        let score = unevenness(1024, (0..1 << 18).map(|unit| uniform([0, 0, row, unit])));
        assert!(score.abs() < LIMIT, "row {row} scores {score}");
    }
}

#[test]
fn neighbours_along_every_counter_are_independent() {
    for (counter, name) in COUNTERS.into_iter().enumerate() {
        for lag in [1, 2, 3, 16, 28, 64] {
            let pairs = places(counter, lag).map(|place| {
                let mut next = place;
                next[counter] += lag;
                (uniform(place), uniform(next))
            });
            let pairs: Vec<_> = pairs.collect();
            let products: f64 = pairs.iter().map(|(a, b)| 12.0 * (a - 0.5) * (b - 0.5)).sum();
            let scores = [products / (pairs.len() as f64).sqrt(), dependence(pairs.into_iter())];
            assert!(scores.iter().all(|x| x.abs() < LIMIT), "{name}s {lag} apart score {scores:?}");
        }
    }
}

/// A weak mixer can be even over all rows and still tie the units of each single row together.
#[test]
fn the_ones_in_a_row_are_as_many_as_independent_draws_give() {
    const UNITS: usize = 784;
    for p in [0.5f64, 0.02] {
        let mut binomial = vec![(1.0 - p).powi(UNITS as i32)];
        for k in 0..UNITS {
            binomial.push(binomial[k] * (UNITS - k) as f64 / (k + 1) as f64 * p / (1.0 - p));
        }
        let mut counts = vec![0; UNITS + 1];
        for row in 0..50_000 {
            let key = Key::new(0, Purpose::Chains).branch(row);
            counts[(0..UNITS).filter(|&unit| f64::from(key.uniform(unit)) < p).count()] += 1;
        }
        let score = chi_square_score(&counts, &binomial);
        assert!(score.abs() < LIMIT, "at {p} the counts score {score}");
    }
}

#[test]
fn a_counter_with_no_mixing_fails_the_test_of_neighbours() {
    let weyl = |unit: u64| (unit as f64 * 0.618_033_988_749_895).fract();
    assert!(dependence((0..1 << 19).map(|at| (weyl(2 * at), weyl(2 * at + 1)))) > LIMIT);
}
