//! The centered gradient. Each task takes a region of the weights.

use std::cell::RefCell;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use fearless_simd::dispatch;
use fearless_simd::prelude::*;
use rbm_core::Result;

use super::Given;
use super::ascend::Climber;
use super::columns::select_columns;
use super::dense;
use super::grid::Region;
use super::matrix::{Matrix, Part, TILE_BLOCKS};
use super::processor::Cpu;
use super::scratch::Scratch;
use super::selected::{Form, Selected, TableRoom};
use super::sums::Addends;
use crate::lanes::{Block, LANES, load, masked, real_lanes, splat, store};
use crate::{Ascent, GradientRule, Layer, PerLayer, Phase, Step, Tensors};

/// With an `ascent`, each tile of ∇W is stepped along while it is in cache, and is not kept.
pub fn gradient(
    cpu: &Cpu,
    phases: [Phase<'_, Cpu>; 2],
    rule: &GradientRule,
    offsets: &mut PerLayer<Matrix>,
    gradient: &mut Tensors<Matrix>,
    ascent: Option<&mut Ascent<'_, Cpu>>,
) -> Result<()> {
    let units = PerLayer::from_fn(|layer| offsets[layer].columns());
    gradient.bias.visible.reshape(1, units.visible)?;
    gradient.bias.hidden.reshape(1, units.hidden)?;

    let rows = phases.iter().map(|phase| match phase {
        Phase::Rows(rows, _) => match (*rows).into() {
            Given::Bits(bits) => bits.rows(),
            Given::Reals(reals) => 4 * reals.rows(),
        },
        Phase::Moments(_) => 1,
    });
    let work = units.visible * (offsets.hidden.blocks() + 1) * (rows.sum::<usize>() / 5 + 4);
    let targets: Vec<Target<'_>> = match ascent {
        Some(Ascent { machine, step, memory }) => {
            let climbers = Climber::all(cpu.weight_grid(work, &machine.weights), machine, memory)?;
            climbers.into_iter().map(|climber| Target::Stepped(climber, step)).collect()
        }
        None => {
            gradient.weights.reshape(units.visible, units.hidden)?;
            gradient.weights.work = work;
            let grid = cpu.weight_grid(work, &gradient.weights);
            gradient.weights.parts(grid).map(Target::Kept).collect()
        }
    };
    let old = offsets.clone();
    let results = Mutex::new((offsets, &mut gradient.bias));
    // Tasks that share a unit find the same values for it.
    let hand_in = |layer: Layer, Units { blocks, offsets: new, differences, .. }: &Units| {
        let (offsets, slopes) = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
        offsets[layer].data_mut()[blocks.clone()].copy_from_slice(new);
        slopes[layer].data_mut()[blocks.clone()].copy_from_slice(differences);
    };
    let (form, sides) = (cpu.form.unless_sparse(rule.is_sparse), phases.each_ref().map(side_of));
    cpu.threads.share(work, targets.into_iter(), |targets| {
        Task::with(|task, tables| {
            let mut rows = 0..0;
            for mut target in targets {
                let region = match &target {
                    Target::Kept(part) => part.region(),
                    Target::Stepped(climber, _) => climber.region(),
                };
                if region.rows != rows {
                    rows = region.rows.clone();
                    dispatch!(cpu.level, simd => {
                        task.find_visible_means(simd, sides, form, &rows);
                        task.units.visible.slide(simd, rule, Layer::Visible, &old);
                    });
                    hand_in(Layer::Visible, &task.units.visible);
                }
                dispatch!(cpu.level, simd => {
                    task.find_hidden_means(simd, sides, &region.tiles);
                    task.units.hidden.slide(simd, rule, Layer::Hidden, &old);
                    task.fill(simd, &phases, &region, &mut target, tables);
                    task.pull_toward_sparsity(simd, rule, units.hidden);
                });
                hand_in(Layer::Hidden, &task.units.hidden);
            }
        });
    });
    Ok(())
}

/// The visible and the hidden rows whose means are those of a phase.
type Side<'a> = (Given<'a>, &'a Matrix);

fn side_of<'a>(phase: &Phase<'a, Cpu>) -> Side<'a> {
    match *phase {
        Phase::Rows(visible, hidden) => (visible.into(), hidden),
        Phase::Moments(Tensors { bias, .. }) => (Given::Reals(&bias.visible), &bias.hidden),
    }
}

/// What becomes of one region of ∇W.
#[expect(clippy::large_enum_variant, reason = "there is one for each task")]
enum Target<'a> {
    Kept(Part<'a>),
    Stepped(Climber<'a>, &'a Step),
}

/// What a task finds out about its region.
#[derive(Default)]
struct Task {
    units: PerLayer<Units>,
    /// The visible columns of each phase that has bits.
    columns: [Selected; 2],
    /// One tile of ∇W, unless that is kept.
    slopes: Vec<Block>,
    counts: Vec<u32>,
    words: [Vec<u32>; 2],
}

/// The units of one layer that a region connects.
#[derive(Default)]
struct Units {
    blocks: Range<usize>,
    /// In the data and in the model.
    means: [Vec<Block>; 2],
    offsets: Vec<Block>,
    differences: Vec<Block>,
}

impl Units {
    /// Moves the offsets toward their targets, and finds the differences of the two means.
    #[inline(always)]
    fn slide<S: Simd>(
        &mut self,
        simd: S,
        rule: &GradientRule,
        layer: Layer,
        old: &PerLayer<Matrix>,
    ) {
        let Self { blocks, means, offsets, differences } = self;
        offsets.resize(blocks.len(), Block::default());
        differences.resize(blocks.len(), Block::default());
        for (at, old) in old[layer].data()[blocks.clone()].iter().enumerate() {
            let (data, model) = (load(simd, &means[0][at]), load(simd, &means[1][at]));
            let (old, shares) = (load(simd, old), rule.shares[layer]);
            let new = (data * shares[0] + model * shares[1] - old).mul_add(rule.sliding, old);
            // Rounding may not carry an offset out of [0, 1]. A Gaussian unit's mean is near 0.
            store(new.max(0.0).min(1.0), &mut offsets[at]);
            store(data - model, &mut differences[at]);
        }
    }
}

impl Task {
    /// Lends the memory that this thread's last task used.
    #[inline]
    fn with(run: impl FnOnce(&mut Self, &mut TableRoom)) {
        thread_local!(static TASK: RefCell<Task> = RefCell::default());
        TASK.with_borrow_mut(|task| Scratch::with(|scratch| run(task, &mut scratch.inputs.tables)));
    }

    /// Those of the units with these `rows` of W, in both phases. Bits also give their columns, in this `form`.
    #[inline(always)]
    fn find_visible_means<S: Simd>(
        &mut self,
        simd: S,
        sides: [Side<'_>; 2],
        form: Form,
        rows: &Range<usize>,
    ) {
        let Self { units: PerLayer { visible, .. }, columns, counts, words, .. } = self;
        visible.blocks = rows.start / LANES..rows.end.div_ceil(LANES);
        for (((given, hidden), means), columns) in
            sides.into_iter().zip(&mut visible.means).zip(columns)
        {
            match given {
                Given::Reals(reals) => mean_row(simd, reals, visible.blocks.clone(), means),
                Given::Bits(bits) => {
                    counts.clear();
                    counts.resize(visible.blocks.len() * LANES, 0);
                    columns.form = form;
                    select_columns(
                        simd,
                        bits,
                        rows.clone(),
                        hidden.tiles(),
                        columns,
                        counts,
                        words,
                    );
                    let (counts, scale) = (counts.as_chunks().0, 1.0 / bits.rows() as f32);
                    means.clear();
                    means.extend(counts.iter().map(|it| Block(it.map(|n| n as f32 * scale))));
                }
            }
        }
    }

    #[inline(always)]
    fn find_hidden_means<S: Simd>(&mut self, simd: S, sides: [Side<'_>; 2], tiles: &Range<usize>) {
        let Units { blocks, means, .. } = &mut self.units.hidden;
        *blocks = tiles.start * TILE_BLOCKS..sides[0].1.blocks().min(tiles.end * TILE_BLOCKS);
        for ((_, rows), means) in sides.into_iter().zip(means) {
            mean_row(simd, rows, blocks.clone(), means);
        }
    }

    /// ∇W = −μ Δhᵀ − Δv λᵀ + ⟨vhᵀ⟩d − ⟨vhᵀ⟩m
    #[inline(always)]
    fn fill<S: Simd>(
        &mut self,
        simd: S,
        phases: &[Phase<'_, Cpu>; 2],
        Region { rows, tiles }: &Region,
        target: &mut Target<'_>,
        tables: &mut TableRoom,
    ) {
        let PerLayer { visible, hidden } = &self.units;
        let mu: &[f32] = bytemuck::cast_slice(&visible.offsets);
        let delta_v: &[f32] = bytemuck::cast_slice(&visible.differences);
        let hidden = hidden.offsets.chunks(TILE_BLOCKS).zip(hidden.differences.chunks(TILE_BLOCKS));
        for (tile, (lambda, delta_h)) in tiles.clone().zip(hidden) {
            let width = lambda.len();
            let sums = match target {
                Target::Kept(part) => part.tile(tile),
                Target::Stepped(..) => {
                    self.slopes.resize(rows.len() * width, Block::default());
                    &mut self.slopes
                }
            };
            for k in 0..width {
                let (lambda, delta_h) = (-load(simd, &lambda[k]), -load(simd, &delta_h[k]));
                for ((row, &mu), &delta_v) in sums.chunks_exact_mut(width).zip(mu).zip(delta_v) {
                    store(delta_h.mul_add(mu, lambda * delta_v), &mut row[k]);
                }
            }
            for (side, (phase, sign)) in phases.iter().zip([1.0, -1.0]).enumerate() {
                match *phase {
                    Phase::Rows(visible, h) => {
                        let h = Addends::new(h, tile, sign / h.rows() as f32);
                        let columns = &self.columns[side];
                        match visible.into() {
                            Given::Bits(_) if columns.form == Form::Ones => {
                                columns.ones.scatter(simd, h, sums)
                            }
                            Given::Bits(_) => columns.add(simd, h, tables, sums),
                            Given::Reals(v) => dense::add_moments(simd, v, rows.start, h, sums),
                        }
                    }
                    Phase::Moments(Tensors { weights, .. }) => {
                        let moments = &weights.tile(tile)[rows.start * width..];
                        for (sum, moment) in sums.iter_mut().zip(moments) {
                            store(load(simd, moment).mul_add(sign, load(simd, sum)), sum);
                        }
                    }
                }
            }
            if let Target::Stepped(climber, step) = target {
                climber.climb(simd, tile, &self.slopes, [mu, bytemuck::cast_slice(lambda)], step);
            }
        }
    }

    #[inline(always)]
    fn pull_toward_sparsity<S: Simd>(&mut self, simd: S, rule: &GradientRule, units: usize) {
        let Units { blocks, means: [data, _], differences, .. } = &mut self.units.hidden;
        for ((block, mean), slope) in blocks.clone().zip(&*data).zip(differences) {
            let shortfall = splat(simd, rule.sparsity_target) - load(simd, mean);
            let shortfall = masked(simd, shortfall, real_lanes(block, units));
            store(shortfall.mul_add(rule.sparsity_cost, load(simd, slope)), slope);
        }
    }
}

/// The mean of the rows of `matrix`, in these of its blocks.
#[inline(always)]
fn mean_row<S: Simd>(simd: S, matrix: &Matrix, blocks: Range<usize>, means: &mut Vec<Block>) {
    means.resize(blocks.len(), Block::default());
    for (block, mean) in blocks.zip(means) {
        store(matrix.sum_of_rows(simd, block) * (1.0 / matrix.rows() as f32), mean);
    }
}
