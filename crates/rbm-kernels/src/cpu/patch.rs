//! A layer's inputs, in the pieces that the kernels work on.

use std::ops::Range;

use fearless_simd::prelude::*;

use super::dense;
use super::machine::Machine;
use super::matrix::{Matrix, TILE_BLOCKS};
use super::selected::{Form, Selected, TableRoom};
use crate::Layer;
use crate::lanes::{Block, Vector, exp_minus, exp_minus_each, load, store};

/// The blocks in a patch.
const PATCH_BLOCKS: usize = 64;

/// The memory in which some rows' inputs to a layer are found, one tile at a time.
#[derive(Default)]
pub struct Inputs {
    /// The rows of the other layer.
    given: Selected,
    pub tables: TableRoom,
    blocks: Vec<Block>,
    weights: Vec<Block>,
}

impl Inputs {
    /// Takes the states of `layer`, from which the other's inputs will be found.
    #[inline(always)]
    pub fn select<S: Simd>(
        &mut self,
        simd: S,
        machine: &Machine,
        layer: Layer,
        words: &[u64],
        form: Form,
    ) {
        self.given.of_rows(
            simd,
            form.unless_sparse(machine.is_sparse(layer)),
            words,
            machine.units(layer),
            machine.bias[layer.other()].tiles(),
        );
    }

    /// The inputs to one tile of `layer`, for these rows of `reals`, or else for those that were selected.
    #[inline(always)]
    pub fn sum<S: Simd>(
        &mut self,
        simd: S,
        machine: &Machine,
        layer: Layer,
        tile: usize,
        reals: Option<(&Matrix, Range<usize>)>,
    ) -> &mut [Block] {
        let Self { given, tables, blocks, weights } = self;
        let (weights, bias) =
            (machine.addends(simd, layer, tile, weights), machine.bias[layer].tile(tile));
        let sums =
            start(blocks, bias, reals.as_ref().map_or_else(|| given.rows(), |it| it.1.len()));
        match reals {
            Some((reals, rows)) => dense::add_inputs(simd, reals, rows, weights, sums),
            None => given.add(simd, weights, tables, sums),
        }
        sums
    }

    /// The same, in patches.
    #[inline(always)]
    pub fn find<S: Simd>(
        &mut self,
        simd: S,
        machine: &Machine,
        layer: Layer,
        tile: usize,
        reals: Option<(&Matrix, Range<usize>)>,
    ) -> impl Iterator<Item = Patch<'_>> + use<'_, S> {
        let width = machine.bias[layer].tile_blocks(tile);
        patches(self.sum(simd, machine, layer, tile, reals), tile, width)
    }
}

/// Gives each of `rows` these biases, and returns their blocks.
#[inline(always)]
fn start<'a>(blocks: &'a mut Vec<Block>, bias: &[Block], rows: usize) -> &'a mut [Block] {
    if blocks.len() < rows * bias.len() {
        blocks.resize(rows * bias.len(), Block::default());
    }
    let blocks = &mut blocks[..rows * bias.len()];
    match *bias {
        [a, b] => blocks.as_chunks_mut().0.fill([a, b]),
        _ => blocks.fill(bias[0]),
    }
    blocks
}

/// Cuts the rows of one tile, each `width` blocks wide, into patches.
#[inline(always)]
pub fn patches(blocks: &mut [Block], tile: usize, width: usize) -> impl Iterator<Item = Patch<'_>> {
    let firsts = (0..).step_by(PATCH_BLOCKS / width);
    blocks.chunks_mut(PATCH_BLOCKS).zip(firsts).map(move |(blocks, first)| Patch {
        first,
        tile,
        width,
        blocks,
    })
}

/// The inputs of a few rows within one tile, while they are in the nearest cache.
///
/// A processor overlaps the turns of a short loop better than those of a long one, so the work on
/// a patch is done in several passes.
pub struct Patch<'a> {
    /// The number of its first row, among those of the task.
    pub first: usize,
    pub tile: usize,
    /// The blocks in each row.
    pub width: usize,
    pub blocks: &'a mut [Block],
}

impl Patch<'_> {
    /// The numbers of its blocks among all of a row's.
    #[inline(always)]
    pub fn columns(&self) -> Range<usize> {
        self.tile * TILE_BLOCKS..self.tile * TILE_BLOCKS + self.width
    }

    /// Each row's number and blocks.
    #[inline(always)]
    pub fn lines(&mut self) -> impl Iterator<Item = (usize, &mut [Block])> {
        (self.first..).zip(self.blocks.chunks_exact_mut(self.width))
    }

    /// Replaces each block of inputs by `new(row, number of the block, inputs)`.
    #[inline(always)]
    pub fn change<S: Simd>(
        &mut self,
        simd: S,
        new: &impl Fn(usize, usize, Vector<S>) -> Vector<S>,
    ) {
        let columns = self.columns();
        for (row, line) in self.lines() {
            for (inputs, block) in line.iter_mut().zip(columns.clone()) {
                store(new(row, block, load(simd, inputs)), inputs);
            }
        }
    }

    /// Replaces each input by the odds against its unit being on.
    #[inline(always)]
    pub fn make_odds<S: Simd>(&mut self, simd: S) {
        let (pairs, rest) = self.blocks.as_chunks_mut::<2>();
        for [a, b] in pairs {
            let odds = exp_minus_each(simd, [load(simd, a), load(simd, b)]);
            store(odds[0], a);
            store(odds[1], b);
        }
        for block in rest {
            store(exp_minus(simd, load(simd, block)), block);
        }
    }
}
