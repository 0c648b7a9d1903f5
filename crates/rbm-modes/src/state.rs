//! One state of a layer, as a value that can be compared and hashed.

use rbm_core::Result;
use rbm_kernels::BitMatrix;

/// A state of one layer, packed like a row of a [`BitMatrix`].
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct State(pub Vec<u64>);

impl State {
    /// The state of this many `units` in which those with `is_on` are on.
    pub fn from_fn(units: usize, mut is_on: impl FnMut(usize) -> bool) -> Self {
        Self::of_ones(units, (0..units).filter(|&unit| is_on(unit)))
    }

    /// The one in which the units `on` are on.
    pub fn of_ones(units: usize, on: impl Iterator<Item = usize>) -> Self {
        let mut state = Self(vec![0; units.div_ceil(64)]);
        on.for_each(|unit| state.flip(unit));
        state
    }

    /// Each row of `bits`.
    pub fn rows(bits: &BitMatrix) -> Vec<Self> {
        (0..bits.rows()).map(|row| Self(bits.row(row).to_vec())).collect()
    }

    /// States of this many `units`, as rows.
    pub fn matrix(states: &[Self], units: usize) -> Result<BitMatrix> {
        BitMatrix::from_fn(states.len(), units, |row, unit| states[row].get(unit))
    }

    /// Whether a unit is on.
    pub fn get(&self, unit: usize) -> bool {
        self.0[unit / 64] >> (unit % 64) & 1 == 1
    }

    /// Turns a unit on if it is off, and off if it is on.
    pub fn flip(&mut self, unit: usize) {
        self.0[unit / 64] ^= 1 << (unit % 64);
    }

    /// The units that are on.
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        (0..64 * self.0.len()).filter(|&unit| self.get(unit))
    }

    /// The number of units in which two states differ.
    pub fn distance(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a ^ b).count_ones()).sum()
    }
}
