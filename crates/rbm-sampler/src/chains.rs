//! What all persistent chains have in common.

use rbm_core::{Result, error};
use rbm_kernels::{BitMatrix, Cpu, Device, Key, PerLayer};

use crate::tempering::Tempering;
use crate::transitions::Transitions;
use crate::{ChainOptions, Gibbs, SampleMethod};

/// Chains that keep their states from one move to the next.
pub trait Chains<D: Device>: Send {
    /// Moves every chain once, in a way that leaves the machine's distribution unchanged.
    /// Returns their visible states, and the hidden probabilities given those.
    fn advance(
        &mut self,
        device: &D,
        machine: &D::Machine,
        key: Key,
    ) -> Result<(&D::Bits, &D::Reals)>;

    /// Everything that the next moves depend on.
    fn state(&self, device: &D) -> Result<ChainState>;

    /// Goes on from a state whose parts have the shapes of its own.
    fn restore(&mut self, device: &D, state: &ChainState) -> Result<()>;

    /// Stops tuning the moves, and counts proposals anew. Only from then on is the distribution
    /// exactly the machine's.
    fn freeze(&mut self) {}

    /// How often proposals have been accepted.
    fn mixing(&self) -> Mixing {
        Mixing::default()
    }
}

/// What chains carry from one move to the next.
#[derive(Clone, Debug, Default)]
pub struct ChainState {
    /// The hidden states. Those of a ladder follow one another, coldest first.
    pub hidden: BitMatrix,
    /// The inverse temperatures of a ladder, if the chains form ladders.
    pub betas: Vec<f32>,
    /// The proposals that were made, and then those of each kind that were accepted.
    pub counts: Vec<u64>,
}

impl ChainState {
    /// The rows of the chains at β = 1.
    pub fn coldest(&self) -> impl ExactSizeIterator<Item = usize> + use<> {
        (0..self.hidden.rows()).step_by(self.betas.len().max(1))
    }

    /// Puts those chains at the first rows of `hidden`.
    pub fn set_coldest(&mut self, hidden: &BitMatrix) {
        for (chain, row) in self.coldest().enumerate() {
            self.hidden.row_mut(row).copy_from_slice(hidden.row(chain));
        }
    }
}

/// How often a sampler's proposals were accepted. What does not apply to it is empty.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mixing {
    /// The inverse temperatures of parallel tempering, from 1 down to 0.
    pub betas: Vec<f64>,
    /// The share of accepted swaps between each of those and the next.
    pub swap_rates: Vec<f64>,
    /// The share of accepted tempered transitions.
    pub acceptance_rate: Option<f64>,
}

/// One move of a set of chains, with nothing left on `auto`.
#[derive(Clone, Copy, Debug)]
pub struct Move<'a> {
    /// Its kind.
    pub method: SampleMethod,
    /// The samples that it gives.
    pub chains: usize,
    /// The Gibbs steps that it takes.
    pub gibbs_steps: usize,
    /// The settings of the tempered methods.
    pub options: &'a ChainOptions,
}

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

/// The Metropolis test: true with probability min(1, e^`log_ratio`).
pub(crate) fn accepts(log_ratio: f64, key: Key, proposal: usize) -> bool {
    log_ratio >= 0.0 || f64::from(key.uniform(proposal)) < log_ratio.exp()
}
