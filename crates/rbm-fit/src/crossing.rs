//! How readily Gibbs chains cross between the clusters of the data.

use rbm_core::{ProgressSink, Result};
use rbm_data::representative_rows;
use rbm_kernels::math::central_moment;
use rbm_kernels::{Device, Layer, States};
use rbm_model::rbm_of;
use rbm_sampler::draw_layer;

use crate::Pair;
use crate::moments::{axes_of, places_on};

const CHAINS: usize = 256;
const AXES: usize = 10;
/// Chains are slow, or stuck, if after so many steps they keep this correlation with their start. The
/// second count is about the life of a chain between two renewals.
const SLOW: (u64, f64) = (300, 0.35);
const STUCK: (u64, f64) = (1000, 0.7);
/// The share of their variance that is left to chains which have all fallen into one mode.
const TRAPPED: f64 = 0.3;

pub(crate) enum Crossing {
    /// The updates have seen the modes' shares.
    Quick,
    /// They may have missed those by several points, along so many of the first principal axes.
    Slow(usize),
    /// They have left them to chance.
    Stuck,
}

impl Pair<'_> {
    /// How soon chains that start at rows forget where those lie on the main principal axes.
    pub(crate) fn crossing(&self, sink: &mut ProgressSink<'_>) -> Result<Crossing> {
        let (cpu, key) = (self.context.cpu(), self.key.branch(u64::MAX));
        let starts =
            self.states(&representative_rows(self.data, CHAINS, key.branch(0)), key.branch(1))?;
        let axes = sink.stage(0.0..0.0, |sink| axes_of(&starts, AXES, sink))?;
        let machine = cpu.write_machine(&rbm_of(self.model))?;
        let (mut ends, mut crossing) = (starts.clone(), Crossing::Quick);
        for step in 1..=STUCK.0 {
            sink.now_and_then(step, STUCK.0)?;
            let hidden = draw_layer(cpu, &machine, Layer::Hidden, &ends, key.branch(2 * step))?;
            ends = draw_layer(cpu, &machine, Layer::Visible, &hidden, key.branch(2 * step + 1))?;
            if step == SLOW.0 {
                let last = axes.iter().rposition(|axis| stay(axis, [&starts, &ends], SLOW.1));
                crossing = last.map_or(Crossing::Quick, |last| Crossing::Slow(last + 1));
            }
        }
        let is_stuck = axes.iter().any(|axis| stay(axis, [&starts, &ends], STUCK.1));
        Ok(if is_stuck { Crossing::Stuck } else { crossing })
    }
}

/// Whether the starts and the ends of chains have this `correlation` on an axis, or the chains are trapped.
fn stay(axis: &[f64], states: [&States; 2], correlation: f64) -> bool {
    let [first, last] = states.map(|rows| places_on(axis, rows));
    let moves: Vec<f64> = first.iter().zip(&last).map(|(a, b)| b - a).collect();
    let [before, after, moved] = [first, last, moves].map(|it| central_moment(&it, 2));
    moved < (1.0 - correlation) * (before + after) || after < TRAPPED * before
}
