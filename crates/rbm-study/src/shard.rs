//! One of the parts into which a study's runs are dealt.

use rbm_core::{Result, error};

/// Part `number`, from 1, of `count`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shard {
    pub number: usize,
    pub count: usize,
}

impl Shard {
    pub const WHOLE: Self = Self { number: 1, count: 1 };

    pub fn parse(text: &str) -> Result<Self> {
        let parts = text.split_once('/').and_then(|(i, n)| i.parse().ok().zip(n.parse().ok()));
        let (number, count) = parts.filter(|(i, n)| (1..=*n).contains(i)).ok_or_else(|| {
            error!(InvalidOption, "'shard' must be I/N with I from 1 to N, not {text:?}")
        })?;
        Ok(Self { number, count })
    }

    /// Its share of all runs, finished or not, so that no launch can shift it.
    pub fn of<T>(self, runs: &[T]) -> impl Iterator<Item = &T> {
        runs.iter().skip(self.number - 1).step_by(self.count)
    }
}
