//! The parameter update. Each task takes a band of 64 visible units, and while its weights are in
//! cache also refreshes their transpose and their sums.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::Cpu;
use super::lanes::{Vector, load, splat, store};
use super::machine::{Machine, transpose_patch};
use super::matrix::{Band, Block, LANES, Matrix, TILE, TILE_BLOCKS};
use crate::{Direction, Layer, PerLayer, Step, Tensors};

pub fn ascend(
    cpu: &Cpu,
    machine: &mut Machine,
    gradient: &Tensors<Matrix>,
    offsets: &PerLayer<Matrix>,
    step: &Step,
    memory: &mut [Tensors<Matrix>],
) {
    let PerLayer { visible: transpose, hidden: weights } = &mut machine.weights;
    let (bands, blocks, hidden_units) = (transpose.tiles(), weights.blocks(), transpose.rows());
    let work = 8 * weights.data().len();

    // Each band sums on its own, and the bands are added in order, whichever threads ran them.
    let mut sums = vec![Sums::default(); bands * (blocks + TILE_BLOCKS)];
    let (hidden_sums, visible_sums) = sums.split_at_mut(bands * blocks);
    let mut memory_bands: Vec<Vec<Band<'_>>> = Vec::new();
    for tensors in &mut *memory {
        memory_bands.resize_with(bands, Vec::new);
        memory_bands
            .iter_mut()
            .zip(tensors.weights.bands(TILE))
            .for_each(|(all, one)| all.push(one));
    }
    memory_bands.resize_with(bands, Vec::new);
    let tasks = (weights.bands(TILE).zip(memory_bands))
        .zip(transpose.data_mut().chunks_mut(hidden_units * TILE_BLOCKS))
        .zip(hidden_sums.chunks_mut(blocks).zip(visible_sums.chunks_mut(TILE_BLOCKS)));
    cpu.threads.for_each(
        work,
        tasks.enumerate(),
        |(band, (((weights, memory), transpose), sums))| {
            let sums = PerLayer { hidden: sums.0, visible: sums.1 };
            let mut task = Task { band, weights, memory, transpose, sums };
            dispatch!(cpu.level, simd => task.run(simd, &gradient.weights, offsets, step));
        },
    );

    dispatch!(cpu.level, simd => {
        for (layer, sums, stride) in [(Layer::Visible, &*visible_sums, bands * TILE_BLOCKS), (Layer::Hidden, &*hidden_sums, blocks)] {
            for (block, slope) in gradient.bias[layer].data().iter().enumerate() {
                let (mut shift, mut total) = (splat(simd, 0.0), splat(simd, 0.0));
                for part in sums[block..].iter().step_by(stride) {
                    shift += load(simd, &part.shift);
                    total += load(simd, &part.weights);
                }
                let mut averages = memory.iter_mut().map(|average| &mut average.bias[layer].data_mut()[block]);
                let change = change(simd, load(simd, slope), step, [averages.next(), averages.next()]);
                let bias = &mut machine.bias[layer].data_mut()[block];
                let new = load(simd, bias) + (change - shift);
                store(new, bias);
                store(new + total, &mut machine.all_on[layer].data_mut()[block]);
            }
        }
    });
}

/// For a block of units, sums over their connections within one band.
#[derive(Clone, Copy, Default)]
struct Sums {
    /// δW times the other layer's offsets.
    shift: Block,
    /// The new weights.
    weights: Block,
}

struct Task<'a> {
    band: usize,
    weights: Band<'a>,
    memory: Vec<Band<'a>>,
    transpose: &'a mut [Block],
    sums: PerLayer<&'a mut [Sums]>,
}

impl Task<'_> {
    #[inline(always)]
    fn run<S: Simd>(
        &mut self,
        simd: S,
        gradient: &Matrix,
        offsets: &PerLayer<Matrix>,
        step: &Step,
    ) {
        let count = (gradient.rows() - self.band * TILE).min(TILE);
        let mu: &[f32] = &bytemuck::cast_slice(offsets.visible.tile(self.band))[..count];
        let zero = splat(simd, 0.0);
        // The lanes of a visible unit's sums are added up only at the end.
        let mut row_sums = [[zero; 2]; TILE];
        for tile in 0..gradient.tiles() {
            let width = gradient.tile_blocks(tile);
            let slopes = &gradient.tile(tile)[self.band * TILE * width..][..count * width];
            let weights = self.weights.tile(tile);
            let mut memory = self.memory.iter_mut().map(|band| band.tile(tile));
            let mut memory: [&mut [Block]; 2] = [(); 2].map(|()| memory.next().unwrap_or_default());
            for k in 0..width {
                let block = tile * TILE_BLOCKS + k;
                let lambda = load(simd, &offsets.hidden.data()[block]);
                let (mut shift, mut total) = (zero, zero);
                for (unit, (row_sums, &mu)) in row_sums.iter_mut().zip(mu).enumerate() {
                    let at = unit * width + k;
                    let old = load(simd, &weights[at]);
                    let slope = load(simd, &slopes[at]) - decay(simd, old, step);
                    let [first, second] = &mut memory;
                    let change = change(simd, slope, step, [first.get_mut(at), second.get_mut(at)]);
                    let new = old + change;
                    store(new, &mut weights[at]);
                    (shift, total) = (change.mul_add(mu, shift), total + new);
                    *row_sums = [change.mul_add(lambda, row_sums[0]), row_sums[1] + new];
                }
                store(shift, &mut self.sums.hidden[block].shift);
                store(total, &mut self.sums.hidden[block].weights);
            }
            transpose_patch(simd, weights, width, tile, self.transpose);
        }
        for (unit, [shift, total]) in row_sums[..count].iter().enumerate() {
            let sums = &mut self.sums.visible[unit / LANES];
            sums.shift.0[unit % LANES] = shift.reduce_sum();
            sums.weights.0[unit % LANES] = total.reduce_sum();
        }
    }
}

/// The gradient of the L1 and L2 penalties.
#[inline(always)]
fn decay<S: Simd>(simd: S, weight: Vector<S>, step: &Step) -> Vector<S> {
    let zero = splat(simd, 0.0);
    let l1 = weight.simd_eq(zero).select(zero, splat(simd, step.l1).copysign(weight));
    weight.mul_add(step.l2, l1)
}

/// The step for one block of parameters, which also updates their running averages.
#[inline(always)]
fn change<S: Simd>(
    simd: S,
    slope: Vector<S>,
    step: &Step,
    memory: [Option<&mut Block>; 2],
) -> Vector<S> {
    let direction = match (step.direction, memory) {
        (Direction::Gradient, _) => slope,
        (Direction::Momentum(momentum), [Some(velocity), _]) => {
            remember(simd, velocity, momentum, slope)
        }
        (Direction::Adam { decay, correction, epsilon }, [Some(mean), Some(square)]) => {
            let mean = remember(simd, mean, decay[0], slope * (1.0 - decay[0]));
            let square = remember(simd, square, decay[1], slope * slope * (1.0 - decay[1]));
            mean * correction[0] / ((square * correction[1]).sqrt() + epsilon)
        }
        _ => panic!("the direction lacks its running averages"),
    };
    direction * step.rate
}

/// `average` ← `keep` × `average` + `new`.
#[inline(always)]
fn remember<S: Simd>(simd: S, average: &mut Block, keep: f32, new: Vector<S>) -> Vector<S> {
    let value = load(simd, average).mul_add(keep, new);
    // The average of a dead unit would decay into subnormal numbers, which are very slow.
    let value = value.abs().simd_lt(1e-30).select(splat(simd, 0.0), value);
    store(value, average);
    value
}
