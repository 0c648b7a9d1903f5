//! The chains of each method.

use rbm_core::Result;
use rbm_kernels::{Device, Key, PerLayer};

use crate::transitions::Transitions;
use crate::{Chains, Gibbs, Move, SampleMethod, Tempering};

/// Chains on a machine with these `units`, from hidden states of fair coins.
pub fn start_chains<D: Device>(
    device: &D,
    units: PerLayer<usize>,
    how: Move<'_>,
    key: Key,
) -> Result<Box<dyn Chains<D>>> {
    let gibbs = || Gibbs::from_coins(device, how.chains, units.hidden, how.gibbs_steps, key);
    match how.method {
        SampleMethod::Tt => Ok(Box::new(Transitions::new(device, gibbs()?, units, how)?)),
        SampleMethod::Pt => Ok(Box::new(Tempering::new(device, units, how, key)?)),
        _ => Ok(Box::new(gibbs()?)),
    }
}
