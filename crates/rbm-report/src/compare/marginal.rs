//! The distribution of one column's known numbers.

use rbm_core::{Result, reserve};

/// Without any number, every figure is NaN.
pub(super) struct Marginal {
    /// Each distinct number in rising order, with its share of the weight.
    pub shares: Vec<(f64, f64)>,
    pub cells: usize,
}

impl Marginal {
    /// That of up to `most` finite numbers, each with a positive weight.
    pub fn of(most: usize, cells: impl Iterator<Item = (f64, f64)>) -> Result<Self> {
        let mut all = Vec::new();
        reserve(&mut all, most, 1)?;
        all.extend(cells.map(|(number, weight)| (number + 0.0, weight)));
        all.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        let (cells, total) = (all.len(), all.iter().map(|it| it.1).sum::<f64>());
        all.dedup_by(|next, kept| {
            let is_same = next.0 == kept.0;
            kept.1 += if is_same { next.1 } else { 0.0 };
            is_same
        });
        all.iter_mut().for_each(|it| it.1 /= total);
        Ok(Self { shares: all, cells })
    }

    /// The mean and the standard deviation.
    pub fn moments(&self) -> [f64; 2] {
        let largest = match self.shares[..] {
            [] => return [f64::NAN; 2],
            [(only, _)] => return [only, 0.0],
            [(first, _), .., (last, _)] => first.abs().max(last.abs()),
        };
        // In shares of the largest, no square can overflow or vanish.
        let scaled = || self.shares.iter().map(|(number, share)| (number / largest, share));
        let mean: f64 = scaled().map(|(number, share)| share * number).sum();
        let variance: f64 = scaled().map(|(number, share)| share * (number - mean).powi(2)).sum();
        [mean * largest, variance.sqrt() * largest]
    }

    pub fn quantile(&self, share: f64) -> f64 {
        quantile(self.shares.iter().copied(), share)
    }

    /// The Kolmogorov–Smirnov distance: the largest difference of the two distribution functions.
    pub fn ks_distance(&self, other: &Self) -> f64 {
        if self.shares.is_empty() || other.shares.is_empty() {
            return f64::NAN;
        }
        let mut rest = [&self.shares[..], &other.shares[..]];
        let (mut below, mut largest) = ([0.0; 2], 0.0);
        while let Some(next) = rest.iter().filter_map(|it| Some(it.first()?.0)).reduce(f64::min) {
            for (rest, below) in rest.iter_mut().zip(&mut below) {
                if let [(number, share), later @ ..] = *rest
                    && *number == next
                {
                    (*below, *rest) = (*below + share, later);
                }
            }
            largest = f64::max(largest, (below[0] - below[1]).abs());
        }
        largest.min(1.0)
    }
}

/// The least of some rising numbers that has this `share` of their weight at or below it.
pub(super) fn quantile(cells: impl Iterator<Item = (f64, f64)> + Clone, share: f64) -> f64 {
    let mut due = share * cells.clone().map(|it| it.1).sum::<f64>();
    for (number, weight) in cells {
        due -= weight;
        if due <= 0.0 {
            return number;
        }
    }
    f64::NAN
}
