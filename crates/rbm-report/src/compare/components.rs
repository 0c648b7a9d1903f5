//! The data's first two principal components, by orthogonal iteration.

use rbm_core::{ProgressSink, Result};
use rbm_kernels::{BitMatrix, Key};

use super::Side;

/// The components are fitted to about this many cells.
const FITTED_CELLS: usize = 1 << 22;
const MOST_ROUNDS: u64 = 100;

/// For each side and each component, where up to `most` rows lie on it.
pub(super) fn of(
    sides: &[Side; 2],
    most: usize,
    key: Key,
    sink: &mut ProgressSink<'_>,
) -> Result<[[Vec<f64>; 2]; 2]> {
    let (bits, means) = (&sides[0].whole, sides[0].means());
    let fitted = sides[0].some_rows((FITTED_CELLS / means.len()).max(500), key);
    let start = |axis: u64| {
        let noise = |column| (key.branch(axis).branch(column as u64).0 as i64) as f64;
        (0..means.len()).map(noise).collect()
    };
    let mut axes: [Vec<f64>; 2] = [0, 1].map(start);
    for round in 0..MOST_ROUNDS {
        sink.now_and_then(round, MOST_ROUNDS)?;
        let mut next = axes.each_ref().map(|axis| {
            let places = project(bits, &fitted, &means, axis);
            let total: f64 = places.iter().sum();
            let mut image: Vec<f64> = means.iter().map(|mean| -mean * total).collect();
            for (&row, place) in fitted.iter().zip(places) {
                bits.ones(row).for_each(|column| image[column] += place);
            }
            image
        });
        let [first, second] = &mut next;
        normalise(first);
        let overlap = dot(first, second);
        second.iter_mut().zip(&*first).for_each(|(value, first)| *value -= overlap * first);
        normalise(second);
        let has_settled = round > 0 && axes.iter().zip(&next).all(|(a, b)| dot(a, b) > 1.0 - 1e-9);
        axes = next;
        if has_settled {
            break;
        }
    }
    Ok(sides.each_ref().map(|side| {
        let rows = side.some_rows(most, key);
        axes.each_ref().map(|axis| project(&side.whole, &rows, &means, axis))
    }))
}

fn project(bits: &BitMatrix, rows: &[usize], means: &[f64], axis: &[f64]) -> Vec<f64> {
    let centre = dot(means, axis);
    rows.iter().map(|&row| bits.ones(row).map(|at| axis[at]).sum::<f64>() - centre).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// To length one, with its largest entry positive. What is only rounding becomes zero.
fn normalise(axis: &mut [f64]) {
    let length = dot(axis, axis).sqrt();
    let largest =
        axis.iter().fold(0.0, |most: f64, &it| if it.abs() > most.abs() { it } else { most });
    let scale = if length > 1e-6 { largest.signum() / length } else { 0.0 };
    axis.iter_mut().for_each(|value| *value *= scale);
}
