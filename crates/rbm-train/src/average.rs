//! The mean of the parameters over the end of a run (Polyak and Juditsky, 1992).
//!
//! Chains that cross between modes only slowly lag behind the model, so the updates swing the
//! modes' shares to and fro. The mean lies in the middle of those swings.

use rbm_core::Result;
use rbm_kernels::{BitMatrix, Parameters};

use crate::engine::Engine;
use crate::negative::zeros_like;
use crate::state::{Stored, named};

/// The updates between two of the parameters that go into the mean. A swing takes far longer.
const INTERVAL: u64 = 20;

pub(crate) struct Average {
    mean: Parameters,
    count: [u64; 1],
}

impl Average {
    pub fn new(like: &Parameters) -> Result<Self> {
        Ok(Self { mean: zeros_like(like)?, count: [0] })
    }

    /// Takes in the parameters after `done` updates, if it is their turn.
    pub fn add(&mut self, engine: &dyn Engine, done: u64) -> Result<()> {
        if !done.is_multiple_of(INTERVAL) {
            return Ok(());
        }
        self.count[0] += 1;
        let (mut latest, share) = (engine.read()?.0, (self.count[0] as f32).recip());
        for ((_, means), (_, values)) in
            named("", &mut self.mean).into_iter().zip(named("", &mut latest))
        {
            means
                .iter_mut()
                .zip(values)
                .for_each(|(mean, value)| *mean += share * (*value - *mean));
        }
        Ok(())
    }

    /// Forgets the parameters so far, once the model has been replaced.
    pub fn clear(&mut self) {
        self.count = [0];
        named("", &mut self.mean).into_iter().for_each(|(_, means)| means.fill(0.0));
    }

    pub fn mean(&self) -> Option<&Parameters> {
        (self.count[0] > 0).then_some(&self.mean)
    }
}

impl Stored for Average {
    fn reals(&mut self) -> Vec<(String, &mut [f32])> {
        named("mean", &mut self.mean)
    }

    fn bits(&mut self) -> Vec<(String, &mut BitMatrix)> {
        Vec::new()
    }

    fn integers(&mut self) -> Vec<(String, &mut [u64])> {
        vec![("count".into(), &mut self.count)]
    }
}
