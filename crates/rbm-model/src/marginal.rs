//! One layer's states with the other layer summed out, in f64.

use rbm_core::{Result, copied, filled, gathered, reserve};
use rbm_kernels::math::{add_multiple, log_sum_exp};
use rbm_kernels::{Active, Kind, Layer, Parameters, PerLayer, Rbm, States, Threads, Units, View};

use crate::{Model, model_of};

/// The rows that one task evaluates.
const TASK_ROWS: usize = 16;

/// The parameters, seen from one layer.
#[derive(Clone, Debug)]
pub struct Marginal {
    units: Units,
    other_units: Units,
    /// A row for each of this layer's units.
    weights: Vec<f32>,
    bias: Vec<f64>,
    other_bias: Vec<f64>,
}

impl Marginal {
    /// The view from `layer`.
    pub fn new(rbm: &Rbm<'_>, layer: Layer) -> Result<Self> {
        let parameters = rbm.parameters;
        let widened = |layer| parameters.bias[layer].iter().map(|&bias| f64::from(bias)).collect();
        let mut weights = Vec::new();
        reserve(&mut weights, parameters.weights.len(), 1)?;
        for unit in 0..parameters.units(layer) {
            weights.extend(parameters.weights_of(layer, unit));
        }
        let [units, other_units] = [layer, layer.other()].map(|layer| rbm.units(layer));
        let [bias, other_bias] = [layer, layer.other()].map(widened);
        Ok(Self { units, other_units, weights, bias, other_bias })
    }

    /// The view from the units whose value is NaN, with the others fixed at theirs. Also returns
    /// the fixed units' term of ln p*.
    pub fn given(&self, values: &[f32]) -> Result<(Self, f64)> {
        let mut free = Self {
            units: self.units.missing_in(values),
            other_units: self.other_units.clone(),
            weights: Vec::new(),
            bias: Vec::new(),
            other_bias: self.other_bias.clone(),
        };
        reserve(&mut free.weights, free.units.count(), self.other_bias.len())?;
        let mut fixed = 0.0;
        for (unit, &value) in values.iter().enumerate().filter(|(_, value)| **value != 0.0) {
            if value.is_nan() {
                free.weights.extend(self.weights_of(unit));
                free.bias.push(self.bias[unit]);
            } else {
                fixed += self.units.own_term(&self.bias, (unit, value.into()));
                add_multiple(&mut free.other_bias, value.into(), self.weights_of(unit));
            }
        }
        Ok((free, fixed))
    }

    /// The model whose visible layer this is, in f32.
    pub fn model(&self) -> Result<Model> {
        let narrowed = |values: &Vec<f64>| values.iter().map(|&value| value as f32).collect();
        let bias = PerLayer { visible: narrowed(&self.bias), hidden: narrowed(&self.other_bias) };
        let weights = copied(&self.weights)?;
        model_of(self.units.clone(), Parameters { weights, bias, precision: None })
    }

    /// The view from the other layer.
    pub fn transposed(&self) -> Result<Self> {
        let others = self.other_bias.len();
        let column = |other| self.weights.iter().skip(other).step_by(others).copied();
        Ok(Self {
            units: self.other_units.clone(),
            other_units: self.units.clone(),
            weights: gathered(self.weights.len(), (0..others).flat_map(column))?,
            bias: self.other_bias.clone(),
            other_bias: self.bias.clone(),
        })
    }

    /// The view that the kernels' tables take, if this layer is binary.
    pub fn view(&self) -> Option<View<'_>> {
        View::new([&self.units, &self.other_units], &self.weights, [&self.bias, &self.other_bias])
    }

    /// This layer's units.
    pub fn units(&self) -> &Units {
        &self.units
    }

    /// The other layer's units.
    pub fn other_units(&self) -> &Units {
        &self.other_units
    }

    /// This layer's biases.
    pub fn bias(&self) -> &[f64] {
        &self.bias
    }

    /// The other layer's biases.
    pub fn other_bias(&self) -> &[f64] {
        &self.other_bias
    }

    /// The weights from one unit to the other layer.
    #[inline]
    pub fn weights_of(&self, unit: usize) -> &[f32] {
        &self.weights[unit * self.other_bias.len()..][..self.other_bias.len()]
    }

    /// For the state in which the units `on` are not zero, writes the other layer's inputs and returns
    /// what those units add to ln p* by themselves.
    #[inline]
    pub fn inputs(&self, on: impl Iterator<Item: Active>, inputs: &mut [f64]) -> f64 {
        inputs.copy_from_slice(&self.other_bias);
        on.map(Active::pair).fold(0.0, |own, (unit, value)| {
            add_multiple(inputs, value, self.weights_of(unit));
            own + self.units.own_term(&self.bias, (unit, value))
        })
    }

    /// The other layer's means, for the same state.
    pub fn other_means(&self, on: impl Iterator<Item: Active>) -> Vec<f64> {
        let mut means = vec![0.0; self.other_bias.len()];
        self.inputs(on, &mut means);
        self.other_units.activate(&mut means);
        means
    }

    /// ln p*(s) = bias · s + the other layer's term, leaving that layer's inputs in `inputs`.
    #[inline]
    pub fn log_weight(&self, on: impl Iterator<Item: Active>, inputs: &mut [f64]) -> f64 {
        self.inputs(on, inputs) + self.other_units.log_sum(inputs)
    }

    /// Shows `sink`, column by column, what ln p* of a row of `states` would gain if that cell alone took
    /// each of its values, in the order of their codes. Its own value gains nothing, and a Gaussian
    /// column has no list of values.
    pub fn single_changes(&self, states: &States, row: usize, mut sink: impl FnMut(&[f64])) {
        let [mut inputs, mut changed] = [(); 2].map(|()| vec![0.0; self.other_bias.len()]);
        self.inputs(states.active(row), &mut inputs);
        let (before, mut gains) = (self.other_units.log_sum(&inputs), Vec::new());
        for span in self.units.spans() {
            let own = span.cell_in(states, row) as usize;
            let gain = |code: usize| {
                changed.copy_from_slice(&inputs);
                let mut linear = 0.0;
                for (unit, sign) in [(span.unit_of(own), -1.0), (span.unit_of(code), 1.0)] {
                    let Some(unit) = unit else { continue };
                    linear += sign * self.bias[unit];
                    add_multiple(&mut changed, sign, self.weights_of(unit));
                }
                if code == own { 0.0 } else { linear + self.other_units.log_sum(&changed) - before }
            };
            gains.clear();
            gains.extend((0..span.kind.values()).map(gain));
            sink(&gains);
        }
    }

    /// Σ ln p(a cell | the others) over the cells of a row of `states`.
    pub fn pseudo_likelihood(&self, states: &States, row: usize) -> f64 {
        let mut sum = 0.0;
        self.single_changes(states, row, |gains| {
            sum -= if gains.is_empty() { 0.0 } else { log_sum_exp(gains.iter().copied()) };
        });
        let gaussians = self.units.spans().filter(|span| span.kind == Kind::Gaussian);
        gaussians.fold(sum, |sum, span| sum - self.log_integral(states, row, span.units.start))
    }

    /// ln ∫ p*(the row with one Gaussian `unit` at v) / p*(the row) dv. That is a mixture of normal
    /// distributions with one σ, for which a sum in steps of σ / 2 is exact to rounding.
    fn log_integral(&self, states: &States, row: usize, unit: usize) -> f64 {
        let (weights, precision) = (self.weights_of(unit), self.units.precision(unit));
        let [mut inputs, mut changed] = [(); 2].map(|()| vec![0.0; self.other_bias.len()]);
        self.inputs(states.active(row), &mut inputs);
        let own = f64::from(states.get(row, unit));
        let mut log_weight = |value: f64| {
            changed.copy_from_slice(&inputs);
            add_multiple(&mut changed, value - own, weights);
            self.units.own_term(&self.bias, (unit, value)) + self.other_units.log_sum(&changed)
        };
        let (before, step) = (log_weight(own), 0.5 / precision.sqrt());
        let [first, last] =
            [(f32::min as fn(f32, f32) -> f32, -16), (f32::max, 16)].map(|(side, margin)| {
                let input =
                    self.bias[unit] + weights.iter().map(|&w| f64::from(side(w, 0.0))).sum::<f64>();
                (input / precision / step) as i64 + margin
            });
        log_sum_exp((first..=last).map(|at| log_weight(at as f64 * step))) + step.ln() - before
    }

    /// `value(row, scratch)` for each row, where `scratch` has room for the other layer's inputs.
    pub fn map_rows(
        &self,
        rows: usize,
        threads: &Threads,
        value: impl Fn(usize, &mut [f64]) -> f64 + Sync,
    ) -> Result<Vec<f64>> {
        let mut values = filled(0.0, rows, 1)?;
        let work = rows.saturating_mul(self.weights.len() / 8);
        threads.for_each(work, values.chunks_mut(TASK_ROWS).enumerate(), |(task, values)| {
            let mut scratch = vec![0.0; self.other_bias.len()];
            for (slot, row) in values.iter_mut().zip(task * TASK_ROWS..) {
                *slot = value(row, &mut scratch);
            }
        });
        Ok(values)
    }
}
