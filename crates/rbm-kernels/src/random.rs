//! Counter-based random numbers.
//!
//! Every draw is a function of the seed and of its place: the purpose, the step, the chain, the
//! unit. So no draw depends on threads, lanes or earlier calls, and resuming needs only counters.

use rand::SeedableRng;
use rand_pcg::Pcg64Dxsm;

/// What a stream of random numbers is for. The numbers decide every result: never change one.
#[derive(Clone, Copy, Debug)]
pub enum Purpose {
    /// The first weights.
    Initialization = 0,
    /// The order of the rows in each epoch.
    Shuffling = 1,
    /// Bits drawn from grey values.
    Binarization = 2,
    /// The Markov chains of training and sampling.
    Chains = 3,
    /// The chains that estimate log Z.
    Annealing = 4,
    /// Draws that monitors make.
    Monitoring = 5,
    /// The other layer of chains that a caller reads or sets.
    Inspection = 6,
    /// The search for modes, and the chains that weigh them.
    Guard = 7,
    /// The jumps of persistent chains, and the search for where to.
    Jumps = 8,
    /// The estimates with which training watches itself.
    Watch = 9,
    /// The chains that fill the missing cells of a batch.
    Gaps = 10,
    /// The rows that are held out.
    HoldingOut = 11,
    /// Draws and annealing for the missing cells of a row.
    Completion = 12,
    /// Draws on the way down a stack.
    Descent = 13,
    /// The rows and the start of a comparison.
    Comparison = 14,
    /// Exact draws of an enumerated layer.
    Enumeration = 16,
    /// The hidden states at which persistent chains start anew.
    Renewal = 17,
    /// The weighing of modes by which a run balances them.
    Balancing = 18,
    /// The check of a fit.
    Fit = 19,
    /// The rows over which couplings are averaged.
    Couplings = 20,
    /// The places of drawn numbers within their bins.
    Bins = 21,
}

/// The name of a stream of random numbers, from which further independent streams branch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key(pub u64);

/// Spreads consecutive units over all 32 bits: 2³² divided by the golden ratio.
pub(crate) const UNIT_STRIDE: u32 = 0x9E37_79B9;
/// The multipliers of a 32-bit finaliser found by Wellons's hash prospector.
pub(crate) const MULTIPLIERS: [u32; 2] = [0x21F0_AAAD, 0x735A_2D97];
/// A unit's uniform number is an odd integer divided by this, so it is never 0 or 1.
pub(crate) const UNIFORM_SCALE: f32 = (1 << 24) as f32;

impl Key {
    /// The stream that a seed gives for one purpose.
    pub fn new(seed: u64, purpose: Purpose) -> Self {
        Self(seed).branch(0).branch(purpose as u64)
    }

    /// The stream for one step, chain or row of this one: that output of SplitMix64.
    #[inline]
    #[must_use]
    pub fn branch(self, index: u64) -> Self {
        let x = self.0.wrapping_add(index.wrapping_add(1).wrapping_mul(0x9E37_79B9_7F4A_7C15));
        let x = (x ^ x >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let x = (x ^ x >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(x ^ x >> 31)
    }

    /// The uniform number in (0, 1) that decides one unit of a row. It carries 23 bits.
    #[inline]
    pub fn uniform(self, unit: usize) -> f32 {
        let [low, high] = self.halves();
        let x = (unit as u32).wrapping_mul(UNIT_STRIDE).wrapping_add(low);
        let x = (x ^ x >> 16).wrapping_mul(MULTIPLIERS[0]);
        let x = (x ^ x >> 15 ^ high).wrapping_mul(MULTIPLIERS[1]);
        (x >> 8 | 1) as f32 / UNIFORM_SCALE
    }

    /// A sequential generator, for draws that are not one per unit.
    pub fn generator(self) -> Pcg64Dxsm {
        Pcg64Dxsm::seed_from_u64(self.0)
    }

    #[inline]
    pub(crate) fn halves(self) -> [u32; 2] {
        [self.0 as u32, (self.0 >> 32) as u32]
    }
}
