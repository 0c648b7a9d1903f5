//! The steps of some chains along an annealing path.

use fearless_simd::dispatch;
use fearless_simd::prelude::*;

use super::anneal::Chains;
use super::heated::{Precisions, Visible, less};
use super::machine::Machine;
use super::processor::Cpu;
use super::scratch::Scratch;
use super::selected::Form;
use crate::lanes::{Block, load};
use crate::{Layer, Path, PerLayer};

/// Fewer chains than these in a task do not repay the building of integer tables.
const TABLE_ROWS: usize = 16;

/// What all chains on one path have in common.
pub struct Route<'a> {
    machine: &'a Machine,
    path: &'a Path<'a, Cpu>,
    /// How far the visible biases lie above those of the base.
    excess: Vec<Block>,
    precisions: Precisions<'a>,
}

impl<'a> Route<'a> {
    pub fn new(machine: &'a Machine, path: &'a Path<'a, Cpu>) -> Self {
        let excess =
            less(machine.bias.visible.data(), bytemuck::cast_slice(path.base.visible.data()));
        Self { machine, path, excess, precisions: Precisions::new(machine, path.precision) }
    }

    /// The vector operations that so many `rows` have left, once so many steps are `done`.
    pub fn work(&self, rows: usize, done: usize) -> usize {
        let step = rows * (self.machine.work(Layer::Visible) + self.machine.work(Layer::Hidden));
        step.saturating_mul(self.path.steps().len() - done)
    }
}

/// Some neighbouring chains, and the steps that they have `done` of their route.
pub struct Leg<'a> {
    pub route: &'a Route<'a>,
    /// The number of its first chain.
    pub first: usize,
    pub visible: Visible<'a>,
    pub log_weights: &'a mut [f64],
    pub done: usize,
}

impl Leg<'_> {
    pub fn work(&self) -> usize {
        self.route.work(self.log_weights.len(), self.done)
    }

    pub fn can_be_halved(&self) -> bool {
        matches!(self.visible, Visible::Words(_))
    }

    /// Its first chains and its last ones, or itself alone if it cannot be halved.
    pub fn halves(self) -> [Option<Self>; 2] {
        let Self { route, first, visible: Visible::Words(words), log_weights, done } = self else {
            return [Some(self), None];
        };
        let half = log_weights.len() / 2;
        let (words, log_weights) = (
            words.split_at_mut(words.len() / log_weights.len() * half),
            log_weights.split_at_mut(half),
        );
        [(first, words.0, log_weights.0), (first + half, words.1, log_weights.1)].map(
            |(first, words, log_weights)| {
                Some(Self { route, first, visible: Visible::Words(words), log_weights, done })
            },
        )
    }

    /// Takes steps to the end of the route, or until it `should_stop` after one.
    pub fn advance(
        &mut self,
        cpu: &Cpu,
        scratch: &mut Scratch,
        should_stop: impl Fn(&Self) -> bool,
    ) {
        let Route { machine, path, excess, precisions } = self.route;
        let (base, rows) =
            (PerLayer::from_fn(|layer| path.base[layer].data()), self.log_weights.len());
        // On a lattice both forms are exact, so the number of threads may choose.
        let lattice = path.lattice.filter(|_| rows >= TABLE_ROWS);
        let form = lattice.map_or(cpu.form, |lattice| Form::Rounded(Some(lattice)));
        let hidden = &mut vec![0; rows * machine.units(Layer::Hidden).div_ceil(64)];
        for (from, to, keys) in path.steps().skip(self.done) {
            let (rows, visible) = (self.first..self.first + rows, self.visible.reborrow());
            let mut chains = Chains { machine, form, precisions, rows, visible, hidden };
            dispatch!(cpu.level, simd => {
                chains.weigh_and_draw_hidden(simd, base.hidden, [from, to], keys.hidden, self.log_weights, scratch);
                for (row, log_weight) in self.log_weights.iter_mut().enumerate() {
                    *log_weight += f64::from(to - from) * f64::from(chains.own_terms(simd, row, excess));
                }
            });
            dispatch!(cpu.level, simd => chains.draw_visible(simd, keys.visible, scratch, |_| to, #[inline(always)] |_, block, input| {
                let origin = load(simd, &base.visible[block]);
                (input - origin).mul_add(to, origin)
            }));
            self.done += 1;
            if should_stop(self) {
                break;
            }
        }
    }
}
