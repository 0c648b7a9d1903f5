//! How many of a model's weights were free to fit chance.

use rbm_core::Result;
use rbm_data::representative_rows;
use rbm_kernels::math::central_moment;
use rbm_kernels::{Key, Kind, Layer};
use rbm_model::{Marginal, rbm_of};

use crate::Pair;

/// The rows that show how much each hidden unit varies.
const ROWS: usize = 512;

impl Pair<'_> {
    /// The weights of a binary or real column all count. Most levels of a categorical one are rare, and weight
    /// decay of `l2` holds their weights near zero: one whose gradient has the variance c counts
    /// c / (c + `l2`), as in ridge regression. The visible units have these `means`.
    pub(crate) fn free_weights(&self, means: &[f64], l2: f64, key: Key) -> Result<f64> {
        let (rbm, hidden) = (rbm_of(self.model), self.model.units(Layer::Hidden));
        if rbm.visible.is_binary() {
            return Ok(rbm.parameters.weights.len() as f64);
        }
        let states =
            self.states(&representative_rows(self.data, ROWS, key.branch(0)), key.branch(1))?;
        let marginal = Marginal::new(&rbm, Layer::Visible)?;
        let features =
            Vec::from_iter((0..ROWS).map(|row| marginal.other_means(states.active(row))));
        let variance =
            |unit: usize| central_moment(&Vec::from_iter(features.iter().map(|it| it[unit])), 2);
        let variances = Vec::from_iter((0..hidden).map(variance));
        let of_level = |mean: &f64| {
            let curvatures = variances.iter().map(|variance| variance * mean * (1.0 - mean));
            curvatures.filter(|&it| it > 0.0).map(|it| it / (it + l2)).sum::<f64>()
        };
        let of_column = |kind, means: &[f64]| match kind {
            Kind::Binary | Kind::Gaussian => hidden as f64,
            // Adding the same to all levels changes nothing, so one of them is not free.
            Kind::Categorical(_) => {
                let levels = Vec::from_iter(means.iter().map(of_level));
                levels.iter().sum::<f64>() - levels.iter().copied().fold(0.0, f64::max)
            }
        };
        Ok(rbm.visible.spans().map(|span| of_column(span.kind, &means[span.units])).sum())
    }
}
