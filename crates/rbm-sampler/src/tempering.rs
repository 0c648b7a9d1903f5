//! Parallel tempering (Desjardins et al., 2010; Cho et al., 2010).

use rbm_core::{Poll, Result, ensure, filled};
use rbm_kernels::{BitMatrix, Device, Key, Layer, Outputs, PerLayer, RowCopy, Rows, States};

use crate::chains::accepts;
use crate::{ChainState, Chains, Mixing, Move};

/// How much of a difference in swap rates goes into the logarithm of a gap, in each move.
const ADAPTATION: f64 = 0.02;
/// A gap never shrinks below this share of an even one, so that it can still grow back.
const LEAST_GAP: f64 = 1e-3;

/// Ladders of chains, from β = 1 down to β = 0, whose neighbours swap states.
pub struct Tempering<D: Device> {
    chains: usize,
    ladders: usize,
    gibbs_steps: usize,
    adapts: bool,
    /// The inverse temperature of each row. A ladder's rows follow one another, coldest first.
    betas: Vec<f32>,
    /// The next step draws the visible states anew, so only the hidden ones follow the swaps.
    states: PerLayer<D::States>,
    energies: Vec<f32>,
    /// For each row, the one whose state the last swaps brought to it.
    swaps: Vec<RowCopy>,
    /// Room for the hidden states in their new order.
    swapped: D::States,
    samples: D::States,
    means: D::Reals,
    /// The swaps that each pair of neighbours has been offered.
    offered: u64,
    /// The swaps that each pair has accepted.
    accepted: Vec<u64>,
}

impl<D: Device> Tempering<D> {
    /// Ladders whose hidden states start as fair coins.
    pub fn new(device: &D, units: PerLayer<usize>, how: Move<'_>, key: Key) -> Result<Self> {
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
        let start = BitMatrix::drawn(betas.len(), &vec![0.5; units.hidden], key)?;
        let [visible, mut hidden, mut swapped, mut samples] = <[D::States; 4]>::default();
        device.write_bits(&start, &mut hidden)?;
        device.write_bits(&start, &mut swapped)?;
        device.write_bits(&BitMatrix::zeros(chains, units.visible)?, &mut samples)?;
        Ok(Self {
            chains,
            ladders,
            gibbs_steps: how.gibbs_steps,
            adapts: how.options.pt_adapt,
            states: PerLayer { visible, hidden },
            energies: filled(0.0, ladders, rungs)?,
            swaps: filled(RowCopy { from: 0, to: 0 }, ladders, rungs)?,
            betas,
            swapped,
            samples,
            means: Default::default(),
            offered: 0,
            accepted: vec![0; rungs - 1],
        })
    }

    /// The visible state at every temperature after a move, ladder after ladder and coldest first.
    pub fn visible(&self, device: &D) -> Result<States> {
        device.read_states(&self.states.visible)?.select(self.swaps.iter().map(|swap| swap.from))
    }

    fn rungs(&self) -> usize {
        self.accepted.len() + 1
    }

    /// Offers a swap to the even pairs of every ladder, then to the odd ones.
    fn swap(&mut self, device: &D, key: Key) -> Result<()> {
        let rungs = self.rungs();
        for (row, swap) in self.swaps.iter_mut().enumerate() {
            *swap = RowCopy { from: row, to: row };
        }
        for ladder in 0..self.ladders {
            for pair in (0..rungs - 1).step_by(2).chain((1..rungs - 1).step_by(2)) {
                let (i, j) = (ladder * rungs + pair, ladder * rungs + pair + 1);
                let log_ratio =
                    (self.betas[i] - self.betas[j]) * (self.energies[i] - self.energies[j]);
                if accepts(log_ratio.into(), key, i) {
                    (self.swaps[i].from, self.swaps[j].from) =
                        (self.swaps[j].from, self.swaps[i].from);
                    self.energies.swap(i, j);
                    self.accepted[pair] += 1;
                }
            }
        }
        self.offered += self.ladders as u64;
        device.copy_rows(&self.states.hidden, &self.swaps, &mut self.swapped)?;
        std::mem::swap(&mut self.states.hidden, &mut self.swapped);
        Ok(())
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

impl<D: Device> Chains<D> for Tempering<D> {
    fn advance_polling(
        &mut self,
        device: &D,
        machine: &D::Machine,
        key: Key,
        poll: Poll<'_>,
    ) -> Result<(&D::States, &D::Reals)> {
        let before = self.adapts.then(|| (self.offered, self.accepted.clone()));
        let (chains, rungs) = (self.chains, self.rungs());
        let mut coldest = Vec::with_capacity(self.ladders);
        for first in (0..chains).step_by(self.ladders) {
            let key = key.branch(first as u64);
            for step in 1..=self.gibbs_steps as u64 {
                poll()?;
                device.temper(
                    machine,
                    &self.betas,
                    key.branch(step),
                    &mut self.states,
                    &mut self.energies,
                )?;
            }
            self.swap(device, key.branch(0))?;
            let samples = self.swaps.iter().step_by(rungs).zip(first..chains);
            coldest.clear();
            coldest.extend(samples.map(|(swap, to)| RowCopy { from: swap.from, to }));
            device.copy_rows(&self.states.visible, &coldest, &mut self.samples)?;
        }
        if let Some((offered, accepted)) = before {
            let (offered, now) = ((self.offered - offered) as f64, self.accepted.clone());
            self.adapt(now.iter().zip(accepted).map(|(now, then)| (now - then) as f64 / offered));
        }
        let means = Outputs::Means(&mut self.means);
        device.half_step(machine, Layer::Hidden, Rows::States(&self.samples), means)?;
        Ok((&self.samples, &self.means))
    }

    fn state(&self, device: &D) -> Result<ChainState> {
        Ok(ChainState {
            hidden: device.read_bits(&self.states.hidden)?,
            betas: self.betas[..self.rungs()].to_vec(),
            counts: [&[self.offered], &self.accepted[..]].concat(),
        })
    }

    fn restore(&mut self, device: &D, state: &ChainState) -> Result<()> {
        device.write_bits(&state.hidden, &mut self.states.hidden)?;
        self.betas = state.betas.repeat(self.ladders);
        (self.offered, self.accepted) = (state.counts[0], state.counts[1..].to_vec());
        Ok(())
    }

    fn coldest(&mut self) -> (&mut D::States, Vec<usize>) {
        let rows = (0..self.betas.len()).step_by(self.rungs()).collect();
        (&mut self.states.hidden, rows)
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
