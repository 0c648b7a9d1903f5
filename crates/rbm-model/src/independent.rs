//! The distribution of independent columns: where annealing starts, and what describes a mode.

use rbm_core::Result;
use rbm_kernels::{BitMatrix, Key, Units};

/// q(s) ∝ exp(inputs · s) over the states of one layer.
#[derive(Clone, Debug)]
pub struct Independent {
    units: Units,
    means: Vec<f64>,
    inputs: Vec<f64>,
    log_z: f64,
}

impl Independent {
    /// The one under which every state is equally likely.
    pub fn uniform(units: &Units) -> Self {
        Self::with_inputs(units, vec![0.0; units.count()])
    }

    /// The one with these `means`, as far as every value keeps a probability of `least`.
    pub fn with_means(units: &Units, mut means: Vec<f64>, least: f64) -> Self {
        let (inputs, log_z) = units.fit(&mut means, least);
        Self { units: units.clone(), means, inputs, log_z }
    }

    /// The fit to some `states`, each given as the units that are on, by Laplace's rule.
    pub fn fitted<Ones>(units: &Units, states: impl IntoIterator<Item = Ones>, least: f64) -> Self
    where
        Ones: Iterator<Item = usize>,
    {
        let (mut counts, mut rows) = (vec![0.0; units.count()], 0.0);
        for ones in states {
            rows += 1.0;
            ones.for_each(|unit| counts[unit] += 1.0);
        }
        units.smooth(&mut counts, rows);
        Self::with_means(units, counts, least)
    }

    /// The nearest one that a device can hold: that of its [`biases`](Self::biases).
    #[must_use]
    pub fn rounded(&self) -> Self {
        Self::with_inputs(&self.units, self.biases().into_iter().map(f64::from).collect())
    }

    fn with_inputs(units: &Units, inputs: Vec<f64>) -> Self {
        let mut means = inputs.clone();
        units.activate(&mut means);
        Self { units: units.clone(), log_z: units.log_sum(&inputs), means, inputs }
    }

    /// Each unit's mean.
    pub fn means(&self) -> &[f64] {
        &self.means
    }

    /// The biases that give it to a layer with no weights.
    pub fn biases(&self) -> Vec<f32> {
        self.inputs.iter().map(|&input| input as f32).collect()
    }

    /// ln Σ exp(inputs · s).
    pub fn log_z(&self) -> f64 {
        self.log_z
    }

    /// ln q of the state in which the units `on` are on.
    pub fn log_probability(&self, on: impl Iterator<Item = usize>) -> f64 {
        on.map(|unit| self.inputs[unit]).sum::<f64>() - self.log_z
    }

    /// The mean of ln q over states whose units have these `means`.
    pub fn mean_log_probability(&self, means: &[f64]) -> f64 {
        self.inputs.iter().zip(means).map(|(input, mean)| input * mean).sum::<f64>() - self.log_z
    }

    /// The standard deviation of ln q over its own draws.
    pub fn spread(&self) -> f64 {
        self.units.variance(&self.means, &self.inputs).sqrt()
    }

    /// Whether the Kullback–Leibler divergence from `other` is too small to tell their draws apart.
    pub fn is_like(&self, other: &Self) -> bool {
        let [theirs, ours] = [other, self].map(|it| it.mean_log_probability(&other.means));
        theirs - ours < 1.0f64.max(self.spread())
    }

    /// `count` exact draws. Row `r` uses `key.branch(r)`.
    pub fn draws(&self, count: usize, key: Key) -> Result<BitMatrix> {
        self.units.draws(count, &self.narrow_means(), key)
    }

    /// One exact draw, as a row of `states`.
    pub fn draw_row(&self, key: Key, states: &mut BitMatrix, row: usize) {
        self.units.draw_row(&self.narrow_means(), key, states, row);
    }

    fn narrow_means(&self) -> Vec<f32> {
        self.means.iter().map(|&mean| mean as f32).collect()
    }
}
