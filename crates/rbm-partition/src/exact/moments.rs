//! The model's exact expectations, which make the exact gradient.

use std::ops::Range;

use rbm_core::{Poll, Result, ensure, filled, gathered};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Layer, Numbering, Parameters, PerLayer, Rbm, Threads};
use rbm_model::Marginal;

use super::cost::{PLAIN_TERMS_PER_SECOND, duration};
use super::sum::task_sums;

/// The longest nominal time for one set of moments, in seconds.
const MAX_SECONDS: f64 = 30.0;
/// The states are cut into at most this many tasks, whatever the thread count.
const TASKS: u64 = 16;
/// The nominal time between two polls, in seconds.
const SLICE: f64 = 0.02;
/// A slice has a multiple of this many states, so that slicing moves none to another task.
const GRAIN: u64 = 64;

/// Refuses a model whose exact moments would take too long to compute at every update.
pub fn check_exact_moments(rbm: &Rbm<'_>) -> Result<()> {
    let layer = rbm.summed_layer();
    let (bits, others) = (rbm.units(layer).bits(), rbm.parameters.units(layer.other()));
    let seconds = 3.0 * bits.exp2() * others as f64 / PLAIN_TERMS_PER_SECOND;
    ensure!(
        seconds <= MAX_SECONDS,
        TooSlow,
        "the exact gradient sums over 2^{bits:.0} states, and one update would take {}; \
         use sampler 'pcd' or fewer hidden units",
        duration(seconds)
    );
    Ok(())
}

/// ⟨vhᵀ⟩, ⟨v⟩, ⟨h⟩ and a Gaussian unit's ⟨v²⟩ under the model, by a sum over its smaller layer.
pub fn exact_moments(rbm: &Rbm<'_>, threads: &Threads, poll: Poll<'_>) -> Result<Parameters> {
    let (layer, parameters) = (rbm.summed_layer(), rbm.parameters);
    let marginal = Marginal::new(rbm, layer)?;
    let (units, others) = (parameters.units(layer), parameters.units(layer.other()));
    let numbering = Numbering::new(marginal.units());
    let states = numbering.count();
    let slice = ((SLICE * PLAIN_TERMS_PER_SECOND) as u64 / others as u64).max(1);
    let slice = slice.next_multiple_of(GRAIN);
    let slices = (0..states).step_by(slice as usize).map(|first| first..states.min(first + slice));
    let mut sums = Vec::new();
    for states in slices.clone() {
        poll()?;
        sums.append(&mut task_sums(&marginal, states, threads));
    }
    let log_z = log_sum_exp(sums);

    // Entry (j, i) is ⟨sⱼ tᵢ⟩, where each layer has one more unit that is always on.
    let (tasks, width) = ((states / 64).clamp(1, TASKS), others + 1);
    let mut tables = filled(0.0, tasks as usize * (units + 1), width)?;
    let add = |states: Range<u64>, table: &mut [f64]| {
        let mut means = vec![1.0; width];
        for state in states.step_by(tasks as usize) {
            let inputs = &mut means[..others];
            let probability =
                (marginal.log_weight(numbering.units_on(state), inputs) - log_z).exp();
            marginal.other_units().activate(inputs);
            for unit in numbering.units_on(state).chain([units]) {
                for (sum, mean) in table[unit * width..].iter_mut().zip(&means) {
                    *sum += probability * mean;
                }
            }
        }
    };
    for Range { start, end } in slices {
        poll()?;
        let work = ((end - start) as usize).saturating_mul(40 * others);
        let tables = tables.chunks_mut((units + 1) * width).enumerate();
        threads.for_each(work, tables, |(task, table)| add(start + task as u64..end, table));
    }

    let moment = |visible: usize, hidden: usize| {
        let (unit, other) =
            if layer == Layer::Visible { (visible, hidden) } else { (hidden, visible) };
        tables[unit * width + other..].iter().step_by((units + 1) * width).sum::<f64>() as f32
    };
    let PerLayer { visible, hidden } = PerLayer::from_fn(|layer| parameters.units(layer));
    let weights = (0..visible * hidden).map(|at| moment(at / hidden, at % hidden));
    // Given h, such a unit has the mean m = (b + Wh) / P, so ⟨v²⟩ = ⟨vm⟩ + 1 / P.
    let square = |unit: usize| {
        let weights =
            parameters.weights_of(Layer::Visible, unit).chain([parameters.bias.visible[unit]]);
        let sum: f64 =
            weights.enumerate().map(|(at, w)| f64::from(w) * f64::from(moment(unit, at))).sum();
        let precision = rbm.visible.precision(unit);
        if precision > 0.0 { ((sum + 1.0) / precision) as f32 } else { moment(unit, hidden) }
    };
    Ok(Parameters {
        precision: rbm.visible.has_gaussians().then(|| (0..visible).map(square).collect()),
        weights: gathered(visible * hidden, weights)?,
        bias: PerLayer {
            visible: (0..visible).map(|unit| moment(unit, hidden)).collect(),
            hidden: (0..hidden).map(|unit| moment(visible, unit)).collect(),
        },
    })
}
