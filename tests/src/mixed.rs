//! Machines with categorical columns, in f64 and by brute force.

use std::ops::Range;

use rbm::{DataOptions, Dataset, Model};

use crate::{Plain, Random, log_sum_exp};

/// A machine whose visible units come in columns.
#[derive(Clone, Debug)]
pub struct Mixed {
    /// The levels of each column. Zero stands for a binary one.
    pub levels: Vec<usize>,
    /// The parameters.
    pub plain: Plain,
}

impl Mixed {
    /// Its weights and biases are uniform in ±`scale`.
    pub fn random(levels: &[usize], hidden: usize, scale: f32, seed: u64) -> Self {
        let units = levels.iter().map(|&levels| levels.max(1)).sum();
        Self {
            levels: levels.into(),
            plain: Plain::of(&Random::new(seed).model(units, hidden, scale)),
        }
    }

    /// The library's model. Each level is named by its code.
    pub fn model(&self) -> Model {
        let Plain { w, b, c } = &self.plain;
        let [w, b, c] = [w, b, c].map(|values| values.iter().map(|&value| value as f32).collect());
        let names = |&levels: &usize| Vec::from_iter((0..levels).map(|code| code.to_string()));
        Model::new(w, b, c)
            .unwrap()
            .with_levels(&Vec::from_iter(self.levels.iter().map(names)))
            .unwrap()
    }

    /// A data set of these cells, read for the model.
    pub fn data(&self, rows: &[Vec<f64>]) -> Dataset {
        let options = DataOptions::default().following(&self.model().provenance().reading);
        Dataset::from_values(&rows.concat(), self.levels.len(), &options).unwrap()
    }

    /// The units of each column.
    pub fn spans(&self) -> Vec<Range<usize>> {
        let span = |end: &mut usize, &levels: &usize| {
            Some(std::mem::replace(end, *end + levels.max(1))..*end)
        };
        self.levels.iter().scan(0, span).collect()
    }

    /// The number of values of a column.
    pub fn values(&self, column: usize) -> usize {
        if self.levels[column] == 0 { 2 } else { self.levels[column] }
    }

    /// Every whole row that agrees with the known cells of `row`. The last column changes fastest.
    pub fn completions(&self, row: &[f64]) -> Vec<Vec<f64>> {
        let Some(gap) = row.iter().position(|cell| cell.is_nan()) else { return vec![row.into()] };
        let filled = |code: usize| [&row[..gap], &[code as f64], &row[gap + 1..]].concat();
        (0..self.values(gap)).flat_map(|code| self.completions(&filled(code))).collect()
    }

    /// Every row.
    pub fn rows(&self) -> Vec<Vec<f64>> {
        self.completions(&vec![f64::NAN; self.levels.len()])
    }

    /// The place of a row among [`rows`](Self::rows).
    pub fn number(&self, row: &[f64]) -> usize {
        row.iter()
            .enumerate()
            .fold(0, |number, (at, &code)| number * self.values(at) + code as usize)
    }

    /// The units of a whole row.
    pub fn encode(&self, row: &[f64]) -> Vec<f64> {
        let cell = |(&levels, &cell): (&usize, &f64)| match levels {
            0 => vec![cell],
            _ => (0..levels).map(|code| f64::from(code as f64 == cell)).collect(),
        };
        self.levels.iter().zip(row).flat_map(cell).collect()
    }

    /// ln p* of a row's known cells.
    pub fn log_weight(&self, row: &[f64]) -> f64 {
        log_sum_exp(
            self.completions(row).iter().map(|row| self.plain.log_weight(&self.encode(row))),
        )
    }

    /// ln Z, by a sum over all rows.
    pub fn log_z(&self) -> f64 {
        self.log_weight(&vec![f64::NAN; self.levels.len()])
    }

    /// The probability of each of [`rows`](Self::rows).
    pub fn distribution(&self) -> Vec<f64> {
        let log_z = self.log_z();
        self.rows().iter().map(|row| (self.log_weight(row) - log_z).exp()).collect()
    }

    /// Each column's term in ln p*(h), and the visible means, where the visible units have these `inputs`.
    pub fn activated(&self, inputs: &[f64]) -> (f64, Vec<f64>) {
        let (mut total, mut means) = (0.0, Vec::new());
        for (span, &levels) in self.spans().into_iter().zip(&self.levels) {
            let term = log_sum_exp(
                inputs[span.clone()].iter().copied().chain((levels == 0).then_some(0.0)),
            );
            means.extend(inputs[span].iter().map(|input| (input - term).exp()));
            total += term;
        }
        (total, means)
    }

    /// ln p*(h).
    pub fn hidden_log_weight(&self, h: &[f64]) -> f64 {
        crate::dot(&self.plain.c, h) + self.activated(&self.plain.input(rbm::Layer::Visible, h)).0
    }
}
