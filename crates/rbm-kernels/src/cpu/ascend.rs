//! The parameter update. It takes the weights in squares of one tile by as many rows, and while a
//! square is in cache also refreshes its transpose.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::machine::Machine;
use super::matrix::{Matrix, Part, TILE, TILE_BLOCKS};
use super::processor::Cpu;
use crate::lanes::{Block, LANES, Vector, load, splat, store, transposed};
use crate::{Direction, Layer, PRECISIONS, PerLayer, Step, Tensors};

pub fn ascend(
    cpu: &Cpu,
    machine: &mut Machine,
    gradient: &Tensors<Matrix>,
    offsets: &PerLayer<Matrix>,
    step: &Step,
    memory: &mut [Tensors<Matrix>],
) -> Result<()> {
    let Machine { weights, bias, precision, shifts, .. } = machine;
    for layer in [Layer::Visible, Layer::Hidden] {
        shifts[layer].reshape(bias[layer.other()].tiles(), bias[layer].columns())?;
    }
    let work = gradient.weights.work.max(16 * weights.hidden.data().len());
    let grid = cpu.weight_grid(work, &weights.hidden);
    let by_square = grid.with_lines_of(1);
    let weights = weights.hidden.parts(grid).zip(weights.visible.parts(grid.transposed()));
    let parts = shifts.hidden.parts(by_square).zip(shifts.visible.parts(by_square.transposed()));
    let tasks = weights.zip(parts).map(|(weights, shifts)| Task {
        weights: PerLayer { hidden: weights.0, visible: weights.1 },
        shifts: PerLayer { hidden: shifts.0, visible: shifts.1 },
        memory: [None, None],
    });
    let run = |mut task: Task<'_>| {
        dispatch!(cpu.level, simd => task.run(simd, &gradient.weights, offsets, step));
    };
    if memory.is_empty() {
        cpu.threads.for_each(work, tasks, run);
    } else {
        let mut tasks: Vec<Task<'_>> = tasks.collect();
        for (place, average) in memory.iter_mut().enumerate() {
            for (task, part) in tasks.iter_mut().zip(average.weights.parts(grid)) {
                task.memory[place] = Some(part);
            }
        }
        cpu.threads.for_each(work, tasks.into_iter(), run);
    }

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
    Ok(())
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

/// Makes Wᵀ agree with W, by a step of no length.
pub fn write_transpose(cpu: &Cpu, machine: &mut Machine) -> Result<()> {
    let units = PerLayer::from_fn(|layer| machine.units(layer));
    let zeros = Tensors {
        weights: Matrix::zeros(units.visible, units.hidden)?,
        bias: PerLayer::try_from_fn(|layer| Matrix::zeros(1, units[layer]))?,
        precision: None,
    };
    ascend(cpu, machine, &zeros, &zeros.bias, &Step::default(), &mut [])
}

/// One region of the weights.
struct Task<'a> {
    weights: PerLayer<Part<'a>>,
    shifts: PerLayer<Part<'a>>,
    memory: [Option<Part<'a>>; 2],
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
        let region = self.shifts.hidden.region();
        for (across, tile) in region.tiles.enumerate() {
            let (width, lambda) = (gradient.tile_blocks(tile), offsets.hidden.values(tile));
            for (down, band) in region.rows.clone().enumerate() {
                let mu = offsets.visible.values(band);
                let span = down * TILE * width..(down * TILE + mu.len()) * width;
                let square = Square {
                    weights: &mut self.weights.hidden.tile(tile)[span.clone()],
                    slopes: &gradient.tile(tile)[band * TILE * width..][..span.len()],
                    memory: (self.memory.each_mut())
                        .map(|it| it.as_mut().map(|it| &mut it.tile(tile)[span.clone()])),
                };
                let shifts = &mut self.shifts.hidden.tile(tile)[down * width..][..width];
                // The plain step has a loop of its own, with no branch in it.
                let plain = Step { direction: Direction::Gradient, l1: 0.0, ..*step };
                let weights = match step {
                    Step { direction: Direction::Gradient, l1: 0.0, .. } => {
                        square.climb(simd, &plain, mu, shifts)
                    }
                    _ => square.climb(simd, step, mu, shifts),
                };

                let height = mu.len().div_ceil(LANES);
                let transpose = &mut self.weights.visible.tile(band)[across * TILE * height..];
                let shifts = &mut self.shifts.visible.tile(band)[across * height..][..height];
                // Lengths that the compiler knows take every branch out of a whole square.
                const WHOLE: usize = TILE * TILE_BLOCKS;
                if weights.len() == WHOLE && lambda.len() == TILE {
                    let (weights, shifts) = (&weights[..WHOLE], &mut shifts[..TILE_BLOCKS]);
                    mirror(simd, weights, &mut transpose[..WHOLE], &lambda[..TILE], shifts);
                } else {
                    mirror(simd, weights, transpose, lambda, shifts);
                }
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
    /// Takes the step, writes δWᵀμ to `shifts`, and returns the new weights.
    #[inline(always)]
    fn climb<S: Simd>(self, simd: S, step: &Step, mu: &[f32], shifts: &mut [Block]) -> &'a [Block] {
        let Self { weights, slopes, mut memory } = self;
        let (width, mut sums) = (shifts.len(), [splat(simd, 0.0); TILE_BLOCKS]);
        for (unit, &mu) in mu.iter().enumerate() {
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
            }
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
            let mut rows = [splat(simd, 0.0); LANES];
            for (row, vector) in rows.iter_mut().enumerate() {
                if let Some(values) = weights.get((part * LANES + row) * width + k) {
                    *vector = load(simd, values);
                }
            }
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
