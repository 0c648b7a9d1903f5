//! Where further chains help a tally most.

use rbm_core::Result;

use super::effort::Effort;
use super::runs::Run;
use super::tally::{Noise, Tally};
use crate::{AisPlan, Estimate};

/// The fewest chains in a run.
const LEAST_CHAINS: f64 = 32.0;
/// The variance of log weights at which annealing spends its work about best.
const BEST_VARIANCE: f64 = 0.5;

/// The runs, of at most `steps` in all, that bring a tally to what is wanted of it: for each, the
/// cell from whose base it starts, and its plan.
///
/// Each cell is served by the base that has earned the most trust there for its steps. If chains
/// leave squared shares of q after s steps, they leave qs / s′ after s′, and the sum of those is least
/// when steps go in proportion to √(qs).
pub fn further_runs(
    runs: &[Run],
    (tally, noise): &(Tally, Vec<Noise>),
    effort: &Effort,
    steps: f64,
) -> Result<Vec<(usize, AisPlan)>> {
    let shortfall =
        (tally.variance / effort.wanted_variance).max(tally.squared_shares * effort.wanted_draws);
    if shortfall <= 1.0 {
        return Ok(Vec::new());
    }
    let from = |base: usize| (0..runs.len()).filter(move |&run| runs[run].cell == base);
    let mut needs = vec![0.0; noise.len()];
    for Noise { squared_shares, trust } in noise {
        let price = |base: usize| {
            let steps: f64 = from(base).map(|run| runs[run].steps()).sum();
            (steps / from(base).fold(0.0, |sum, run| sum + trust[run]), base)
        };
        if let Some((price, base)) = (0..noise.len()).map(price).min_by(|a, b| a.0.total_cmp(&b.0))
        {
            needs[base] += squared_shares * price;
        }
    }
    let total: f64 = needs.iter().map(|need| need.sqrt()).sum();
    let steps = steps.min(shortfall * total * total / tally.squared_shares);
    let mut plans = Vec::new();
    for (base, need) in needs.into_iter().enumerate() {
        let Some(Run { plan, chains, .. }) = from(base).next_back().map(|run| &runs[run]) else {
            break;
        };
        let own_steps = steps * need.sqrt() / total;
        let [least, most] = [plan.temperatures as f64, own_steps / LEAST_CHAINS];
        if least <= most {
            // That variance falls as one over the temperatures.
            let log_masses: Vec<f64> = chains.iter().map(|chain| chain.log_mass).collect();
            let variance =
                (chains.len() as f64 / Estimate::of_mean(&log_masses)?.effective_samples).ln();
            let temperatures = (least * variance / BEST_VARIANCE).clamp(least, most);
            let chains = (own_steps / temperatures) as usize;
            plans.push((base, AisPlan { chains, temperatures: temperatures as usize, ..*plan }));
        }
    }
    Ok(plans)
}
