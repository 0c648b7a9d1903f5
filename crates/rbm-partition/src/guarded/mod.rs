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

use rbm_core::{Report, Result};
use rbm_data::Dataset;
use rbm_kernels::{Cpu, Device, Key, Purpose};
use rbm_model::{Model, parameters_of};
use rbm_sampler::Landscape;

use self::parts::Split;
use self::survey::Survey;
use self::tally::Tally;
pub use self::verdict::{Guard, MissedMode, Verdict};
use crate::ais::{Annealer, Estimate};
use crate::options::AisPlan;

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
}

impl<D: Device> Guarded<'_, D> {
    pub fn estimate(&self, report: &mut Report<'_>) -> Result<(Estimate, Guard)> {
        let Self { device, cpu, model, data, plan, seed } = *self;
        let key = Key::new(seed, Purpose::Guard);
        let annealer = Annealer::new(device, model, data, plan, seed)?;
        let ais = report.stage(0.0..AIS_PROGRESS, |report| annealer.forward(report))?;
        let landscape = Landscape::new(cpu, parameters_of(model))?;

        let halfway = (1.0 + AIS_PROGRESS) / 2.0;
        let by_parts =
            report.stage(AIS_PROGRESS..halfway, |report| match Split::of(&landscape) {
                Some(split) => self.by_parts(&split, &landscape, key.branch(0), report),
                None => Ok(None),
            })?;
        let tally = match by_parts {
            Some(tally) => tally,
            None => report.stage(halfway..1.0, |report| {
                Survey::new(&annealer, &landscape, key.branch(1)).tally(&ais, report)
            })?,
        };
        report.reached(Report::STAGED, Report::STAGED)?;
        Ok(verdict::judge(&tally, ais.estimate()?, &landscape, plan.chains))
    }

    /// `None` if the parts turn out to affect each other too much.
    fn by_parts(
        &self,
        split: &Split,
        whole: &Landscape,
        key: Key,
        report: &mut Report<'_>,
    ) -> Result<Option<Tally>> {
        let (mut tallies, count) = (Vec::new(), split.parts.len() as f64);
        for (part, number) in split.parts.iter().zip(0u32..) {
            let (key, model) = (key.branch(number.into()), part.model(self.model)?);
            let data = self.data.map(|data| part.data(data, self.seed)).transpose()?;
            let annealer = Annealer::new(self.device, &model, data.as_ref(), self.plan, key.0)?;
            let landscape = Landscape::of_layer(self.cpu, parameters_of(&model), whole.layer)?;
            let span = f64::from(number) / count..f64::from(number + 1) / count;
            tallies.push(report.stage(span, |report| {
                let ais = report.stage(0.0..AIS_PROGRESS, |report| annealer.forward(report))?;
                let survey = Survey::new(&annealer, &landscape, key);
                Ok((
                    report.stage(AIS_PROGRESS..1.0, |report| survey.tally(&ais, report))?,
                    landscape,
                ))
            })?);
        }
        split.join(&tallies, whole, key.branch(u64::MAX))
    }
}
