//! The pairwise model that an RBM comes nearest to, around some rows.

use std::ops::ControlFlow;

use rbm_conditionals::{CompleteOptions, Fill, complete_with_progress};
use rbm_context::Context;
use rbm_core::{Progress, ProgressSink, Result, ensure, gathered, unwatched};
use rbm_data::{Dataset, Reading, as_bits, as_sampled, representatives, rows_that_count};
use rbm_generate::{SampleOptions, sample_with_progress};
use rbm_kernels::{Key, Layer, Purpose};
use rbm_model::{Marginal, Model, rbm_of, rows_for};
use rbm_options::{Options, RunOptions, options};

use crate::scores::scores;
use crate::spins::spin_couplings;

/// The most columns. Their pairs take some gigabytes.
const MAX_COLUMNS: usize = 10_000;
/// The most rows that stand for the data, for whole data and for data with gaps.
const ROWS: [usize; 2] = [16_384, 2000];
/// The samples that stand in for data.
const SAMPLES: usize = 2000;
/// Fewer independent ones than this are worth a note.
const FEW_SAMPLES: f64 = 30.0;

options! {
    /// How to find couplings.
    pub struct CouplingOptions {}
    groups {
        /// The seed and the threads.
        run: RunOptions,
    }
}

/// How strongly a model couples each pair of its columns.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Couplings {
    /// Every pair once, the highest score first.
    pub pairs: Vec<Coupling>,
    /// The number of columns.
    pub columns: usize,
    /// Their names, levels and residues.
    pub reading: Reading,
    /// What is doubtful about them, for people. The wording may change.
    pub notes: Vec<String>,
}

/// One pair of columns.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Coupling {
    /// The earlier column, from 0.
    pub first: usize,
    /// The later one.
    pub second: usize,
    /// The Frobenius norm of their couplings, less the average product correction. It ranks contacts.
    pub score: f64,
    /// If both are binary, the J of a term J s s′ in ln p, where off is −1 and on is 1.
    pub coupling: Option<f64>,
}

/// The couplings of a model's columns, on average over the rows of `data`, or else over its samples.
pub fn couplings(
    model: &Model,
    data: Option<&Dataset>,
    options: &CouplingOptions,
) -> Result<Couplings> {
    couplings_with_progress(model, data, options, unwatched)
}

/// [`couplings`], with a callback that can cancel.
pub fn couplings_with_progress(
    model: &Model,
    data: Option<&Dataset>,
    options: &CouplingOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Couplings> {
    options.check()?;
    let (columns, run) = (model.columns(), &options.run);
    ensure!(columns >= 2, InvalidData, "couplings need two columns, and the model has one");
    ensure!(
        columns <= MAX_COLUMNS,
        TooLarge,
        "the model has {columns} columns, and all pairs can be listed for at most {MAX_COLUMNS}"
    );
    let (context, mut sink) = (Context::new(run), ProgressSink::new(&mut progress));
    let (rows, mut notes) = sink.stage(0.0..0.4, |sink| match data {
        Some(data) => Ok((whole_rows(model, data, run, sink)?, Vec::new())),
        None => samples(model, run, sink),
    })?;
    if columns == 2 {
        notes
            .push("a score ranks a pair among others, so that of the only pair is always 0".into());
    }
    let (marginal, threads) = (Marginal::new(&rbm_of(model), Layer::Visible)?, context.threads());
    let scores = sink.stage(0.4..0.6, |sink| scores(&marginal, &rows, threads, sink))?;
    let key = Key::new(run.seed, Purpose::Couplings).branch(1);
    let spins =
        sink.stage(0.6..1.0, |sink| spin_couplings(&marginal, &rows, key, threads, sink))?;
    let places =
        (0..columns).flat_map(|first| (first + 1..columns).map(move |second| (first, second)));
    let pair = |(first, second)| Coupling {
        first,
        second,
        score: scores.row(first)[second],
        coupling: spins.between(first, second),
    };
    let mut pairs = gathered(columns * (columns - 1) / 2, places.map(pair))?;
    let is_finite = |it: &Coupling| it.score.is_finite() && it.coupling.is_none_or(f64::is_finite);
    ensure!(
        pairs.iter().all(is_finite),
        InvalidData,
        "the model's weights are too large for couplings"
    );
    pairs.sort_unstable_by(|a, b| {
        b.score.total_cmp(&a.score).then((a.first, a.second).cmp(&(b.first, b.second)))
    });
    sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
    Ok(Couplings { pairs, columns, reading: model.provenance().reading.clone(), notes })
}

/// `data`, or `count` rows that stand for it if it has more.
pub(crate) fn at_most(data: &Dataset, count: usize, key: Key) -> Result<Dataset> {
    if data.rows() <= count { Ok(data.clone()) } else { representatives(data, count, key) }
}

/// Rows that stand for `data`, with each missing cell drawn by the model.
fn whole_rows(
    model: &Model,
    data: &Dataset,
    run: &RunOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<Dataset> {
    let data = rows_that_count(&rows_for(model, Layer::Visible, data)?)?;
    let most = ROWS[usize::from(data.missing() > data.rows() as u64)];
    let rows = at_most(&data, most, Key::new(run.seed, Purpose::Couplings).branch(0))?;
    let rows = as_bits(&as_sampled(&rows), run.seed)?;
    if rows.missing() == 0 {
        return Ok(rows);
    }
    let mut filling = CompleteOptions::default();
    (filling.fill, filling.run) = (Fill::Samples, run.clone());
    complete_with_progress(model, &rows, &filling, sink.callback())
}

/// Samples of the model, and what is doubtful about them.
fn samples(
    model: &Model,
    run: &RunOptions,
    sink: &mut ProgressSink<'_>,
) -> Result<(Dataset, Vec<String>)> {
    let mut sampling = SampleOptions::default();
    // Only the hidden units' mean variances matter, and short chains give those well.
    (sampling.run, sampling.ais.temperatures, sampling.burn_in) =
        (run.clone(), Some(1000), Some(100));
    let samples = sample_with_progress(model, None, SAMPLES, &sampling, sink.callback())?;
    let note = samples.effective_samples.filter(|&worth| worth < FEW_SAMPLES).map(|worth| {
        format!("the couplings rest on samples that are worth only {worth:.0} draws; give the data for steadier ones")
    });
    Ok((samples.rows, note.into_iter().collect()))
}
