//! Training layer by layer.

use std::ops::ControlFlow;

use rbm_conditionals::{TransformOptions, transform_with_progress};
use rbm_core::{Progress, ProgressSink, Result, ensure, unwatched};
use rbm_data::Dataset;
use rbm_model::{Model, Stack};
use rbm_options::Options;

use crate::{Outcome, TrainOptions, Trainer};

/// Trains an RBM for each number of `hidden` units, on the hidden probabilities of the one before.
/// The other `options` hold for each layer, but the layers share `time` equally.
pub fn train_stack(data: &Dataset, hidden: &[usize], options: &TrainOptions) -> Result<Stack> {
    train_stack_with_progress(data, hidden, options, unwatched)
}

/// [`train_stack`], with a callback that can cancel.
pub fn train_stack_with_progress(
    data: &Dataset,
    hidden: &[usize],
    options: &TrainOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Stack> {
    let time = options.time.map(|seconds| seconds / hidden.len() as f64);
    let plans: Vec<_> =
        hidden.iter().map(|&hidden| TrainOptions { hidden, time, ..options.clone() }).collect();
    plans.iter().try_for_each(Options::check)?;
    let mut upward = TransformOptions::default();
    upward.run = options.run.clone();

    let (mut rows, mut layers) = (data.clone(), Vec::<Model>::new());
    let (mut sink, share) =
        (ProgressSink::new(&mut progress), |at| at as f64 / hidden.len() as f64);
    for (at, plan) in plans.iter().enumerate() {
        if let Some(below) = layers.last() {
            rows = sink.stage(share(at)..share(at), |sink| {
                transform_with_progress(below, &rows, &upward, sink.callback())
            })?;
        }
        let mut trainer = Trainer::new(&rows, plan)?;
        let outcome = sink
            .stage(share(at)..share(at + 1), |sink| trainer.run_with_progress(sink.callback()))?;
        ensure!(outcome == Outcome::Finished, Cancelled, "cancelled by the progress callback");
        layers.push(trainer.model()?);
    }
    let stack = Stack::new(layers)?;
    sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
    Ok(stack)
}
