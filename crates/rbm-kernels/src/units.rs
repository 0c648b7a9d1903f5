//! What a layer is made of, and the mathematics of each kind of unit.
//!
//! Every unit meets the weights linearly, so a kind decides only what becomes of its input x:
//!
//! | Kind | Units for a column | Its term in ln p* | Mean |
//! |---|---|---|---|
//! | Binary | 1 | softplus x | σ(x) |
//! | Categorical | one for each level, of which one is on | ln Σ eˣ | softmax |

use std::ops::Range;
use std::sync::Arc;

use rand::{Rng, RngExt};
use rbm_core::{Result, ensure};

use crate::math::{logit, sigmoid, softmax, softplus_sum};
use crate::{BitMatrix, Key};

/// A kind of column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Off or on.
    Binary,
    /// One of so many levels.
    Categorical(usize),
}

impl Kind {
    /// The units of one column.
    pub fn width(self) -> usize {
        match self {
            Self::Binary => 1,
            Self::Categorical(levels) => levels,
        }
    }

    /// The values that a cell can have.
    pub fn values(self) -> usize {
        match self {
            Self::Binary => 2,
            Self::Categorical(levels) => levels,
        }
    }
}

/// One column of a layer.
#[derive(Clone, Debug)]
pub struct Span {
    /// Its kind.
    pub kind: Kind,
    /// Its units.
    pub units: Range<usize>,
}

impl Span {
    /// The unit that is on when the cell has the value with this `code`, if one is.
    #[inline]
    pub fn unit_of(&self, code: usize) -> Option<usize> {
        match self.kind {
            Kind::Binary => (code == 1).then_some(self.units.start),
            Kind::Categorical(_) => Some(self.units.start + code),
        }
    }

    /// The code of the value that a row of `states` gives the cell.
    pub fn code_in(&self, states: &BitMatrix, row: usize) -> usize {
        let on = self.units.clone().position(|unit| states.get(row, unit));
        match self.kind {
            Kind::Binary => on.is_some().into(),
            Kind::Categorical(_) => on.expect("one level of a column is on"),
        }
    }

    /// The probability of the value with this `code`, where the layer's units have these `means`.
    pub fn probability(&self, code: usize, means: &[f64]) -> f64 {
        self.unit_of(code).map_or(1.0 - means[self.units.start], |unit| means[unit])
    }
}

/// A layer, as runs of like columns. Values that come one for each unit follow the same order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Units(Arc<[(Kind, usize)]>);

impl FromIterator<Kind> for Units {
    fn from_iter<Columns: IntoIterator<Item = Kind>>(columns: Columns) -> Self {
        let mut runs = Vec::<(Kind, usize)>::new();
        for kind in columns {
            match runs.last_mut() {
                Some((last, count)) if *last == kind => *count += 1,
                _ => runs.push((kind, 1)),
            }
        }
        Self(runs.into())
    }
}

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

    /// The number of its states, as a power of two.
    pub fn bits(&self) -> f64 {
        // The compiler would otherwise take the logarithm of a binary kind's unset levels, and then
        // discard it. Valgrind reports that in every C program.
        let bits = |kind: Kind| (std::hint::black_box(kind.values()) as f64).log2();
        self.0.iter().map(|&(kind, columns)| bits(kind) * columns as f64).sum()
    }

    /// Whether every unit is a bit that is free of the others.
    pub fn is_binary(&self) -> bool {
        self.0.iter().all(|(kind, _)| *kind == Kind::Binary)
    }

    /// Whether so few units can be on at once that kernels do best to take them one by one.
    pub fn is_sparse(&self) -> bool {
        4 * self.columns() <= self.count()
    }

    /// Refuses any other layer, in the name of what needs a binary one.
    pub fn need_binary(&self, what: &str) -> Result<()> {
        ensure!(
            self.is_binary(),
            InvalidData,
            "{what} takes only binary columns, and some here are categorical"
        );
        Ok(())
    }

    /// Each column.
    #[inline]
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let kinds = self.0.iter().flat_map(|&(kind, columns)| std::iter::repeat_n(kind, columns));
        kinds.scan(0, |end, kind| {
            let start = std::mem::replace(end, *end + kind.width());
            Some(Span { kind, units: start..*end })
        })
    }

    /// The layer of the columns whose units have NaN for their `values`.
    #[must_use]
    pub fn missing_in(&self, values: &[f32]) -> Self {
        self.spans()
            .filter(|span| values[span.units.start].is_nan())
            .map(|span| span.kind)
            .collect()
    }

    /// The value of each unit, for a row's `cells`. The units of a missing cell are all NaN.
    pub fn encode(&self, cells: &[f32]) -> Vec<f32> {
        let mut values = vec![0.0; self.count()];
        for (Span { kind, units }, &cell) in self.spans().zip(cells) {
            match kind {
                Kind::Categorical(_) if !cell.is_nan() => values[units.start + cell as usize] = 1.0,
                _ => values[units].fill(cell),
            }
        }
        values
    }

    /// A one for each unit of the `cells` that hold a one.
    pub fn widen(&self, cells: &BitMatrix) -> Result<BitMatrix> {
        let spans: Vec<Span> = self.spans().collect();
        let mut units = BitMatrix::zeros(cells.rows(), self.count())?;
        for row in 0..cells.rows() {
            let own = cells.ones(row).flat_map(|column| spans[column].units.clone());
            own.for_each(|unit| units.set(row, unit, true));
        }
        Ok(units)
    }

    /// The code of each column's likeliest value, where the units have these `means`.
    pub fn likeliest(&self, means: &[f32]) -> impl Iterator<Item = usize> {
        self.spans().map(|Span { kind, units }| match (kind, &means[units]) {
            (Kind::Binary, own) => (own[0] > 0.5).into(),
            (Kind::Categorical(levels), own) => {
                (0..levels).rev().max_by(|&a, &b| own[a].total_cmp(&own[b])).unwrap_or(0)
            }
        })
    }

    /// ln Σ exp(inputs · s) over the layer's states s: its term in the other layer's ln p*.
    #[inline]
    pub fn log_sum(&self, inputs: &[f64]) -> f64 {
        let term = |(kind, units): (Kind, Range<usize>)| match kind {
            Kind::Binary => softplus_sum(&inputs[units]),
            Kind::Categorical(_) => {
                let inputs = &inputs[units];
                let largest = inputs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
                largest + inputs.iter().map(|x| (x - largest).exp()).sum::<f64>().ln()
            }
        };
        self.pieces().map(term).sum()
    }

    /// Replaces the units' inputs with their means.
    #[inline]
    pub fn activate(&self, values: &mut [f64]) {
        for (kind, units) in self.pieces() {
            match kind {
                Kind::Binary => values[units].iter_mut().for_each(|x| *x = sigmoid(*x)),
                Kind::Categorical(_) => softmax(&mut values[units]),
            }
        }
    }

    /// The inputs that give the units these `means`, and their [`log_sum`](Self::log_sum). The means
    /// are first moved to where a cell differs from any one value with a probability of about `least`
    /// or more, and can take every other.
    pub fn fit(&self, means: &mut [f64], least: f64) -> (Vec<f64>, f64) {
        let (mut inputs, mut log_sum) = (Vec::with_capacity(means.len()), 0.0);
        for (kind, units) in self.pieces() {
            let means = &mut means[units];
            match kind {
                Kind::Binary => means.iter_mut().for_each(|mean| {
                    *mean = mean.clamp(least, 1.0 - least);
                    inputs.push(logit(*mean));
                    log_sum -= (-*mean).ln_1p();
                }),
                Kind::Categorical(levels) => {
                    let least = least / (levels - 1).max(1) as f64;
                    let total: f64 = means.iter().map(|mean| mean.max(least)).sum();
                    means.iter_mut().for_each(|mean| *mean = mean.max(least) / total);
                    inputs.extend(means.iter().map(|mean| mean.ln()));
                }
            }
        }
        (inputs, log_sum)
    }

    /// Turns how often each unit was on in so many `rows` into its mean, as if two more rows were
    /// spread evenly over the values: a few rows cannot show that a value never occurs. For a bit
    /// that is Laplace's rule of succession.
    pub fn smooth(&self, counts: &mut [f64], rows: f64) {
        for (kind, units) in self.pieces() {
            let prior = 2.0 / kind.values() as f64;
            counts[units].iter_mut().for_each(|count| *count = (*count + prior) / (rows + 2.0));
        }
    }

    /// The variance of `factors` · s, over independent columns with these `means`.
    pub fn variance(&self, means: &[f64], factors: &[f64]) -> f64 {
        let term = |(kind, units): (Kind, Range<usize>)| match kind {
            Kind::Binary => {
                units.map(|at| factors[at].powi(2) * means[at] * (1.0 - means[at])).sum::<f64>()
            }
            Kind::Categorical(_) => {
                let mean: f64 = units.clone().map(|at| means[at] * factors[at]).sum();
                units.map(|at| means[at] * (factors[at] - mean).powi(2)).sum()
            }
        };
        self.pieces().map(term).sum()
    }

    /// Turns each unit's variance into its entry of a diagonal matrix that is nowhere below the
    /// units' covariance. A level's covariances with the others add up to minus its variance.
    pub fn bound_covariance(&self, variances: &mut [f64]) {
        for (_, units) in self.pieces().filter(|(kind, _)| *kind != Kind::Binary) {
            variances[units].iter_mut().for_each(|variance| *variance *= 2.0);
        }
    }

    /// One state of independent columns with these `means`.
    pub fn draw(&self, means: &[f64], random: &mut impl Rng) -> Vec<f32> {
        let mut state = vec![0.0; means.len()];
        for Span { kind, units } in self.spans() {
            match kind {
                Kind::Binary => state[units.start] = random.random_bool(means[units.start]).into(),
                Kind::Categorical(_) => {
                    state[units.start + level_at(&means[units.clone()], random.random())] = 1.0;
                }
            }
        }
        state
    }

    /// Such a state as a row of `states`, drawn as the kernels draw: a column is decided by the
    /// uniform number of its first unit.
    pub fn draw_row(&self, means: &[f32], key: Key, states: &mut BitMatrix, row: usize) {
        // Every unit is first drawn as a bit, and a kind that is no free bit then draws anew.
        states.draw_row(row, means, key);
        for (_, units) in self.pieces().filter(|(kind, _)| *kind != Kind::Binary) {
            let level = level_at(&means[units.clone()], key.uniform(units.start).into());
            units.clone().for_each(|unit| states.set(row, unit, unit == units.start + level));
        }
    }

    /// `count` such rows. Row `r` uses `key.branch(r)`.
    pub fn draws(&self, count: usize, means: &[f32], key: Key) -> Result<BitMatrix> {
        let mut states = BitMatrix::zeros(count, means.len())?;
        (0..count).for_each(|row| self.draw_row(means, key.branch(row as u64), &mut states, row));
        Ok(states)
    }

    /// The units of each run of binary columns, and of each other column.
    #[inline]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Kind, Range<usize>)> {
        let widths = self.0.iter().flat_map(|&(kind, columns)| match kind {
            Kind::Binary => std::iter::repeat_n((kind, columns), 1),
            Kind::Categorical(levels) => std::iter::repeat_n((kind, levels), columns),
        });
        widths.scan(0, |end, (kind, width)| {
            let start = std::mem::replace(end, *end + width);
            Some((kind, start..*end))
        })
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
