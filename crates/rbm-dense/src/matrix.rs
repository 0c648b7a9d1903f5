//! A matrix whose memory is checked, and its products.

use faer::linalg::matmul::triangular::BlockStructure::{Rectangular, TriangularLower};
use faer::linalg::matmul::{matmul, triangular};
use faer::linalg::solvers::Solve;
use faer::{Accum, MatMut, MatRef, Par, Side};
use rbm_core::{ProgressSink, Result, filled};

use crate::registers::cleanly;

/// The rows that [`gram`] holds at a time.
const BLOCK_ROWS: usize = 256;

/// A matrix, row after row.
#[derive(Clone, Debug)]
pub struct Dense {
    rows: usize,
    columns: usize,
    values: Vec<f64>,
}

impl Dense {
    /// A matrix of zeros.
    pub fn zeros(rows: usize, columns: usize) -> Result<Self> {
        Ok(Self { rows, columns, values: filled(0.0, rows, columns)? })
    }

    /// The matrix whose rows `fill(row, values)` writes, over zeros.
    pub fn from_rows(
        rows: usize,
        columns: usize,
        mut fill: impl FnMut(usize, &mut [f64]),
    ) -> Result<Self> {
        let mut matrix = Self::zeros(rows, columns)?;
        (0..rows).for_each(|row| fill(row, matrix.row_mut(row)));
        Ok(matrix)
    }

    /// One row.
    pub fn row(&self, row: usize) -> &[f64] {
        &self.values[row * self.columns..][..self.columns]
    }

    /// One row, to be changed.
    pub fn row_mut(&mut self, row: usize) -> &mut [f64] {
        &mut self.values[row * self.columns..][..self.columns]
    }

    /// Adds `left` × `right`.
    pub fn add_product(&mut self, left: &Self, right: &Self) {
        cleanly(|| matmul(self.view_mut(), Accum::Add, left.view(), right.view(), 1.0, Par::Seq));
    }

    /// The x with Ax = `right`, for the symmetric A that has this lower triangle. `None` unless A is
    /// positive definite.
    pub fn solve(&self, right: &[f64]) -> Option<Vec<f64>> {
        let mut x = right.to_vec();
        let factors = cleanly(|| self.view().llt(Side::Lower)).ok()?;
        cleanly(|| {
            factors.solve_in_place(MatMut::from_column_major_slice_mut(&mut x, self.rows, 1))
        });
        Some(x)
    }

    pub(crate) fn view(&self) -> MatRef<'_, f64> {
        MatRef::from_row_major_slice(&self.values, self.rows, self.columns)
    }

    fn view_mut(&mut self) -> MatMut<'_, f64> {
        MatMut::from_row_major_slice_mut(&mut self.values, self.rows, self.columns)
    }
}

/// The lower triangle of XᵀX. X is never held whole: `fill` writes its rows, over zeros.
pub fn gram(
    [rows, columns]: [usize; 2],
    fill: &dyn Fn(usize, &mut [f64]),
    sink: &mut ProgressSink<'_>,
) -> Result<Dense> {
    let mut sums = Dense::zeros(columns, columns)?;
    for first in (0..rows).step_by(BLOCK_ROWS) {
        sink.now_and_then(first as u64, rows as u64)?;
        let count = BLOCK_ROWS.min(rows - first);
        let block = Dense::from_rows(count, columns, |row, values| fill(first + row, values))?;
        let (to, x) = (sums.view_mut(), block.view());
        cleanly(|| {
            triangular::matmul(
                to,
                TriangularLower,
                Accum::Add,
                x.transpose(),
                Rectangular,
                x,
                Rectangular,
                1.0,
                Par::Seq,
            )
        });
    }
    Ok(sums)
}
