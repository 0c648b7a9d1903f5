//! Functions in f64 that hold for arguments of any size.

use std::f32::consts::SQRT_2;

use fearless_simd::{Level, dispatch};

use crate::lanes::LANES;

/// σ(x) = 1 / (1 + e⁻ˣ).
#[inline]
pub fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// The inverse of [`sigmoid`].
#[inline]
pub fn logit(p: f64) -> f64 {
    (p / (1.0 - p)).ln()
}

/// erf⁻¹(x) / x as polynomials, highest power first, where w = −ln(1 − x²): in w − 2.5 if w is below 5,
/// and otherwise in √w − 3 (Giles, 2012).
pub(crate) const INVERSE_ERF: [[f32; 9]; 2] = [
    [
        2.810_226_4e-8,
        3.432_739_4e-7,
        -3.523_387_7e-6,
        -4.391_506_5e-6,
        2.185_808_7e-4,
        -1.253_725e-3,
        -4.177_681_6e-3,
        0.246_640_73,
        1.501_409_4,
    ],
    [
        -2.002_142_6e-4,
        1.009_505_6e-4,
        1.349_343_2e-3,
        -3.673_428_4e-3,
        5.739_507_7e-3,
        -7.622_461e-3,
        9.438_870_5e-3,
        1.001_674,
        2.832_976_8,
    ],
];

/// The value below which a standard normal number lies with probability `p`, to the digits of an f32.
pub fn probit(p: f32) -> f32 {
    let w = -(4.0 * p * (1.0 - p)).ln();
    let (factors, t) =
        if w < 5.0 { (INVERSE_ERF[0], w - 2.5) } else { (INVERSE_ERF[1], w.sqrt() - 3.0) };
    factors.iter().fold(0.0, |sum, factor| sum * t + factor) * (2.0 * p - 1.0) * SQRT_2
}

/// ln(1 + eˣ).
#[inline]
pub fn softplus(x: f64) -> f64 {
    x.max(0.0) + (-x.abs()).exp().ln_1p()
}

/// Σ ln(1 + eˣ), with one logarithm for many terms.
#[inline]
pub fn softplus_sum(values: &[f64]) -> f64 {
    // Each factor is at most 2, so a thousand of them cannot overflow.
    let log_product =
        |chunk: &[f64]| chunk.iter().map(|x| 1.0 + (-x.abs()).exp()).product::<f64>().ln();
    values.iter().map(|x| x.max(0.0)).sum::<f64>()
        + values.chunks(1000).map(log_product).sum::<f64>()
}

/// Replaces each x by eˣ / Σ eˣ.
#[inline]
pub fn softmax(values: &mut [f64]) {
    let largest = values.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    values.iter_mut().for_each(|x| *x = (*x - largest).exp());
    let scale = values.iter().sum::<f64>().recip();
    values.iter_mut().for_each(|x| *x *= scale);
}

/// A running ln Σ eˣ.
#[derive(Clone, Copy, Debug)]
pub struct LogSum {
    largest: f64,
    /// Σ exp(x − largest).
    scaled: f64,
}

impl Default for LogSum {
    fn default() -> Self {
        Self { largest: f64::NEG_INFINITY, scaled: 0.0 }
    }
}

impl LogSum {
    /// Adds the term `factor` × eˣ.
    #[inline]
    pub fn add_scaled(&mut self, x: f64, factor: f64) {
        if x > self.largest {
            self.scaled = self.scaled * (self.largest - x).exp() + factor;
            self.largest = x;
        } else if x != f64::NEG_INFINITY {
            self.scaled += factor * (x - self.largest).exp();
        }
    }

    /// Adds the term eˣ.
    #[inline]
    pub fn add(&mut self, x: f64) {
        self.add_scaled(x, 1.0);
    }

    /// The logarithm of the sum so far.
    pub fn value(self) -> f64 {
        self.largest + self.scaled.ln()
    }
}

/// ln Σ eˣ.
pub fn log_sum_exp(terms: impl IntoIterator<Item = f64>) -> f64 {
    let mut sum = LogSum::default();
    terms.into_iter().for_each(|x| sum.add(x));
    sum.value()
}

/// The mean of a `power` of the values' distances from their mean.
pub fn central_moment(values: &[f64], power: i32) -> f64 {
    let mean = values.iter().sum::<f64>() / values.len() as f64;
    values.iter().map(|value| (value - mean).powi(power)).sum::<f64>() / values.len() as f64
}

/// Whether none is infinite or NaN. It looks at all of them, which takes whole vectors.
pub fn are_finite(values: &[f32]) -> bool {
    values.iter().fold(true, |finite, value| finite & value.is_finite())
}

/// Adds `factor` × `values` to `sums`. Each sum is rounded as it would be alone.
#[inline]
pub fn add_multiple(sums: &mut [f64], factor: f64, values: &[f32]) {
    /// For fewer sums than this, choosing an instruction set costs more than it saves.
    const MANY: usize = 64;
    let is_short = sums.len() < MANY;
    let pairs = sums.iter_mut().zip(values);
    let add = |(sum, &value): (&mut f64, &f32)| *sum += factor * f64::from(value);
    if is_short { pairs.for_each(add) } else { dispatch!(Level::new(), _ => pairs.for_each(add)) }
}

/// The product of `vector` with each of the `rows`. Each is the sum of sixteen interleaved ones, on any
/// processor.
pub fn products<T: Copy + Into<f64>>(rows: &[&[T]], vector: &[f64]) -> Vec<f64> {
    let ((blocks, rest), mut found) = (vector.as_chunks::<LANES>(), vec![0.0; rows.len()]);
    dispatch!(Level::new(), _ => for (row, found) in rows.iter().zip(&mut found) {
        let ((own, own_rest), mut sums) = (row[..vector.len()].as_chunks::<LANES>(), [0.0; LANES]);
        for (own, block) in own.iter().zip(blocks) {
            for lane in 0..LANES {
                sums[lane] += own[lane].into() * block[lane];
            }
        }
        let tail = own_rest.iter().zip(rest).map(|(&own, value)| own.into() * value);
        *found = sums.into_iter().chain(tail).sum();
    });
    found
}
