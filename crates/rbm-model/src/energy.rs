//! Energies and conditionals. They are computed in f64, on the processor.

use rbm_core::{Result, ensure, filled};
use rbm_data::{Dataset, bits_of, check_complete};
use rbm_kernels::math::sigmoid;
use rbm_kernels::{Layer, Marginal, Threads};
use rbm_options::{Options, RunOptions};

use crate::{Model, check_width};

impl Model {
    /// E(v, h) = −vᵀWh − bᵀv − cᵀh, for each row of `visible` with the same row of `hidden`.
    pub fn energy(
        &self,
        visible: &Dataset,
        hidden: &Dataset,
        run: &RunOptions,
    ) -> Result<Vec<f64>> {
        let (marginal, threads) = self.marginal(Layer::Visible, visible, run)?;
        check_width(self, Layer::Hidden, hidden)?;
        ensure!(
            visible.rows() == hidden.rows(),
            ShapeMismatch,
            "there are {} visible states but {} hidden ones",
            visible.rows(),
            hidden.rows()
        );
        let (v, h) = (bits_of(visible, run.seed)?, bits_of(hidden, !run.seed)?);
        marginal.map_rows(v.rows(), &threads, |row, inputs| {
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
        let (marginal, threads) = self.marginal(layer, states, run)?;
        let log_weights = marginal.log_weights(&*bits_of(states, run.seed)?, &threads)?;
        Ok(log_weights.into_iter().map(|log_weight| -log_weight).collect())
    }

    /// The probability that each unit of `layer` is on, given each row as the other layer:
    /// σ(c + Wᵀv) or σ(b + Wh), row after row. Rows of probabilities are taken as they are.
    pub fn conditional(&self, layer: Layer, given: &Dataset, run: &RunOptions) -> Result<Vec<f32>> {
        let (marginal, threads) = self.marginal(layer.other(), given, run)?;
        check_complete(given)?;
        let mut means = filled(0.0, given.rows(), self.units(layer))?;
        let work = means.len().saturating_mul(given.columns() / 8);
        threads.for_each(work, means.chunks_mut(self.units(layer)).enumerate(), |(row, means)| {
            let mut inputs = marginal.other_bias().to_vec();
            for (unit, value) in given.row(row).into_iter().enumerate().filter(|x| x.1 != 0.0) {
                for (input, &weight) in inputs.iter_mut().zip(marginal.weights_of(unit)) {
                    *input += f64::from(value) * f64::from(weight);
                }
            }
            means.iter_mut().zip(inputs).for_each(|(mean, input)| *mean = sigmoid(input) as f32);
        });
        Ok(means)
    }

    fn marginal(
        &self,
        layer: Layer,
        of: &Dataset,
        run: &RunOptions,
    ) -> Result<(Marginal, Threads)> {
        run.check()?;
        check_width(self, layer, of)?;
        Ok((Marginal::new(&self.parameters, layer)?, Threads::new(run.threads)))
    }
}
