//! What the watch carries from one check to the next.

use rbm_core::Result;
use rbm_formats::Watched;
use rbm_kernels::{BitMatrix, Parameters, PerLayer};
use rbm_model::{Model, copy_of, model_like, rbm_of};
use rbm_modes::ModeSearch;
use rbm_partition::RoughLogZ;

use crate::engine::Engine;
use crate::state::{State, Stored, named};

pub(crate) struct Memory {
    /// The updates at the last check.
    pub last: u64,
    /// Whether the likelihood had fallen far by then.
    pub was_low: bool,
    /// What the last search found.
    pub peaks: BitMatrix,
    pub best: Snapshot,
}

/// All that training needs to go on from an earlier update.
pub(crate) struct Snapshot {
    pub updates: u64,
    pub log_z: RoughLogZ,
    pub parameters: Parameters,
    offsets: PerLayer<Vec<f32>>,
    pub state: State,
}

impl Snapshot {
    pub fn of(engine: &mut dyn Engine, updates: u64, log_z: RoughLogZ) -> Result<Self> {
        let (parameters, offsets) = engine.read()?;
        Ok(Self { updates, log_z, parameters, offsets, state: engine.state()? })
    }

    /// Its model, which has the units of `like`.
    pub fn model(&self, like: &Model) -> Result<Model> {
        model_like(like, copy_of(&self.parameters)?, &self.offsets)
    }
}

impl Memory {
    /// The memory of a first check, before its search.
    pub fn new(model: &Model, best: Snapshot) -> Result<Self> {
        let searched = model.units(rbm_of(model).smaller_layer());
        let peaks = BitMatrix::zeros(ModeSearch::PEAKS, searched)?;
        Ok(Self { last: best.updates, was_low: false, peaks, best })
    }

    /// The part that is no tensor.
    pub fn summary(&self) -> Watched {
        let Snapshot { updates, log_z, .. } = self.best;
        let best_log_z = [log_z.value, log_z.doubt].map(f64::to_bits);
        Watched { last: self.last, was_low: self.was_low, best_updates: updates, best_log_z }
    }

    /// A memory with this summary, whose tensors have yet to be filled.
    pub fn from_summary(summary: &Watched, model: &Model, engine: &mut dyn Engine) -> Result<Self> {
        let [value, doubt] = summary.best_log_z.map(f64::from_bits);
        let best = Snapshot::of(engine, summary.best_updates, RoughLogZ { value, doubt })?;
        Ok(Self { last: summary.last, was_low: summary.was_low, ..Self::new(model, best)? })
    }
}

impl Stored for Memory {
    fn reals(&mut self) -> Vec<(String, &mut [f32])> {
        let Snapshot { parameters, offsets, state, .. } = &mut self.best;
        let mut all = state.reals();
        all.extend(named("best", parameters));
        all.push(("best.visible_offset".into(), &mut offsets.visible));
        all.push(("best.hidden_offset".into(), &mut offsets.hidden));
        all
    }

    fn bits(&mut self) -> Vec<(String, &mut BitMatrix)> {
        let mut all = self.best.state.bits();
        all.push(("peaks".into(), &mut self.peaks));
        all
    }

    fn integers(&mut self) -> Vec<(String, &mut [u64])> {
        self.best.state.integers()
    }
}
