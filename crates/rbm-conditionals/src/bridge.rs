//! ln Z by bridge sampling between a model p and independent units q (Bennett, 1976).
//!
//! With r(v) = p*(v) / q(v), and s times as many draws of q as of p, the estimate solves
//!
//! ```text
//! Σ_q σ(ln r − ln sZ) = Σ_p σ(ln sZ − ln r)
//! ```
//!
//! Its terms are bounded, so unlike an importance weight none can be both rare and large.

use rbm_core::{Result, filled};
use rbm_kernels::math::{sigmoid, softplus};
use rbm_kernels::{Device, Key, Path, PerLayer};
use rbm_model::Independent;

use crate::walk::Walk;

/// For q and for p: the rows for each chain, and their steps in a round. Many rows share the work of
/// reading the weights, but copies of one chain tell less than as many draws of q.
const COPIES: [usize; 2] = [8, 2];
const STEPS: [usize; 2] = [1, 2];
/// A step of annealing from one end straight to the other weighs each state, and then moves it at the
/// second end.
const BETAS: [[f32; 2]; 2] = [[1.0, 0.0], [0.0, 1.0]];
/// The hidden units of q, which do not affect r, are off. That leaves a draw of q no weights to add.
const OFF: f32 = -16.0;
/// The rounds before the error is believed.
const LEAST_ROUNDS: usize = 2;
/// The iterations that solve the equation. Each gains about a digit.
const ITERATIONS: usize = 5;

/// ln Z and its standard error, unless that would stay above `tolerance` after `most` steps for each
/// chain of the `walk`. Those must be equally weighted draws of p, independent of `base`.
pub(crate) fn bridged<D: Device>(
    Walk { device, machine, units, states, shares }: &Walk<'_, D>,
    base: &Independent,
    tolerance: f64,
    most: usize,
    key: Key,
) -> Result<Option<[f64; 2]>> {
    let (chains, hidden) = (shares.len(), units.hidden.count());
    let rows = COPIES.map(|copies| copies * chains);
    let copies = device.read_states(&states.visible)?.cycled(rows[1])?;
    let (mut states, mut log_ratios) = <([D::States; 2], [Vec<f64>; 2])>::default();
    device.write_states(&base.draws(rows[0], key.branch(2))?, &mut states[0])?;
    device.write_states(&copies, &mut states[1])?;
    let biases =
        &device.vectors(&PerLayer { visible: base.biases(), hidden: vec![OFF; hidden] })?;
    let (precision, log_z) =
        (base.precisions(), base.log_z() + hidden as f64 * softplus(OFF.into()));

    let rounds = most / (COPIES[0] * STEPS[0] + COPIES[1] * STEPS[1]);
    for round in 1..=rounds {
        for (end, betas) in BETAS.iter().enumerate() {
            let (key, sign) = (key.branch(end as u64), f64::from(betas[1] - betas[0]));
            for first in (0..STEPS[end]).map(|step| (round * STEPS[end] + step) as u64) {
                let path = Path { base: biases, precision, lattice: None, betas, key, first };
                let mut gains = filled(0.0, rows[end], 1)?;
                device.anneal(machine, &path, &mut states[end], &mut gains)?;
                log_ratios[end].extend(gains.iter().map(|gain| log_z + sign * gain));
            }
        }
        if round >= LEAST_ROUNDS {
            let [value, std_error] = estimate(&log_ratios, chains);
            let needed = round as f64 * (std_error / tolerance).powi(2);
            if std_error <= tolerance {
                return Ok(Some([value, std_error]));
            } else if needed > rounds as f64 || needed.is_nan() {
                break;
            }
        }
    }
    Ok(None)
}

/// The solution, from ln r at the draws of q and of p. Those take turns among independent `chains`,
/// whose scatter gives the error.
fn estimate(log_ratios: &[Vec<f64>; 2], chains: usize) -> [f64; 2] {
    let counts = log_ratios.each_ref().map(|it| it.len() as f64);
    let mut value = log_ratios.iter().flatten().sum::<f64>() / (counts[0] + counts[1]);
    let (shift, mut squares) = ((counts[0] / counts[1]).ln(), 0.0);
    for _ in 0..ITERATIONS {
        let [of_q, of_p] = [(0, 1.0), (1, -1.0)].map(|(end, sign)| {
            let mut sums = vec![0.0; chains];
            for (log_ratio, chain) in log_ratios[end].iter().zip((0..chains).cycle()) {
                sums[chain] += sigmoid(sign * (log_ratio - value - shift));
            }
            sums
        });
        let [left, right] = [&of_q, &of_p].map(|sums| sums.iter().sum::<f64>());
        value += (left / right).ln();
        squares = of_q.iter().zip(of_p).map(|(q, p)| (q / left - p / right).powi(2)).sum();
    }
    // States that n draws have not shown can hold about 1 / n of the mass.
    [value, (squares * chains as f64 / (chains - 1) as f64).sqrt().hypot(counts[1].recip())]
}
