//! Machines with Gaussian units, in f64 and by numerical integration.

use rbm::{DataOptions, Dataset, Model};

use crate::{Mixed, log_sum_exp};

/// The step and the reach of the integrals. For σ from 0.5 to 1.2 and small weights they are exact to rounding.
const STEP: f64 = 0.25;
const STEPS: i32 = 60;

/// A mixed machine in which some columns of one unit are Gaussian.
#[derive(Clone, Debug)]
pub struct Gaussian {
    /// The machine in which those are bits.
    pub mixed: Mixed,
    /// That of each column. It is zero unless the column is Gaussian.
    pub precisions: Vec<f64>,
}

impl Gaussian {
    /// As [`Mixed::random`], with Gaussian columns at the places `real`.
    pub fn random(levels: &[usize], real: &[usize], hidden: usize, scale: f32, seed: u64) -> Self {
        let precision = |at| if real.contains(&at) { [1.5, 4.0, 0.75][at % 3] } else { 0.0 };
        let precisions = (0..levels.len()).map(precision).collect();
        Self { mixed: Mixed::random(levels, hidden, scale, seed), precisions }
    }

    /// The same with biases that put the Gaussian units around zero, and turn each hidden unit on about
    /// half of the time. Otherwise one hidden state has nearly all the mass.
    #[must_use]
    pub fn balanced(mut self) -> Self {
        let (precisions, plain) = (self.of_units(), &mut self.mixed.plain);
        for (bias, weights) in plain.b.iter_mut().zip(plain.w.chunks(plain.c.len())) {
            *bias = f64::from((-weights.iter().sum::<f64>() / 2.0) as f32);
        }
        let of_bits = |at: usize| -> f64 {
            let weights = plain.w[at..].iter().step_by(plain.c.len()).zip(&precisions);
            weights.filter(|it| *it.1 == 0.0).map(|it| it.0).sum()
        };
        plain.c = (0..plain.c.len()).map(|at| f64::from((-of_bits(at) / 3.0) as f32)).collect();
        self
    }

    /// The precision of each unit.
    pub fn of_units(&self) -> Vec<f64> {
        let columns = self.mixed.spans().into_iter().zip(&self.precisions);
        columns.flat_map(|(units, &precision)| units.map(move |_| precision)).collect()
    }

    /// The library's model.
    pub fn model(&self) -> Model {
        let precisions = Vec::from_iter(self.of_units().into_iter().map(|it| it as f32));
        self.mixed.model().with_precisions(&precisions).unwrap()
    }

    /// A data set of these cells, read for the model.
    pub fn data(&self, rows: &[Vec<f64>]) -> Dataset {
        let options = DataOptions::default().following(&self.model().provenance().reading);
        Dataset::from_values(&rows.concat(), self.precisions.len(), &options).unwrap()
    }

    /// Whole rows that agree with the known cells of `row`, each with the logarithm of the mass that it
    /// stands for.
    pub fn completions(&self, row: &[f64]) -> Vec<(Vec<f64>, f64)> {
        let Some(gap) = row.iter().position(|cell| cell.is_nan()) else {
            let squares: f64 = row.iter().zip(&self.precisions).map(|(v, p)| p * v * v).sum();
            return vec![(row.into(), self.mixed.log_weight(row) - squares / 2.0)];
        };
        let (values, width) = match self.precisions[gap] > 0.0 {
            true => (Vec::from_iter((-STEPS..=STEPS).map(|at| f64::from(at) * STEP)), STEP),
            false => ((0..self.mixed.values(gap)).map(|code| code as f64).collect(), 1.0),
        };
        let filled = |value| self.completions(&[&row[..gap], &[value], &row[gap + 1..]].concat());
        values.into_iter().flat_map(filled).map(|(row, mass)| (row, mass + width.ln())).collect()
    }

    /// ln p* of a row's known cells.
    pub fn log_weight(&self, row: &[f64]) -> f64 {
        log_sum_exp(self.completions(row).into_iter().map(|(_, log_mass)| log_mass))
    }

    /// ln Z.
    pub fn log_z(&self) -> f64 {
        self.log_weight(&vec![f64::NAN; self.precisions.len()])
    }

    /// The mean of each of some `statistics` of a whole row, given the known cells of `row`.
    pub fn expected(&self, row: &[f64], statistics: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
        let (log_z, mut sums) = (self.log_weight(row), Vec::new());
        for (row, log_mass) in self.completions(row) {
            let values = statistics(&row);
            sums.resize(values.len(), 0.0);
            sums.iter_mut().zip(values).for_each(|(sum, it)| *sum += it * (log_mass - log_z).exp());
        }
        sums
    }
}
