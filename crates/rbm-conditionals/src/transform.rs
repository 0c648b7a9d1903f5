//! Rows as the hidden units see them.

use std::ops::ControlFlow;

use rbm_context::Context;
use rbm_core::{Progress, ProgressSink, Result, reserve, unwatched};
use rbm_data::{Dataset, Reading, annotated_like, from_probabilities, gaps_of};
use rbm_kernels::Layer;
use rbm_model::{Model, conditional_means};
use rbm_options::{Options, RunOptions, options};

use crate::gaps::Posterior;
use crate::posterior::posterior;
use crate::{Inference, MissingOptions};

options! {
    /// How to find hidden probabilities.
    pub struct TransformOptions {}
    groups {
        /// The annealing for rows with many missing cells.
        missing: MissingOptions,
        /// The seed, the threads and the device.
        run: RunOptions,
    }
}

/// The hidden units' probabilities for each row: of a model, or of the top of a stack.
///
/// Missing cells are summed out, and labels and weights stay. The result can be trained on.
pub fn transform(
    layers: &impl AsRef<[Model]>,
    data: &Dataset,
    options: &TransformOptions,
) -> Result<Dataset> {
    transform_with_progress(layers, data, options, unwatched)
}

/// [`transform`], with a callback that can cancel.
pub fn transform_with_progress(
    layers: &impl AsRef<[Model]>,
    data: &Dataset,
    options: &TransformOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Dataset> {
    options.check()?;
    let context = &Context::new(&options.run);
    let inference = Inference { context, missing: &options.missing, seed: options.run.seed };
    let (layers, mut sink) = (layers.as_ref(), ProgressSink::new(&mut progress));
    let (mut rows, share) = (data.clone(), |layer| layer as f64 / layers.len() as f64);
    for (layer, model) in layers.iter().enumerate() {
        let means = sink.stage(share(layer)..share(layer + 1), |sink| {
            hidden_means(model, &rows, inference, sink)
        })?;
        rows = from_probabilities(means, model.units(Layer::Hidden), &Reading::default())?;
    }
    sink.reached(ProgressSink::STAGED, ProgressSink::STAGED)?;
    Ok(annotated_like(rows, data))
}

fn hidden_means(
    model: &Model,
    data: &Dataset,
    inference: Inference<'_>,
    sink: &mut ProgressSink<'_>,
) -> Result<Vec<f32>> {
    sink.reached(0, 1)?;
    if gaps_of(data).is_none() {
        return conditional_means(model, Layer::Hidden, data, inference.context.threads());
    }
    let mut all = Vec::new();
    reserve(&mut all, data.rows(), model.units(Layer::Hidden))?;
    let keep =
        |_, Posterior { means, .. }| all.extend(means.hidden.iter().map(|it| it.min(1.0) as f32));
    inference.each_row(model, data, sink, posterior, keep)?;
    Ok(all)
}
