//! The definitions, in f64 and by brute force. Nothing here calls the library's mathematics.

use rbm::{Dataset, Layer, Model};

/// The uncentered parameters of a machine, or anything of their shape.
#[derive(Clone, Debug, PartialEq)]
pub struct Plain {
    /// W, a row for each visible unit.
    pub w: Vec<f64>,
    /// The visible biases.
    pub b: Vec<f64>,
    /// The hidden biases.
    pub c: Vec<f64>,
}

impl Plain {
    /// The parameters of `model`.
    pub fn of(model: &Model) -> Self {
        let [b, c] = [Layer::Visible, Layer::Hidden].map(|layer| widened(&model.bias(layer)));
        Self { w: widened(&model.weights()), b, c }
    }

    /// W, b and c, one after another.
    pub fn values(&self) -> Vec<f64> {
        [&self.w[..], &self.b, &self.c].concat()
    }

    /// `combine` of each value here and the same value in `other`.
    #[must_use]
    pub fn zip(&self, other: &Self, combine: impl Fn(f64, f64) -> f64) -> Self {
        let zip = |a: &[f64], b: &[f64]| a.iter().zip(b).map(|(&a, &b)| combine(a, b)).collect();
        Self { w: zip(&self.w, &other.w), b: zip(&self.b, &other.b), c: zip(&self.c, &other.c) }
    }

    /// `change` of each value.
    #[must_use]
    pub fn map(&self, change: impl Fn(f64) -> f64) -> Self {
        self.zip(self, |value, _| change(value))
    }

    /// The same machine, with its layers exchanged.
    #[must_use]
    pub fn transposed(&self) -> Self {
        let (m, n) = (self.b.len(), self.c.len());
        let w = (0..n * m).map(|at| self.w[at % m * n + at / m]).collect();
        Self { w, b: self.c.clone(), c: self.b.clone() }
    }

    /// Wᵀv.
    pub fn upward(&self, v: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.c.len()];
        for (v, row) in v.iter().zip(self.w.chunks(self.c.len())) {
            sums.iter_mut().zip(row).for_each(|(sum, w)| *sum += v * w);
        }
        sums
    }

    /// Wh.
    pub fn downward(&self, h: &[f64]) -> Vec<f64> {
        self.w.chunks(self.c.len()).map(|row| dot(row, h)).collect()
    }

    /// The input of `layer` given the other: b + Wh or c + Wᵀv.
    pub fn input(&self, layer: Layer, given: &[f64]) -> Vec<f64> {
        let (bias, product) = match layer {
            Layer::Visible => (&self.b, self.downward(given)),
            Layer::Hidden => (&self.c, self.upward(given)),
        };
        bias.iter().zip(product).map(|(bias, product)| bias + product).collect()
    }

    /// The probability that each unit of `layer` is on, given the other.
    pub fn means(&self, layer: Layer, given: &[f64]) -> Vec<f64> {
        self.input(layer, given).into_iter().map(sigmoid).collect()
    }

    /// E(v, h) = −vᵀb − cᵀh − vᵀWh.
    pub fn energy(&self, v: &[f64], h: &[f64]) -> f64 {
        -dot(v, &self.b) - dot(&self.c, h) - dot(v, &self.downward(h))
    }

    /// ln p*(v) = ln Σₕ e^−E(v, h), where the sum is a product over the hidden units.
    pub fn log_weight(&self, v: &[f64]) -> f64 {
        dot(v, &self.b) + self.input(Layer::Hidden, v).into_iter().map(softplus).sum::<f64>()
    }

    /// ln Z, by a sum over the states of the smaller layer.
    pub fn log_z(&self) -> f64 {
        if self.c.len() < self.b.len() {
            return self.transposed().log_z();
        }
        log_sum_exp(states(self.b.len()).map(|v| self.log_weight(&v)))
    }

    /// p(v) of every visible state, in the order of [`states`].
    pub fn distribution(&self) -> Vec<f64> {
        let log_z = self.log_z();
        states(self.b.len()).map(|v| (self.log_weight(&v) - log_z).exp()).collect()
    }

    /// The mean of ln p(v) over the rows.
    pub fn log_likelihood(&self, rows: &[Vec<f64>]) -> f64 {
        rows.iter().map(|v| self.log_weight(v)).sum::<f64>() / rows.len() as f64 - self.log_z()
    }
}

/// Every state of a layer. In state number s, unit i is bit i of s.
pub fn states(units: usize) -> impl Iterator<Item = Vec<f64>> {
    (0..1u64 << units).map(move |state| (0..units).map(|i| (state >> i & 1) as f64).collect())
}

/// The rows of a data set.
pub fn rows_of(data: &Dataset) -> Vec<Vec<f64>> {
    (0..data.rows()).map(|row| widened(&data.row(row))).collect()
}

/// The same values in f64.
pub fn widened(values: &[f32]) -> Vec<f64> {
    values.iter().map(|&value| value.into()).collect()
}

/// 1 / (1 + e⁻ˣ).
pub fn sigmoid(x: f64) -> f64 {
    1.0 / (1.0 + (-x).exp())
}

/// ln(1 + eˣ).
pub fn softplus(x: f64) -> f64 {
    if x > 40.0 { x } else { x.exp().ln_1p() }
}

/// ln Σ eˣ.
pub fn log_sum_exp(terms: impl IntoIterator<Item = f64>) -> f64 {
    let terms: Vec<f64> = terms.into_iter().collect();
    let largest = terms.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    largest + terms.iter().map(|x| (x - largest).exp()).sum::<f64>().ln()
}

/// aᵀb.
pub fn dot(a: &[f64], b: &[f64]) -> f64 {
    assert_eq!(a.len(), b.len());
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}
