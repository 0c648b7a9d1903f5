//! The parameter update. It takes the weights in squares of one tile by as many rows, and while a
//! square is in cache also refreshes any transpose.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::grid::{Grid, Region};
use super::machine::Machine;
use super::matrix::{Matrix, Part, TILE, TILE_BLOCKS};
use super::processor::Cpu;
use super::squares::{WHOLE, sixteen_rows};
use crate::lanes::{Block, LANES, Vector, load, splat, store, sums_of_lanes, transposed};
use crate::{Direction, Layer, PRECISIONS, PerLayer, Step, Tensors};

pub fn ascend(
    cpu: &Cpu,
    machine: &mut Machine,
    gradient: &Tensors<Matrix>,
    offsets: &PerLayer<Matrix>,
    step: &Step,
    memory: &mut [Tensors<Matrix>],
) -> Result<()> {
    let work = gradient.weights.work.max(16 * machine.weights.data().len());
    let [mu, lambda] =
        [&offsets.visible, &offsets.hidden].map(|it| bytemuck::cast_slice::<_, f32>(it.data()));
    let climbers = Climber::all(cpu.weight_grid(work, &machine.weights), machine, memory)?;
    cpu.threads.for_each(work, climbers.into_iter(), |mut climber| {
        let Region { rows, tiles } = climber.region();
        dispatch!(cpu.level, simd => for tile in tiles {
            let (width, lambda) = (gradient.weights.tile_blocks(tile), &lambda[tile * TILE..]);
            let slopes = &gradient.weights.tile(tile)[rows.start * width..rows.end * width];
            climber.climb(simd, tile, slopes, [&mu[rows.start..], lambda], step);
        });
    });
    ascend_units(cpu, machine, gradient, step, memory);
    Ok(())
}

/// The steps of the biases and the precisions, once all [`Climber`]s have taken theirs.
pub fn ascend_units(
    cpu: &Cpu,
    Machine { bias, precision, shifts, .. }: &mut Machine,
    gradient: &Tensors<Matrix>,
    step: &Step,
    memory: &mut [Tensors<Matrix>],
) {
    dispatch!(cpu.level, simd => for layer in [Layer::Visible, Layer::Hidden] {
        for (block, slope) in gradient.bias[layer].data().iter().enumerate() {
            let mut averages = memory.iter_mut().map(|it| &mut it.bias[layer].data_mut()[block]);
            let change = change(simd, load(simd, slope), step, [averages.next(), averages.next()]);
            let bias = &mut bias[layer].data_mut()[block];
            store(load(simd, bias) + (change - shifts[layer].sum_of_rows(simd, block)), bias);
        }
    });
    if let Some((precision, slopes)) = precision.as_mut().zip(gradient.precision.as_ref()) {
        dispatch!(cpu.level, simd => sharpen(simd, precision, slopes, step, memory));
    }
}

/// The step of the precisions. One of zero, which the other kinds of units have, stays zero.
#[inline(always)]
fn sharpen<S: Simd>(
    simd: S,
    precision: &mut Matrix,
    slopes: &Matrix,
    step: &Step,
    memory: &mut [Tensors<Matrix>],
) {
    for (block, (own, slope)) in precision.data_mut().iter_mut().zip(slopes.data()).enumerate() {
        let averages = memory.iter_mut().filter_map(|it| it.precision.as_mut());
        let mut averages = averages.map(|it| &mut it.data_mut()[block]);
        let old = load(simd, own);
        let new = old + change(simd, load(simd, slope), step, [averages.next(), averages.next()]);
        store(new.max(PRECISIONS[0]).min(PRECISIONS[1]).max(old * 0.5).min(old * 2.0), own);
    }
}

/// One region of the weights, which a thread steps.
pub struct Climber<'a> {
    weights: Part<'a>,
    transpose: Option<Part<'a>>,
    shifts: PerLayer<Part<'a>>,
    memory: [Option<Part<'a>>; 2],
    hidden_units: usize,
}

impl<'a> Climber<'a> {
    /// One for each region of `grid`.
    pub fn all(
        grid: Grid,
        machine: &'a mut Machine,
        memory: &'a mut [Tensors<Matrix>],
    ) -> Result<Vec<Self>> {
        let Machine { weights, transpose, bias, shifts, .. } = machine;
        for layer in [Layer::Visible, Layer::Hidden] {
            shifts[layer].reshape(bias[layer.other()].tiles(), bias[layer].columns())?;
        }
        let (by_square, hidden_units) = (grid.with_lines_of(1), weights.columns());
        let shifts =
            shifts.hidden.parts(by_square).zip(shifts.visible.parts(by_square.transposed()));
        let mut transpose = transpose.as_mut().map(|it| it.parts(grid.transposed()));
        let mut averages = memory.iter_mut().map(|it| it.weights.parts(grid));
        let mut averages = [averages.next(), averages.next()];
        let climber = |(weights, (hidden, visible))| Self {
            weights,
            transpose: transpose.as_mut().and_then(Iterator::next),
            shifts: PerLayer { visible, hidden },
            memory: averages.each_mut().map(|it| it.as_mut().and_then(Iterator::next)),
            hidden_units,
        };
        Ok(weights.parts(grid).zip(shifts).map(climber).collect())
    }

    #[inline(always)]
    pub fn region(&self) -> Region {
        self.weights.region()
    }

    /// Steps its rows of one tile along their `slopes`. The offsets start at those rows and that tile.
    #[inline(never)]
    pub fn climb<S: Simd>(
        &mut self,
        simd: S,
        tile: usize,
        slopes: &[Block],
        offsets: [&[f32]; 2],
        step: &Step,
    ) {
        simd.vectorize(
            #[inline(always)]
            || self.each_square(simd, tile, slopes, offsets, step),
        );
    }

    #[inline(always)]
    fn each_square<S: Simd>(
        &mut self,
        simd: S,
        tile: usize,
        slopes: &[Block],
        [mu, lambda]: [&[f32]; 2],
        step: &Step,
    ) {
        let Region { rows, tiles } = self.region();
        let (across, width) = (tile - tiles.start, slopes.len() / rows.len());
        let (units, mut factors) =
            (TILE.min(self.hidden_units - tile * TILE), [splat(simd, 0.0); TILE_BLOCKS]);
        for (factor, lambda) in factors.iter_mut().zip(lambda.as_chunks().0).take(width) {
            *factor = load(simd, &Block(*lambda));
        }
        let mut moves = [Block::default(); TILE];
        for (down, mu) in mu[..rows.len()].chunks(TILE).enumerate() {
            let span = down * TILE * width..(down * TILE + mu.len()) * width;
            let square = Square {
                weights: &mut self.weights.tile(tile)[span.clone()],
                slopes: &slopes[span.clone()],
                memory: (self.memory.each_mut())
                    .map(|it| it.as_mut().map(|it| &mut it.tile(tile)[span.clone()])),
            };
            let shifts = &mut self.shifts.hidden.tile(tile)[down * width..][..width];
            // The plain step has a loop of its own, with no branch in it.
            let plain = Step { direction: Direction::Gradient, l1: 0.0, ..*step };
            let weights = match step {
                Step { direction: Direction::Gradient, l1: 0.0, .. } if width == TILE_BLOCKS => {
                    square.climb(
                        simd,
                        &plain,
                        (mu, factors),
                        &mut shifts[..TILE_BLOCKS],
                        &mut moves,
                    )
                }
                _ => square.climb(simd, step, (mu, factors), shifts, &mut moves),
            };

            let (band, height) = (rows.start / TILE + down, mu.len().div_ceil(LANES));
            let shifts = &mut self.shifts.visible.tile(band)[across * height..][..height];
            let Some(transpose) = &mut self.transpose else {
                moves[mu.len()..].fill(Block::default());
                for (shift, moves) in shifts.iter_mut().zip(moves.as_chunks().0) {
                    store(sums_of_lanes(simd, moves), shift);
                }
                continue;
            };
            let transpose = &mut transpose.tile(band)[across * TILE * height..];
            // Lengths that the compiler knows take every branch out of a whole square.
            if weights.len() == WHOLE && units == TILE {
                let (weights, shifts) = (&weights[..WHOLE], &mut shifts[..TILE_BLOCKS]);
                mirror(simd, weights, &mut transpose[..WHOLE], &lambda[..TILE], shifts);
            } else {
                mirror(simd, weights, transpose, &lambda[..units], shifts);
            }
        }
    }
}

struct Square<'a> {
    weights: &'a mut [Block],
    slopes: &'a [Block],
    memory: [Option<&'a mut [Block]>; 2],
}

impl<'a> Square<'a> {
    /// Takes the step, and returns the new weights. Writes δWᵀμ to `shifts`, and for each row to `moves`
    /// what adds up to its δW λ.
    #[inline(always)]
    fn climb<S: Simd>(
        self,
        simd: S,
        step: &Step,
        (mu, lambda): (&[f32], [Vector<S>; TILE_BLOCKS]),
        shifts: &mut [Block],
        moves: &mut [Block; TILE],
    ) -> &'a [Block] {
        let Self { weights, slopes, mut memory } = self;
        let (width, mut sums) = (shifts.len(), [splat(simd, 0.0); TILE_BLOCKS]);
        for (unit, (&mu, moves)) in mu.iter().zip(moves).enumerate() {
            let mut moved = splat(simd, 0.0);
            for (k, sum) in sums.iter_mut().enumerate().take(width) {
                let at = unit * width + k;
                let old = load(simd, &weights[at]);
                let slope = load(simd, &slopes[at]) - decay(simd, old, step);
                let [first, second] = &mut memory;
                let averages =
                    [first.as_mut().map(|it| &mut it[at]), second.as_mut().map(|it| &mut it[at])];
                let change = change(simd, slope, step, averages);
                store(old + change, &mut weights[at]);
                *sum = change.mul_add(mu, *sum);
                moved = change.mul_add(lambda[k], moved);
            }
            store(moved, moves);
        }
        for (sum, shift) in sums.into_iter().zip(shifts) {
            store(sum, shift);
        }
        weights
    }
}

/// Copies a square of new `weights` over the old ones in `transpose`, and writes δW λ to `shifts`.
#[inline(always)]
fn mirror<S: Simd>(
    simd: S,
    weights: &[Block],
    transpose: &mut [Block],
    lambda: &[f32],
    shifts: &mut [Block],
) {
    let (width, height) = (lambda.len().div_ceil(LANES), shifts.len());
    for (part, shift) in shifts.iter_mut().enumerate() {
        let mut sums = [splat(simd, 0.0); 2];
        for (k, lambda) in lambda.chunks(LANES).enumerate() {
            let rows = sixteen_rows(simd, weights, width, [part * LANES, k]);
            for (row, &new) in transposed(rows).iter().enumerate() {
                if let Some(&lambda) = lambda.get(row) {
                    let old = &mut transpose[(k * LANES + row) * height + part];
                    sums[row % 2] = (new - load(simd, old)).mul_add(lambda, sums[row % 2]);
                    store(new, old);
                }
            }
        }
        store(sums[0] + sums[1], shift);
    }
}

/// The gradient of the L1 and L2 penalties.
#[inline(always)]
fn decay<S: Simd>(simd: S, weight: Vector<S>, step: &Step) -> Vector<S> {
    if step.l1 == 0.0 {
        return weight * step.l2;
    }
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
