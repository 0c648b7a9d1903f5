//! States of a layer of any kinds of units.

use fearless_simd::{Level, dispatch};
use rbm_core::Result;

use crate::cpu::matrix::Matrix;
use crate::{BitMatrix, Units};

/// States of one layer, a row each.
#[derive(Clone, Debug)]
pub enum States {
    /// Those of binary and categorical columns.
    Bits(BitMatrix),
    /// Those of a layer with a Gaussian column. Its other units are 0 or 1.
    Values(Matrix),
}

/// A unit that is not zero in some state. A bare number is a unit that is on.
pub trait Active: Copy {
    /// The unit and its value.
    fn pair(self) -> (usize, f64);
}

impl Active for usize {
    #[inline]
    fn pair(self) -> (usize, f64) {
        (self, 1.0)
    }
}

impl Active for (usize, f64) {
    #[inline]
    fn pair(self) -> Self {
        self
    }
}

impl Default for States {
    fn default() -> Self {
        Self::Bits(BitMatrix::default())
    }
}

impl From<BitMatrix> for States {
    fn from(bits: BitMatrix) -> Self {
        Self::Bits(bits)
    }
}

impl States {
    /// Rows of zeros, in the form that `units` need.
    pub fn zeros(rows: usize, units: &Units) -> Result<Self> {
        let mut states = Self::default();
        states.reshape(rows, units.count(), units.has_gaussians()).map(|()| states)
    }

    /// Gives them this shape and form, reusing their memory. A change of either clears them.
    pub fn reshape(&mut self, rows: usize, columns: usize, are_values: bool) -> Result<()> {
        if matches!(self, Self::Values(_)) != are_values {
            *self = if are_values { Self::Values(Matrix::default()) } else { Self::default() };
        }
        match self {
            Self::Bits(bits) => bits.reshape(rows, columns),
            Self::Values(values) => values.reshape(rows, columns),
        }
    }

    /// Takes so many `rows`, of the width and the form of `other`.
    pub fn reshape_like(&mut self, rows: usize, other: &Self) -> Result<()> {
        self.reshape(rows, other.columns(), matches!(other, Self::Values(_)))
    }

    /// The number of states.
    #[inline]
    pub fn rows(&self) -> usize {
        match self {
            Self::Bits(bits) => bits.rows(),
            Self::Values(values) => values.rows(),
        }
    }

    /// The number of units.
    #[inline]
    pub fn columns(&self) -> usize {
        match self {
            Self::Bits(bits) => bits.columns(),
            Self::Values(values) => values.columns(),
        }
    }

    /// The states of a layer that is known to have no Gaussian column, such as the hidden one.
    pub fn into_bits(self) -> BitMatrix {
        match self {
            Self::Bits(bits) => bits,
            Self::Values(_) => panic!("Gaussian units are no bits"),
        }
    }

    /// The same, borrowed.
    #[inline]
    pub fn bits(&self) -> &BitMatrix {
        let Self::Bits(bits) = self else { panic!("Gaussian units are no bits") };
        bits
    }

    /// The same, borrowed mutably.
    #[inline]
    pub fn bits_mut(&mut self) -> &mut BitMatrix {
        let Self::Bits(bits) = self else { panic!("Gaussian units are no bits") };
        bits
    }

    /// One unit's value.
    #[inline]
    pub fn get(&self, row: usize, unit: usize) -> f32 {
        match self {
            Self::Bits(bits) => bits.get(row, unit).into(),
            Self::Values(values) => values.get(row, unit),
        }
    }

    /// Sets one unit's value.
    #[inline]
    pub fn set(&mut self, row: usize, unit: usize, value: f32) {
        match self {
            Self::Bits(bits) => bits.set(row, unit, value != 0.0),
            Self::Values(values) => values.set(row, unit, value),
        }
    }

    /// Sets each unit of a row.
    pub fn set_row(&mut self, row: usize, given: &[f32]) {
        match self {
            Self::Bits(bits) => bits.fill_row(row, |unit| given[unit] != 0.0),
            Self::Values(values) => values.set_row(row, given),
        }
    }

    /// The units of a row that are not zero, in order, each with its value.
    #[inline]
    pub fn active(&self, row: usize) -> impl Iterator<Item = (usize, f64)> {
        let (bits, values) = match self {
            Self::Bits(bits) => (Some(bits), None),
            Self::Values(values) => (None, Some(values)),
        };
        let ones = bits.into_iter().flat_map(move |bits| bits.ones(row)).map(Active::pair);
        ones.chain(values.into_iter().flat_map(move |values| values.nonzero(row)))
    }

    /// The sum of the rows, each times its share.
    pub fn weighted_sum(&self, shares: &[f64]) -> Vec<f64> {
        let mut sums = vec![0.0; self.columns().next_multiple_of(64)];
        let rows = shares.iter().enumerate();
        match self {
            Self::Bits(bits) => dispatch!(Level::new(), _ => for (row, &share) in rows {
                for (sums, word) in sums.as_chunks_mut::<64>().0.iter_mut().zip(bits.row(row)) {
                    for (bit, sum) in sums.iter_mut().enumerate() {
                        *sum += if word & 1 << bit == 0 { 0.0 } else { share };
                    }
                }
            }),
            Self::Values(values) => {
                for (row, share) in rows {
                    values.nonzero(row).for_each(|(unit, value)| sums[unit] += share * value);
                }
            }
        }
        sums.truncate(self.columns());
        sums
    }

    /// Overwrites the row `to` with the row `from` of states of the same layer.
    #[inline]
    pub fn copy_row(&mut self, to: usize, other: &Self, from: usize) {
        match (self, other) {
            (Self::Values(own), Self::Values(other)) => own.copy_row(to, other, from),
            (own, other) => own.bits_mut().row_mut(to).copy_from_slice(other.bits().row(from)),
        }
    }

    /// These `rows`, in their order.
    pub fn select(&self, rows: impl ExactSizeIterator<Item = usize>) -> Result<Self> {
        let mut chosen = Self::default();
        chosen.reshape_like(rows.len(), self)?;
        rows.enumerate().for_each(|(to, from)| chosen.copy_row(to, self, from));
        Ok(chosen)
    }

    /// `count` rows: these in turn, again and again.
    pub fn cycled(&self, count: usize) -> Result<Self> {
        self.select((0..count).map(|row| row % self.rows()))
    }

    /// A copy, or the error that there is no memory for one.
    pub fn copied(&self) -> Result<Self> {
        self.select(0..self.rows())
    }

    /// Takes the values of `other` where `mask` has a one. Those two have the same shape, and may
    /// lack the last rows.
    pub fn copy_where(&mut self, mask: &BitMatrix, other: &Self) {
        match self {
            Self::Bits(bits) => bits.copy_where(mask, other.bits()),
            Self::Values(values) => values.copy_where(mask, other),
        }
    }

    /// The squared distance between two rows.
    pub fn distance(&self, a: usize, b: usize) -> f64 {
        match self {
            Self::Bits(bits) => {
                let words = bits.row(a).iter().zip(bits.row(b));
                words.map(|(a, b)| (a ^ b).count_ones()).sum::<u32>().into()
            }
            Self::Values(it) => {
                (0..it.columns()).map(|at| f64::from(it.get(a, at) - it.get(b, at)).powi(2)).sum()
            }
        }
    }
}
