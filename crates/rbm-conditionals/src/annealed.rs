//! Annealing in place of the sum over a row's gaps.

use rand::RngExt;
use rbm_core::{ProgressSink, Result, unwatched};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Device, Key, Layer, Outputs, PerLayer, Rows};
use rbm_model::{Model, rbm_of};
use rbm_partition::{AisBase, AisPlan, AisSpacing, Annealer, Base, Ends, by_weight};
use rbm_sampler::{Chains, Gibbs};

use crate::gaps::{Gaps, Posterior};

/// The Gibbs steps of the chains whose means are the base.
const PILOT_STEPS: usize = 10;
/// The Gibbs steps after annealing, over which means are averaged.
const AVERAGED_STEPS: u64 = 100;

/// Weighted draws of one row's gaps.
pub(crate) struct Annealed<'a, D: Device> {
    pub ends: Ends,
    annealer: Annealer<'a, D>,
    units: PerLayer<usize>,
    key: Key,
}

impl<'a, D: Device> Annealed<'a, D> {
    /// `model` is that of `gaps`.
    pub fn new(device: &'a D, model: &'a Model, gaps: &Gaps<'_>) -> Result<Self> {
        let (Gaps { options, key, .. }, units) = (gaps, gaps.units());
        let plan = AisPlan {
            chains: options.chains,
            temperatures: options.temperatures,
            spacing: AisSpacing::Even,
            base: AisBase::Uniform,
            smoothing: 0.0,
        };
        let annealer = Annealer::new(device, model, None, plan, key.0)?;

        // The known cells decide most units, so the base is fitted to this row, in both layers.
        let mut pilot =
            Gibbs::from_coins(device, plan.chains, units.hidden, PILOT_STEPS, key.branch(0))?;
        let visible =
            device.read_states(pilot.advance(device, &annealer.machine, key.branch(1))?.0)?;
        let states = PerLayer { visible, hidden: device.read_states(&pilot.hidden)? };
        let base = Base::fitted(&rbm_of(model), &states);
        let sink = &mut unwatched;
        let ends =
            annealer.forward_from(&base, plan, key.branch(2), &mut ProgressSink::new(sink))?;
        Ok(Self { ends, annealer, units, key: key.branch(3) })
    }

    /// Gibbs steps keep the chains' weights valid, and average out most of the noise within a mode.
    pub fn posterior(self) -> Result<Posterior> {
        let Self { ends: Ends { visible, log_weights }, annealer, units, key } = self;
        let (device, total) = (annealer.device, log_sum_exp(log_weights.iter().copied()));
        let mut states = PerLayer::<D::States>::default();
        device.write_states(&visible, &mut states.visible)?;
        let (mut means, mut now) =
            (PerLayer::from_fn(|layer| vec![0.0; units[layer]]), Default::default());
        let mut squares = vec![0.0; units.visible];
        for step in 0..AVERAGED_STEPS {
            for layer in [Layer::Hidden, Layer::Visible] {
                let given = std::mem::take(&mut states[layer.other()]);
                let key = key.branch(2 * step + layer as u64);
                let outputs = Outputs::Both(&mut now, &mut states[layer], key);
                device.half_step(&annealer.machine, layer, Rows::States(&given), outputs)?;
                states[layer.other()] = given;
                let chains = device.read_reals(&now)?;
                for (chain, log_weight) in chains.chunks(units[layer]).zip(&log_weights) {
                    let share = (log_weight - total).exp() / AVERAGED_STEPS as f64;
                    for (mean, &value) in means[layer].iter_mut().zip(chain) {
                        *mean += share * f64::from(value);
                    }
                    for (sum, &value) in
                        squares.iter_mut().zip(chain).filter(|_| layer == Layer::Visible)
                    {
                        *sum += share * f64::from(value).powi(2);
                    }
                }
            }
        }
        let chain = key.generator().sample(by_weight(&log_weights)?);
        let visible = device.read_states(&states.visible)?;
        let draw = (0..units.visible).map(|unit| visible.get(chain, unit)).collect();
        Ok(Posterior { means, squares, draw })
    }
}
