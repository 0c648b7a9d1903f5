//! What a layer is made of, and the mathematics of each kind of unit.
//!
//! Every unit meets the weights linearly, so a kind decides only what becomes of its input x:
//!
//! | Kind | Units for a column | Its term in ln p* | Mean |
//! |---|---|---|---|
//! | Binary | 1 | softplus x | σ(x) |

use std::ops::Range;
use std::sync::Arc;

use rand::{Rng, RngExt};
use rbm_core::{Result, ensure};

use crate::math::{logit, sigmoid, softplus_sum};
use crate::{BitMatrix, Key};

/// A kind of column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Binary,
}

impl Kind {
    /// The units of one column.
    fn width(self) -> usize {
        match self {
            Self::Binary => 1,
        }
    }
}

/// A layer, as runs of like columns. Values that come one for each unit follow the same order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Units(Arc<[(Kind, usize)]>);

impl Units {
    /// A layer of this many bits.
    pub fn binary(columns: usize) -> Self {
        Self(Arc::new([(Kind::Binary, columns)]))
    }

    /// The number of cells in a row of data.
    pub fn columns(&self) -> usize {
        self.0.iter().map(|(_, columns)| columns).sum()
    }

    /// The number of units, each of which has its own weights.
    pub fn count(&self) -> usize {
        self.0.iter().map(|(kind, columns)| kind.width() * columns).sum()
    }

    /// Whether every unit is a bit that is free of the others.
    pub fn is_binary(&self) -> bool {
        self.0.iter().all(|(kind, _)| *kind == Kind::Binary)
    }

    /// Refuses any other layer, in the name of what needs a binary one.
    pub fn need_binary(&self, what: &str) -> Result<()> {
        ensure!(self.is_binary(), InvalidData, "{what} needs binary units");
        Ok(())
    }

    /// The layer of the columns whose units have NaN for their `values`.
    #[must_use]
    pub fn missing_in(&self, values: &[f32]) -> Self {
        let missing = |(kind, units): (Kind, Range<usize>)| {
            (kind, values[units].iter().filter(|value| value.is_nan()).count() / kind.width())
        };
        Self(self.runs().map(missing).collect())
    }

    /// The value of each unit, for a row's `cells`. The units of a missing cell are all NaN.
    pub fn encode(&self, cells: &[f32]) -> Vec<f32> {
        let (mut values, mut cells) = (Vec::with_capacity(self.count()), cells.iter());
        for &(kind, columns) in self.0.iter() {
            match kind {
                Kind::Binary => values.extend(cells.by_ref().take(columns)),
            }
        }
        values
    }

    /// The cells of a row whose units have these `values`.
    pub fn decode(&self, values: &[f32]) -> Vec<f32> {
        let mut cells = Vec::with_capacity(self.columns());
        for (kind, units) in self.runs() {
            match kind {
                Kind::Binary => cells.extend(&values[units]),
            }
        }
        cells
    }

    /// ln Σ exp(inputs · s) over the layer's states s: its term in the other layer's ln p*.
    #[inline]
    pub fn log_sum(&self, inputs: &[f64]) -> f64 {
        let term = |(kind, units): (Kind, Range<usize>)| match kind {
            Kind::Binary => softplus_sum(&inputs[units]),
        };
        self.runs().map(term).sum()
    }

    /// Replaces the units' inputs with their means.
    #[inline]
    pub fn activate(&self, values: &mut [f64]) {
        for (kind, units) in self.runs() {
            match kind {
                Kind::Binary => values[units].iter_mut().for_each(|x| *x = sigmoid(*x)),
            }
        }
    }

    /// The inputs that give the units these `means`, and their [`log_sum`](Self::log_sum). The means
    /// are first moved to where every value of a column has a probability of `least` or more.
    pub fn fit(&self, means: &mut [f64], least: f64) -> (Vec<f64>, f64) {
        let (mut inputs, mut log_sum) = (Vec::with_capacity(means.len()), 0.0);
        for (kind, units) in self.runs() {
            match kind {
                Kind::Binary => means[units].iter_mut().for_each(|mean| {
                    *mean = mean.clamp(least, 1.0 - least);
                    inputs.push(logit(*mean));
                    log_sum -= (-*mean).ln_1p();
                }),
            }
        }
        (inputs, log_sum)
    }

    /// Turns how often each unit was on in so many `rows` into its mean, by Laplace's rule of
    /// succession: a few rows cannot show that a value never occurs.
    pub fn smooth(&self, counts: &mut [f64], rows: f64) {
        for (kind, units) in self.runs() {
            match kind {
                Kind::Binary => counts[units]
                    .iter_mut()
                    .for_each(|count| *count = (*count + 1.0) / (rows + 2.0)),
            }
        }
    }

    /// The variance of `factors` · s, over independent columns with these `means`.
    pub fn variance(&self, means: &[f64], factors: &[f64]) -> f64 {
        let term = |(kind, units): (Kind, Range<usize>)| match kind {
            Kind::Binary => {
                units.map(|at| factors[at].powi(2) * means[at] * (1.0 - means[at])).sum::<f64>()
            }
        };
        self.runs().map(term).sum()
    }

    /// One state of independent columns with these `means`.
    pub fn draw(&self, means: &[f64], random: &mut impl Rng) -> Vec<f32> {
        let mut state = Vec::with_capacity(means.len());
        for (kind, units) in self.runs() {
            match kind {
                Kind::Binary => state
                    .extend(means[units].iter().map(|&mean| f32::from(random.random_bool(mean)))),
            }
        }
        state
    }

    /// Such a state as a row of `states`, drawn as the kernels draw.
    pub fn draw_row(&self, means: &[f32], key: Key, states: &mut BitMatrix, row: usize) {
        // Every unit is first drawn as a bit, and a kind that is no free bit then draws anew.
        states.draw_row(row, means, key);
        for (kind, _) in self.runs() {
            match kind {
                Kind::Binary => {}
            }
        }
    }

    /// Each run's kind and units.
    #[inline]
    fn runs(&self) -> impl Iterator<Item = (Kind, Range<usize>)> {
        self.0.iter().scan(0, |end, &(kind, columns)| {
            let start = std::mem::replace(end, *end + kind.width() * columns);
            Some((kind, start..*end))
        })
    }
}
