//! A quick search for the modes of a model that keeps changing.

use rbm_core::{ProgressSink, Result};
use rbm_kernels::{
    BitMatrix, Cpu, Device, Key, Layer, Outputs, PerLayer, Rbm, Rows, States, Units,
};
use rbm_sampler::draw_layer;

use crate::{Landscape, Mixture, Peak, State};

/// The evaluations of a state that a search takes for each unit of the layer, and at most.
const EFFORT: [usize; 2] = [80, 4000];
/// Peaks that differ in no more than one in this many units count as the same mode.
const NEAR: usize = 6;
/// The chains that spread out from a peak, and the Gibbs steps that they take.
const CLOUD: [usize; 2] = [16, 3];
/// The clusters of the data that a mixture has besides the peaks.
const CLUSTERS: usize = 16;

/// A model, ready to be searched.
pub struct ModeSearch<'a> {
    cpu: &'a Cpu,
    machine: <Cpu as Device>::Machine,
    units: PerLayer<Units>,
    /// The model, seen from the layer that is searched.
    pub landscape: Landscape,
}

impl<'a> ModeSearch<'a> {
    /// The peaks that one search hands on to the next.
    pub const PEAKS: usize = 32;
    /// The parts of a [`mixture`](Self::mixture).
    pub const PARTS: usize = Self::PEAKS + CLUSTERS;

    /// The search of this machine.
    pub fn new(cpu: &'a Cpu, rbm: &Rbm<'_>) -> Result<Self> {
        let (landscape, units) = (Landscape::new(cpu, rbm)?, PerLayer::from_fn(|it| rbm.units(it)));
        Ok(Self { cpu, machine: cpu.write_machine(rbm)?, units, landscape })
    }

    /// The evaluations of a state that the search of a layer with so many `units` takes.
    pub fn effort(units: usize) -> usize {
        (EFFORT[0] * units).min(EFFORT[1])
    }

    /// The peaks, heaviest first. The search also starts from some of the data's `rows`, and from
    /// the [`PEAKS`](Self::PEAKS) rows of `known`, where it leaves the heaviest that lie apart.
    pub fn peaks(
        &self,
        known: &mut BitMatrix,
        rows: &States,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Vec<Peak>> {
        let (units, rows) = (self.landscape.units(), rows.cycled(Self::PEAKS)?);
        let near_data = self.carry(&rows, Layer::Visible, self.landscape.layer, key.branch(0))?;
        let starts = [State::rows(known), State::rows(near_data.bits())].concat();
        let effort = Self::effort(units) as u64;
        let peaks = self.landscape.peaks(&starts, effort, key.branch(1), sink)?;

        let mut apart = Vec::<&State>::new();
        for Peak { state, .. } in &peaks {
            let is_far = |other: &&State| state.distance(other) as usize > units / NEAR;
            if apart.len() < Self::PEAKS && apart.iter().all(is_far) {
                apart.push(state);
            }
        }
        *known =
            BitMatrix::from_fn(Self::PEAKS, units, |row, unit| apart[row % apart.len()].get(unit))?;
        Ok(peaks)
    }

    /// A mixture over the states of `layer`. It has a part around each of the `peaks`, for narrow
    /// modes, and one for each cluster of the data's `rows`, for the broad ones where chains live.
    pub fn mixture(
        &self,
        layer: Layer,
        peaks: &BitMatrix,
        rows: &States,
        key: Key,
    ) -> Result<Mixture> {
        let [chains, steps] = CLOUD;
        let starts = peaks.select((0..peaks.rows() * chains).map(|chain| chain / chains))?;
        let mut cloud =
            self.carry(&starts.into(), self.landscape.layer, layer.other(), key.branch(0))?;
        for step in 1..steps as u64 {
            let there = self.carry(&cloud, layer.other(), layer, key.branch(2 * step))?;
            cloud = self.carry(&there, layer, layer.other(), key.branch(2 * step + 1))?;
        }
        let mut means = Default::default();
        self.cpu.half_step(
            &self.machine,
            layer,
            Rows::States(&cloud),
            Outputs::Means(&mut means),
        )?;
        let means = self.cpu.read_reals(&means)?;

        let near_data = self.carry(rows, Layer::Visible, layer, key.branch(1))?;
        let units = near_data.columns();
        let mut parts = Mixture::of_clusters(&self.units[layer], &near_data, CLUSTERS).means();
        for cloud in means.chunks(chains * units) {
            let sum = |unit| cloud[unit..].iter().step_by(units).sum::<f32>();
            parts.extend((0..units).map(|unit| sum(unit) / chains as f32));
        }
        Ok(Mixture::new(&self.units[layer], &parts))
    }

    /// States of the layer `to` that go with `states` of the layer `from`: they themselves, or
    /// draws given them.
    pub fn carry(&self, states: &States, from: Layer, to: Layer, key: Key) -> Result<States> {
        if from == to {
            return Ok(states.clone());
        }
        draw_layer(self.cpu, &self.machine, to, states, key)
    }
}
