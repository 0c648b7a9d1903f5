//! The mathematics of each kind of unit.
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

use std::ops::Range;

use super::{Kind, Span, Units};
use crate::math::{logit, sigmoid, softmax, softplus_sum};

impl Units {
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
}
