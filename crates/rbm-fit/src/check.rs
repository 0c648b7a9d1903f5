//! The figures by which a fit is judged.

use rbm_conditionals::{Inference, MissingOptions, log_weights_seconds};
use rbm_core::{ProgressSink, Result};
use rbm_data::{
    Dataset, as_bits, as_sampled, fitted_units, log_jacobians, mean_over, representative_rows,
};
use rbm_kernels::{Key, PerLayer};
use rbm_model::{Fit, Marginal, independent_log_probabilities, rbm_of};
use rbm_partition::{Census, step_seconds};

use crate::Pair;
use crate::moments::means_of;
use crate::pair::means_given;
use crate::verdict::{Findings, Training};

/// The fewest rows that are scored, however long that takes.
const LEAST_ROWS: usize = 50;
/// Scoring may always take this nominal time.
const SHORT_SECONDS: f64 = 3.0;
/// Scoring a whole row in f64 is worth this many Gibbs steps.
const ROW_STEPS: f64 = 8.0;
/// The states in one task.
const TASK: usize = 128;

impl Pair<'_> {
    /// Checks the model against the data.
    pub fn fit(&self, training: Training, sink: &mut ProgressSink<'_>) -> Result<Fit> {
        let Self { context, model, data, steps, key } = *self;
        let census =
            sink.stage(0.0..0.6, |it| Census::of(context, model, data, steps, key.branch(0), it))?;
        let likeness = sink.stage(0.6..0.7, |sink| {
            self.likeness(&census, training.evidence.is_infinite(), key.branch(1), sink)
        })?;

        let rows = self.scored_rows(key.branch(2))?;
        let inference = Inference { context, missing: &MissingOptions::default(), seed: key.0 };
        let weights = sink.stage(0.7..1.0, |it| inference.log_weights(model, &rows, None, it))?;
        let (found, known_means) = (self.model_means(&census)?, data.means());
        let (wanted, data_noise) = match data.missing() {
            0 => (known_means.clone(), 0.0),
            _ => {
                self.all_states(key.branch(3)).map(|(states, noise)| (means_of(&states), noise))?
            }
        };
        let (units, pairs) = (fitted_units(data), || found.iter().zip(&wanted));
        let squares: f64 = pairs().map(|(a, b)| (a - b).powi(2)).sum();
        let variance = |(unit, &mean): (usize, &f64)| units.share_of_variance(1.0, unit, mean);
        let variances: f64 = wanted.iter().enumerate().map(variance).sum();
        let findings = Findings {
            log_likelihood: mean_over(&rows, &weights.values) - census.log_z,
            std_error: census.std_error.hypot(weights.error_of_mean(&rows)),
            independent: mean_over(&rows, &independent_log_probabilities(data, &rows)),
            jacobian: mean_over(&rows, &log_jacobians(&rows)?),
            patterns: self.patterns(training.evidence, key.branch(4))?,
            chance_gain: self.free_weights(&known_means, training.l2, key.branch(5))?
                / training.least_evidence,
            mean_rmse: (squares / found.len() as f64).sqrt(),
            deviation: (variances / found.len() as f64).sqrt(),
            noise: census.noise() + data_noise,
            is_converged: census.is_converged,
            has_gaussians: units.has_gaussians(),
            likeness,
        };
        Ok(findings.judged(training))
    }

    /// All rows as bits, or as many as the steps allow.
    fn scored_rows(&self, key: Key) -> Result<Dataset> {
        let step = step_seconds(PerLayer::from_fn(|layer| self.model.units(layer)));
        let row_seconds = ROW_STEPS * step + log_weights_seconds(self.model, self.data);
        let most = ((self.steps * step).max(SHORT_SECONDS) / row_seconds) as usize;
        let rows = if self.data.rows() <= most.max(LEAST_ROWS) {
            as_sampled(self.data)
        } else {
            let places = representative_rows(self.data, most.max(LEAST_ROWS), key);
            self.rows(&places)?.with_weights(&vec![1.0; places.len()])?
        };
        as_bits(&rows, key.0)
    }

    fn model_means(&self, census: &Census) -> Result<Vec<f64>> {
        let (rbm, shares) = (rbm_of(self.model), census.shares());
        let (marginal, units) = (Marginal::new(&rbm, census.layer)?, rbm.visible.count());
        let add = |mut sums: Vec<f64>, (share, more): (f64, Vec<f64>)| {
            sums.iter_mut().zip(more).for_each(|(sum, value)| *sum += share * value);
            sums
        };
        let work = shares.len().saturating_mul(20 * units);
        let tasks = self.context.threads().map(work, shares.len().div_ceil(TASK), |task| {
            let terms = census.terms.iter().zip(&shares).skip(task * TASK).take(TASK);
            let means = terms.map(|(it, &share)| {
                (share, means_given(&marginal, census.layer, &it.state).visible)
            });
            means.fold(vec![0.0; units], add)
        });
        Ok(tasks.into_iter().map(|sums| (1.0, sums)).fold(vec![0.0; units], add))
    }
}
