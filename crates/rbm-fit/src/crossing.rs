//! Whether Gibbs chains cross between the clusters of the data.

use rbm_core::{ProgressSink, Result};
use rbm_data::representative_rows;
use rbm_kernels::math::central_moment;
use rbm_kernels::{Device, Layer};
use rbm_model::rbm_of;
use rbm_sampler::draw_layer;

use crate::Pair;
use crate::moments::{axes_of, places_on};

const CHAINS: usize = 256;
/// About the life of a chain between two renewals.
const STEPS: u64 = 1000;
const AXES: usize = 10;
/// The correlation between the start and the end of chains that have stayed in their clusters.
const STAYING: f64 = 0.7;

impl Pair<'_> {
    /// Whether chains that start at rows forget where those lie, on every main principal axis. The
    /// updates then have seen the modes' shares.
    pub fn chains_cross(&self, sink: &mut ProgressSink<'_>) -> Result<bool> {
        let (cpu, key) = (self.context.cpu(), self.key.branch(u64::MAX));
        let starts =
            self.states(&representative_rows(self.data, CHAINS, key.branch(0)), key.branch(1))?;
        let (machine, mut ends) = (cpu.write_machine(&rbm_of(self.model))?, starts.clone());
        for step in 1..=STEPS {
            sink.now_and_then(step, STEPS)?;
            let hidden = draw_layer(cpu, &machine, Layer::Hidden, &ends, key.branch(2 * step))?;
            ends = draw_layer(cpu, &machine, Layer::Visible, &hidden, key.branch(2 * step + 1))?;
        }
        let stays = |axis: &Vec<f64>| {
            let [first, last] = [&starts, &ends].map(|rows| places_on(axis, rows));
            let moves: Vec<f64> = first.iter().zip(&last).map(|(a, b)| b - a).collect();
            // Chains that all fall into one mode have not crossed, but are trapped.
            let [before, after, moved] = [first, last, moves].map(|it| central_moment(&it, 2));
            moved < (1.0 - STAYING) * (before + after) || after < (1.0 - STAYING) * before
        };
        Ok(!sink.stage(1.0..1.0, |sink| axes_of(&starts, AXES, sink))?.iter().any(stays))
    }
}
