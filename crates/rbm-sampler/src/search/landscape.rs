//! ln p* over the states of one layer, with the other summed out.

use rbm_core::Result;
use rbm_kernels::math::{sigmoid, softplus, softplus_sum};
use rbm_kernels::{BitMatrix, Cpu, Flips, Layer, Marginal, Parameters, Threads};

/// The rounds of mean-field updates. The bound holds after any number.
const MEAN_FIELD_ROUNDS: usize = 20;

/// A state of one layer, packed like a row of a [`BitMatrix`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub Vec<u64>);

impl State {
    /// The state of this many `units` in which those with `is_on` are on.
    pub fn from_fn(units: usize, mut is_on: impl FnMut(usize) -> bool) -> Self {
        let mut state = Self(vec![0; units.div_ceil(64)]);
        (0..units).filter(|&unit| is_on(unit)).for_each(|unit| state.flip(unit));
        state
    }

    /// Each row of `bits`.
    pub fn rows(bits: &BitMatrix) -> Vec<Self> {
        (0..bits.rows()).map(|row| Self(bits.row(row).to_vec())).collect()
    }

    /// States of this many `units`, as rows.
    pub fn matrix(states: &[Self], units: usize) -> Result<BitMatrix> {
        BitMatrix::from_fn(states.len(), units, |row, unit| states[row].get(unit))
    }

    /// Whether a unit is on.
    pub fn get(&self, unit: usize) -> bool {
        self.0[unit / 64] >> (unit % 64) & 1 == 1
    }

    /// Turns a unit on if it is off, and off if it is on.
    pub fn flip(&mut self, unit: usize) {
        self.0[unit / 64] ^= 1 << (unit % 64);
    }

    /// The units that are on.
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        (0..64 * self.0.len()).filter(|&unit| self.get(unit))
    }

    /// The number of units in which two states differ.
    pub fn distance(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a ^ b).count_ones()).sum()
    }
}

/// A model, seen from its smaller layer: a search of the larger one falls far short.
pub struct Landscape {
    /// That layer.
    pub layer: Layer,
    /// Its parameters.
    pub marginal: Marginal,
    flips: Flips,
    pub(super) threads: Threads,
}

/// A state, with what makes the next flip cheap.
#[derive(Clone)]
pub(super) struct Position {
    pub state: State,
    linear: f64,
    inputs: Vec<f64>,
}

impl Position {
    pub fn log_weight(&self) -> f64 {
        self.linear + softplus_sum(&self.inputs)
    }
}

impl Landscape {
    /// The landscape of a model with these parameters.
    pub fn new(cpu: &Cpu, parameters: &Parameters) -> Result<Self> {
        Self::of_layer(cpu, parameters, parameters.smaller_layer())
    }

    /// The same, seen from either layer.
    pub fn of_layer(cpu: &Cpu, parameters: &Parameters, layer: Layer) -> Result<Self> {
        let marginal = Marginal::new(parameters, layer)?;
        let flips = Flips::new(cpu, &marginal)?;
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
        match self.layer {
            Layer::Visible => (0..self.units()).map(|unit| state.get(unit).into()).collect(),
            Layer::Hidden => self.at(state).inputs.iter().map(|&x| sigmoid(x) as f32).collect(),
        }
    }

    /// A lower bound on ln Z: the mean-field one, for independent units that start at `state`.
    ///
    /// For means q of this layer it is bias · q + Σ softplus(input given q) + the entropy of q.
    pub fn mean_field_bound(&self, state: &State) -> f64 {
        let Self { marginal, .. } = self;
        let (mut inputs, mut bound) = (self.at(state).inputs, f64::NEG_INFINITY);
        for _ in 0..MEAN_FIELD_ROUNDS {
            let others: Vec<f64> = inputs.iter().map(|&input| sigmoid(input)).collect();
            inputs.copy_from_slice(marginal.other_bias());
            let mut own_terms = 0.0;
            for (unit, bias) in marginal.bias().iter().enumerate() {
                let weights = marginal.weights_of(unit).iter().map(|&weight| f64::from(weight));
                let pull: f64 = weights.clone().zip(&others).map(|(w, mean)| w * mean).sum();
                let mean = sigmoid(bias + pull);
                // The entropy of a unit with input x and mean q is softplus(x) − qx.
                own_terms += softplus(bias + pull) - mean * pull;
                inputs.iter_mut().zip(weights).for_each(|(input, w)| *input += mean * w);
            }
            bound = bound.max(own_terms + softplus_sum(&inputs));
        }
        bound
    }

    pub(super) fn at(&self, state: &State) -> Position {
        let mut inputs = vec![0.0; self.marginal.other_bias().len()];
        let linear = self.marginal.inputs(state.ones(), &mut inputs);
        Position { state: state.clone(), linear, inputs }
    }

    pub(super) fn flip(&self, position: &mut Position, unit: usize) {
        let sign = if position.state.get(unit) { -1.0 } else { 1.0 };
        position.state.flip(unit);
        position.linear += sign * self.marginal.bias()[unit];
        for (input, &weight) in position.inputs.iter_mut().zip(self.marginal.weights_of(unit)) {
            *input += sign * f64::from(weight);
        }
    }

    /// About what each single flip would add to ln p*.
    pub(super) fn gains(&self, position: &Position) -> Vec<f64> {
        self.flips.gains(&position.state.0, &position.inputs)
    }

    /// The vector operations of one look at a state and its flips.
    pub(super) fn work(&self) -> usize {
        self.marginal.other_bias().len() * (20 + self.units() / 8)
    }
}
