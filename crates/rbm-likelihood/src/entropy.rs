//! The entropy of a model's rows, H = −⟨ln p(v)⟩ = ln Z − ⟨ln p*(v)⟩.

use rbm_context::Context;
use rbm_core::{ProgressSink, Result};
use rbm_data::{has_any_numbers, log_jacobians, mean_over};
use rbm_generate::{SampleOptions, sample_in};
use rbm_kernels::Layer;
use rbm_model::{Model, log_weights, rbm_of};
use rbm_options::choices;
use rbm_partition::exact::{PLAIN_TERMS_PER_SECOND, distribution_with_progress, terms};
use rbm_partition::{Estimate, Verdict};

use crate::EvalOptions;
use crate::over_rows::error_over_rows;

const SAMPLES: usize = 10_000;
/// Rows are summed up to so many, as a power of two, and up to this nominal time.
const SUMMED: (f64, f64) = (24.0, 15.0);
/// With fewer independent samples than this, the error is itself unreliable.
const FEW_SAMPLES: f64 = 30.0;

choices! {
    /// How an entropy was found.
    pub enum EntropyMethod {
        /// By a sum over all rows that the model can give.
        Exact = "exact",
        /// As the mean of −ln p(v) over the model's samples.
        Sampled = "sampled",
    }
}

/// The entropy of a model's rows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Entropy {
    /// In nats for a row. With real or binned columns it is a differential entropy, in the units of
    /// the data.
    pub value: f64,
    /// Its standard error, from the samples and from log Z.
    pub std_error: f64,
    /// How it was found.
    pub method: EntropyMethod,
    /// Why it is doubtful, if it is. The wording may change.
    pub note: Option<String>,
}

pub(crate) fn entropy(
    context: &Context,
    model: &Model,
    log_z: Estimate,
    options: &EvalOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<Entropy> {
    let bits = rbm_of(model).visible.bits();
    let seconds = terms(bits, model.units(Layer::Hidden)) / PLAIN_TERMS_PER_SECOND;
    let can_sum = !has_any_numbers(&model.provenance().reading) && bits <= SUMMED.0;
    if can_sum && seconds <= SUMMED.1 && options.entropy_samples.is_none() {
        let all = distribution_with_progress(model, &options.run, sink.callback())?;
        let value = all.into_iter().filter(|&p| p > 0.0).map(|p| -p * p.ln()).sum();
        return Ok(Entropy { value, std_error: 0.0, method: EntropyMethod::Exact, note: None });
    }

    let (mut sampling, count) =
        (SampleOptions::default(), options.entropy_samples.unwrap_or(SAMPLES));
    (sampling.ais, sampling.run) = (options.ais.clone(), options.run.clone());
    let samples = sample_in(context, model, None, count, &sampling, sink)?;
    let (rows, worth) = (&samples.rows, samples.effective_samples.unwrap_or(count as f64));
    let mut values = log_weights(model, Layer::Visible, rows, 0, context.threads())?;
    values.iter_mut().zip(log_jacobians(rows)?).for_each(|(value, jacobian)| *value += jacobian);
    let error = error_over_rows(rows, &values).unwrap_or(0.0) * (count as f64 / worth).sqrt();
    let is_unconverged = samples.guard.is_some_and(|guard| guard.verdict == Verdict::Unconverged);
    let note = (is_unconverged || worth < FEW_SAMPLES).then(|| {
        format!(
            "the entropy is doubtful: its samples are worth only {worth:.0} draws; raise \
             'entropy.samples', 'ais.chains' or 'ais.temperatures'"
        )
    });
    Ok(Entropy {
        value: log_z.value - mean_over(rows, &values),
        std_error: error.hypot(log_z.std_error),
        method: EntropyMethod::Sampled,
        note,
    })
}
