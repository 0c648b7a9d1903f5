//! Tests of random results. Their limit is wide enough that no seed needs to be chosen.

/// In standard deviations. A right result passes it all but once in a million times or so.
pub const LIMIT: f64 = 5.0;

/// Pearson's χ² of independent draws against `probabilities`, as a standard normal score.
pub fn chi_square_score(counts: &[u64], probabilities: &[f64]) -> f64 {
    assert_eq!(counts.len(), probabilities.len());
    let total = counts.iter().sum::<u64>() as f64;
    let cells = counts.iter().zip(probabilities).map(|(&count, p)| (count as f64, total * p));
    // Cells too rare for the approximation are pooled, and the pool joins the last of the others.
    let (mut cells, rare): (Vec<_>, Vec<_>) = cells.partition(|&(_, expected)| expected >= 20.0);
    let pool = rare.iter().fold((0.0, 0.0), |sum, cell| (sum.0 + cell.0, sum.1 + cell.1));
    match cells.last_mut() {
        Some(last) if pool.1 < 20.0 => *last = (last.0 + pool.0, last.1 + pool.1),
        _ => cells.push(pool),
    }
    let chi_square: f64 = cells.iter().map(|(count, mean)| (count - mean).powi(2) / mean).sum();
    // Wilson and Hilferty: the cube root of χ² is nearly normal.
    let freedom = (cells.len() - 1) as f64;
    let variance = 2.0 / (9.0 * freedom);
    ((chi_square / freedom).cbrt() - (1.0 - variance)) / variance.sqrt()
}
