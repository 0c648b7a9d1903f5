//! The end of a whole run: averaging the parameters, balancing the modes, and the check of the fit.

use std::ops::ControlFlow;

use rbm_core::{Progress, ProgressSink, Result};
use rbm_data::Dataset;
use rbm_fit::{Pair, Training};
use rbm_kernels::{Key, PerLayer, Purpose};
use rbm_model::{Fit, copy_of, model_like, parameters_of};

use super::Trainer;
use crate::average::Average;
use crate::follows_recipe;
use crate::sizes::check_steps;
use crate::survey::{evidence, is_whole, may_be_sample};
use crate::symmetry::with_mirror_images;

impl Trainer {
    /// What the check at the end of the run found. `None` until then, and again once the model has
    /// changed. The model's [`Provenance`](rbm_model::Provenance) has it too.
    pub fn fit(&self) -> Option<&Fit> {
        self.ending.fit.as_ref()
    }

    /// All that is due after an update of the trainer's own, or before its first.
    /// If `progress` cancels, what has not been done is still due.
    pub(super) fn pause(
        &mut self,
        watched_unasked: bool,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        if !self.plan.ends_at(self.updates) || self.ending.fit.is_some() {
            return self.attend(watched_unasked, progress);
        }
        self.settle(progress)?;
        self.watch(watched_unasked, progress)?;
        self.measure(progress)?;

        self.check()?;
        let sizes = self.plan.sizes;
        let steps = check_steps(sizes.steps_in(self.updates, self.plan.gibbs_steps));
        let (rows, is_whole) = (evidence(&self.data), is_whole(&self.data)?);
        let is_surely_whole = is_whole && !may_be_sample(&self.data)?;
        let training = Training {
            evidence: if is_whole { f64::INFINITY } else { rows },
            least_evidence: if is_surely_whole { f64::INFINITY } else { rows },
            l2: self.plan.options.l2.unwrap_or_default(),
            is_balanced: self.plan.balance_steps().is_some(),
            is_recipe: follows_recipe(&self.plan.asked),
            is_short: self.updates < sizes.usual_length(),
        };
        let data = self.modelled_rows()?;
        let fit = self
            .pair(&data, steps, Purpose::Fit)
            .fit(training, &mut ProgressSink::new(progress))?;
        self.ending.fit = Some(fit);
        Ok(())
    }

    /// Averages the parameters and balances the modes, as far as the plan asks for either.
    fn settle(&mut self, progress: &mut dyn FnMut(Progress) -> ControlFlow<()>) -> Result<()> {
        let steps = self.plan.balance_steps();
        if self.ending.is_settled
            || steps.is_none() && self.plan.averaging().is_none() && !self.plan.options.symmetric
        {
            return Ok(());
        }
        self.check()?;
        let average = self.engine.average()?;
        let (last, mean) = (&self.last_good.0, average.as_ref().and_then(Average::mean));
        let offsets = PerLayer::from_fn(|layer| last.offset(layer));
        let mut model = model_like(last, copy_of(mean.unwrap_or(parameters_of(last)))?, &offsets)?;
        if let Some(steps) = steps {
            let data = self.modelled_rows()?;
            let pair = Pair { model: &model, ..self.pair(&data, steps, Purpose::Balancing) };
            model = pair.balanced(mean.is_some(), &mut ProgressSink::new(progress))?;
        }
        // Rounding, too, moves a symmetric model's biases.
        let model = self.plan.constrained(model)?;
        self.engine.write(&model)?;
        (self.last_good.0, self.ending.is_settled) = (model, true);
        Ok(())
    }

    /// The rows that the model should be like.
    fn modelled_rows(&self) -> Result<Dataset> {
        match self.plan.options.symmetric {
            true => with_mirror_images(&self.data, self.plan.options.run.seed),
            false => Ok(self.data.clone()),
        }
    }

    fn pair<'a>(&'a self, data: &'a Dataset, steps: f64, purpose: Purpose) -> Pair<'a> {
        let key = Key::new(self.plan.options.run.seed, purpose);
        Pair { context: &self.context, model: &self.last_good.0, data, steps, key }
    }
}
