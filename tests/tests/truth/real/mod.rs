//! Models with real and binned columns, against numerical integration.

mod bins;
mod gaps;
mod likelihood;
mod training;
mod units;

use rbm::{Dataset, Model, Result};
use rbm_tests::{Gaussian, options};

const GAP: f64 = f64::NAN;

/// Two Gaussian columns, among a bit and three levels.
fn twin(hidden: usize, seed: u64) -> Gaussian {
    Gaussian::random(&[0, 3, 0, 0], &[0, 3], hidden, 2.0 / (hidden as f32).sqrt().max(2.0), seed)
}

fn rows() -> Vec<Vec<f64>> {
    let rows = [
        [0.5, 2.0, 1.0, -1.25],
        [-2.0, 0.0, 0.0, 0.75],
        [1.5, 1.0, 1.0, 3.0],
        [0.25, 0.0, 1.0, 0.0],
    ];
    rows.map(Vec::from).into()
}

fn rows_with_gaps() -> Vec<Vec<f64>> {
    let mut rows = rows();
    (rows[0][0], rows[1][1], rows[1][3], rows[2][0], rows[2][2], rows[2][3]) =
        (GAP, GAP, GAP, GAP, GAP, GAP);
    rows
}

fn log_probabilities(model: &Model, data: &Dataset) -> Result<Vec<f64>> {
    Ok(rbm::score(model, data, &options("method=exact"))?.log_probabilities)
}

fn numbers_of(data: &Dataset) -> Vec<Vec<f64>> {
    (0..data.rows()).map(|row| data.decoded_numbers(row)).collect()
}

/// Rows in memory, read for a model.
fn read_for(model: &Model, cells: &[f64]) -> Result<Dataset> {
    let options = rbm::DataOptions::default().following(&model.provenance().reading);
    Dataset::from_values(cells, model.columns(), &options)
}
