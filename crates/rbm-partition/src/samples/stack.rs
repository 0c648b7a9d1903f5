//! Samples of a stack: from its top RBM, and then down through each layer's p(v | h).

use std::ops::ControlFlow;

use rbm_core::{Progress, Result, unwatched};
use rbm_data::{bits_of, from_bits};
use rbm_kernels::{Cpu, Device, Key, Layer, Purpose};
use rbm_model::{Stack, parameters_of};
use rbm_sampler::draw_layer;

use super::{SampleOptions, Samples, sample_with_progress};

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
    progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Samples> {
    let (top, below) = stack.layers().split_last().expect("a stack has a layer");
    let mut samples = sample_with_progress(top, None, count, options, progress)?;
    let (cpu, seed) = (Cpu::new(options.run.threads), options.run.seed);
    for (number, model) in below.iter().enumerate().rev() {
        let machine = cpu.write_machine(parameters_of(model))?;
        let (key, hidden) =
            (Key::new(seed, Purpose::Descent).branch(number as u64), bits_of(&samples.rows, seed)?);
        let visible = draw_layer(&cpu, &machine, Layer::Visible, &hidden, key)?;
        samples.rows = from_bits(visible, &model.provenance().reading)?;
    }
    Ok(samples)
}
