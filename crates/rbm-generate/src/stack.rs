//! Samples of a stack: from its top RBM, and then down through each layer's p(v | h).

use std::ops::ControlFlow;

use rbm_context::Context;
use rbm_core::{Progress, ProgressSink, Result, unwatched};
use rbm_data::{from_states, states_of};
use rbm_kernels::{Device, Key, Layer, Purpose};
use rbm_model::{Stack, rbm_of};
use rbm_options::Options;
use rbm_sampler::draw_layer;

use crate::SampleOptions;
use crate::sample::{Samples, sample_in};

/// Draws `count` states of a stack's lowest layer, as from a deep belief net (Hinton, Osindero and
/// Teh, 2006). Everything but the rows describes the sampling of the top RBM.
pub fn sample_stack(stack: &Stack, count: usize, options: &SampleOptions) -> Result<Samples> {
    sample_stack_with_progress(stack, count, options, unwatched)
}

/// [`sample_stack`], with a callback that can cancel.
pub fn sample_stack_with_progress(
    stack: &Stack,
    count: usize,
    options: &SampleOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Samples> {
    let (top, below) = stack.layers().split_last().expect("a stack has a layer");
    options.check()?;
    let (context, sink) = (Context::new(&options.run), &mut ProgressSink::new(&mut progress));
    let mut samples = sample_in(&context, top, None, count, options, sink)?;
    let (cpu, seed) = (context.cpu(), options.run.seed);
    for (number, model) in below.iter().enumerate().rev() {
        let (rbm, key) = (rbm_of(model), Key::new(seed, Purpose::Descent).branch(number as u64));
        let hidden = states_of(&samples.rows, seed)?;
        let visible = draw_layer(cpu, &cpu.write_machine(&rbm)?, Layer::Visible, &hidden, key)?;
        samples.rows =
            from_states(visible, &model.provenance().reading, Key::new(seed, Purpose::Bins))?;
    }
    Ok(samples)
}
