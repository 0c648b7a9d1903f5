//! Changes to some rows of a batch, or to some of their cells.

use rbm_core::Result;
use rbm_kernels::{RowCopy, Rows, RowsMut};

use crate::driver::{Stream, launch, warps};
use crate::gpu::Cuda;
use crate::matrix::{Bits, RowsView};

pub fn copy_rows(cuda: &Cuda, from: &Bits, copies: &[RowCopy], to: &mut Bits) -> Result<()> {
    let (stream, mut scratch) = (&cuda.stream, cuda.scratch());
    let (from, to) = (from.view(stream), to.view(stream));
    to.shape.assert_is(to.shape.rows(), from.shape.columns());
    let exists = |copy: &RowCopy| copy.from < from.shape.rows() && copy.to < to.shape.rows();
    assert!(copies.iter().all(exists), "a copy of a row that does not exist");
    assert!(copies.is_sorted_by(|a, b| a.to < b.to), "copies out of order, or to the same row");
    if copies.is_empty() {
        return Ok(());
    }
    let pairs: Vec<u32> = copies.iter().flat_map(|it| [it.from as u32, it.to as u32]).collect();
    let (pairs, count) = (scratch.copies.holding(stream, &pairs)?, copies.len() as u32);
    // SAFETY: the matrices are equally wide, every row exists, and no two warps write the same one.
    unsafe { launch!(stream, copy_rows[warps(copies.len())](from, pairs, count, to)) }
}

pub fn clamp(stream: &Stream, rows: RowsMut<'_, Cuda>, free: &Bits, states: &Bits) -> Result<()> {
    let rows = RowsView::new(stream, Rows::from(rows));
    let shape = rows.shape();
    let [free, states] =
        [free, states].map(|bits| bits.view(stream).of_shape(shape.rows(), shape.columns()));
    // SAFETY: the three matrices have the same shape.
    unsafe { launch!(stream, clamp_rows[warps(shape.tiles())](rows, free, states)) }
}
