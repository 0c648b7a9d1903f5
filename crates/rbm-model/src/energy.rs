//! Energies and conditionals. They are computed in f64, on the processor.

use std::sync::OnceLock;

use rbm_context::Context;
use rbm_core::{Result, ensure, filled};
use rbm_data::{Dataset, check_complete, log_jacobians, states_of};
use rbm_dense::Dense;
use rbm_kernels::{Layer, Threads};
use rbm_options::{Options, RunOptions};

use crate::{Marginal, Model, rbm_of, rows_for};

/// The rows of one dense product. It is fixed, so that rounding does not depend on the threads.
const TASK_ROWS: usize = 64;

impl Model {
    /// E(v, h) = −vᵀWh − bᵀv − cᵀh, for each row of `visible` with the same row of `hidden`. Gaussian
    /// units add P v² / 2, and e⁻ᴱ / Z is a density in the units of the data.
    pub fn energy(
        &self,
        visible: &Dataset,
        hidden: &Dataset,
        run: &RunOptions,
    ) -> Result<Vec<f64>> {
        run.check()?;
        let (marginal, visible) = marginal_for(self, Layer::Visible, visible)?;
        let hidden = rows_for(self, Layer::Hidden, hidden)?;
        ensure!(
            visible.rows() == hidden.rows(),
            ShapeMismatch,
            "there are {} visible states but {} hidden ones",
            visible.rows(),
            hidden.rows()
        );
        let (v, h) = (states_of(&visible, run.seed)?, states_of(&hidden, !run.seed)?);
        let jacobians = log_jacobians(&visible)?;
        marginal.map_rows(v.rows(), Context::new(run).threads(), |row, inputs| {
            let visible_term = marginal.inputs(v.active(row), inputs) + jacobians[row];
            -visible_term - h.bits().ones(row).map(|unit| inputs[unit]).sum::<f64>()
        })
    }

    /// The free energy −ln p*(s) of each row, as a state s of `layer`.
    ///
    /// For the visible layer that is −bᵀv − Σⱼ softplus(c + Wᵀv)ⱼ, and ln p(v) = −F(v) − ln Z.
    /// With real or binned columns, that is a density in the units of the data.
    pub fn free_energy(
        &self,
        layer: Layer,
        states: &Dataset,
        run: &RunOptions,
    ) -> Result<Vec<f64>> {
        run.check()?;
        let states = rows_for(self, layer, states)?;
        let found = log_weights(self, layer, &states, run.seed, Context::new(run).threads())?;
        Ok(found.into_iter().zip(log_jacobians(&states)?).map(|(own, more)| -own - more).collect())
    }

    /// The probability that each unit of `layer` is on, given each row as the other layer:
    /// σ(c + Wᵀv) or σ(b + Wh), row after row. The levels of a categorical column have a softmax
    /// in place of σ, and a Gaussian unit has its mean, which is standardised. Rows of probabilities are taken as they are.
    pub fn conditional(&self, layer: Layer, given: &Dataset, run: &RunOptions) -> Result<Vec<f32>> {
        run.check()?;
        conditional_means(self, layer, given, Context::new(run).threads())
    }
}

/// ln p*(s) of each whole row, as a state s of `layer`, in the model's own units.
pub fn log_weights(
    model: &Model,
    layer: Layer,
    rows: &Dataset,
    seed: u64,
    threads: &Threads,
) -> Result<Vec<f64>> {
    let (marginal, rows) = marginal_for(model, layer, rows)?;
    let states = states_of(&rows, seed)?;
    let mut found = filled(0.0, states.rows(), 1)?;
    let state = |row: usize, values: &mut [f64]| {
        states.active(row).for_each(|(unit, value)| values[unit] = value)
    };
    from_inputs(&marginal, state, (&mut found, 1), threads, |row, inputs, slot| {
        let linear: f64 =
            states.active(row).map(|it| marginal.units().own_term(marginal.bias(), it)).sum();
        slot[0] = linear + marginal.other_units().log_sum(inputs);
    })?;
    Ok(found)
}

/// [`Model::conditional`] on the caller's threads.
pub fn conditional_means(
    model: &Model,
    layer: Layer,
    given: &Dataset,
    threads: &Threads,
) -> Result<Vec<f32>> {
    let (marginal, given) = marginal_for(model, layer.other(), given)?;
    check_complete(&given)?;
    let mut means = filled(0.0, given.rows(), model.units(layer))?;
    let state = |row: usize, values: &mut [f64]| {
        let encoded = marginal.units().encode(&given.row(row));
        values.iter_mut().zip(encoded).for_each(|(slot, value)| *slot = value.into());
    };
    from_inputs(
        &marginal,
        state,
        (&mut means, model.units(layer)),
        threads,
        |_, values, means| {
            marginal.other_units().activate(values);
            means.iter_mut().zip(values).for_each(|(mean, value)| *mean = *value as f32);
        },
    )?;
    Ok(means)
}

/// Lets `write` make each row's `width` results from the inputs that it gives the other layer.
/// `state` writes a row's values, over zeros.
fn from_inputs<T: Send>(
    marginal: &Marginal,
    state: impl Fn(usize, &mut [f64]) + Sync,
    (results, width): (&mut [T], usize),
    threads: &Threads,
    write: impl Fn(usize, &mut [f64], &mut [T]) + Sync,
) -> Result<()> {
    let (units, others) = (marginal.bias().len(), marginal.other_bias().len());
    let weights = Dense::from_rows(units, others, |unit, row| {
        row.iter_mut().zip(marginal.weights_of(unit)).for_each(|(slot, &w)| *slot = w.into());
    })?;
    let task = |first: usize, results: &mut [T]| {
        let rows = results.len() / width;
        let states = Dense::from_rows(rows, units, |row, values| state(first + row, values))?;
        let bias = |_, inputs: &mut [f64]| inputs.copy_from_slice(marginal.other_bias());
        let mut inputs = Dense::from_rows(rows, others, bias)?;
        inputs.add_product(&states, &weights);
        for (row, results) in results.chunks_mut(width).enumerate() {
            write(first + row, inputs.row_mut(row), results);
        }
        Ok(())
    };
    let (work, failure) =
        ((results.len() / width).saturating_mul(units * others / 8), OnceLock::new());
    threads.for_each(
        work,
        results.chunks_mut(TASK_ROWS * width).enumerate(),
        |(number, results)| {
            if let Err(error) = task(number * TASK_ROWS, results) {
                failure.get_or_init(|| error);
            }
        },
    );
    failure.into_inner().map_or(Ok(()), Err)
}

/// The view from `layer`, and `rows` in its levels.
fn marginal_for(model: &Model, layer: Layer, rows: &Dataset) -> Result<(Marginal, Dataset)> {
    let rows = rows_for(model, layer, rows)?;
    Ok((Marginal::new(&rbm_of(model), layer)?, rows))
}
