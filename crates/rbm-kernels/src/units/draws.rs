//! Draws of independent columns.

use rand::{Rng, RngExt};
use rbm_core::Result;

use super::{Kind, Span, Units};
use crate::math::probit;
use crate::{Key, States};

impl Units {
    /// One state of independent columns with these `means`.
    pub fn draw(&self, means: &[f64], random: &mut impl Rng) -> Vec<f32> {
        let mut state = vec![0.0; means.len()];
        for Span { kind, units } in self.spans() {
            match kind {
                Kind::Binary => state[units.start] = random.random_bool(means[units.start]).into(),
                Kind::Categorical(_) => {
                    state[units.start + level_at(&means[units.clone()], random.random())] = 1.0;
                }
                Kind::Gaussian => {
                    let uniform = Key(random.random()).uniform(0);
                    state[units.start] = self.normal(units.start, means[units.start], uniform);
                }
            }
        }
        state
    }

    /// Such a state as a row of `states`, drawn as the kernels draw: a column is decided by the
    /// uniform number of its first unit.
    pub fn draw_row(&self, means: &[f32], key: Key, states: &mut States, row: usize) {
        if self.is_binary() {
            return states.bits_mut().draw_row(row, means, key);
        }
        let mut state = vec![0.0; means.len()];
        for (kind, units) in self.pieces() {
            match kind {
                Kind::Binary => {
                    units.for_each(|at| state[at] = (key.uniform(at) < means[at]).into())
                }
                Kind::Categorical(_) => {
                    let uniform = key.uniform(units.start).into();
                    state[units.start + level_at(&means[units], uniform)] = 1.0;
                }
                Kind::Gaussian => units
                    .for_each(|at| state[at] = self.normal(at, means[at].into(), key.uniform(at))),
            }
        }
        states.set_row(row, &state);
    }

    fn normal(&self, unit: usize, mean: f64, uniform: f32) -> f32 {
        (mean + f64::from(probit(uniform)) / self.precision(unit).sqrt()) as f32
    }

    /// `count` such rows. Row `r` uses `key.branch(r)`.
    pub fn draws(&self, count: usize, means: &[f32], key: Key) -> Result<States> {
        let mut states = States::zeros(count, self)?;
        (0..count).for_each(|row| self.draw_row(means, key.branch(row as u64), &mut states, row));
        Ok(states)
    }
}

/// The level whose stretch of (0, 1) holds `uniform`, if the levels take those in turn.
fn level_at<T: Copy + Into<f64>>(probabilities: &[T], uniform: f64) -> usize {
    let all = || probabilities.iter().map(|&probability| probability.into());
    let mut rest = uniform * all().sum::<f64>();
    let passed = all().take(probabilities.len() - 1).take_while(|probability| {
        rest -= probability;
        rest >= 0.0
    });
    passed.count()
}
