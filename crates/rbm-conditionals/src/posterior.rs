//! The distribution of a row's gaps and of the hidden units: exact if that is little work.

use rand::RngExt;
use rbm_context::on_device;
use rbm_core::Result;
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Layer, Numbering, PerLayer};
use rbm_partition::by_weight;
use rbm_partition::exact::{PLAIN_TERMS_PER_SECOND, terms};

use crate::annealed::Annealed;
use crate::gaps::{Gaps, LITTLE_SECONDS, Posterior};

pub(crate) fn posterior(gaps: Gaps<'_>) -> Result<Posterior> {
    let PerLayer { visible, hidden } = gaps.units();
    let bits = PerLayer { visible: gaps.marginal.units().bits(), hidden: hidden as f64 };
    let layer = if bits.visible < bits.hidden { Layer::Visible } else { Layer::Hidden };
    if terms(bits[layer], gaps.units()[layer.other()]) / PLAIN_TERMS_PER_SECOND > LITTLE_SECONDS {
        let model = gaps.model()?;
        return on_device!(gaps.context, device => Annealed::new(device, &model, &gaps)?.posterior());
    }
    let marginal = gaps.seen_from(layer)?;
    let numbering = Numbering::new(marginal.units());
    let units_on = |state| numbering.units_on(state);
    let mut others = vec![0.0; marginal.other_bias().len()];
    let log_weights: Vec<f64> = (0..numbering.count())
        .map(|state| marginal.log_weight(units_on(state), &mut others))
        .collect();
    let log_z = log_sum_exp(log_weights.iter().copied());
    let means_given = |state: u64, others: &mut [f64]| {
        marginal.inputs(units_on(state), others);
        marginal.other_units().activate(others);
    };
    let mut means = PerLayer { visible: vec![0.0; visible], hidden: vec![0.0; hidden] };
    let mut squares = vec![0.0; visible];
    for (log_weight, state) in log_weights.iter().zip(0..) {
        let probability = (log_weight - log_z).exp();
        units_on(state).for_each(|unit| means[layer][unit] += probability);
        means_given(state, &mut others);
        means[layer.other()].iter_mut().zip(&others).for_each(|(sum, it)| *sum += probability * it);
        for unit in marginal.other_units().gaussians() {
            squares[unit] += probability * others[unit].powi(2);
        }
    }

    let mut random = gaps.key.generator();
    let state = random.sample(by_weight(&log_weights)?) as u64;
    means_given(state, &mut others);
    let draw = match layer {
        Layer::Visible => {
            let mut draw = vec![0.0; visible];
            units_on(state).for_each(|unit| draw[unit] = 1.0);
            draw
        }
        Layer::Hidden => marginal.other_units().draw(&others, &mut random),
    };
    Ok(Posterior { means, squares, draw })
}
