//! The expectations in a gradient, as plain weighted sums.

use rbm::Layer;

use crate::{Plain, states};

/// Visible rows, each with its probability and its hidden means: one phase of a gradient.
#[derive(Clone, Debug)]
pub struct Pairs(Vec<(f64, Vec<f64>, Vec<f64>)>);

impl Pairs {
    /// Equally likely rows.
    pub fn new(visible: &[Vec<f64>], hidden: &[Vec<f64>]) -> Self {
        Self::weighted(&vec![1.0 / visible.len() as f64; visible.len()], visible, hidden)
    }

    /// Rows that each count as much as their share.
    pub fn weighted(shares: &[f64], visible: &[Vec<f64>], hidden: &[Vec<f64>]) -> Self {
        let rows = shares.iter().zip(visible.iter().zip(hidden));
        Self(rows.map(|(&share, (v, h))| (share, v.clone(), h.clone())).collect())
    }

    /// ⟨·⟩d: these rows, with the hidden means that `machine` gives them.
    pub fn of_data(machine: &Plain, rows: &[Vec<f64>]) -> Self {
        let hidden: Vec<_> = rows.iter().map(|v| machine.means(Layer::Hidden, v)).collect();
        Self::new(rows, &hidden)
    }

    /// ⟨·⟩m: every visible state.
    pub fn of_model(machine: &Plain) -> Self {
        let pair = |(p, v): (f64, Vec<f64>)| (p, v.clone(), machine.means(Layer::Hidden, &v));
        Self(machine.distribution().into_iter().zip(states(machine.b.len())).map(pair).collect())
    }

    /// ⟨(v−μ)(h−λ)ᵀ⟩, ⟨v−μ⟩ and ⟨h−λ⟩.
    pub fn moments_about(&self, mu: &[f64], lambda: &[f64]) -> Plain {
        let (m, n) = (mu.len(), lambda.len());
        let mut sums = Plain { w: vec![0.0; m * n], b: vec![0.0; m], c: vec![0.0; n] };
        for (p, v, h) in &self.0 {
            for (i, row) in sums.w.chunks_mut(n).enumerate() {
                sums.b[i] += p * (v[i] - mu[i]);
                for (sum, (h, lambda)) in row.iter_mut().zip(h.iter().zip(lambda)) {
                    *sum += p * (v[i] - mu[i]) * (h - lambda);
                }
            }
            (0..n).for_each(|j| sums.c[j] += p * (h[j] - lambda[j]));
        }
        sums
    }

    /// ⟨vhᵀ⟩, ⟨v⟩ and ⟨h⟩.
    pub fn moments(&self) -> Plain {
        let (_, v, h) = &self.0[0];
        self.moments_about(&vec![0.0; v.len()], &vec![0.0; h.len()])
    }

    /// The centered gradient of Fischer, Melchior, Wang and Wiskott, with `self` as the data.
    pub fn gradient(&self, model: &Self, mu: &[f64], lambda: &[f64]) -> Plain {
        self.moments_about(mu, lambda).zip(&model.moments_about(mu, lambda), |d, m| d - m)
    }
}
