//! Annealing in place of the sum over a row's gaps.

use rand::RngExt;
use rbm_core::{ProgressSink, Result, unwatched};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Cpu, Device, Key, Layer, Outputs, PerLayer, Rows};
use rbm_model::Model;
use rbm_sampler::{Chains, Gibbs};

use super::gaps::{Gaps, Posterior};
use crate::ais::{Annealer, Ends};
use crate::base::Base;
use crate::draws::by_weight;
use crate::options::AisPlan;
use crate::{AisBase, AisSpacing};

/// The Gibbs steps of the chains whose means are the base.
const PILOT_STEPS: usize = 10;
/// The Gibbs steps after annealing, over which means are averaged.
const AVERAGED_STEPS: u64 = 100;

/// Weighted draws of one row's gaps.
pub(super) struct Annealed<'a> {
    pub ends: Ends,
    annealer: Annealer<'a, Cpu>,
    units: PerLayer<usize>,
    key: Key,
}

impl<'a> Annealed<'a> {
    pub fn new(gaps: &Gaps<'a>) -> Result<Self> {
        let (Gaps { marginal, options, cpu, key, .. }, units) = (gaps, gaps.units());
        let narrowed = |values: &[f64]| values.iter().map(|&value| value as f32).collect();
        let weights = (0..units.visible).flat_map(|unit| marginal.weights_of(unit)).copied();
        let biases = [marginal.bias(), marginal.other_bias()].map(narrowed);
        let [visible_bias, hidden_bias] = biases;
        let model = Model::new(weights.collect(), visible_bias, hidden_bias)?;
        let plan = AisPlan {
            chains: options.chains,
            temperatures: options.temperatures,
            spacing: AisSpacing::Even,
            base: AisBase::Uniform,
            smoothing: 0.0,
        };
        let annealer = Annealer::new(*cpu, &model, None, plan, key.0)?;

        // The known cells decide most units, so the base is fitted to this row, in both layers.
        let mut pilot =
            Gibbs::from_coins(*cpu, plan.chains, units.hidden, PILOT_STEPS, key.branch(0))?;
        let visible = pilot.advance(cpu, &annealer.machine, key.branch(1))?.0.clone();
        let states = PerLayer { visible, hidden: pilot.hidden };
        let base = Base::with_rates(&PerLayer::from_fn(|layer| Base::rates_in(&states[layer])));
        let sink = &mut unwatched;
        let ends =
            annealer.forward_from(&base, plan, key.branch(2), &mut ProgressSink::new(sink))?;
        Ok(Self { ends, annealer, units, key: key.branch(3) })
    }

    /// Gibbs steps keep the chains' weights valid, and average out most of the noise within a mode.
    pub fn posterior(self) -> Result<Posterior> {
        let Self { ends: Ends { visible, log_weights }, annealer, units, key } = self;
        let (cpu, total) = (annealer.device, log_sum_exp(log_weights.iter().copied()));
        let mut states = PerLayer { visible, hidden: Default::default() };
        let (mut means, mut now) =
            (PerLayer::from_fn(|layer| vec![0.0; units[layer]]), Default::default());
        for step in 0..AVERAGED_STEPS {
            for layer in [Layer::Hidden, Layer::Visible] {
                let given = std::mem::take(&mut states[layer.other()]);
                let key = key.branch(2 * step + layer as u64);
                let outputs = Outputs::Both(&mut now, &mut states[layer], key);
                cpu.half_step(&annealer.machine, layer, Rows::Bits(&given), outputs)?;
                states[layer.other()] = given;
                let chains = cpu.read_reals(&now)?;
                for (chain, log_weight) in chains.chunks(units[layer]).zip(&log_weights) {
                    let share = (log_weight - total).exp() / AVERAGED_STEPS as f64;
                    for (mean, &value) in means[layer].iter_mut().zip(chain) {
                        *mean += share * f64::from(value);
                    }
                }
            }
        }
        let chain = key.generator().sample(by_weight(&log_weights)?);
        let draw = (0..units.visible).map(|unit| states.visible.get(chain, unit)).collect();
        Ok(Posterior { means, draw })
    }
}
