//! Models with categorical columns, against brute force.

mod couplings;
mod gaps;
mod levels;
mod likelihood;
mod sampling;
mod training;

use rbm::{Dataset, Model, Result};
use rbm_tests::{Mixed, options};

/// Bits among columns of several sizes, one of which cannot vary.
const MIXED: [usize; 6] = [3, 0, 4, 1, 0, 2];
const GAP: f64 = f64::NAN;

fn log_probabilities(model: &Model, data: &Dataset) -> Result<Vec<f64>> {
    Ok(rbm::score(model, data, &options("method=exact"))?.log_probabilities)
}

fn samples_of(twin: &Mixed, count: usize) -> Result<Dataset> {
    Ok(rbm::sample(&twin.model(), count, &options(""))?.rows)
}
