//! ln p* over the states of one layer, with the other summed out.

use rbm_core::{Result, error};
use rbm_kernels::math::{add_multiple, products};
use rbm_kernels::{Cpu, Flips, Layer, Rbm, Threads};
use rbm_model::Marginal;

use crate::State;

/// The rounds of mean-field updates. The bound holds after any number.
const MEAN_FIELD_ROUNDS: usize = 20;

/// A model, seen from its smaller binary layer: a search of the larger one falls far short.
pub struct Landscape {
    /// That layer.
    pub layer: Layer,
    /// Its parameters.
    pub marginal: Marginal,
    flips: Flips,
    /// Those that share the work on it.
    pub threads: Threads,
}

/// A state, with what makes the next flip cheap.
#[derive(Clone)]
pub(crate) struct Position {
    pub state: State,
    linear: f64,
    inputs: Vec<f64>,
}

impl Landscape {
    /// The landscape of a machine.
    pub fn new(cpu: &Cpu, rbm: &Rbm<'_>) -> Result<Self> {
        Self::of_layer(cpu, rbm, rbm.smaller_layer())
    }

    /// The same, seen from either layer.
    pub fn of_layer(cpu: &Cpu, rbm: &Rbm<'_>, layer: Layer) -> Result<Self> {
        let marginal = Marginal::new(rbm, layer)?;
        let refusal = || error!(InvalidData, "the search for modes needs binary units");
        let flips = Flips::new(cpu, marginal.view().ok_or_else(refusal)?)?;
        Ok(Self { layer, marginal, flips, threads: cpu.threads().clone() })
    }

    /// The number of units in a state.
    pub fn units(&self) -> usize {
        self.marginal.bias().len()
    }

    /// ln p*(s) of each state.
    pub fn log_weights(&self, states: &[State]) -> Result<Vec<f64>> {
        self.marginal.map_rows(states.len(), &self.threads, |row, inputs| {
            self.marginal.log_weight(states[row].ones(), inputs)
        })
    }

    /// The means of the visible units, given a state.
    pub fn visible_means(&self, state: &State) -> Vec<f32> {
        if self.layer == Layer::Visible {
            return (0..self.units()).map(|unit| state.get(unit).into()).collect();
        }
        self.marginal.other_means(state.ones()).into_iter().map(|mean| mean as f32).collect()
    }

    /// The best [`mean_field_bound`](Self::mean_field_bound) from any of these `states`.
    pub fn best_bound(&self, states: &[&State]) -> f64 {
        let work = states.len() * MEAN_FIELD_ROUNDS * self.work();
        let bounds = self.threads.map(work, states.len(), |at| self.mean_field_bound(states[at]));
        bounds.into_iter().fold(f64::NEG_INFINITY, f64::max)
    }

    /// A lower bound on ln Z: the mean-field one, for independent units that start at `state`.
    ///
    /// For means q of this layer it is bias · q + the other layer's term given q + the entropy of q.
    pub fn mean_field_bound(&self, state: &State) -> f64 {
        let Self { marginal, .. } = self;
        let weights = Vec::from_iter((0..self.units()).map(|unit| marginal.weights_of(unit)));
        let (mut others, mut bound) = (self.at(state).inputs, f64::NEG_INFINITY);
        for _ in 0..MEAN_FIELD_ROUNDS {
            marginal.other_units().activate(&mut others);
            let pulls = products(&weights, &others);
            let mut own: Vec<f64> = pulls.iter().zip(marginal.bias()).map(|(x, b)| x + b).collect();
            // The entropy of units with inputs x and means q is their term less q · x.
            let mut own_terms = marginal.units().log_sum(&own);
            marginal.units().activate(&mut own);
            others.copy_from_slice(marginal.other_bias());
            for (unit, (mean, pull)) in own.into_iter().zip(pulls).enumerate() {
                own_terms -= mean * pull;
                add_multiple(&mut others, mean, weights[unit]);
            }
            bound = bound.max(own_terms + marginal.other_units().log_sum(&others));
        }
        bound
    }

    pub(crate) fn log_weight(&self, position: &Position) -> f64 {
        position.linear + self.marginal.other_units().log_sum(&position.inputs)
    }

    pub(crate) fn at(&self, state: &State) -> Position {
        let mut inputs = vec![0.0; self.marginal.other_bias().len()];
        let linear = self.marginal.inputs(state.ones(), &mut inputs);
        Position { state: state.clone(), linear, inputs }
    }

    pub(crate) fn flip(&self, position: &mut Position, unit: usize) {
        let sign = if position.state.get(unit) { -1.0 } else { 1.0 };
        position.state.flip(unit);
        position.linear += sign * self.marginal.bias()[unit];
        add_multiple(&mut position.inputs, sign, self.marginal.weights_of(unit));
    }

    /// About what each single flip would add to ln p*.
    pub(crate) fn gains(&self, position: &Position) -> Vec<f64> {
        self.flips.gains(&position.state.0, &position.inputs)
    }

    /// The vector operations of one evaluation of a state and its flips.
    pub(crate) fn work(&self) -> usize {
        self.marginal.other_bias().len() * (20 + self.units() / 8)
    }
}
