//! How far a mean over rows would differ on other rows from the same source.

use rbm_data::{Dataset, mean_over, weights_of};

/// The standard error of the mean of a value for each row. One row has none.
///
/// Weights that are all whole numbers count repeated rows. With any others, each row is one draw.
pub(crate) fn error_over_rows(data: &Dataset, values: &[f64]) -> Option<f64> {
    let weight = |row: usize| weights_of(data).map_or(1.0, |weights| weights[row]);
    let (rows, mean) = (0..values.len(), mean_over(data, values));
    let are_counts = rows.clone().all(|row| weight(row).fract() == 0.0);
    let total: f64 = rows.clone().map(weight).sum();
    let draws = if are_counts { total } else { values.len() as f64 };
    let term = |row: usize| {
        let share = weight(row) / total;
        (values[row] - mean).powi(2) * share * if are_counts { total.recip() } else { share }
    };
    (draws > 1.0).then(|| (rows.map(term).sum::<f64>() * draws / (draws - 1.0)).sqrt())
}
