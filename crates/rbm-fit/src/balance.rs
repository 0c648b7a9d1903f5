//! Balancing: giving each mode of a model the share that it has in the data.
//!
//! Chains that do not cross between modes say nothing of their shares, so updates leave those to
//! chance. But the farther apart two modes lie, the smaller is the change of the parameters that
//! moves mass from one to the other. Given a [`Census`], the likelihood is maximised along a few
//! [`Directions`], made of the data's principal axes in each layer, which run from cluster to cluster.

use rbm_core::{ProgressSink, Result};
use rbm_data::representative_rows;
use rbm_kernels::math::central_moment;
use rbm_kernels::{Device, Key, Layer, Outputs, PerLayer, Rows};
use rbm_model::{Marginal, Model, rbm_of};
use rbm_partition::Census;
use rbm_sampler::draw_layer;

use crate::Pair;
use crate::crossing::Crossing;
use crate::directions::{Axes, Directions};
use crate::moments::{axes_of, dot, means_of, places_on};
use crate::tilt::Tilt;

/// With more hidden units than this, annealing may be too noisy to balance by.
pub const FINELY_WEIGHED_UNITS: usize = 128;
/// The axes of each layer, and the rows from which they are found.
const AXES: PerLayer<usize> = PerLayer { visible: 20, hidden: 10 };
const AXIS_ROWS: usize = 1024;
/// The most rough censuses, and the share of the steps that each takes. A fine one follows.
const ROUGH_ROUNDS: u64 = 12;
const ROUGH_SHARE: f64 = 0.08;
const FINE_SHARE: f64 = 0.75;
/// Once a round gains less than this, in nats, every mode has enough mass to be weighed finely.
const SETTLED: f64 = 0.1;
/// The most shifts on one census, and the most by which they move any input together. A census
/// cannot show what states a larger move would bring out.
const SHIFTS: usize = 4;
const REACH: f64 = 2.0;
const LEAST_MOVE: f64 = 0.01;
/// A round that went as far as it could, and gained more than this, may go twice as far next time.
const FAR: f64 = 3.0;
/// What a direction seems to gain by fitting a single draw. It would be ½ if the draws were not
/// spread evenly over the modes.
const NOISE_GAIN: f64 = 0.1;
/// A shift that gains less than this is not worth another pass.
const NEGLIGIBLE: f64 = 1e-4;

impl Pair<'_> {
    /// The model with its modes balanced. Wherever chains cross, one that `is_averaged` is usually nearer
    /// to balance than annealing can tell, so it moves only along the axes on which they do not.
    pub fn balanced(&self, is_averaged: bool, sink: &mut ProgressSink<'_>) -> Result<Model> {
        let is_fine = self.model.units(Layer::Hidden) <= FINELY_WEIGHED_UNITS;
        let crossing = is_averaged.then(|| sink.stage(0.0..0.05, |sink| self.crossing(sink)));
        let slow_axes = match crossing.transpose()? {
            None | Some(Crossing::Stuck) => None,
            Some(Crossing::Slow(visible)) if is_fine => Some(PerLayer { visible, hidden: 0 }),
            Some(Crossing::Slow(_) | Crossing::Quick) => return Ok(self.model.clone()),
        };
        sink.stage(0.05..1.0, |sink| self.balanced_along(AXES, slow_axes, sink))
    }

    /// The model balanced along so many `axes`, or as it was if the rounds only made it worse. They do where
    /// the annealing is too short to find the true shares.
    ///
    /// Any `fewer` axes take their place, unless the first round shows much to gain, as where a mean was
    /// taken over a collapse.
    fn balanced_along(
        &self,
        axes: PerLayer<usize>,
        fewer: Option<PerLayer<usize>>,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Model> {
        let directions = sink.stage(0.0..0.02, |sink| self.directions(axes, sink))?;
        let mut model = self.model.clone();
        if directions.layers.visible.axes.is_empty() {
            return Ok(model);
        }
        let mut round = |number: u64, share: f64, reach: f64, sink: &mut ProgressSink<'_>| {
            let (steps, key) = (share * self.steps, self.key.branch(3 + number));
            let pair = Pair { model: &model, steps, key, ..*self };
            let (shifted, gain, rest) = pair.round(&directions, reach, sink)?;
            model = shifted;
            Ok((gain, rest))
        };
        let (mut reach, mut first_gain) = (REACH, None);
        for number in 0..ROUGH_ROUNDS {
            let place = |number: u64| 0.02 + 0.38 * number as f64 / ROUGH_ROUNDS as f64;
            let span = place(number)..place(number + 1);
            let (gain, rest) = sink.stage(span, |sink| round(number, ROUGH_SHARE, reach, sink))?;
            first_gain.get_or_insert(gain);
            if gain < SETTLED {
                if let (0, Some(fewer)) = (number, fewer) {
                    return sink
                        .stage(place(1)..1.0, |sink| self.balanced_along(fewer, None, sink));
                }
                break;
            }
            reach = if rest < LEAST_MOVE && gain > FAR { 2.0 * reach } else { REACH };
        }
        let (gain, _) =
            sink.stage(0.4..1.0, |sink| round(ROUGH_ROUNDS, FINE_SHARE, REACH, sink))?;
        let has_run_away = gain > FAR && Some(gain) > first_gain;
        Ok(if has_run_away { self.model.clone() } else { model })
    }

    fn directions(
        &self,
        counts: PerLayer<usize>,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Directions> {
        let (cpu, key) = (self.context.cpu(), self.key);
        let places = representative_rows(self.data, AXIS_ROWS, key.branch(0));
        let visible = self.states(&places, key.branch(1))?;
        let machine = cpu.write_machine(&rbm_of(self.model))?;
        let hidden = draw_layer(cpu, &machine, Layer::Hidden, &visible, key.branch(2))?;
        let states = PerLayer { visible, hidden };
        let layers = PerLayer::try_from_fn(|layer| -> Result<Axes> {
            let axes = axes_of(&states[layer], counts[layer], sink)?;
            let spread =
                |axis: &Vec<f64>| central_moment(&places_on(axis, &states[layer]), 2).sqrt();
            Ok(Axes {
                centre: means_of(&states[layer]),
                spreads: axes.iter().map(spread).collect(),
                axes,
            })
        });
        layers.map(Directions::new)
    }

    /// The mean of the directions' statistics over the data, and one over the draws that it is worth.
    fn wanted(&self, directions: &Directions, key: Key) -> Result<(Vec<f64>, f64)> {
        let ((states, noise), cpu) = (self.all_states(key)?, self.context.cpu());
        let (machine, mut given) = (cpu.write_machine(&rbm_of(self.model))?, Default::default());
        cpu.half_step(&machine, Layer::Hidden, Rows::States(&states), Outputs::Means(&mut given))?;
        let PerLayer { visible, hidden } = &directions.layers;
        let at_zero = visible.place(&vec![0.0; states.columns()]);
        let mut wanted = vec![0.0; directions.entries.len()];
        for (row, means) in cpu.read_reals(&given)?.chunks(hidden.centre.len()).enumerate() {
            let (on, mut place) = (Vec::from_iter(states.active(row)), at_zero.clone());
            for (entry, axis) in place[1..].iter_mut().zip(&visible.axes) {
                *entry += on.iter().map(|&(unit, value)| value * axis[unit]).sum::<f64>();
            }
            let means: Vec<f64> = means.iter().map(|&mean| mean.into()).collect();
            let found =
                directions.statistics(&PerLayer { visible: place, hidden: hidden.place(&means) });
            wanted.iter_mut().zip(found).for_each(|(sum, x)| *sum += x / states.rows() as f64);
        }
        Ok((wanted, noise))
    }

    /// The best model that one census shows within `reach`, the least that its likelihood has gained,
    /// and the reach that is left.
    fn round(
        &self,
        directions: &Directions,
        mut reach: f64,
        sink: &mut ProgressSink<'_>,
    ) -> Result<(Model, f64, f64)> {
        let Self { context, data, steps, key, .. } = *self;
        let mut census = Census::of(context, self.model, data, steps, key.branch(0), sink)?;
        let (wanted, data_noise) = self.wanted(directions, key.branch(1))?;
        let (mut model, mut gained) = (self.model.clone(), 0.0);
        'shifts: for _ in 0..SHIFTS {
            sink.now_and_then(1, 1)?;
            let tilt = Tilt::new(&model, &census, directions, &wanted, context.threads())?;
            let best = tilt.best()?;
            // A shift that fits nothing but the census's own noise also seems to gain something.
            let spurious =
                (NOISE_GAIN * best.len() as f64 * (census.noise() + data_noise)).min(SETTLED);
            let (gain, largest) = (tilt.gain(&best), directions.largest_change(&best));
            if gain <= spurious.max(NEGLIGIBLE) || reach < LEAST_MOVE {
                break;
            }
            let longest = (1.0 - spurious / gain).min(reach / largest);
            for length in [longest, longest / 4.0, longest / 16.0] {
                let shift: Vec<f64> = best.iter().map(|entry| length * entry).collect();
                let (shifted, constant) = directions.shifted(&model, &shift)?;
                let weighed = self.reweighed(&census, [&model, &shifted])?;
                let gain =
                    dot(&shift, &wanted) - constant - (weighed.log_total() - census.log_total());
                if gain > 0.0 {
                    (model, census, gained) = (shifted, weighed, gained + gain);
                    reach -= length * largest;
                    continue 'shifts;
                }
            }
            break;
        }
        Ok((model, gained, reach))
    }

    /// The states of a census of the first of `models`, with their masses under the second.
    fn reweighed(&self, census: &Census, models: [&Model; 2]) -> Result<Census> {
        let [old, new] = models.map(|model| Marginal::new(&rbm_of(model), census.layer));
        let (old, new) = (old?, new?);
        let changes = old.map_rows(census.terms.len(), self.context.threads(), |at, inputs| {
            let state = &census.terms[at].state;
            new.log_weight(state.ones(), inputs) - old.log_weight(state.ones(), inputs)
        })?;
        let mut weighed = census.clone();
        weighed.terms.iter_mut().zip(changes).for_each(|(term, change)| term.log_mass += change);
        Ok(weighed)
    }
}
