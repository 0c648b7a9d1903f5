//! The directions in which rows vary most.

use faer::Side;
use rbm_core::{ProgressSink, Result, error};

use crate::registers::cleanly;
use crate::{Dense, gram};

/// A sum of squares below this share of the largest, or of 1, is rounding.
const NEGLIGIBLE: f64 = 1e-10;

/// The first `count` principal axes of a matrix of centered `cell(row, column)`, a row for each.
///
/// An axis has length one and its largest entry positive, or is zero if the rows span fewer
/// directions. The work grows with the cube of the matrix's shorter side.
pub fn principal_axes(
    [rows, columns]: [usize; 2],
    cell: &dyn Fn(usize, usize) -> f64,
    count: usize,
    sink: &mut ProgressSink<'_>,
) -> Result<Dense> {
    // XXᵀ has the eigenvalues of XᵀX, and Xᵀ takes its eigenvectors to those of XᵀX.
    let (is_wide, short) = (columns > rows, rows.min(columns));
    let line = |at: usize, values: &mut [f64]| {
        for (across, value) in values.iter_mut().enumerate() {
            *value = if is_wide { cell(across, at) } else { cell(at, across) };
        }
    };
    let squares = gram([rows.max(columns), short], &line, sink)?;
    let found = cleanly(|| squares.view().self_adjoint_eigen(Side::Lower))
        .map_err(|_| error!(InvalidData, "the principal components did not converge"))?;
    let (sizes, vectors) = (found.S().column_vector(), found.U());

    let mut axes = Dense::zeros(count, columns)?;
    let is_real = |&place: &usize| sizes[place] > NEGLIGIBLE * sizes[short - 1].max(1.0);
    for (number, place) in (0..short).rev().take(count).take_while(is_real).enumerate() {
        let (axis, vector) = (axes.row_mut(number), vectors.col(place));
        for (column, value) in axis.iter_mut().enumerate() {
            let image = || (0..rows).map(|row| vector[row] * cell(row, column)).sum::<f64>();
            *value = if is_wide { image() / sizes[place].sqrt() } else { vector[column] };
        }
        let largest = axis.iter().copied().max_by(|a, b| a.abs().total_cmp(&b.abs()));
        axis.iter_mut().for_each(|value| *value *= largest.map_or(1.0, f64::signum));
    }
    Ok(axes)
}

#[cfg(test)]
mod tests {
    use rbm_core::unwatched;

    use super::*;

    /// Rows along two known directions, whose spreads differ by so little that a hundred rounds of
    /// an iteration would leave them mixed.
    #[test]
    fn nearly_equal_components_are_told_apart_in_tall_and_in_wide_data() -> Result<()> {
        let directions = [[0.6, 0.8], [0.8, -0.6]];
        for shape in [[8, 3], [4, 9]] {
            let cell = |row: usize, column: usize| {
                let length = [1.001, -1.001, 1.0, -1.0][row % 4];
                directions[row % 4 / 2].get(column).map_or(0.0, |entry| length * entry)
            };
            let axes = principal_axes(shape, &cell, 3, &mut ProgressSink::new(&mut unwatched))?;
            for (number, expected) in directions.iter().chain(&[[0.0; 2]]).enumerate() {
                for (column, found) in axes.row(number).iter().enumerate() {
                    let expected = expected.get(column).unwrap_or(&0.0);
                    assert!((found - expected).abs() < 1e-9, "{shape:?} {axes:?}");
                }
            }
        }
        Ok(())
    }
}
