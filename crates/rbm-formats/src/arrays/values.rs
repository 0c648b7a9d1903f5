//! An array's numbers, in as little memory as serves.

use rbm_core::{Result, reserve};

/// Values in the order that they were stored: a byte each, for as long as they fit one.
pub(crate) enum Values {
    /// Whole numbers, with the least for NaN.
    Small(Vec<i8>),
    Any(Vec<f64>),
    /// The end and the value of each run of equal ones, for an array that is mostly unwritten.
    Runs(Vec<(usize, f64)>),
}

impl Values {
    pub const fn new() -> Self {
        Self::Small(Vec::new())
    }

    pub fn len(&self) -> usize {
        match self {
            Self::Small(values) => values.len(),
            Self::Any(values) => values.len(),
            Self::Runs(runs) => runs.last().map_or(0, |run| run.0),
        }
    }

    #[inline]
    pub fn get(&self, at: usize) -> f64 {
        match self {
            Self::Small(values) if values[at] == i8::MIN => f64::NAN,
            Self::Small(values) => values[at].into(),
            Self::Any(values) => values[at],
            Self::Runs(runs) => runs[runs.partition_point(|run| run.0 <= at)].1,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = f64> {
        (0..self.len()).map(|at| self.get(at))
    }

    pub fn extend(&mut self, more: &[f64]) -> Result<()> {
        let fits = |value: &f64| value.is_nan() || f64::from((*value as i8).max(-127)) == *value;
        let length = self.len();
        match self {
            Self::Small(values) if more.iter().all(fits) => {
                reserve(values, more.len(), 1)?;
                values.extend(more.iter().map(|&x| if x.is_nan() { i8::MIN } else { x as i8 }));
            }
            Self::Small(_) => {
                let mut values = Vec::new();
                reserve(&mut values, length + more.len(), 1)?;
                values.extend(self.iter().chain(more.iter().copied()));
                *self = Self::Any(values);
            }
            Self::Any(values) => {
                reserve(values, more.len(), 1)?;
                values.extend(more);
            }
            Self::Runs(runs) => {
                let mut end = length;
                for run in more.chunk_by(|a, b| a.to_bits() == b.to_bits()) {
                    runs.pop_if(|last| last.1.to_bits() == run[0].to_bits());
                    end += run.len();
                    reserve(runs, 1, 1)?;
                    runs.push((end, run[0]));
                }
            }
        }
        Ok(())
    }
}
