//! Jumps between known modes: a Markov move that needs no path from one to the other.

use rand::RngExt;
use rbm_core::Result;
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{BitMatrix, Key, Threads};
use rbm_model::Marginal;

use crate::Mixture;

impl Mixture {
    /// Offers as many draws of this mixture q as it has parts to the rows `chains` of `states`.
    ///
    /// Each chain in turn picks among its own state and those on offer, in proportion to p*/q, and
    /// puts its own on offer in exchange. That is a Gibbs step on p(chain) Π q(offer), so it leaves
    /// p unchanged and the chains independent, as long as q does not depend on their states. With
    /// one offer it is the independence sampler, under Barker's rule.
    pub fn jump(
        &self,
        marginal: &Marginal,
        states: &mut BitMatrix,
        chains: &[usize],
        threads: &Threads,
        key: Key,
    ) -> Result<()> {
        let (offers, mut random) = (self.parts().len(), key.generator());
        let mut pool = BitMatrix::zeros(offers + chains.len(), states.columns())?;
        for offer in 0..offers {
            let part = &self.parts()[random.random_range(0..offers)];
            part.draw_row(Key(random.random()), &mut pool, offer);
        }
        for (&chain, place) in chains.iter().zip(offers..) {
            pool.row_mut(place).copy_from_slice(states.row(chain));
        }
        let mut log_ratios = marginal.map_rows(pool.rows(), threads, |row, inputs| {
            marginal.log_weight(pool.ones(row), inputs)
                - log_sum_exp(self.log_parts(pool.ones(row)))
        })?;
        for (&chain, place) in chains.iter().zip(offers..) {
            let total = log_sum_exp((0..offers).chain([place]).map(|row| log_ratios[row]));
            let mut rest = random.random::<f64>();
            let taken = (0..offers).find(|&offer| {
                rest -= (log_ratios[offer] - total).exp();
                rest < 0.0
            });
            if let Some(offer) = taken {
                pool.swap_rows(offer, place);
                log_ratios.swap(offer, place);
                states.row_mut(chain).copy_from_slice(pool.row(place));
            }
        }
        Ok(())
    }
}
