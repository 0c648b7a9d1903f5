//! How like the data's rows a model's samples are: in clusters, and along principal axes.
//!
//! Clusters and axes fit the rows from which they were found better than any others. So they are
//! found on half of the data, and the samples are set beside the other half.

use rbm_core::{ProgressSink, Result};
use rbm_data::{gaps_of, representative_rows};
use rbm_kernels::math::central_moment;
use rbm_kernels::{Device, Key, Layer, States};
use rbm_model::rbm_of;
use rbm_modes::{Mixture, State};
use rbm_partition::{Census, resampled};
use rbm_sampler::draw_layer;

use crate::Pair;
use crate::moments::{axes_of, places_on};

/// The fewest and the most rows of the data, and samples, and the steps that buy one.
const ROWS: [usize; 2] = [1024, 4096];
const ROW_STEPS: f64 = 25.0;
/// Clusters and axes are found from one in so many of those rows.
const FITTED: usize = 8;
/// Fewer rows than this in a half show nothing that the means do not.
const LEAST_ROWS: f64 = 20.0;
const CLUSTERS: usize = 8;
const AXES: usize = 3;
/// A variance below this share of that along the first axis hardly shows in the rows.
const MINOR: f64 = 0.05;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Likeness {
    /// The share of the samples, and of the rows, in the clusters that have too many samples.
    pub surplus: [f64; 2],
    /// How much of the difference between those chance may explain.
    pub surplus_noise: f64,
    /// The logarithm of the samples' spread over the rows', beyond chance, on the worst axis.
    pub log_spread: f64,
}

impl Pair<'_> {
    /// If the data `is_whole`, a distribution and not a sample of one, all of it serves for both.
    pub(crate) fn likeness(
        &self,
        census: &Census,
        is_whole: bool,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Likeness> {
        let count = ((self.steps / ROW_STEPS) as usize).clamp(ROWS[0], ROWS[1]);
        let places = representative_rows(self.data, count, key.branch(0));
        let is_first = |row: &usize| key.branch(1).branch(*row as u64).0 & 1 == 0;
        let (first, second): (Vec<usize>, Vec<usize>) = match is_whole {
            true => (places.clone(), places),
            false => places.into_iter().partition(is_first),
        };
        let repeats = second.chunk_by(|a, b| a == b).map(|same| same.len() as f64);
        let squares = repeats.map(|count| (count / second.len() as f64).powi(2));
        let rows_noise: f64 = if is_whole { 0.0 } else { squares.sum() };
        if first.is_empty() || second.is_empty() || rows_noise > 1.0 / LEAST_ROWS {
            return Ok(Likeness::default());
        }
        let noise = rows_noise + census.noise() + 1.0 / count as f64;
        let first =
            Vec::from_iter(first.iter().copied().step_by(first.len().div_ceil(count / FITTED)));
        let fitted = self.states(&first, key.branch(2))?;
        let mut samples = self.samples(census, count, key.branch(3))?;
        if let Some(gaps) = gaps_of(self.data) {
            // Filling is not exact, so the samples get the rows' gaps and share its faults.
            let gaps = gaps.select((0..count).map(|row| second[row % second.len()]))?;
            samples = self.filled(samples, &gaps, key.branch(6))?;
        }
        let sets = [samples, self.states(&second, key.branch(4))?];

        let visible = rbm_of(self.model).visible.standard();
        let (clusters, _) =
            Mixture::of_distinct_clusters(&visible, &fitted, CLUSTERS, key.branch(5));
        let [of_samples, of_rows] = sets.each_ref().map(|set| {
            let share = |members: Vec<usize>| members.len() as f64 / set.rows() as f64;
            clusters.members(set).into_iter().map(share).collect::<Vec<_>>()
        });
        let mut found = Likeness::default();
        for (sampled, own) in of_samples.into_iter().zip(of_rows) {
            let share = sampled.midpoint(own);
            // By chance, a share's surplus is 0.4 deviations on average. Twice that is allowed.
            found.surplus_noise += 0.8 * (share * (1.0 - share) * noise).sqrt();
            if sampled > own {
                found.surplus = [found.surplus[0] + sampled, found.surplus[1] + own];
            }
        }
        let mut least = None;
        for axis in axes_of(&fitted, AXES, sink)? {
            let [(sampled, a), (own, b)] = sets.each_ref().map(|set| variance_along(set, &axis));
            let least = *least.get_or_insert(MINOR * own);
            let chance = 1.5 * (a.max(b) * noise).sqrt();
            let log_ratio = 0.5 * ((sampled + least) / (own + least)).ln();
            if log_ratio.abs() - chance > found.log_spread.abs() {
                found.log_spread = log_ratio - chance.copysign(log_ratio);
            }
        }
        Ok(found)
    }

    fn samples(&self, census: &Census, count: usize, key: Key) -> Result<States> {
        let log_masses: Vec<f64> = census.terms.iter().map(|term| term.log_mass).collect();
        let places = resampled(&log_masses, count, &mut key.generator())?;
        let states: Vec<State> =
            places.into_iter().map(|at| census.terms[at].state.clone()).collect();
        let states = State::matrix(&states, self.model.units(census.layer))?.into();
        if census.layer == Layer::Visible {
            return Ok(states);
        }
        let cpu = self.context.cpu();
        draw_layer(
            cpu,
            &cpu.write_machine(&rbm_of(self.model))?,
            Layer::Visible,
            &states,
            key.branch(0),
        )
    }
}

/// The variance of the rows' places on an axis, and the relative variance of one row's part in it.
fn variance_along(rows: &States, axis: &[f64]) -> (f64, f64) {
    /// Rows that hardly vary along an axis count as varying this much.
    const LEAST: f64 = 0.01;
    let places = places_on(axis, rows);
    let variance = central_moment(&places, 2) + LEAST;
    (variance, (central_moment(&places, 4) / variance.powi(2) - 1.0).max(2.0))
}
