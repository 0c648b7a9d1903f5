//! The distribution of independent columns: where annealing starts, and what describes a mode.

use rbm_core::Result;
use rbm_kernels::{Active, BitMatrix, Key, States, Units};

/// q(s) ∝ exp(inputs · s) over the states of one layer. Gaussian units have the precisions that
/// their [`Units`] give them.
#[derive(Clone, Debug)]
pub struct Independent {
    units: Units,
    means: Vec<f64>,
    inputs: Vec<f64>,
    log_z: f64,
}

impl Independent {
    /// The one under which every state is equally likely, and Gaussian units are standard normal.
    pub fn uniform(units: &Units) -> Self {
        Self::with_inputs(&units.standard(), vec![0.0; units.count()])
    }

    /// The one with these `means`, as far as every value keeps a probability of `least`.
    pub fn with_means(units: &Units, mut means: Vec<f64>, least: f64) -> Self {
        let (inputs, log_z) = units.fit(&mut means, least);
        Self { units: units.clone(), means, inputs, log_z }
    }

    /// The fit to some `states`, each given as its units that are not zero, by Laplace's rule. Gaussian
    /// units keep their precisions.
    pub fn fitted(
        units: &Units,
        states: impl IntoIterator<Item: Iterator<Item: Active>>,
        least: f64,
    ) -> Self {
        let (mut sums, mut rows) = (vec![0.0; units.count()], 0.0);
        for active in states {
            rows += 1.0;
            active.map(Active::pair).for_each(|(unit, value)| sums[unit] += value);
        }
        units.smooth(&mut sums, rows);
        Self::with_means(units, sums, least)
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

    /// See [`Units::precisions`].
    pub fn precisions(&self) -> Option<&[f32]> {
        self.units.precisions()
    }

    /// ln Σ exp(inputs · s).
    pub fn log_z(&self) -> f64 {
        self.log_z
    }

    /// ln q of the state in which the units `on` are not zero.
    pub fn log_probability(&self, on: impl Iterator<Item: Active>) -> f64 {
        on.map(|it| self.units.own_term(&self.inputs, it)).sum::<f64>() - self.log_z
    }

    /// The mean of ln q over states of bits whose units have these `means`.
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
    pub fn draws(&self, count: usize, key: Key) -> Result<States> {
        self.units.draws(count, &self.narrow_means(), key)
    }

    /// One exact draw of a binary layer, as a row of `states`.
    pub fn draw_row(&self, key: Key, states: &mut BitMatrix, row: usize) {
        states.draw_row(row, &self.narrow_means(), key);
    }

    fn narrow_means(&self) -> Vec<f32> {
        self.means.iter().map(|&mean| mean as f32).collect()
    }
}
