//! Samples from Markov chains.

use rbm_core::{ProgressSink, Result};
use rbm_kernels::{BitMatrix, Device, Key, Layer, PerLayer, States};
use rbm_model::Model;
use rbm_sampler::{Mixing, Move, SampleMethod, draw_layer, start_chains};

use crate::SampleOptions;

const BURN_IN: u64 = 1000;
const THIN: u64 = 10;

/// A model on a device.
pub struct Run<'a, D: Device> {
    pub device: &'a D,
    pub machine: D::Machine,
    pub model: &'a Model,
    pub options: &'a SampleOptions,
    pub key: Key,
}

impl<D: Device> Run<'_, D> {
    /// States of the `wanted` layer that go with these of `layer`.
    pub fn states(&self, wanted: Layer, layer: Layer, states: States) -> Result<States> {
        match wanted == layer {
            true => Ok(states),
            false => {
                draw_layer(self.device, &self.machine, wanted, &states, self.key.branch(u64::MAX))
            }
        }
    }

    /// Row `r` comes from chain `r % chains`. With no `hidden` states, chains start as fair coins.
    pub fn fill(
        &self,
        rows: &mut States,
        method: SampleMethod,
        chains: usize,
        hidden: Option<BitMatrix>,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Mixing> {
        let Self { device, machine, model, options, key } = self;
        let gibbs_steps = options.chain.gibbs_steps.unwrap_or(1);
        let how = Move { method, chains, gibbs_steps, options: &options.chain };
        let mut chains = start_chains(
            *device,
            PerLayer::from_fn(|layer| model.units(layer)),
            how,
            key.branch(0),
        )?;
        if let Some(hidden) = hidden {
            let mut state = chains.state(device)?;
            state.set_coldest(&hidden);
            chains.restore(device, &state)?;
        }

        let (burn_in, thin) = (options.burn_in.unwrap_or(BURN_IN), options.thin.unwrap_or(THIN));
        let later_rounds = rows.rows().div_ceil(how.chains) as u64 - 1;
        let (total, mut next) = (later_rounds.saturating_mul(thin).saturating_add(burn_in + 1), 0);
        for done in 0..total {
            sink.now_and_then(done, total)?;
            if done == burn_in {
                chains.freeze();
            }
            let (visible, _) = chains.advance(device, machine, key.branch(1 + done))?;
            if done >= burn_in && (done - burn_in) % thin == 0 {
                let states = device.read_states(visible)?;
                for (chain, row) in (0..states.rows()).zip(next..rows.rows()) {
                    rows.copy_row(row, &states, chain);
                }
                next += states.rows();
            }
        }
        Ok(chains.mixing())
    }
}
