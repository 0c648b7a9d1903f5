//! The kinds of columns, and their units.

use std::ops::Range;

use crate::States;

/// A kind of column.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Off or on.
    Binary,
    /// One of so many levels.
    Categorical(usize),
    /// A real number.
    Gaussian,
}

impl Kind {
    /// The units of one column.
    pub fn width(self) -> usize {
        match self {
            Self::Binary | Self::Gaussian => 1,
            Self::Categorical(levels) => levels,
        }
    }

    /// The values that a cell can have, where those can be listed.
    pub fn values(self) -> usize {
        match self {
            Self::Binary => 2,
            Self::Gaussian => 0,
            Self::Categorical(levels) => levels,
        }
    }
}

/// One column of a layer.
#[derive(Clone, Debug)]
pub struct Span {
    /// Its kind.
    pub kind: Kind,
    /// Its units.
    pub units: Range<usize>,
}

impl Span {
    /// The unit that is on when the cell has the value with this `code`, if one is.
    #[inline]
    pub fn unit_of(&self, code: usize) -> Option<usize> {
        match self.kind {
            Kind::Binary => (code == 1).then_some(self.units.start),
            Kind::Categorical(_) => Some(self.units.start + code),
            Kind::Gaussian => None,
        }
    }

    /// The cell that a row of `states` gives the column: the code of its value, or a Gaussian unit's own.
    pub fn cell_in(&self, states: &States, row: usize) -> f32 {
        let Kind::Categorical(_) = self.kind else { return states.get(row, self.units.start) };
        let on = self.units.clone().position(|unit| states.get(row, unit) != 0.0);
        on.expect("one level of a column is on") as f32
    }

    /// The probability of the value with this `code`, where the layer's units have these `means`.
    pub fn probability(&self, code: usize, means: &[f64]) -> f64 {
        self.unit_of(code).map_or(1.0 - means[self.units.start], |unit| means[unit])
    }
}
