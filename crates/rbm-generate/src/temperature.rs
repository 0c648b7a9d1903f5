//! Samples of p(v)^β, where β is one over the temperature.
//!
//! With n copies of each hidden unit, and their inputs x scaled by a = β / n, an RBM q has
//!
//! ```text
//! β ln p*(v) − ln q*(v) = Σⱼ β softplus xⱼ − n softplus a xⱼ
//! ```
//!
//! That excess is zero for a whole β (Tubiana, Cocco and Monasson, 2019). Otherwise only hidden units
//! that are in doubt add to it, and population annealing (Hukushima and Iba, 2003) takes samples of q the
//! rest of the way.

use rand::RngExt;
use rbm_core::{ProgressSink, Result, gathered};
use rbm_kernels::math::central_moment;
use rbm_kernels::{Cpu, Device, Key, Layer, Parameters, PerLayer, States};
use rbm_model::{Marginal, Model, model_of, rbm_of};
use rbm_partition::resampled;
use rbm_sampler::draw_layer;

/// The standard deviation of the log weights in one stage, which keeps four fifths of the population.
const SPREAD: f64 = 0.5;
/// The Metropolis moves after each stage.
const MOVES: u64 = 8;
/// The population is so many times the samples, within these limits, and never fewer than they.
const POPULATION: (usize, [usize; 2]) = (4, [1024, 10_000]);

pub(crate) struct Tempered {
    model: Model,
    beta: f64,
    copies: usize,
    /// The RBM q.
    pub nearest: Model,
}

impl Tempered {
    pub fn new(model: Model, temperature: f64) -> Result<Self> {
        let beta = temperature.recip();
        let copies = (beta.round() as usize).max(1);
        if temperature == 1.0 {
            return Ok(Self { nearest: model.clone(), model, beta, copies });
        }
        let (rbm, hidden) = (rbm_of(&model), model.units(Layer::Hidden));
        let Parameters { weights, bias, precision } = rbm.parameters;
        let raised = |values: &Vec<f32>| values.iter().map(|it| it * beta as f32).collect();
        let copied = |values: &[f32]| {
            let rows = values.chunks(hidden).flat_map(|row| (0..copies).flat_map(move |_| row));
            gathered(values.len() * copies, rows.map(|it| it * (beta / copies as f64) as f32))
        };
        let parameters = Parameters {
            weights: copied(weights)?,
            bias: PerLayer { visible: raised(&bias.visible), hidden: copied(&bias.hidden)? },
            precision: precision.as_ref().map(raised),
        };
        let nearest = model_of(rbm.visible, parameters)?;
        Ok(Self { model, beta, copies, nearest })
    }

    /// Whether samples of q need no correction.
    pub fn is_whole(&self) -> bool {
        (self.beta - self.copies as f64).abs() < 1e-9
    }

    /// The samples of q from which `count` of p^β are made.
    pub fn population(&self, count: usize) -> usize {
        let (times, [least, most]) = POPULATION;
        if self.is_whole() {
            count
        } else {
            count.saturating_mul(times).clamp(least, most).max(count)
        }
    }

    /// `count` samples of p^β from a `population` of q. Also returns Σ share² over the members that they
    /// descend from, which is one over the draws that they are worth at least.
    pub fn corrected(
        &self,
        cpu: &Cpu,
        mut population: States,
        count: usize,
        key: Key,
        sink: &mut ProgressSink<'_>,
    ) -> Result<(States, f64)> {
        let marginal = Marginal::new(&rbm_of(&self.model), Layer::Visible)?;
        let (machine, size) = (cpu.write_machine(&rbm_of(&self.nearest))?, population.rows());
        let excess_of = |states: &States| {
            marginal.map_rows(states.rows(), cpu.threads(), |row, inputs| {
                marginal.inputs(states.active(row), inputs);
                let (hidden, copies) = (marginal.other_units(), self.copies as f64);
                let wanted = self.beta * hidden.log_sum(inputs);
                inputs.iter_mut().for_each(|input| *input *= self.beta / copies);
                wanted - copies * hidden.log_sum(inputs)
            })
        };
        let (mut excess, mut ancestors) = (excess_of(&population)?, Vec::from_iter(0..size));
        let (mut left, mut random) = (1.0, key.generator());
        while left > 0.0 {
            let step = (SPREAD / central_moment(&excess, 2).sqrt()).min(left);
            left -= step;
            let log_weights = Vec::from_iter(excess.iter().map(|it| step * it));
            let places =
                resampled(&log_weights, if left > 0.0 { size } else { count }, &mut random)?;
            population = population.select(places.iter().copied())?;
            (excess, ancestors) = places.iter().map(|&at| (excess[at], ancestors[at])).unzip();
            // A Gibbs step of q is reversible under q, so the excess alone decides its acceptance.
            for _ in 0..MOVES {
                sink.now_and_then((1000.0 * (1.0 - left)) as u64, 1000)?;
                let hidden =
                    draw_layer(cpu, &machine, Layer::Hidden, &population, Key(random.random()))?;
                let offers =
                    draw_layer(cpu, &machine, Layer::Visible, &hidden, Key(random.random()))?;
                for (row, offered) in excess_of(&offers)?.into_iter().enumerate() {
                    if random.random::<f64>().ln() < (1.0 - left) * (offered - excess[row]) {
                        population.copy_row(row, &offers, row);
                        excess[row] = offered;
                    }
                }
            }
        }
        ancestors.sort_unstable();
        let families = ancestors.chunk_by(|a, b| a == b);
        Ok((population, families.map(|it| (it.len() as f64 / count as f64).powi(2)).sum()))
    }
}
