//! A number for every state of a layer, by which sums go through them.

use crate::{Span, Units};

/// A state's number has a digit for each column, which is the code of its value.
#[derive(Clone, Debug)]
pub struct Numbering(Vec<Span>);

impl Numbering {
    /// The most states that have a number, as a power of two.
    pub const MAX_BITS: f64 = 62.0;

    /// The numbering in which the first column is the lowest digit.
    pub fn new(units: &Units) -> Self {
        Self(units.spans().collect())
    }

    /// The one in which it is the highest.
    #[must_use]
    pub fn reversed(mut self) -> Self {
        self.0.reverse();
        self
    }

    /// The number of states, or `u64::MAX` if there are more.
    pub fn count(&self) -> u64 {
        self.0.iter().fold(1, |count, span| count.saturating_mul(span.kind.values() as u64))
    }

    /// The units that are on in the state with this number.
    #[inline]
    pub fn units_on(&self, mut state: u64) -> impl Iterator<Item = usize> {
        self.0.iter().filter_map(move |span| {
            let values = span.kind.values() as u64;
            let (rest, code) =
                if values == 2 { (state / 2, state % 2) } else { (state / values, state % values) };
            state = rest;
            span.unit_of(code as usize)
        })
    }
}
