//! How threads share the annealing of chains.
//!
//! Chains go in large tasks, which repay the building of tables. But cores differ in speed. So once a thread
//! has run out of tasks, the others stop after their step, and what is left is halved and shared out again.

use std::sync::atomic::{AtomicBool, Ordering};

use rbm_core::Result;

use super::heated::Pieces;
use super::leg::{Leg, Route};
use super::processor::Cpu;
use super::scratch::Scratch;
use crate::Annealing;

/// A task is halved only if each half keeps so many chains, and so many vector operations.
const LEAST_ROWS: usize = 32;
const LEAST_WORK: usize = 1_000_000;

pub fn anneal(cpu: &Cpu, sets: &mut [Annealing<'_, Cpu>]) -> Result<()> {
    let routes = Vec::from_iter(sets.iter().map(|it| Route::new(it.machine, it.path)));
    let rows = sets.iter().map(|it| it.log_weights.len());
    let work =
        rows.clone().zip(&routes).map(|(rows, it)| it.work(rows, 0)).fold(0, usize::saturating_add);
    let height = cpu.task_rows(rows.sum(), work);
    let (mut states, mut log_weights) = (Vec::new(), Vec::new());
    for set in sets {
        let rows = set.log_weights.len();
        let height = rows.div_ceil(rows.div_ceil(height));
        states.push(Pieces::new(set.visible, height)?);
        log_weights.push(set.log_weights.chunks_mut(height).zip((0..).step_by(height)));
    }
    let mut legs = Vec::new();
    for ((route, states), log_weights) in routes.iter().zip(&mut states).zip(log_weights) {
        let leg =
            |(visible, (log_weights, first))| Leg { route, first, visible, log_weights, done: 0 };
        legs.extend(states.each().into_iter().zip(log_weights).map(leg));
    }
    while !legs.is_empty() {
        advance(cpu, &mut legs);
        legs =
            legs.into_iter().filter(|leg| leg.work() > 0).flat_map(Leg::halves).flatten().collect();
    }
    states.into_iter().for_each(Pieces::put_back);
    Ok(())
}

/// Takes each leg at least one step further, and to its end unless it is worth halving.
fn advance(cpu: &Cpu, legs: &mut [Leg<'_>]) {
    let (work, is_one_idle) =
        (legs.iter().map(Leg::work).fold(0, usize::saturating_add), AtomicBool::new(false));
    cpu.threads.share(work, legs.iter_mut(), |legs| {
        Scratch::with(|scratch| {
            for leg in legs {
                leg.advance(cpu, scratch, |leg| {
                    is_one_idle.load(Ordering::Relaxed)
                        && leg.log_weights.len() >= 2 * LEAST_ROWS
                        && leg.work() >= 2 * LEAST_WORK
                        && leg.can_be_halved()
                });
            }
        });
        is_one_idle.store(true, Ordering::Relaxed);
    });
}
