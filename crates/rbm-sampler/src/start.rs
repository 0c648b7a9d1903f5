//! The chains of each method.

use rbm_core::{Result, error};
use rbm_kernels::{Cpu, Device, Key, PerLayer};

use crate::transitions::Transitions;
use crate::{Chains, Gibbs, Move, SampleMethod, Tempering};

/// Starts the chains that a device offers.
pub type StartChains<D> = fn(&D, PerLayer<usize>, Move<'_>, Key) -> Result<Box<dyn Chains<D>>>;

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
        SampleMethod::Pt => {
            Err(error!(InvalidOption, "parallel tempering runs only with device 'cpu'"))
        }
        _ => Ok(Box::new(gibbs()?)),
    }
}

/// [`start_chains`] on the processor, which also offers parallel tempering.
pub fn start_cpu_chains(
    cpu: &Cpu,
    units: PerLayer<usize>,
    how: Move<'_>,
    key: Key,
) -> Result<Box<dyn Chains<Cpu>>> {
    match how.method {
        SampleMethod::Pt => Ok(Box::new(Tempering::new(units, how, key)?)),
        _ => start_chains(cpu, units, how, key),
    }
}
