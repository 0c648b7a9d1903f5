//! The visible layer where it has Gaussian units. Its states are then rows of f32.

use std::ops::Range;

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::Given;
use super::machine::Machine;
use super::matrix::{Matrix, Part, TILE, TILE_BLOCKS};
use super::processor::{Cpu, MAX_TASK_ROWS};
use super::scratch::Scratch;
use super::softmax::Softmax;
use crate::lanes::{Block, LANES, Vector, load, normals, splat, store};
use crate::{Key, Layer, Outputs, Phase, Rows, States};

pub(super) fn half_step(
    cpu: &Cpu,
    machine: &Machine,
    given: Given<'_>,
    outputs: Outputs<'_, Cpu>,
) -> Result<()> {
    let (layer, (mut means, mut states)) = (Layer::Visible, outputs.split());
    let count = match given {
        Given::Bits(bits) => bits.rows(),
        Given::Reals(reals) => reals.rows(),
    };
    means.iter_mut().try_for_each(|it| it.reshape(count, machine.units(layer)))?;
    states.iter_mut().try_for_each(|(it, _)| it.reshape(count, machine.units(layer), true))?;
    let work = count * machine.work(layer);
    let grid = cpu.grid(work, [count, MAX_TASK_ROWS], [machine.bias[layer].tiles(), 1]);
    let mut means = Vec::from_iter(means.into_iter().flat_map(|it| it.parts(grid)));
    let (mut draws, key) = match states {
        Some((States::Values(values), key)) => (Vec::from_iter(values.parts(grid)), key),
        _ => (Vec::new(), Key(0)),
    };
    let (mut means, mut draws) = (means.iter_mut(), draws.iter_mut());
    let tasks = Vec::from_iter(grid.regions(count).map(|region| Draw {
        machine,
        reals: given.reals(),
        rows: region.rows,
        means: means.next(),
        values: draws.next().map(|part| (part, key)),
    }));
    let precisions = machine.precisions(layer).unwrap_or_default();
    cpu.threads.for_each(work, tasks.into_iter(), |task| {
        Scratch::with(|scratch| dispatch!(cpu.level, simd => {
            if let Given::Bits(bits) = given {
                scratch.inputs.select(simd, machine, Layer::Hidden, bits.words_of(task.rows.clone()), cpu.form);
            }
            task.run(simd, scratch, #[inline(always)] |_, block, input| [input, load(simd, &precisions[block])]);
        }));
    });
    Ok(())
}

/// The means and the draws of some rows.
pub struct Draw<'a, 'part> {
    pub machine: &'a Machine,
    /// The hidden layer, unless its states have been selected.
    pub reals: Option<&'a Matrix>,
    pub rows: Range<usize>,
    pub means: Option<&'a mut Part<'part>>,
    /// Row `r` is drawn by `key.branch(r)`.
    pub values: Option<(&'a mut Part<'part>, Key)>,
}

impl Draw<'_, '_> {
    /// `heat(row, block, inputs)` gives the inputs and the precisions that a block is drawn with.
    #[inline(always)]
    pub fn run<S: Simd>(
        self,
        simd: S,
        Scratch { inputs, keys, words, sheet, .. }: &mut Scratch,
        heat: impl Fn(usize, usize, Vector<S>) -> [Vector<S>; 2],
    ) {
        let (Self { machine, reals, rows, means, mut values }, layer) = (self, Layer::Visible);
        let (stride, zero) = (machine.units(layer).div_ceil(64), splat(simd, 0.0));
        let key = values.as_ref().map(|(_, key)| *key);
        keys.clear();
        keys.extend(key.iter().flat_map(|key| rows.clone().map(|row| key.branch(row as u64))));
        words.clear();
        words.resize(rows.len() * stride, 0);
        let (spans, own) = (
            machine.spans(layer).unwrap_or_default(),
            machine.precisions(layer).unwrap_or_default(),
        );
        let mut softmax =
            Softmax::new(spans, rows.clone(), key.map(|key| (&mut words[..], key)), means, sheet);
        for tile in 0..machine.bias[layer].tiles() {
            let sums = inputs.sum(simd, machine, layer, tile, reals.map(|it| (it, rows.clone())));
            let width = machine.bias[layer].tile_blocks(tile);
            let mut means = softmax.means.as_mut().map(|it| it.tile(tile));
            let mut draws = values.as_mut().map(|(it, _)| it.tile(tile));
            // Among a table's levels, few blocks have a Gaussian unit.
            let has_none = [0, width - 1].map(|k| own[tile * TILE_BLOCKS + k].0 == [0.0; LANES]);
            for (row, line) in sums.chunks_exact_mut(width).enumerate() {
                for (k, sum) in line.iter_mut().enumerate() {
                    let (block, at) = (tile * TILE_BLOCKS + k, row * width + k);
                    let [input, precision] = heat(row, block, load(simd, sum));
                    store(input, sum);
                    // The other kinds get zeros here, and their own values from the softmax.
                    if has_none[k] {
                        draws.iter_mut().for_each(|draws| draws[at] = Block::default());
                        continue;
                    }
                    let is_gaussian = load(simd, &own[block]).simd_gt(zero);
                    let variance = is_gaussian.select(splat(simd, 1.0) / precision, zero);
                    if let Some(means) = &mut means {
                        store(input * variance, &mut means[at]);
                    }
                    if let Some(draws) = &mut draws {
                        let noise = normals(simd, keys[row], block);
                        store(noise.mul_add(variance.sqrt(), input * variance), &mut draws[at]);
                    }
                }
            }
            if softmax.tiles().contains(&tile) {
                softmax.take(simd, tile, sums);
            }
        }
        if let Some((values, _)) = values.as_mut().filter(|_| !spans.is_empty()) {
            turn_on(values, words, rows.len());
        }
    }
}

/// Writes a one wherever `words`, which hold so many `rows`, have one.
fn turn_on(values: &mut Part<'_>, words: &[u64], rows: usize) {
    let words = bytemuck::cast_slice::<_, u32>(words);
    for tile in values.region().tiles {
        let blocks = values.tile(tile);
        let lines = blocks.chunks_exact_mut(blocks.len() / rows);
        for (line, words) in lines.zip(words.chunks_exact(words.len() / rows)) {
            let mut word = words[tile];
            while word != 0 {
                let unit = word.trailing_zeros() as usize % TILE;
                (line[unit / LANES].0[unit % LANES], word) = (1.0, word & (word - 1));
            }
        }
    }
}

/// Σ v (linear − quadratic × v / 2) over one row.
#[inline(always)]
pub fn own_terms<S: Simd>(simd: S, values: &Matrix, row: usize, factors: [&[Block]; 2]) -> f32 {
    let mut sum = splat(simd, 0.0);
    for tile in 0..values.tiles() {
        for (value, block) in values.line(tile, row).iter().zip(tile * TILE_BLOCKS..) {
            let (value, quadratic) = (load(simd, value), load(simd, &factors[1][block]));
            sum += value * (value * -0.5).mul_add(quadratic, load(simd, &factors[0][block]));
        }
    }
    sum.reduce_sum()
}

/// ⟨v²⟩ over rows that have Gaussian units. With no `shares` they all count alike.
pub fn mean_squares(rows: Rows<'_, Cpu>, shares: &[f32]) -> Result<Option<Matrix>> {
    let Rows::States(States::Values(values)) = rows else { return Ok(None) };
    let mut squares = Matrix::zeros(1, values.columns())?;
    for (tile, sums) in squares.data_mut().chunks_mut(TILE_BLOCKS).enumerate() {
        let sums = bytemuck::cast_slice_mut::<_, f32>(sums);
        for row in 0..values.rows() {
            let share = shares.get(row).copied().unwrap_or(1.0 / values.rows() as f32);
            let line = bytemuck::cast_slice::<_, f32>(values.line(tile, row));
            sums.iter_mut().zip(line).for_each(|(sum, value)| *sum += share * value * value);
        }
    }
    Ok(Some(squares))
}

/// (⟨v²⟩m − ⟨v²⟩d) / 2, from the phases of the data and of the model.
pub fn precision_slopes(phases: [&Phase<'_, Cpu>; 2]) -> Result<Option<Matrix>> {
    let [data, model] = phases.map(|phase| match phase {
        Phase::Rows(rows, _) => mean_squares(*rows, &[]),
        Phase::Moments(moments) => Ok(moments.precision.clone()),
    });
    Ok(data?.zip(model?).map(|(data, mut slopes)| {
        let pairs = bytemuck::cast_slice_mut::<_, f32>(slopes.data_mut()).iter_mut();
        let pairs = pairs.zip(bytemuck::cast_slice::<_, f32>(data.data()));
        pairs.for_each(|(model, data)| *model = (*model - data) / 2.0);
        slopes
    }))
}
