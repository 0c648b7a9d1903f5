//! Energies and conditionals. They are computed in f64, on the processor.

use rbm_context::Context;
use rbm_core::{Result, ensure, filled};
use rbm_data::{Dataset, check_complete};
use rbm_kernels::{Layer, Threads};
use rbm_options::{Options, RunOptions};

use crate::{Marginal, Model, check_width, encode, rbm_of};

impl Model {
    /// E(v, h) = −vᵀWh − bᵀv − cᵀh, for each row of `visible` with the same row of `hidden`.
    pub fn energy(
        &self,
        visible: &Dataset,
        hidden: &Dataset,
        run: &RunOptions,
    ) -> Result<Vec<f64>> {
        run.check()?;
        let marginal = marginal_for(self, Layer::Visible, visible)?;
        check_width(self, Layer::Hidden, hidden)?;
        ensure!(
            visible.rows() == hidden.rows(),
            ShapeMismatch,
            "there are {} visible states but {} hidden ones",
            visible.rows(),
            hidden.rows()
        );
        let v = encode(marginal.units(), visible, run.seed)?;
        let h = encode(marginal.other_units(), hidden, !run.seed)?;
        marginal.map_rows(v.rows(), Context::new(run).threads(), |row, inputs| {
            let visible_term = marginal.inputs(v.ones(row), inputs);
            -visible_term - h.ones(row).map(|unit| inputs[unit]).sum::<f64>()
        })
    }

    /// The free energy −ln p*(s) of each row, as a state s of `layer`.
    ///
    /// For the visible layer that is −bᵀv − Σⱼ softplus(c + Wᵀv)ⱼ, and ln p(v) = −F(v) − ln Z.
    pub fn free_energy(
        &self,
        layer: Layer,
        states: &Dataset,
        run: &RunOptions,
    ) -> Result<Vec<f64>> {
        run.check()?;
        let found = log_weights(self, layer, states, run.seed, Context::new(run).threads())?;
        Ok(found.into_iter().map(|log_weight| -log_weight).collect())
    }

    /// The probability that each unit of `layer` is on, given each row as the other layer:
    /// σ(c + Wᵀv) or σ(b + Wh), row after row. Rows of probabilities are taken as they are.
    pub fn conditional(&self, layer: Layer, given: &Dataset, run: &RunOptions) -> Result<Vec<f32>> {
        run.check()?;
        conditional_means(self, layer, given, Context::new(run).threads())
    }
}

/// ln p*(s) of each whole row, as a state s of `layer`.
pub fn log_weights(
    model: &Model,
    layer: Layer,
    rows: &Dataset,
    seed: u64,
    threads: &Threads,
) -> Result<Vec<f64>> {
    let marginal = marginal_for(model, layer, rows)?;
    marginal.log_weights(&*encode(marginal.units(), rows, seed)?, threads)
}

/// [`Model::conditional`] on the caller's threads.
pub fn conditional_means(
    model: &Model,
    layer: Layer,
    given: &Dataset,
    threads: &Threads,
) -> Result<Vec<f32>> {
    let marginal = marginal_for(model, layer.other(), given)?;
    check_complete(given)?;
    let mut means = filled(0.0, given.rows(), model.units(layer))?;
    let work = means.len().saturating_mul(given.columns() / 8);
    threads.for_each(work, means.chunks_mut(model.units(layer)).enumerate(), |(row, means)| {
        let (rest, _) = marginal.given(&marginal.units().encode(&given.row(row)));
        let mut inputs = rest.other_bias().to_vec();
        marginal.other_units().activate(&mut inputs);
        means.iter_mut().zip(inputs).for_each(|(mean, value)| *mean = value as f32);
    });
    Ok(means)
}

/// The view from `layer`, if `rows` can be its states.
fn marginal_for(model: &Model, layer: Layer, rows: &Dataset) -> Result<Marginal> {
    check_width(model, layer, rows)?;
    Marginal::new(&rbm_of(model), layer)
}
