//! Parts of a model that hardly affect each other.
//!
//! The modes of such a model are all combinations of its parts' modes, far too many to find or to
//! weigh one by one. But its Z is the product of theirs, times a factor near 1 for the weights
//! between them, which importance sampling gives.

use rbm_core::{Result, gathered};
use rbm_data::{Dataset, from_states, starts_of};
use rbm_kernels::{Key, Layer, Parameters, PerLayer, Rbm, Span, States};
use rbm_model::{Model, model_of, rbm_of};
use rbm_modes::{Landscape, State};

use super::cells::Chain;
use super::tally::{Region, Tally};
use crate::ais::Estimate;

/// The most that the squares of all weights between parts may add up to.
const MAX_CUT: f64 = 1.0;
/// Splitting costs a second round of AIS, so it must leave no part larger than this share.
const LARGEST_SHARE: f64 = 0.8;
/// The least share of the draws that weigh the cut that must be effective.
const LEAST_EFFECTIVE: f64 = 0.1;

/// The units of one part.
#[derive(Clone, Default)]
pub struct Part(PerLayer<Vec<usize>>);

impl Part {
    pub fn model(&self, whole: &Model) -> Result<Model> {
        let (Self(units), Rbm { visible, parameters }) = (self, rbm_of(whole));
        let width = whole.units(Layer::Hidden);
        let row = |i: usize| units.hidden.iter().map(move |j| parameters.weights[i * width + j]);
        let chosen = |layer, values: &[f32]| -> Vec<f32> {
            units[layer].iter().map(|&unit| values[unit]).collect()
        };
        let bias = PerLayer::from_fn(|layer| chosen(layer, &parameters.bias[layer]));
        let offset = PerLayer::from_fn(|layer| chosen(layer, &whole.offset(layer)));
        let weights = units.visible.iter().copied().flat_map(row);
        let weights = gathered(bias.visible.len() * bias.hidden.len(), weights)?;
        let own = visible.keeping(|unit| units.visible.binary_search(&unit).is_ok());
        let mut model = model_of(own, Parameters { weights, bias, precision: None })?;
        model.recenter(&offset.visible, &offset.hidden)?;
        Ok(model)
    }

    /// The rows of its `model`.
    pub fn data(&self, whole: &Dataset, model: &Model, seed: u64) -> Result<Dataset> {
        let (all, units) = (starts_of(whole, seed)?, &self.0.visible);
        let mut own = States::zeros(all.rows(), &rbm_of(model).visible)?;
        for row in 0..all.rows() {
            own.set_row(row, &Vec::from_iter(units.iter().map(|&unit| all.get(row, unit))));
        }
        from_states(own, &model.provenance().reading, Key(seed))
    }
}

/// A model's parts.
pub struct Split {
    pub parts: Vec<Part>,
    layer: Layer,
    /// The sum of the negative weights between parts: the least that they add to any ln p*. Those of a
    /// Gaussian unit have no such bound.
    least_cut: f64,
}

impl Split {
    /// Each column of the other layer goes with its strongest connection. Then groups are joined,
    /// the most strongly tied first, until the weights between them are small.
    pub fn of(landscape: &Landscape) -> Result<Option<Self>> {
        let units = landscape.units();
        let pairs = (0..units * units).map(|at| (0.0, [at / units, at % units]));
        Ok(Self::by_ties(landscape, gathered(units * units, pairs)?))
    }

    /// `ties` has a zero for each pair of units.
    fn by_ties(landscape: &Landscape, mut ties: Vec<(f64, [usize; 2])>) -> Option<Self> {
        let (marginal, units, layer) = (&landscape.marginal, landscape.units(), landscape.layer);
        let weight = |unit: usize, other: usize| f64::from(marginal.weights_of(unit)[other]);
        let owner = |Span { units: others, .. }: Span| {
            let strength =
                |unit| others.clone().map(|other| weight(unit, other).powi(2)).sum::<f64>();
            let strongest = (0..units).max_by(|&a, &b| strength(a).total_cmp(&strength(b)));
            std::iter::repeat_n(strongest.unwrap_or(0), others.len())
        };
        let owners: Vec<usize> = marginal.other_units().spans().flat_map(owner).collect();

        for unit in 0..units {
            for (other, &owner) in owners.iter().enumerate().filter(|(_, owner)| **owner != unit) {
                ties[unit.min(owner) * units + unit.max(owner)].0 += weight(unit, other).powi(2);
            }
        }
        ties.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(a.1.cmp(&b.1)));
        ties.retain(|(tie, _)| *tie > 0.0);
        let groups_by = |strongest: usize| {
            let mut groups: Vec<usize> = (0..units).collect();
            for (_, pair) in ties.iter().rev().take(strongest) {
                let [kept, joined] = pair.map(|unit| groups[unit]);
                if kept != joined {
                    groups.iter_mut().filter(|it| **it == joined).for_each(|it| *it = kept);
                }
            }
            groups
        };
        // The cut shrinks with every tie that is joined, so bisection finds how many must be.
        let (mut least, mut most) = (0, ties.len());
        while least < most {
            let (middle, groups) = (least.midpoint(most), groups_by(least.midpoint(most)));
            let cut = ties.iter().filter(|(_, [a, b])| groups[*a] != groups[*b]).map(|it| it.0);
            (least, most) =
                if cut.sum::<f64>() <= MAX_CUT { (least, middle) } else { (middle + 1, most) };
        }
        let mut groups = groups_by(least);

        let mut parts = vec![Part::default(); units];
        for (other, &owner) in owners.iter().enumerate() {
            parts[groups[owner]].0[layer.other()].push(other);
        }
        for (unit, group) in groups.clone().into_iter().enumerate() {
            // A group that owns nothing in the other layer is no model by itself.
            let is_whole = !parts[group].0[layer.other()].is_empty();
            groups[unit] = if is_whole { group } else { groups[owners[0]] };
            parts[groups[unit]].0[layer].push(unit);
        }
        parts.retain(|part| !part.0[layer].is_empty());

        let cut = |unit| {
            owners
                .iter()
                .enumerate()
                .filter(|(_, owner)| groups[**owner] != groups[unit])
                .map(|(other, _)| match weight(unit, other) {
                    w if w != 0.0 && marginal.other_units().precision(other) > 0.0 => {
                        f64::NEG_INFINITY
                    }
                    w => w.min(0.0),
                })
                .sum::<f64>()
        };
        let largest = parts.iter().map(|part| part.0[layer].len()).max()?;
        (largest as f64 <= LARGEST_SHARE * units as f64).then(|| Self {
            parts,
            layer,
            least_cut: (0..units).map(cut).sum(),
        })
    }

    /// The whole model's tally, or `None` if the cut is too strong to be weighed by
    /// `count` draws.
    pub fn join(
        &self,
        parts: &[(Tally, Landscape)],
        whole: &Landscape,
        count: usize,
        key: Key,
    ) -> Result<Option<Tally>> {
        let mut log_ratios = vec![0.0; count];
        let mut draws = vec![State::from_fn(whole.units(), |_| false); count];
        for (number, (tally, landscape)) in parts.iter().enumerate() {
            let states = tally.draws(count, key.branch(number as u64))?;
            for (at, log_weight) in landscape.log_weights(&states)?.into_iter().enumerate() {
                self.put(number, &states[at], &mut draws[at]);
                log_ratios[at] -= log_weight;
            }
        }
        for (log_ratio, log_weight) in log_ratios.iter_mut().zip(whole.log_weights(&draws)?) {
            *log_ratio += log_weight;
        }
        let cut = Estimate::of_mean(&log_ratios)?;
        if cut.effective_samples < LEAST_EFFECTIVE * count as f64 {
            return Ok(None);
        }

        let mut top = draws[0].clone();
        parts
            .iter()
            .enumerate()
            .for_each(|(number, (tally, _))| self.put(number, tally.top(), &mut top));
        let mut regions = Vec::new();
        for (number, (tally, _)) in parts.iter().enumerate() {
            for mode in &tally.regions {
                let mut state = top.clone();
                self.put(number, &mode.state, &mut state);
                regions.push(Region { state, ..*mode });
            }
        }
        let sum =
            |value: fn(&Tally) -> f64| parts.iter().map(|(tally, _)| value(tally)).sum::<f64>();
        let apart = sum(|tally| tally.log_z);
        let term = |(end, log_ratio): (State, f64)| Chain {
            end,
            log_mass: apart + log_ratio - (count as f64).ln(),
        };
        Ok(Some(Tally {
            log_z: apart + cut.value,
            variance: sum(|tally| tally.variance) + cut.std_error.powi(2),
            lower_bound: whole
                .mean_field_bound(&top)
                .max(sum(|tally| tally.lower_bound) + self.least_cut),
            terms: draws.into_iter().zip(log_ratios).map(term).collect(),
            summed: 0,
            squared_shares: parts.iter().fold(cut.effective_samples.recip(), |most, (tally, _)| {
                most.max(tally.squared_shares)
            }),
            regions,
            is_contradicted: parts.iter().any(|(tally, _)| tally.is_contradicted),
        }))
    }

    /// Writes one part's state into a state of the whole.
    fn put(&self, part: usize, state: &State, whole: &mut State) {
        for (own, &unit) in self.parts[part].0[self.layer].iter().enumerate() {
            if whole.get(unit) != state.get(own) {
                whole.flip(unit);
            }
        }
    }
}
