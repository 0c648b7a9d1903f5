//! Annealing for a row whose known cells may leave several modes.
//!
//! From one base for all of them, chains settle in the modes by chance and not by mass, and so few
//! chains can all miss the heaviest. So each mode that pilot chains find gets a base and chains of its own. A
//! chain counts by its mode's responsibility for the state in which it ends, so no mass counts twice.

use rbm_core::{ProgressSink, Result, unwatched};
use rbm_kernels::math::log_sum_exp;
use rbm_kernels::{Device, Key, Layer, PerLayer, States};
use rbm_model::rbm_of;
use rbm_modes::Mixture;
use rbm_partition::{AisPlan, Annealer, Base, Ends};
use rbm_sampler::{Chains, Gibbs, draw_layer};

/// The pilots for each annealed chain, and the most of them.
const PILOTS_PER_CHAIN: usize = 4;
const MOST_PILOTS: usize = 256;
/// The fewest pilots for each cluster that is looked for.
const CLUSTER_PILOTS: usize = 16;
/// The Gibbs steps in which pilots settle, and then show whether they stay in their clusters.
const PILOT_STEPS: usize = 8;
/// With more modes than this, the chains are no longer divided further.
const MOST_PARTS: usize = 4;

/// The random streams of one row's annealing.
enum Stream {
    Coins,
    Settling,
    Staying,
    Clusters,
    Annealing,
    Hidden,
}

/// The ends of the chains from each mode. The mean weights of all modes add up to Z.
pub(crate) struct Annealed(Vec<Ends>);

impl Annealed {
    /// The pilots weigh no state, so they run on a device that may be `quick`er.
    pub fn new<D: Device>(annealer: &Annealer<'_, D>, quick: &D, key: Key) -> Result<Self> {
        let &Annealer { device, ref machine, model, plan, .. } = annealer;
        let rbm = &rbm_of(model);
        let (key, hidden) = (|stream: Stream| key.branch(stream as u64), rbm.units(Layer::Hidden));
        let count = (PILOTS_PER_CHAIN * plan.chains).min(MOST_PILOTS);
        let mut pilots =
            Gibbs::from_coins(quick, count, hidden.count(), PILOT_STEPS, key(Stream::Coins))?;
        pilots.advance(quick, machine, key(Stream::Settling))?;
        let settled = quick.read_states(&pilots.hidden)?;
        let visible = quick.read_states(pilots.advance(quick, machine, key(Stream::Staying))?.0)?;
        let later = PerLayer { visible, hidden: quick.read_states(&pilots.hidden)? };
        let most = count.div_ceil(CLUSTER_PILOTS);
        let (modes, members) =
            Mixture::of_modes(&hidden, [&settled, &later.hidden], most, key(Stream::Clusters));

        // The known cells decide most units, so a base is fitted in both layers.
        let base = |rows: &Vec<usize>| {
            PerLayer::try_from_fn(|layer| later[layer].select(rows.iter().copied()))
                .map(|own| Base::fitted(rbm, &own))
        };
        let bases = members.iter().map(base).collect::<Result<Vec<_>>>()?;
        let plan = AisPlan { chains: plan.chains.div_ceil(bases.len().min(MOST_PARTS)), ..plan };
        let runs = bases
            .iter()
            .zip(0..)
            .map(|(base, mode)| (base, plan, key(Stream::Annealing).branch(mode)));
        let mut ends =
            annealer.forward_each(&Vec::from_iter(runs), &mut ProgressSink::new(&mut unwatched))?;
        if ends.len() == 1 {
            return Ok(Self(ends));
        }
        for (mode, Ends { visible, log_weights }) in ends.iter_mut().enumerate() {
            let key = key(Stream::Hidden).branch(mode as u64);
            let hidden = draw_layer(device, machine, Layer::Hidden, visible, key)?;
            for (chain, log_weight) in log_weights.iter_mut().enumerate() {
                *log_weight += modes.log_responsibility(mode, hidden.active(chain));
            }
        }
        Ok(Self(ends))
    }

    /// ln Z, and its standard error.
    pub fn log_z(&self) -> Result<[f64; 2]> {
        let parts = self.0.iter().map(Ends::estimate).collect::<Result<Vec<_>>>()?;
        let value = log_sum_exp(parts.iter().map(|part| part.value));
        let variances =
            parts.iter().map(|part| ((part.value - value).exp() * part.std_error).powi(2));
        Ok([value, variances.sum::<f64>().sqrt()])
    }

    /// All chains. Each mode has equally many, so their weights stay in proportion.
    pub fn pooled(self) -> Result<Ends> {
        let log_weights =
            Vec::from_iter(self.0.iter().flat_map(|it| it.log_weights.iter().copied()));
        let (mut visible, each) = (States::default(), self.0[0].visible.rows());
        visible.reshape_like(log_weights.len(), &self.0[0].visible)?;
        (0..visible.rows())
            .for_each(|row| visible.copy_row(row, &self.0[row / each].visible, row % each));
        Ok(Ends { visible, log_weights })
    }
}
