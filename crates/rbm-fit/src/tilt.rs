//! The likelihood as a function of a shift α along a few [`Directions`].
//!
//! That multiplies p*(v, h) by exp(α · f), where f has a statistic for each direction.
//! Given a state i of a census, f has a mean fᵢ and is nearly normal. So the likelihood
//! gains at least, as in a step of expectation–maximisation,
//!
//! ```text
//! α · f_data − ln Σᵢ shareᵢ exp(α · fᵢ) − ½ αᵀCα
//! ```
//!
//! where C is the mean covariance of f given a state. That is concave, and holds for a mode of any
//! small share.

use rbm_core::{ProgressSink, Result, unwatched};
use rbm_dense::{Dense, gram};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{PerLayer, Threads};
use rbm_model::{Marginal, Model, rbm_of};
use rbm_partition::Census;

use crate::directions::Directions;
use crate::moments::dot;
use crate::pair::{LAYERS, means_given};

/// The states in one task.
const TASK: usize = 128;
/// The most steps of Newton's method, and the gain of one at which it stops.
const STEPS: usize = 50;
const NEGLIGIBLE: f64 = 1e-7;
/// Every unit counts as varying at least this much, so that no shift is free.
const LEAST_VARIANCE: f64 = 0.002;

pub(crate) struct Tilt {
    /// fᵢ − f_data for each state.
    places: Vec<Vec<f64>>,
    /// The logarithm of each one's share.
    log_shares: Vec<f64>,
    /// C.
    within: Dense,
}

impl Tilt {
    /// `wanted` is f_data.
    pub fn new(
        model: &Model,
        census: &Census,
        directions: &Directions,
        wanted: &[f64],
        threads: &Threads,
    ) -> Result<Self> {
        let (rbm, shares) = (rbm_of(model), census.shares());

        let marginal = Marginal::new(&rbm, census.layer)?;
        let units = PerLayer::from_fn(|layer| model.units(layer));
        let kinds = PerLayer::from_fn(|layer| rbm.units(layer));
        let work = shares.len().saturating_mul(50 * (units.visible + units.hidden));
        let tasks = threads.map(work, shares.len().div_ceil(TASK), |task| {
            let (mut places, mut variances) =
                (Vec::new(), PerLayer::from_fn(|it| vec![0.0; units[it]]));
            for (term, share) in census.terms.iter().zip(&shares).skip(task * TASK).take(TASK) {
                let means = means_given(&marginal, census.layer, &term.state);
                for layer in LAYERS {
                    for (unit, (sum, &mean)) in
                        variances[layer].iter_mut().zip(&means[layer]).enumerate()
                    {
                        *sum += kinds[layer].share_of_variance(*share, unit, mean);
                    }
                }
                places.push(PerLayer::from_fn(|it| directions.layers[it].place(&means[it])));
            }
            (places, variances)
        });
        let places: Vec<_> = tasks.iter().flat_map(|(places, _)| places).collect();

        // A layer adds the covariance of its own place times the mean products of the other's.
        let mut within = Dense::zeros(wanted.len(), wanted.len())?;
        for layer in LAYERS {
            let (axes, other) = (&directions.layers[layer].axes, layer.other());
            let variance = |unit| tasks.iter().map(|(_, variances)| variances[layer][unit]).sum();
            let mut variances: Vec<f64> = (0..units[layer]).map(variance).collect();
            kinds[layer].bound_covariance(&mut variances);
            let own = symmetric([units[layer], 1 + axes.len()], &|unit, row| {
                let deviation = (variances[unit] + LEAST_VARIANCE).sqrt();
                row[1..]
                    .iter_mut()
                    .zip(axes)
                    .for_each(|(slot, axis)| *slot = deviation * axis[unit]);
            })?;
            // Those are half the census's and half the data's, to which the model is about to move.
            let mut products = symmetric([places.len(), places[0][other].len()], &|state, row| {
                let root = (shares[state] / 2.0).sqrt();
                row.iter_mut().zip(&places[state][other]).for_each(|(slot, x)| *slot = root * x);
            })?;
            for (at, spread) in [1.0].iter().chain(&directions.layers[other].spreads).enumerate() {
                products.row_mut(at)[at] += spread * spread / 2.0;
            }
            for (at, a) in directions.entries.iter().enumerate() {
                for (sum, b) in within.row_mut(at).iter_mut().zip(&directions.entries) {
                    *sum += own.row(a[layer])[b[layer]] * products.row(a[other])[b[other]];
                }
            }
        }
        let beside_data = |places: &PerLayer<Vec<f64>>| {
            directions.statistics(places).iter().zip(wanted).map(|(x, wanted)| x - wanted).collect()
        };
        let total = census.log_total();
        Ok(Self {
            places: places.into_iter().map(beside_data).collect(),
            log_shares: census.terms.iter().map(|term| term.log_mass - total).collect(),
            within,
        })
    }

    /// What the likelihood gains by `shift`.
    pub fn gain(&self, shift: &[f64]) -> f64 {
        -log_sum_exp(self.log_masses(shift)) - 0.5 * dot(shift, &self.pull(shift))
    }

    /// The shift that gains most.
    pub fn best(&self) -> Result<Vec<f64>> {
        let (mut shift, mut gain) = (vec![0.0; self.places[0].len()], 0.0);
        for _ in 0..STEPS {
            let (slope, curvature) = self.derivatives(&shift)?;
            let Some(step) = curvature.solve(&slope) else { break };
            let higher = (0..40).find_map(|halvings| {
                let length = 0.5f64.powi(halvings);
                let there: Vec<f64> =
                    shift.iter().zip(&step).map(|(x, d)| x + length * d).collect();
                Some((self.gain(&there), there)).filter(|(reached, _)| *reached > gain)
            });
            let Some((reached, there)) = higher else { break };
            shift = there;
            if reached - std::mem::replace(&mut gain, reached) < NEGLIGIBLE {
                break;
            }
        }
        Ok(shift)
    }

    fn log_masses(&self, shift: &[f64]) -> impl Iterator<Item = f64> {
        self.places.iter().zip(&self.log_shares).map(move |(place, own)| own + dot(shift, place))
    }

    /// Cα.
    fn pull(&self, shift: &[f64]) -> Vec<f64> {
        (0..shift.len()).map(|row| dot(self.within.row(row), shift)).collect()
    }

    /// The gradient of the gain, and minus its Hessian.
    fn derivatives(&self, shift: &[f64]) -> Result<(Vec<f64>, Dense)> {
        let total = log_sum_exp(self.log_masses(shift));
        let shares: Vec<f64> = self.log_masses(shift).map(|it| (it - total).exp()).collect();
        let mut mean = vec![0.0; shift.len()];
        for (place, share) in self.places.iter().zip(&shares) {
            mean.iter_mut().zip(place).for_each(|(sum, x)| *sum += share * x);
        }
        let deviation = |state: usize, row: &mut [f64]| {
            let root = shares[state].sqrt();
            for ((slot, x), mean) in row.iter_mut().zip(&self.places[state]).zip(&mean) {
                *slot = root * (x - mean);
            }
        };
        let mut curvature = symmetric([shares.len(), shift.len()], &deviation)?;
        for axis in 0..shift.len() {
            let row = curvature.row_mut(axis);
            row.iter_mut().zip(self.within.row(axis)).for_each(|(sum, more)| *sum += more);
        }
        Ok((
            mean.iter().zip(self.pull(shift)).map(|(mean, pull)| -mean - pull).collect(),
            curvature,
        ))
    }
}

/// XᵀX, for the X whose rows `fill` writes.
fn symmetric(shape: [usize; 2], fill: &dyn Fn(usize, &mut [f64])) -> Result<Dense> {
    let lower = gram(shape, fill, &mut ProgressSink::new(&mut unwatched))?;
    Dense::from_rows(shape[1], shape[1], |a, row| {
        row.iter_mut().enumerate().for_each(|(b, slot)| *slot = lower.row(a.max(b))[a.min(b)]);
    })
}
