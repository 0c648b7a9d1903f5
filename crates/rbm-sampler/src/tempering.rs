//! Parallel tempering (Desjardins et al., 2010; Cho et al., 2010).

use rbm_core::{Result, ensure, filled};
use rbm_kernels::{BitMatrix, Cpu, Device, Key, Layer, Outputs, PerLayer, Rows};

use crate::chains::accepts;
use crate::{ChainState, Chains, Mixing, Move};

type Machine = <Cpu as Device>::Machine;
type Reals = <Cpu as Device>::Reals;

/// How much of a difference in swap rates goes into the logarithm of a gap, in each move.
const ADAPTATION: f64 = 0.02;
/// A gap never shrinks below this share of an even one, so that it can still grow back.
const LEAST_GAP: f64 = 1e-3;

/// Ladders of chains, from β = 1 down to β = 0, whose neighbours swap states.
pub struct Tempering {
    ladders: usize,
    gibbs_steps: usize,
    adapts: bool,
    /// The inverse temperature of each row. A ladder's rows follow one another, coldest first.
    betas: Vec<f32>,
    states: PerLayer<BitMatrix>,
    energies: Vec<f32>,
    samples: BitMatrix,
    means: Reals,
    /// The swaps that each pair of neighbours has been offered.
    offered: u64,
    /// The swaps that each pair has accepted.
    accepted: Vec<u64>,
}

impl Tempering {
    /// Ladders whose hidden states start as fair coins.
    pub fn new(units: PerLayer<usize>, how: Move<'_>, key: Key) -> Result<Self> {
        let (chains, rungs) = (how.chains, how.options.pt_temperatures);
        let ladders = how.options.pt_ladders.unwrap_or(chains);
        ensure!(
            ladders <= chains,
            InvalidOption,
            "option 'pt.ladders' is {ladders}, more than the {chains} chains"
        );
        let mut betas = filled(0.0, ladders, rungs)?;
        for (beta, rung) in betas.iter_mut().zip((0..rungs).cycle()) {
            *beta = 1.0 - rung as f32 / (rungs - 1) as f32;
        }
        let hidden = BitMatrix::drawn(betas.len(), &vec![0.5; units.hidden], key)?;
        Ok(Self {
            ladders,
            gibbs_steps: how.gibbs_steps,
            adapts: how.options.pt_adapt,
            states: PerLayer { visible: BitMatrix::default(), hidden },
            energies: filled(0.0, ladders, rungs)?,
            betas,
            samples: BitMatrix::zeros(chains, units.visible)?,
            means: Reals::default(),
            offered: 0,
            accepted: vec![0; rungs - 1],
        })
    }

    /// The visible state at every temperature, ladder after ladder and coldest first.
    pub fn visible(&self) -> &BitMatrix {
        &self.states.visible
    }

    fn rungs(&self) -> usize {
        self.accepted.len() + 1
    }

    /// Offers a swap to the even pairs of every ladder, then to the odd ones.
    fn swap(&mut self, key: Key) {
        let rungs = self.rungs();
        for ladder in 0..self.ladders {
            for pair in (0..rungs - 1).step_by(2).chain((1..rungs - 1).step_by(2)) {
                let (i, j) = (ladder * rungs + pair, ladder * rungs + pair + 1);
                let log_ratio =
                    (self.betas[i] - self.betas[j]) * (self.energies[i] - self.energies[j]);
                if accepts(log_ratio.into(), key, i) {
                    self.states.visible.swap_rows(i, j);
                    self.states.hidden.swap_rows(i, j);
                    self.energies.swap(i, j);
                    self.accepted[pair] += 1;
                }
            }
        }
        self.offered += self.ladders as u64;
    }

    /// Widens the gaps in β whose pairs swapped often, at the cost of the others.
    fn adapt(&mut self, rates: impl Iterator<Item = f64>) {
        let rungs = self.rungs();
        let gap = |(pair, rate): (&[f32], f64)| {
            (f64::from(pair[0] - pair[1]) * (ADAPTATION * rate).exp()).max(LEAST_GAP / rungs as f64)
        };
        let gaps: Vec<f64> = self.betas[..rungs].windows(2).zip(rates).map(gap).collect();
        let (total, mut beta) = (gaps.iter().sum::<f64>(), 1.0);
        for (rung, gap) in (1..rungs - 1).zip(gaps) {
            beta -= gap / total;
            self.betas[rung..].iter_mut().step_by(rungs).for_each(|slot| *slot = beta as f32);
        }
    }
}

impl Chains<Cpu> for Tempering {
    fn advance(&mut self, cpu: &Cpu, machine: &Machine, key: Key) -> Result<(&BitMatrix, &Reals)> {
        let before = self.adapts.then(|| (self.offered, self.accepted.clone()));
        let (chains, rungs) = (self.samples.rows(), self.rungs());
        for first in (0..chains).step_by(self.ladders) {
            let key = key.branch(first as u64);
            for step in 1..=self.gibbs_steps as u64 {
                cpu.temper(
                    machine,
                    &self.betas,
                    key.branch(step),
                    &mut self.states,
                    &mut self.energies,
                )?;
            }
            self.swap(key.branch(0));
            for (ladder, sample) in (0..self.ladders).zip(first..chains) {
                self.samples
                    .row_mut(sample)
                    .copy_from_slice(self.states.visible.row(ladder * rungs));
            }
        }
        if let Some((offered, accepted)) = before {
            let (offered, now) = ((self.offered - offered) as f64, self.accepted.clone());
            self.adapt(now.iter().zip(accepted).map(|(now, then)| (now - then) as f64 / offered));
        }
        let means = Outputs::Means(&mut self.means);
        cpu.half_step(machine, Layer::Hidden, Rows::Bits(&self.samples), means)?;
        Ok((&self.samples, &self.means))
    }

    fn state(&self, _: &Cpu) -> Result<ChainState> {
        Ok(ChainState {
            hidden: self.states.hidden.clone(),
            betas: self.betas[..self.rungs()].to_vec(),
            counts: [&[self.offered], &self.accepted[..]].concat(),
        })
    }

    fn restore(&mut self, _: &Cpu, state: &ChainState) -> Result<()> {
        self.states.hidden.clone_from(&state.hidden);
        self.betas = state.betas.repeat(self.ladders);
        (self.offered, self.accepted) = (state.counts[0], state.counts[1..].to_vec());
        Ok(())
    }

    fn freeze(&mut self) {
        (self.adapts, self.offered) = (false, 0);
        self.accepted.fill(0);
    }

    fn mixing(&self) -> Mixing {
        Mixing {
            betas: self.betas[..self.rungs()].iter().map(|&beta| beta.into()).collect(),
            swap_rates: self
                .accepted
                .iter()
                .map(|&n| n as f64 / self.offered.max(1) as f64)
                .collect(),
            ..Mixing::default()
        }
    }
}
