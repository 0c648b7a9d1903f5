//! The coupling of two binary columns, as that of spins s, s′ = ±1.
//!
//! With all other cells fixed, ln p is exactly J s s′ plus terms in one spin, and 4J is its second
//! difference. That holds for weights of any size, where a formula of second order does not. If hidden
//! unit m is on with probability p, and flipping cell i adds δᵢ to its input, the unit's part of the
//! second difference is ±ln(uᵢuⱼ + tᵢtⱼ), with
//!
//! ```text
//! uᵢ = √(1 − p) / dᵢ      tᵢ = √p e^δᵢ / dᵢ      dᵢ = 1 − p + p e^δᵢ
//! ```

use rbm_core::{ProgressSink, Result, filled};
use rbm_data::{Dataset, states_of, weights_of};
use rbm_kernels::math::sigmoid;
use rbm_kernels::{Key, Kind, Threads};
use rbm_model::Marginal;

use crate::couplings::at_most;

/// The terms that all rows together may take, and the fewest rows however many that makes.
const TERMS: f64 = 1e10;
const LEAST_ROWS: usize = 32;
/// The largest natural logarithm, either way, that a product may reach.
const LOG_RANGE: f64 = 700.0;

/// J for each pair of binary columns.
pub(crate) struct SpinCouplings {
    /// The place of each column among the binary ones.
    places: Vec<Option<usize>>,
    /// A row for each of those. It holds the pairs with later ones.
    values: Vec<Vec<f64>>,
}

impl SpinCouplings {
    /// `None` unless both are binary. `first` is the earlier column.
    pub fn between(&self, first: usize, second: usize) -> Option<f64> {
        let (first, second) = self.places[first].zip(self.places[second])?;
        Some(self.values[first][second - first - 1])
    }
}

/// The mean of J over `rows`. `marginal` is the view from the visible layer.
pub(crate) fn spin_couplings(
    marginal: &Marginal,
    rows: &Dataset,
    key: Key,
    threads: &Threads,
    sink: &mut ProgressSink<'_>,
) -> Result<SpinCouplings> {
    let (mut places, mut units) = (Vec::new(), Vec::new());
    for span in marginal.units().spans() {
        places.push((span.kind == Kind::Binary).then_some(units.len()));
        units.extend((span.kind == Kind::Binary).then_some(span.units.start));
    }
    let (count, hidden) = (units.len(), marginal.other_bias().len());
    let mut values: Vec<Vec<f64>> =
        (0..count).map(|at| filled(0.0, count - 1 - at, 1)).collect::<Result<_>>()?;
    if count < 2 {
        return Ok(SpinCouplings { places, values });
    }
    let work = count * count / 2 * hidden;
    let rows = at_most(rows, ((TERMS / work as f64) as usize).max(LEAST_ROWS), key)?;
    let (states, weights) = (states_of(&rows, 0)?, weights_of(&rows));
    let total = weights.map_or(rows.rows() as f64, |weights| weights.iter().sum());
    let largest = units
        .iter()
        .flat_map(|&unit| marginal.weights_of(unit))
        .fold(1f32, |most, w| most.max(w.abs()));
    let run = ((LOG_RANGE / f64::from(largest)) as usize).max(1);
    let (mut inputs, mut factors) = (vec![0.0; hidden], filled([0.0; 2], hidden, count)?);
    for row in 0..rows.rows() {
        sink.now_and_then(row as u64, rows.rows() as u64)?;
        marginal.inputs(states.active(row), &mut inputs);
        let signs =
            Vec::from_iter(units.iter().map(|&unit| 1.0 - 2.0 * f64::from(states.get(row, unit))));
        for (m, (&input, factors)) in inputs.iter().zip(factors.chunks_mut(count)).enumerate() {
            let (off, on) = (sigmoid(-input), sigmoid(input));
            for ((slot, &unit), sign) in factors.iter_mut().zip(&units).zip(&signs) {
                let growth = (sign * f64::from(marginal.weights_of(unit)[m])).exp();
                *slot = [off.sqrt(), on.sqrt() * growth].map(|it| it / (off + on * growth));
            }
        }
        let share = weights.map_or(1.0, |weights| weights[row]) / total / 4.0;
        threads.for_each(work, values.iter_mut().enumerate(), |(first, sums)| {
            for factors in factors.chunks(run * count) {
                let mut products = vec![1.0; sums.len()];
                for factors in factors.chunks(count) {
                    let ([u, t], later) = (factors[first], &factors[first + 1..]);
                    products
                        .iter_mut()
                        .zip(later)
                        .for_each(|(it, other)| *it *= u * other[0] + t * other[1]);
                }
                for ((sum, product), sign) in sums.iter_mut().zip(products).zip(&signs[first + 1..])
                {
                    *sum += share * signs[first] * sign * product.ln();
                }
            }
        });
    }
    Ok(SpinCouplings { places, values })
}
