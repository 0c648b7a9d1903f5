//! When the persistent chains jump, and where to.

use rbm_core::{ProgressSink, Result, filled, unwatched};
use rbm_data::Dataset;
use rbm_kernels::{BitMatrix, Cpu, Key, Layer, Parameters, Purpose, Rbm, Units};
use rbm_model::{Marginal, Model, rbm_of};
use rbm_modes::{Mixture, ModeSearch};

use crate::TrainOptions;
use crate::engine::Engine;
use crate::rows::some_states;
use crate::state::Stored;

/// The rounds of jumps between two searches for modes.
const ROUNDS: u64 = 25;
/// The chains that get their turn in a round. A few in a false mode are enough to unlearn it.
const CHAINS: usize = 32;
/// The rows of data that a search sees.
const ROWS: usize = 1024;

#[derive(Clone)]
pub(crate) struct Jumps {
    every: u64,
    cpu: Cpu,
    visible: Units,
    key: Key,
    /// What the last search found.
    peaks: BitMatrix,
    /// The means of the mixture from which hidden states are offered.
    means: Vec<f32>,
}

impl Jumps {
    pub fn new(cpu: &Cpu, model: &Model, options: &TrainOptions) -> Result<Self> {
        let searched = model.units(rbm_of(model).smaller_layer());
        Ok(Self {
            every: options.jumps_every,
            cpu: cpu.clone(),
            visible: rbm_of(model).visible,
            key: Key::new(options.run.seed, Purpose::Jumps),
            peaks: BitMatrix::zeros(ModeSearch::PEAKS, searched)?,
            means: filled(0.5, ModeSearch::PARTS, model.units(Layer::Hidden))?,
        })
    }

    /// Makes the round of jumps, if any, that is due after `done` updates.
    ///
    /// The search sees the model and the data, but never the chains: that keeps the move valid.
    pub fn make(&mut self, engine: &mut dyn Engine, data: &Dataset, done: u64) -> Result<()> {
        if !done.is_multiple_of(self.every) {
            return Ok(());
        }
        let (mut parameters, mut state) = (engine.read()?.0, engine.state()?);
        state.fast.iter().for_each(|fast| add(&mut parameters, fast));
        // Parameters that are not finite are the trainer's to report.
        let Some(chains) = state.chains.as_mut().filter(|_| parameters.is_finite()) else {
            return Ok(());
        };
        let (round, key) = (done / self.every, self.key.branch(done));
        let rbm = Rbm::new(&self.visible, &parameters);
        if round.is_multiple_of(ROUNDS) {
            let search = ModeSearch::new(&self.cpu, &rbm)?;
            let rows = some_states(data, ROWS, key.branch(0))?;
            search.peaks(
                &mut self.peaks,
                &rows,
                key.branch(1),
                &mut ProgressSink::new(&mut unwatched),
            )?;
            let mixture = search.mixture(Layer::Hidden, &self.peaks, &rows, key.branch(2))?;
            self.means = mixture.means();
        }
        let mut turn: Vec<usize> = chains.coldest().collect();
        let count = turn.len();
        turn.rotate_left((round % count as u64) as usize * CHAINS % count);
        turn.truncate(CHAINS);
        let marginal = Marginal::new(&rbm, Layer::Hidden)?;
        let mixture = Mixture::new(marginal.units(), &self.means);
        mixture.jump(&marginal, &mut chains.hidden, &turn, self.cpu.threads(), key.branch(3))?;
        engine.restore(&state)
    }
}

impl Stored for Jumps {
    fn reals(&mut self) -> Vec<(String, &mut [f32])> {
        vec![("means".into(), &mut self.means)]
    }

    fn bits(&mut self) -> Vec<(String, &mut BitMatrix)> {
        vec![("peaks".into(), &mut self.peaks)]
    }
}

fn add(parameters: &mut Parameters, more: &Parameters) {
    let add = |to: &mut [f32], more: &[f32]| to.iter_mut().zip(more).for_each(|(x, y)| *x += y);
    add(&mut parameters.weights, &more.weights);
    add(&mut parameters.bias.visible, &more.bias.visible);
    add(&mut parameters.bias.hidden, &more.bias.hidden);
}
