//! The guarded estimate of log Z: AIS, and the mass around the modes that a search finds.
//!
//! A model that falls into nearly independent [`parts`] is taken part by part. In each, the heaviest
//! states are summed exactly, the rest is cut into [`cells`] around modes, and each cell is weighed
//! by AIS or by chains annealed from its own mode.

mod cells;
mod parts;
mod survey;
mod tally;
mod verdict;

use rbm_core::{ProgressSink, Result};
use rbm_data::Dataset;
use rbm_kernels::{Cpu, Device, Key, Purpose};
use rbm_model::{Model, parameters_of};
use rbm_sampler::{Landscape, State};

use self::parts::Split;
use self::survey::Survey;
use self::tally::Tally;
pub use self::verdict::{Guard, Mode, Verdict};
use crate::ais::{Annealer, Estimate};
use crate::exact::ExactSum;
use crate::options::AisPlan;
use crate::samples::exact_draws;

/// The fewest draws that weigh the cut between parts.
const CUT_DRAWS: usize = 4000;
/// The share of the reported progress that is plain AIS.
const AIS_PROGRESS: f64 = 0.6;

/// A guarded estimate of one model on one device.
pub(crate) struct Guarded<'a, D: Device> {
    pub device: &'a D,
    pub cpu: &'a Cpu,
    pub model: &'a Model,
    pub data: Option<&'a Dataset>,
    pub plan: AisPlan,
    pub seed: u64,
    /// The states to draw. Only for their sake are small parts enumerated.
    pub draws: usize,
}

/// What the guarded estimate gives.
pub(crate) struct Found {
    pub estimate: Estimate,
    pub guard: Guard,
    /// States of the smaller layer that follow the model, as far as it is known.
    pub draws: Vec<State>,
    /// Σ share² of the chains behind those: the variance that their small number adds to a mean.
    pub squared_shares: f64,
}

impl<D: Device> Guarded<'_, D> {
    pub fn estimate(&self, sink: &mut ProgressSink<'_>) -> Result<Found> {
        let Self { device, cpu, model, data, plan, seed, draws } = *self;
        let key = Key::new(seed, Purpose::Guard);
        let annealer = Annealer::new(device, model, data, plan, seed)?;
        let ais = sink.stage(0.0..AIS_PROGRESS, |sink| annealer.forward(sink))?;
        let landscape = Landscape::new(cpu, parameters_of(model))?;

        let halfway = (1.0 + AIS_PROGRESS) / 2.0;
        let by_parts = sink.stage(AIS_PROGRESS..halfway, |sink| match Split::of(&landscape) {
            Some(split) => self.by_parts(&split, &landscape, key.branch(0), sink),
            None => Ok(None),
        })?;
        let tally = match by_parts {
            Some(tally) => tally,
            None => sink.stage(halfway..1.0, |sink| {
                Survey::new(&annealer, &landscape, key.branch(1)).tally(&ais, sink)
            })?,
        };
        sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
        let (estimate, guard) = verdict::judge(&tally, ais.estimate()?, &landscape, plan.chains);
        let draws = tally.draws(draws, key.branch(2))?;
        Ok(Found { estimate, guard, draws, squared_shares: tally.squared_shares })
    }

    /// `None` if the parts turn out to affect each other too much.
    fn by_parts(
        &self,
        split: &Split,
        whole: &Landscape,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Option<Tally>> {
        let (mut tallies, count) = (Vec::new(), split.parts.len() as f64);
        let draws = CUT_DRAWS.max(2 * self.draws);
        for (part, number) in split.parts.iter().zip(0u32..) {
            let (key, model) = (key.branch(number.into()), part.model(self.model)?);
            let data = self.data.map(|data| part.data(data, self.seed)).transpose()?;
            let own = Guarded { model: &model, data: data.as_ref(), seed: key.0, ..*self };
            let landscape = Landscape::of_layer(self.cpu, parameters_of(&model), whole.layer)?;
            let span = f64::from(number) / count..f64::from(number + 1) / count;
            tallies.push((
                sink.stage(span, |sink| own.part(&landscape, draws, key, sink))?,
                landscape,
            ));
        }
        split.join(&tallies, whole, draws, key.branch(u64::MAX))
    }

    /// The tally of a model that is one part of another.
    fn part(
        &self,
        landscape: &Landscape,
        draws: usize,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Tally> {
        let annealer = Annealer::new(self.device, self.model, self.data, self.plan, self.seed)?;
        let ais = sink.stage(0.0..0.4, |sink| annealer.forward(sink))?;
        let survey = Survey::new(&annealer, landscape, key.branch(0));
        let mut tally = sink.stage(0.4..0.7, |sink| survey.tally(&ais, sink))?;

        let parameters = parameters_of(self.model);
        if self.draws > 0 && parameters.smaller_layer() == landscape.layer {
            let sum = ExactSum::new(parameters)?;
            if sum.is_little_work_for_a_core() {
                let exact = |sink: &mut ProgressSink<'_>| {
                    exact_draws(&sum, self.cpu, draws, key.branch(1), sink)
                };
                let (states, log_z) = sink.stage(0.7..1.0, exact)?;
                tally.replace_with_exact(states, log_z);
            }
        }
        Ok(tally)
    }
}
