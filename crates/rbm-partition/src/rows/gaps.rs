//! With a row's known cells fixed, its missing cells and the hidden layer are a smaller RBM:
//!
//! ```text
//! Σ_gaps p*(v) = exp(b·v_known) × Z(W_gaps, b_gaps, c + W_knownᵀ v_known)
//! ```

use rand::RngExt;
use rbm_core::{ProgressSink, Result, unwatched};
use rbm_kernels::math::{log_sum_exp, sigmoid};
use rbm_kernels::{Cpu, Enumeration, Key, Layer, Marginal, PerLayer};

use super::MissingOptions;
use super::annealed::Annealed;
use crate::draws::by_weight;
use crate::exact::{
    CORE_TERMS_PER_SECOND, ExactSum, PLAIN_TERMS_PER_SECOND, STATE_TERMS, units_on,
};

/// A row is summed exactly up to this nominal time, which is about that of annealing a large one.
pub(super) const LITTLE_SECONDS: f64 = 0.05;

/// The nominal time of the exact sum over a row's gaps.
pub(super) fn sum_seconds(gaps: usize, hidden: usize) -> f64 {
    let has_tables = gaps.min(hidden) >= 2 * Enumeration::BITS;
    terms(gaps, hidden) / if has_tables { CORE_TERMS_PER_SECOND } else { PLAIN_TERMS_PER_SECOND }
}

fn terms(gaps: usize, hidden: usize) -> f64 {
    (gaps.min(hidden) as f64).exp2() * (gaps.max(hidden) + STATE_TERMS) as f64
}

/// The smaller RBM of one row. Its visible layer is the missing cells.
pub(super) struct Gaps<'a> {
    pub marginal: Marginal,
    /// b·v over the known cells.
    pub known: f64,
    pub options: &'a MissingOptions,
    pub cpu: &'a Cpu,
    pub key: Key,
}

/// The distribution of the gaps and the hidden units, given the known cells.
pub(super) struct Posterior {
    pub means: PerLayer<Vec<f64>>,
    /// One draw of the gaps.
    pub draw: Vec<bool>,
}

impl Gaps<'_> {
    pub fn units(&self) -> PerLayer<usize> {
        PerLayer { visible: self.marginal.bias().len(), hidden: self.marginal.other_bias().len() }
    }

    /// ln Σ p*(v) over the gaps, and its standard error. `is_forced` allows only the exact sum.
    pub fn log_weight(self, is_forced: bool) -> Result<[f64; 2]> {
        let PerLayer { visible, hidden } = self.units();
        if is_forced || sum_seconds(visible, hidden) <= LITTLE_SECONDS {
            let (layer, marginal) = self.smaller_layer();
            let sum = ExactSum::over(layer, marginal)?;
            // Huge weights make the sum much slower.
            if is_forced || sum.seconds(CORE_TERMS_PER_SECOND, 1) <= LITTLE_SECONDS {
                let (threads, silence) = (self.cpu.threads(), &mut unwatched);
                let log_z = sum.log_z(
                    self.cpu,
                    CORE_TERMS_PER_SECOND,
                    threads,
                    &mut ProgressSink::new(silence),
                )?;
                return Ok([self.known + log_z, 0.0]);
            }
        }
        let estimate = Annealed::new(&self)?.ends.estimate()?;
        Ok([self.known + estimate.value, estimate.std_error])
    }

    pub fn posterior(self) -> Result<Posterior> {
        let PerLayer { visible, hidden } = self.units();
        if terms(visible, hidden) / PLAIN_TERMS_PER_SECOND > LITTLE_SECONDS {
            return Annealed::new(&self)?.posterior();
        }
        let (layer, marginal) = self.smaller_layer();
        let mut inputs = vec![0.0; marginal.other_bias().len()];
        let log_weights: Vec<f64> = (0..1 << marginal.bias().len())
            .map(|state| marginal.log_weight(units_on(state), &mut inputs))
            .collect();
        let log_z = log_sum_exp(log_weights.iter().copied());
        let mut means = PerLayer { visible: vec![0.0; visible], hidden: vec![0.0; hidden] };
        for (log_weight, state) in log_weights.iter().zip(0..) {
            let probability = (log_weight - log_z).exp();
            units_on(state).for_each(|unit| means[layer][unit] += probability);
            marginal.inputs(units_on(state), &mut inputs);
            for (mean, &input) in means[layer.other()].iter_mut().zip(&inputs) {
                *mean += probability * sigmoid(input);
            }
        }

        let mut random = self.key.generator();
        let state = random.sample(by_weight(&log_weights)?) as u64;
        marginal.inputs(units_on(state), &mut inputs);
        let draw = (0..visible).map(|unit| match layer {
            Layer::Visible => state >> unit & 1 == 1,
            Layer::Hidden => random.random_bool(sigmoid(inputs[unit])),
        });
        Ok(Posterior { means, draw: draw.collect() })
    }

    fn smaller_layer(&self) -> (Layer, Marginal) {
        let PerLayer { visible, hidden } = self.units();
        if visible < hidden {
            (Layer::Visible, self.marginal.clone())
        } else {
            (Layer::Hidden, self.marginal.transposed())
        }
    }
}
