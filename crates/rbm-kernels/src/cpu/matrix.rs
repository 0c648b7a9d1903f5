//! Matrices of f32, stored as the kernels read them.
//!
//! Columns come in blocks of 16, one vector each, and blocks in tiles of 2. A tile holds its
//! columns for all rows contiguously, so a sum of rows stays in a few registers and within a few
//! pages. The columns that pad the last block are always zero.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Range;

use fearless_simd::Simd;
use rbm_core::{Result, filled, reserve};

use super::grid::{Grid, Region};
use crate::lanes::{Block, LANES, Vector, load, splat};
use crate::{BitMatrix, States};

/// The blocks in a full tile.
pub const TILE_BLOCKS: usize = 2;
/// The columns in a full tile: as many as a `u32` has bits.
pub const TILE: usize = LANES * TILE_BLOCKS;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Shape {
    rows: usize,
    /// The blocks in a row.
    blocks: usize,
}

impl Shape {
    #[inline(always)]
    fn tile_blocks(self, tile: usize) -> usize {
        (self.blocks - tile * TILE_BLOCKS).min(TILE_BLOCKS)
    }

    /// Where a tile's part of some rows lies.
    #[inline(always)]
    fn span(self, tile: usize, rows: Range<usize>) -> Range<usize> {
        let (start, width) = (tile * TILE_BLOCKS * self.rows, self.tile_blocks(tile));
        start + rows.start * width..start + rows.end * width
    }
}

/// A matrix of f32 in tiles.
#[derive(Clone, Debug, Default)]
pub struct Matrix {
    shape: Shape,
    columns: usize,
    data: Vec<Block>,
    /// The work of the kernel that wrote it, if the next one should be shared out as that one was.
    pub(super) work: usize,
}

impl Matrix {
    pub(crate) fn zeros(rows: usize, columns: usize) -> Result<Self> {
        let mut matrix = Self::default();
        matrix.reshape(rows, columns)?;
        Ok(matrix)
    }

    /// Gives the matrix this shape, reusing its memory. A new shape clears it.
    #[inline]
    pub(crate) fn reshape(&mut self, rows: usize, columns: usize) -> Result<()> {
        if (rows, columns) != (self.shape.rows, self.columns) {
            let shape = Shape { rows, blocks: columns.div_ceil(LANES) };
            (self.shape, self.columns) = Default::default();
            self.data.clear();
            reserve(&mut self.data, rows, shape.blocks)?;
            self.data.resize(rows * shape.blocks, Block::default());
            (self.shape, self.columns) = (shape, columns);
        }
        Ok(())
    }

    /// Takes rows of `columns` values.
    pub(crate) fn assign(&mut self, values: &[f32], columns: usize) -> Result<()> {
        self.reshape(values.len() / columns, columns)?;
        values.chunks(columns).enumerate().for_each(|(row, values)| self.set_row(row, values));
        Ok(())
    }

    pub(crate) fn set_row(&mut self, row: usize, values: &[f32]) {
        for (tile, values) in values.chunks(TILE).enumerate() {
            let blocks = &mut self.data[self.shape.span(tile, row..row + 1)];
            copy_line(values, &mut bytemuck::cast_slice_mut(blocks)[..values.len()]);
        }
    }

    #[inline]
    pub(crate) fn get(&self, row: usize, column: usize) -> f32 {
        self.line(column / TILE, row)[column % TILE / LANES].0[column % LANES]
    }

    #[inline]
    pub(crate) fn set(&mut self, row: usize, column: usize, value: f32) {
        let blocks = &mut self.data[self.shape.span(column / TILE, row..row + 1)];
        blocks[column % TILE / LANES].0[column % LANES] = value;
    }

    /// The entries of a row that are not zero, each after its column.
    #[inline]
    pub(crate) fn nonzero(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        (0..self.tiles()).flat_map(move |tile| {
            let line =
                bytemuck::cast_slice::<_, f32>(self.line(tile, row)).iter().zip(tile * TILE..);
            line.filter(|it| *it.0 != 0.0).map(|(&value, column)| (column, value.into()))
        })
    }

    /// Overwrites the row `to` with the row `from` of a matrix that is as wide.
    pub(crate) fn copy_row(&mut self, to: usize, other: &Self, from: usize) {
        for tile in 0..self.tiles() {
            self.data[self.shape.span(tile, to..to + 1)].copy_from_slice(other.line(tile, from));
        }
    }

    /// See [`States::copy_where`].
    pub(crate) fn copy_where(&mut self, mask: &BitMatrix, states: &States) {
        for row in 0..mask.rows() {
            mask.ones(row).for_each(|column| self.set(row, column, states.get(row, column)));
        }
    }

    /// The values, row after row.
    pub(crate) fn to_vec(&self) -> Result<Vec<f32>> {
        let mut all = filled(0.0, self.rows(), self.columns)?;
        for (row, values) in all.chunks_mut(self.columns.max(1)).enumerate() {
            for (tile, values) in values.chunks_mut(TILE).enumerate() {
                let blocks = &self.data[self.shape.span(tile, row..row + 1)];
                copy_line(&bytemuck::cast_slice(blocks)[..values.len()], values);
            }
        }
        Ok(all)
    }

    #[inline(always)]
    pub(crate) fn rows(&self) -> usize {
        self.shape.rows
    }

    #[inline(always)]
    pub(crate) fn columns(&self) -> usize {
        self.columns
    }

    /// The blocks in a row.
    #[inline(always)]
    pub(crate) fn blocks(&self) -> usize {
        self.shape.blocks
    }

    #[inline(always)]
    pub(crate) fn tiles(&self) -> usize {
        self.shape.blocks.div_ceil(TILE_BLOCKS)
    }

    /// The blocks in one row of a tile.
    #[inline(always)]
    pub(crate) fn tile_blocks(&self, tile: usize) -> usize {
        self.shape.tile_blocks(tile)
    }

    /// One tile, row after row.
    #[inline(always)]
    pub(crate) fn tile(&self, tile: usize) -> &[Block] {
        &self.data[self.shape.span(tile, 0..self.rows())]
    }

    /// One row of one tile.
    #[inline(always)]
    pub(crate) fn line(&self, tile: usize, row: usize) -> &[Block] {
        &self.data[self.shape.span(tile, row..row + 1)]
    }

    /// One block of the sum of all rows.
    #[inline(always)]
    pub(crate) fn sum_of_rows<S: Simd>(&self, simd: S, block: usize) -> Vector<S> {
        let (tile, mut sum) = (block / TILE_BLOCKS, splat(simd, 0.0));
        for row in self.tile(tile)[block % TILE_BLOCKS..].iter().step_by(self.tile_blocks(tile)) {
            sum += load(simd, row);
        }
        sum
    }

    /// All blocks, tile after tile. For a vector that is the order of its columns.
    #[inline(always)]
    pub(crate) fn data(&self) -> &[Block] {
        &self.data
    }

    #[inline(always)]
    pub(crate) fn data_mut(&mut self) -> &mut [Block] {
        &mut self.data
    }

    /// All of it as one part.
    pub(super) fn whole(&mut self) -> Part<'_> {
        let grid = Grid::new([self.rows(), 1], [self.tiles(), 1]);
        self.parts(grid).next().expect("a matrix with rows has a part")
    }

    /// Cuts the matrix into the regions of `grid`, which threads can write at the same time.
    #[inline]
    pub(super) fn parts(&mut self, grid: Grid) -> impl Iterator<Item = Part<'_>> {
        let (shape, data) = (self.shape, Address(self.data.as_mut_ptr()));
        grid.regions(shape.rows).map(move |region| Part {
            shape,
            region,
            data,
            borrow: PhantomData,
        })
    }
}

/// A whole line has a length that the compiler knows, which saves a call.
#[inline(always)]
fn copy_line(from: &[f32], to: &mut [f32]) {
    match (from.first_chunk::<TILE>(), to.first_chunk_mut()) {
        (Some(from), Some(to)) => *to = *from,
        _ => to.copy_from_slice(from),
    }
}

#[derive(Clone, Copy)]
struct Address(*mut Block);

// SAFETY: only a `Part` reads or writes through the address, and no two parts overlap.
unsafe impl Send for Address {}

/// One region of a matrix, borrowed mutably.
pub struct Part<'a> {
    shape: Shape,
    region: Region,
    data: Address,
    borrow: PhantomData<&'a mut Matrix>,
}

impl Part<'_> {
    #[inline(always)]
    pub fn region(&self) -> Region {
        self.region.clone()
    }

    /// Its rows of one of its tiles.
    #[inline(always)]
    pub fn tile(&mut self, tile: usize) -> &mut [Block] {
        assert!(self.region.tiles.contains(&tile) && tile * TILE_BLOCKS < self.shape.blocks);
        let span = self.shape.span(tile, self.region.rows.clone());
        // SAFETY: the tile and the rows exist, so the span lies inside the matrix. The matrix is
        // borrowed for as long as the part lives, and the regions of a grid do not overlap.
        unsafe { std::slice::from_raw_parts_mut(self.data.0.add(span.start), span.len()) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// With an odd number of blocks, the last tile is narrower than the others.
    #[test]
    fn the_parts_hold_each_block_once() -> Result<()> {
        for (rows, columns) in [(1, 1), (7, 16), (5, 33), (9, 64), (4, 100)] {
            for (down, across) in [(1, 1), (2, 3), (3, 2), (20, 20)] {
                let mut matrix = Matrix::zeros(rows, columns)?;
                let grid = Grid::new([rows, down], [matrix.tiles(), across]);
                for mut part in matrix.parts(grid) {
                    for tile in part.region().tiles {
                        part.tile(tile).iter_mut().for_each(|block| block.0[0] += 1.0);
                    }
                }
                let counts: Vec<f32> = matrix.data().iter().map(|block| block.0[0]).collect();
                assert_eq!(counts, vec![1.0; counts.len()], "{rows}×{columns} in {grid:?}");
            }
        }
        Ok(())
    }
}
