//! What a layer is made of, and the mathematics of each kind of unit.
//!
//! Every unit meets the weights linearly, so a kind decides only what becomes of its input x:
//!
//! | Kind | Units for a column | Its term in ln p* | Mean |
//! |---|---|---|---|
//! | Binary | 1 | softplus x | σ(x) |
//! | Categorical | one for each level, of which one is on | ln Σ eˣ | softmax |
//! | Gaussian | 1, with a precision P = 1 / σ² | x² / 2P + ½ ln(2π / P) | x / P |
//!
//! A Gaussian unit also adds P v² / 2 to the energy.

use std::f64::consts::TAU;
use std::ops::Range;
use std::sync::Arc;

use rand::{Rng, RngExt};
use rbm_core::{Result, ensure};

use crate::math::{logit, probit, sigmoid, softmax, softplus_sum};
use crate::{Active, BitMatrix, Key, States};

/// The least and the most precision that training gives a Gaussian unit. Its column is standardised,
/// so σ stays above a hundredth of that column's deviation. Repeated values would let it shrink for ever.
pub const PRECISIONS: [f32; 2] = [1e-2, 1e4];

/// A kind of column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Off or on.
    Binary,
    /// One of so many levels.
    Categorical(usize),
    /// A real number.
    Gaussian,
}

impl Kind {
    /// The units of one column.
    pub fn width(self) -> usize {
        match self {
            Self::Binary | Self::Gaussian => 1,
            Self::Categorical(levels) => levels,
        }
    }

    /// The values that a cell can have, where those can be listed.
    pub fn values(self) -> usize {
        match self {
            Self::Binary => 2,
            Self::Gaussian => 0,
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
            Kind::Gaussian => None,
        }
    }

    /// The cell that a row of `states` gives the column: the code of its value, or a Gaussian unit's own.
    pub fn cell_in(&self, states: &States, row: usize) -> f32 {
        let Kind::Categorical(_) = self.kind else { return states.get(row, self.units.start) };
        let on = self.units.clone().position(|unit| states.get(row, unit) != 0.0);
        on.expect("one level of a column is on") as f32
    }

    /// The probability of the value with this `code`, where the layer's units have these `means`.
    pub fn probability(&self, code: usize, means: &[f64]) -> f64 {
        self.unit_of(code).map_or(1.0 - means[self.units.start], |unit| means[unit])
    }
}

/// A layer, as runs of like columns. Values that come one for each unit follow the same order.
#[derive(Clone, Debug, PartialEq)]
pub struct Units {
    runs: Arc<[(Kind, usize)]>,
    /// See [`precisions`](Self::precisions).
    precisions: Option<Arc<[f32]>>,
    /// Σ ½ ln(2π / P) over the Gaussian units.
    log_norm: f64,
}

/// Gaussian units get a precision of 1.
impl FromIterator<Kind> for Units {
    fn from_iter<Columns: IntoIterator<Item = Kind>>(columns: Columns) -> Self {
        let mut runs = Vec::<(Kind, usize)>::new();
        for kind in columns {
            match runs.last_mut() {
                Some((last, count)) if *last == kind => *count += 1,
                _ => runs.push((kind, 1)),
            }
        }
        Self { runs: runs.into(), precisions: None, log_norm: 0.0 }.standard()
    }
}

impl Units {
    /// A layer of this many bits.
    pub fn binary(columns: usize) -> Self {
        Self { runs: Arc::new([(Kind::Binary, columns)]), precisions: None, log_norm: 0.0 }
    }

    /// Whether a column is Gaussian.
    pub fn has_gaussians(&self) -> bool {
        self.runs.iter().any(|(kind, _)| *kind == Kind::Gaussian)
    }

    /// If one is, 1 / σ² of each unit, which is zero for the other kinds.
    pub fn precisions(&self) -> Option<&[f32]> {
        self.precisions.as_deref()
    }

    /// The same columns, in which the Gaussian units have these `precisions`.
    #[must_use]
    pub fn with_precisions(&self, precisions: &[f32]) -> Self {
        self.with_each_precision(|unit| precisions[unit])
    }

    /// Those in which they have these `variances`, as far as [`PRECISIONS`] allow.
    #[must_use]
    pub fn with_variances(&self, variances: &[f64]) -> Self {
        let [least, most] = PRECISIONS;
        self.with_each_precision(|unit| {
            (variances[unit].max(0.0).recip() as f32).clamp(least, most)
        })
    }

    /// Those in which they have a precision of 1.
    #[must_use]
    pub fn standard(&self) -> Self {
        self.with_each_precision(|_| 1.0)
    }

    fn with_each_precision(&self, precision: impl Fn(usize) -> f32) -> Self {
        if !self.has_gaussians() {
            return self.clone();
        }
        let (mut precisions, mut log_norm) = (vec![0.0; self.count()], 0.0);
        for unit in self.gaussians() {
            precisions[unit] = precision(unit);
            log_norm += (TAU / f64::from(precisions[unit])).ln() / 2.0;
        }
        Self { runs: self.runs.clone(), precisions: Some(precisions.into()), log_norm }
    }

    /// The Gaussian units.
    pub fn gaussians(&self) -> impl Iterator<Item = usize> {
        self.pieces().filter(|(kind, _)| *kind == Kind::Gaussian).flat_map(|(_, units)| units)
    }

    pub(crate) fn log_norm(&self) -> f64 {
        self.log_norm
    }

    /// One unit's precision.
    #[inline]
    pub fn precision(&self, unit: usize) -> f64 {
        self.precisions().map_or(0.0, |all| all[unit].into())
    }

    /// What a unit of this value adds to ln p* by itself, where the layer has these `biases`.
    #[inline]
    pub fn own_term(&self, biases: &[f64], active: impl Active) -> f64 {
        let (unit, value) = active.pair();
        value * (biases[unit] - self.precision(unit) * value / 2.0)
    }

    /// The number of cells in a row of data.
    pub fn columns(&self) -> usize {
        self.runs.iter().map(|(_, columns)| columns).sum()
    }

    /// The number of units, each of which has its own weights.
    pub fn count(&self) -> usize {
        self.runs.iter().map(|(kind, columns)| kind.width() * columns).sum()
    }

    /// The number of its states, as a power of two.
    pub fn bits(&self) -> f64 {
        if self.has_gaussians() {
            return f64::INFINITY;
        }
        // The compiler would otherwise take the logarithm of a binary kind's unset levels, and then
        // discard it. Valgrind reports that in every C program.
        let bits = |kind: Kind| (std::hint::black_box(kind.values()) as f64).log2();
        self.runs.iter().map(|&(kind, columns)| bits(kind) * columns as f64).sum()
    }

    /// Whether every unit is a bit that is free of the others.
    pub fn is_binary(&self) -> bool {
        self.runs.iter().all(|(kind, _)| *kind == Kind::Binary)
    }

    /// Whether so few units can be on at once that kernels do best to take them one by one.
    pub fn is_sparse(&self) -> bool {
        4 * self.columns() <= self.count() && !self.has_gaussians()
    }

    /// Refuses any other layer, in the name of what needs a binary one.
    pub fn need_binary(&self, what: &str) -> Result<()> {
        ensure!(
            self.is_binary(),
            InvalidData,
            "{what} takes only binary columns, and some here are {}",
            if self.has_gaussians() { "real" } else { "categorical" }
        );
        Ok(())
    }

    /// Each column.
    #[inline]
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        let kinds =
            self.runs.iter().flat_map(|&(kind, columns)| std::iter::repeat_n(kind, columns));
        kinds.scan(0, |end, kind| {
            let start = std::mem::replace(end, *end + kind.width());
            Some(Span { kind, units: start..*end })
        })
    }

    /// The layer of the columns whose units have NaN for their `values`.
    #[must_use]
    pub fn missing_in(&self, values: &[f32]) -> Self {
        self.keeping(|unit| values[unit].is_nan())
    }

    /// The layer of the columns whose units are kept.
    #[must_use]
    pub fn keeping(&self, is_kept: impl Fn(usize) -> bool) -> Self {
        let kept = self.spans().filter(|span| is_kept(span.units.start));
        let all = self.precisions().unwrap_or_default().iter().enumerate();
        let precisions = Vec::from_iter(all.filter(|it| is_kept(it.0)).map(|it| *it.1));
        Self::from_iter(kept.map(|span| span.kind)).with_precisions(&precisions)
    }

    /// The value of each unit, for a row's `cells`. The units of a missing cell are all NaN.
    pub fn encode(&self, cells: &[f32]) -> Vec<f32> {
        if self.runs.iter().all(|(kind, _)| !matches!(kind, Kind::Categorical(_))) {
            return cells.to_vec();
        }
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

    /// Replaces the units' `means` with the state in which each column has its likeliest value.
    pub fn take_likeliest(&self, means: &mut [f32]) {
        for Span { kind, units } in self.spans() {
            match (kind, &mut means[units]) {
                (Kind::Binary, own) => own[0] = (own[0] > 0.5).into(),
                (Kind::Categorical(levels), own) => {
                    let best = (0..levels).rev().max_by(|&a, &b| own[a].total_cmp(&own[b]));
                    own.fill(0.0);
                    own[best.unwrap_or(0)] = 1.0;
                }
                (Kind::Gaussian, _) => {}
            }
        }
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
            Kind::Gaussian => units.map(|at| inputs[at].powi(2) / self.precision(at) / 2.0).sum(),
        };
        self.pieces().map(term).sum::<f64>() + self.log_norm
    }

    /// Replaces the units' inputs with their means.
    #[inline]
    pub fn activate(&self, values: &mut [f64]) {
        for (kind, units) in self.pieces() {
            match kind {
                Kind::Binary => values[units].iter_mut().for_each(|x| *x = sigmoid(*x)),
                Kind::Categorical(_) => softmax(&mut values[units]),
                Kind::Gaussian => units.for_each(|at| values[at] /= self.precision(at)),
            }
        }
    }

    /// The inputs that give the units these `means`, and their [`log_sum`](Self::log_sum). The means
    /// are first moved to where a cell differs from any one value with a probability of about `least`
    /// or more, and can take every other.
    pub fn fit(&self, means: &mut [f64], least: f64) -> (Vec<f64>, f64) {
        let (mut inputs, mut log_sum) = (Vec::with_capacity(means.len()), self.log_norm);
        for (kind, units) in self.pieces() {
            let means = &mut means[units.clone()];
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
                Kind::Gaussian => units.zip(means).for_each(|(at, mean)| {
                    inputs.push(*mean * self.precision(at));
                    log_sum += mean.powi(2) * self.precision(at) / 2.0;
                }),
            }
        }
        (inputs, log_sum)
    }

    /// Turns how often each unit was on in so many `rows` into its mean, as if two more rows were
    /// spread evenly over the values: a few rows cannot show that a value never occurs. For a bit
    /// that is Laplace's rule of succession. A Gaussian unit's sum becomes its plain mean.
    pub fn smooth(&self, counts: &mut [f64], rows: f64) {
        for (kind, units) in self.pieces() {
            let (prior, rows) = match kind {
                Kind::Gaussian => (0.0, rows.max(1.0)),
                _ => (2.0 / kind.values() as f64, rows + 2.0),
            };
            counts[units].iter_mut().for_each(|count| *count = (*count + prior) / rows);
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
            Kind::Gaussian => units.map(|at| factors[at].powi(2) / self.precision(at)).sum(),
        };
        self.pieces().map(term).sum()
    }

    /// `share` times the variance of one unit that has this `mean`.
    #[inline]
    pub fn share_of_variance(&self, share: f64, unit: usize, mean: f64) -> f64 {
        match self.precision(unit) {
            0.0 => share * mean * (1.0 - mean),
            precision => share / precision,
        }
    }

    /// Turns each unit's variance into its entry of a diagonal matrix that is nowhere below the
    /// units' covariance. A level's covariances with the others add up to minus its variance.
    pub fn bound_covariance(&self, variances: &mut [f64]) {
        for (_, units) in self.pieces().filter(|(kind, _)| matches!(kind, Kind::Categorical(_))) {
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
        for (kind, units) in self.pieces() {
            match (kind, &mut *states) {
                (Kind::Binary, States::Bits(bits)) if units.len() == means.len() => {
                    bits.draw_row(row, means, key)
                }
                (Kind::Binary, _) => {
                    units.for_each(|at| states.set(row, at, (key.uniform(at) < means[at]).into()))
                }
                (Kind::Categorical(_), _) => {
                    let on = level_at(&means[units.clone()], key.uniform(units.start).into());
                    units
                        .zip(0..)
                        .for_each(|(at, level)| states.set(row, at, (level == on).into()));
                }
                (Kind::Gaussian, _) => units.for_each(|at| {
                    states.set(row, at, self.normal(at, means[at].into(), key.uniform(at)))
                }),
            }
        }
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

    /// The units of each categorical column, and of each run of other columns.
    #[inline]
    pub(crate) fn pieces(&self) -> impl Iterator<Item = (Kind, Range<usize>)> {
        let widths = self.runs.iter().flat_map(|&(kind, columns)| match kind {
            Kind::Binary | Kind::Gaussian => std::iter::repeat_n((kind, columns), 1),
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
