//! The change of ln p by each single change of a row. It is a difference of free energies, and needs no Z.

use std::ops::ControlFlow;

use rbm_conditionals::{Inference, MissingOptions, row_seconds};
use rbm_context::Context;
use rbm_core::{Progress, ProgressSink, Result, ensure, filled, unwatched};
use rbm_data::{
    Dataset, MISSING, as_bits, copy_codes, from_codes, select_rows, states_with_gaps, units_of,
    with_numbers, without_numbers,
};
use rbm_kernels::Layer;
use rbm_model::{Marginal, Model, rbm_of, rows_for};
use rbm_options::{Options, RunOptions, options};
use rbm_partition::exact::{MAX_SECONDS, duration};

/// The most values of all cells together. Their effects take a gigabyte.
const MAX_VALUES: usize = 1 << 27;
/// The terms that a thread takes between two reports of progress.
const SLICE_TERMS: usize = 1 << 23;

options! {
    /// Which effects to find.
    pub struct EffectOptions {
        /// Take only the first so many rows: 1 is the wild type of most alignments. `auto` is all.
        "first-rows" first_rows: Option<usize> = None, in 1.0..=1e15;
        /// Refuse an exact sum that is expected to take more than this many seconds.
        "exact.max-seconds" exact_max_seconds: f64 = MAX_SECONDS, in 0.0..=1e9;
    }
    groups {
        /// The seed and the threads.
        run: RunOptions,
    }
}

/// The effect of every single change of some rows.
#[derive(Clone, Debug)]
pub struct Effects {
    rows: Dataset,
    /// For each row, each column and each of its values in the order of their codes.
    gains: Vec<f64>,
}

/// One change of one cell.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Effect {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// The cell's value: its place among the column's [`values`](rbm_data::Reading::values), with any
    /// flip undone.
    pub from: usize,
    /// Its new value.
    pub to: usize,
    /// ln p of the changed row, less ln p of the row.
    pub effect: f64,
}

impl Effects {
    /// The rows that are changed. Their reading has the words for the values.
    pub fn rows(&self) -> &Dataset {
        &self.rows
    }

    /// Every change, by row, then column, then new value. A missing cell has none, and nor has
    /// a number.
    pub fn iter(&self) -> impl Iterator<Item = Effect> {
        let counts = Vec::from_iter(units_of(&self.rows).spans().map(|span| span.kind.values()));
        let decoded = |code: usize| if self.rows.reading().flip { 1 - code } else { code };
        self.gains.chunks(counts.iter().sum()).enumerate().flat_map(move |(row, mut rest)| {
            let mut effects = Vec::with_capacity(rest.len());
            for (column, (cell, &count)) in self.rows.row(row).into_iter().zip(&counts).enumerate()
            {
                let gains = rest.split_off(..count).unwrap_or_default();
                let changes = gains
                    .iter()
                    .enumerate()
                    .filter(|(to, _)| !cell.is_nan() && *to != cell as usize)
                    .filter(|_| !self.rows.reading().has_numbers(column));
                effects.extend(changes.map(|(to, &effect)| Effect {
                    row,
                    column,
                    from: decoded(cell as usize),
                    to: decoded(to),
                    effect,
                }));
            }
            effects
        })
    }
}

/// What each single change of each row adds to its ln p. The row's missing cells are summed out.
pub fn effects(model: &Model, data: &Dataset, options: &EffectOptions) -> Result<Effects> {
    effects_with_progress(model, data, options, unwatched)
}

/// [`effects`], with a callback that counts rows and can cancel.
pub fn effects_with_progress(
    model: &Model,
    data: &Dataset,
    options: &EffectOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Effects> {
    options.check()?;
    let (context, mut sink) = (Context::new(&options.run), ProgressSink::new(&mut progress));
    let (marginal, threads) = (Marginal::new(&rbm_of(model), Layer::Visible)?, context.threads());
    let count = options.first_rows.map_or(data.rows(), |count| count.min(data.rows()));
    let rows = rows_for(model, Layer::Visible, &select_rows(data, &Vec::from_iter(0..count))?)?;
    let (rows, width) = (
        as_bits(&rows, options.run.seed)?,
        marginal.units().spans().map(|it| it.kind.values()).sum(),
    );
    ensure!(
        (0..rows.columns()).any(|column| !rows.reading().has_numbers(column)),
        InvalidData,
        "effects are those of changing a binary or categorical cell, and the model has only numbers; \
         score the changed rows instead"
    );
    ensure!(
        count.saturating_mul(width) <= MAX_VALUES,
        TooLarge,
        "{count} rows have too many changes to list; set 'first-rows' to at most {}",
        MAX_VALUES / width
    );
    let is_incomplete = |row: &usize| rows.row(*row).iter().any(|cell| cell.is_nan());
    let incomplete = Vec::from_iter((0..count).filter(is_incomplete));
    check_time(
        model,
        &rows,
        &incomplete,
        (width / threads.count()).max(1),
        options.exact_max_seconds,
    )?;

    let (states, mut gains) = (states_with_gaps(&rows, 0)?, filled(0.0, count, width)?);
    let inference = Inference { context: &context, missing: &MissingOptions::default(), seed: 0 };
    let slice = threads.count() * SLICE_TERMS.div_ceil(width * model.units(Layer::Hidden));
    for (part, first) in gains.chunks_mut(slice * width).zip((0..).step_by(slice)) {
        sink.now_and_then(first as u64, count as u64)?;
        let (mut whole, work) =
            (Vec::new(), part.len().saturating_mul(10 * model.units(Layer::Hidden)));
        for (gains, row) in part.chunks_mut(width).zip(first..) {
            match incomplete.binary_search(&row) {
                Ok(_) => sum_out_gaps(model, &rows, row, inference, gains, &mut sink)?,
                Err(_) => whole.push((row, gains)),
            }
        }
        threads.for_each(work, whole.into_iter(), |(row, mut rest)| {
            marginal.single_changes(&states, row, |gains| {
                rest.split_off_mut(..gains.len()).unwrap_or_default().copy_from_slice(gains);
            });
        });
    }
    sink.reached(count as u64, count as u64)?;
    drop(states);
    Ok(Effects { rows, gains })
}

/// Refuses rows whose gaps take too long to sum over, if that is done so many `times` for each. Annealing
/// in their place would add more noise than most effects are large.
fn check_time(
    model: &Model,
    rows: &Dataset,
    incomplete: &[usize],
    times: usize,
    limit: f64,
) -> Result<()> {
    let each = Vec::from_iter(row_seconds(model, rows));
    let seconds = incomplete.iter().map(|&row| each[row] * times as f64).sum::<f64>();
    let worst =
        incomplete.iter().max_by(|&&a, &&b| each[a].total_cmp(&each[b])).map_or(0, |row| row + 1);
    ensure!(
        seconds <= limit,
        TooSlow,
        "the sums over the missing cells, most of all those of row {worst}, would take {}; fill them in \
         first with complete, set 'first-rows', or raise 'exact.max-seconds' from {limit}",
        duration(seconds)
    );
    Ok(())
}

/// Writes the `gains` of a row that has gaps, by weighing each changed row anew.
fn sum_out_gaps(
    model: &Model,
    rows: &Dataset,
    row: usize,
    inference: Inference<'_>,
    gains: &mut [f64],
    sink: &mut ProgressSink<'_>,
) -> Result<()> {
    let (columns, mut own) = (rows.columns(), vec![0; rows.columns()]);
    let (rest, mut numbers) = without_numbers(&select_rows(rows, &[row])?)?;
    numbers.iter_mut().for_each(|it| it.cells = it.cells.repeat(gains.len() + 1));
    copy_codes(&rest, 0, &mut own);
    let mut changed = filled(0, gains.len() + 1, columns)?;
    changed.chunks_mut(columns).for_each(|codes| codes.copy_from_slice(&own));
    let units = units_of(rows);
    let values = units
        .spans()
        .enumerate()
        .flat_map(|(column, span)| (0..span.kind.values()).map(move |it| (column, it)));
    for ((column, code), codes) in
        values.zip(changed.chunks_mut(columns)).filter(|((at, _), _)| own[*at] != MISSING)
    {
        codes[column] = code as u8;
    }
    let changed = with_numbers(from_codes(changed, columns, rest.reading().clone())?, &numbers)?;
    let total = rows.rows() as u64;
    let mut poll = |_| {
        sink.now_and_then(row as u64, total).map_or(ControlFlow::Break(()), ControlFlow::Continue)
    };
    let found = inference
        .log_weights(model, &changed, Some(f64::INFINITY), &mut ProgressSink::new(&mut poll))?
        .values;
    let before = found[gains.len()];
    gains.iter_mut().zip(found).for_each(|(gain, log_weight)| *gain = log_weight - before);
    Ok(())
}
