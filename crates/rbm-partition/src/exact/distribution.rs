//! The probability of every visible state.

use std::ops::ControlFlow;

use rbm_context::Context;
use rbm_core::{Progress, ProgressSink, Result, ensure, filled, unwatched};
use rbm_kernels::Layer;
use rbm_kernels::math::log_sum_exp;
use rbm_model::{Marginal, Model, rbm_of};
use rbm_options::{Options, RunOptions};

use super::units_on;

/// The most visible units. Their probabilities take half a gigabyte.
const MAX_UNITS: usize = 26;
/// The softplus terms between two reports of progress, and the states in one task.
const SLICE_TERMS: usize = 1 << 23;
const TASK_STATES: usize = 64;

/// p(v) for all 2ⁿ states of at most 26 visible units, computed on the processor.
///
/// Entry k belongs to the state that spells k in binary, with the first unit as the most
/// significant digit: 00…0, 00…1, and so on to 11…1.
pub fn distribution(model: &Model, run: &RunOptions) -> Result<Vec<f64>> {
    distribution_with_progress(model, run, unwatched)
}

/// [`distribution`], with a callback that counts states and can cancel.
pub fn distribution_with_progress(
    model: &Model,
    run: &RunOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Vec<f64>> {
    run.check()?;
    let (units, hidden) = (model.units(Layer::Visible), model.units(Layer::Hidden));
    ensure!(
        units <= MAX_UNITS,
        TooLarge,
        "the model has {units} visible units, and all states can be listed for at most {MAX_UNITS}"
    );
    let marginal = Marginal::new(&rbm_of(model), Layer::Visible)?;
    marginal.units().need_binary("a list of all states")?;
    let (context, mut sink) = (Context::new(run), ProgressSink::new(&mut progress));
    let threads = context.threads();
    let (mut values, slice) = (filled(0.0, 1 << units, 1)?, SLICE_TERMS.div_ceil(hidden));
    for (part, first) in values.chunks_mut(slice).zip((0..).step_by(slice)) {
        sink.reached(first as u64, 1 << units)?;
        let work = 20 * hidden * part.len();
        threads.for_each(work, part.chunks_mut(TASK_STATES).enumerate(), |(task, values)| {
            let mut inputs = vec![0.0; hidden];
            for (value, state) in values.iter_mut().zip(first + task * TASK_STATES..) {
                let on = units_on(state as u64).map(|digit| units - 1 - digit);
                *value = marginal.log_weight(on, &mut inputs);
            }
        });
    }
    sink.reached(1 << units, 1 << units)?;
    let log_z = log_sum_exp(values.iter().copied());
    values.iter_mut().for_each(|value| *value = (*value - log_z).exp());
    Ok(values)
}
