//! The whole estimate: plain AIS, and then a survey of the model or of each of its parts.

use rbm_core::{ProgressSink, Result};
use rbm_data::Dataset;
use rbm_kernels::{Cpu, Device, Key, Purpose};
use rbm_model::{Model, rbm_of};
use rbm_modes::{Landscape, State};
use rbm_options::DeviceKind;

use super::effort::Effort;
use super::parts::Split;
use super::survey::Survey;
use super::tally::Tally;
use super::verdict::{self, Guard};
use crate::{Annealer, Choice, Estimate, choose};

/// The fewest draws that weigh the cut between parts.
const CUT_DRAWS: usize = 4000;
/// The share of the reported progress that is plain AIS.
const AIS_PROGRESS: f64 = 0.4;

/// A guarded estimate of one model on one device.
pub struct Guarded<'a, D: Device> {
    /// Where the annealing runs.
    pub device: &'a D,
    /// Where the search runs.
    pub cpu: &'a Cpu,
    /// The model.
    pub model: &'a Model,
    /// Rows that give the base, and where the search also starts.
    pub data: Option<&'a Dataset>,
    /// The work that it may take.
    pub effort: Effort,
    /// The source of all draws.
    pub seed: u64,
    /// The states to draw. Only for their sake are small parts enumerated.
    pub draws: usize,
}

/// What the guarded estimate gives.
pub struct Found {
    /// ln Z.
    pub estimate: Estimate,
    /// The verdict, the bound and the modes.
    pub guard: Guard,
    /// States of the smaller layer that follow the model, as far as it is known.
    pub draws: Vec<State>,
    /// Σ share² of the chains behind those: the variance that their small number adds to a mean.
    pub squared_shares: f64,
    /// The states whose masses add up to Z. The first `summed` of them are exact.
    pub(crate) terms: Vec<(State, f64)>,
    pub(crate) summed: usize,
}

impl<D: Device> Guarded<'_, D> {
    /// Makes the estimate.
    pub fn estimate(&self, sink: &mut ProgressSink<'_>) -> Result<Found> {
        let Self { device, cpu, model, data, effort, seed, draws } = *self;
        let plan = effort.ais;
        let key = Key::new(seed, Purpose::Guard);
        let annealer = Annealer::new(device, cpu.threads(), model, data, plan, seed)?;
        let ais = sink.stage(0.0..AIS_PROGRESS, |sink| annealer.forward(sink))?;
        let landscape = Landscape::new(cpu, &rbm_of(model))?;

        let split = Split::of(&landscape)?;
        let halfway = if split.is_some() { AIS_PROGRESS.midpoint(1.0) } else { AIS_PROGRESS };
        let by_parts = sink.stage(AIS_PROGRESS..halfway, |sink| match split {
            Some(split) => self.by_parts(&split, &landscape, key.branch(0), sink),
            None => Ok(None),
        })?;
        let tally = match by_parts {
            Some(tally) => tally,
            None => sink.stage(halfway..1.0, |sink| {
                Survey { annealer: &annealer, landscape: &landscape, effort, key: key.branch(1) }
                    .tally(&ais, sink)
            })?,
        };
        sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
        let (estimate, guard) = verdict::judge(&tally, ais.estimate()?, &landscape, plan.chains);
        let draws = tally.draws(draws, key.branch(2))?;
        let Tally { terms, summed, squared_shares, .. } = tally;
        let terms = terms.into_iter().map(|term| (term.end, term.log_mass)).collect();
        Ok(Found { estimate, guard, draws, squared_shares, terms, summed })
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
            let data = self.data.map(|data| part.data(data, &model, self.seed)).transpose()?;
            let own = Guarded { model: &model, data: data.as_ref(), seed: key.0, ..*self };
            let landscape = Landscape::of_layer(self.cpu, &rbm_of(&model), whole.layer)?;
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
        let annealer = Annealer::new(
            self.device,
            self.cpu.threads(),
            self.model,
            self.data,
            self.effort.ais,
            self.seed,
        )?;
        let ais = sink.stage(0.0..0.4, |sink| annealer.forward(sink))?;
        let survey =
            Survey { annealer: &annealer, landscape, effort: self.effort, key: key.branch(0) };
        let mut tally = sink.stage(0.4..0.7, |sink| survey.tally(&ais, sink))?;

        let rbm = rbm_of(self.model);
        if self.draws > 0
            && let Choice::Exact(sum) = choose(&rbm, DeviceKind::Cpu)?
            && sum.layer() == landscape.layer
        {
            let (states, log_z) =
                sink.stage(0.7..1.0, |sink| sum.draws(self.cpu, draws, key.branch(1), sink))?;
            tally.replace_with_exact(states, log_z);
        }
        Ok(tally)
    }
}
