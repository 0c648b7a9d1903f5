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
const AXES: usize = 10;
/// With more hidden units than this, annealing may be too noisy to balance by.
pub const FINELY_WEIGHED_UNITS: usize = 128;
/// Chains cross too slowly if after so many steps they keep this correlation with their start. Updates
/// then miss a cluster's share by several points, which a fine weighing mends.
const SLOW: (u64, f64) = (300, 0.35);
/// A rough one helps only where they hardly cross in their life between two renewals.
const STUCK: (u64, f64) = (1000, 0.7);
/// The share of their variance that is left to chains which have all fallen into one mode.
const TRAPPED: f64 = 0.3;

impl Pair<'_> {
    /// Whether chains that start at rows forget where those lie, on every main principal axis. The
    /// updates then have seen the modes' shares.
    pub fn chains_cross(&self, sink: &mut ProgressSink<'_>) -> Result<bool> {
        let (cpu, key) = (self.context.cpu(), self.key.branch(u64::MAX));
        let starts =
            self.states(&representative_rows(self.data, CHAINS, key.branch(0)), key.branch(1))?;
        let (machine, mut ends) = (cpu.write_machine(&rbm_of(self.model))?, starts.clone());
        let is_fine = self.model.units(Layer::Hidden) <= FINELY_WEIGHED_UNITS;
        let (steps, staying) = if is_fine { SLOW } else { STUCK };
        for step in 1..=steps {
            sink.now_and_then(step, steps)?;
            let hidden = draw_layer(cpu, &machine, Layer::Hidden, &ends, key.branch(2 * step))?;
            ends = draw_layer(cpu, &machine, Layer::Visible, &hidden, key.branch(2 * step + 1))?;
        }
        let stays = |axis: &Vec<f64>| {
            let [first, last] = [&starts, &ends].map(|rows| places_on(axis, rows));
            let moves: Vec<f64> = first.iter().zip(&last).map(|(a, b)| b - a).collect();
            let [before, after, moved] = [first, last, moves].map(|it| central_moment(&it, 2));
            moved < (1.0 - staying) * (before + after) || after < TRAPPED * before
        };
        Ok(!sink.stage(1.0..1.0, |sink| axes_of(&starts, AXES, sink))?.iter().any(stays))
    }
}
