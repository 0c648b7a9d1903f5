//! Samples, and how well chains mix.

use rbm_generate::Samples;
use rbm_model::Model;
use rbm_sampler::Mixing;

use crate::record::Record;

impl Record {
    /// Samples of `model`, or of a stack whose top it is, as from `rbm sample`.
    pub fn of_samples(samples: &Samples, model: &Model) -> Self {
        Self::default()
            .with("rows", samples.rows.rows())
            .with("method", samples.method.to_string())
            .if_any("effective_samples", samples.effective_samples)
            .with_guard(samples.guard.as_ref(), model)
            .with_mixing(&samples.mixing)
            .unprinted("data", samples.rows.clone())
    }

    pub(crate) fn with_mixing(self, mixing: &Mixing) -> Self {
        self.if_any("betas", mixing.betas.clone())
            .if_any("swap_rates", mixing.swap_rates.clone())
            .if_any("acceptance_rate", mixing.acceptance_rate)
    }
}
