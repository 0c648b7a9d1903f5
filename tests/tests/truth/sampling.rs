//! In the long run every sampler draws from the model, also where that has two modes.

use rbm::{Result, Samples};
use rbm_kernels::{Cpu, Device, Key, PerLayer};
use rbm_sampler::{Chains, Move, SampleMethod, Tempering};
use rbm_tests::{Plain, assert_all_close, assert_close, rows_of, states};

use crate::statistics::{LIMIT, chi_square_score};
use crate::{distance, model_of, options};

const UNITS: PerLayer<usize> = PerLayer { visible: 6, hidden: 4 };
/// Gibbs chains cross between the modes every few dozen steps.
const LOW_BARRIER: f64 = 1.6;
/// They all but never do.
const HIGH_BARRIER: f64 = 4.0;

/// Modes at all zeros and all ones, the second with about four times the mass.
fn two_modes(weight: f64) -> Plain {
    let PerLayer { visible: m, hidden: n } = UNITS;
    let b = (0..m).map(|i| 0.1 * i as f64 - 0.5 * weight * n as f64).collect();
    Plain { w: vec![weight; m * n], b, c: vec![-0.5 * weight * m as f64; n] }
}

fn score<'a>(rows: impl Iterator<Item = &'a Vec<f64>>, machine: &Plain) -> f64 {
    let mut counts = vec![0; 1 << UNITS.visible];
    rows.for_each(|v| counts[v.iter().rev().fold(0, |state, &bit| 2 * state + bit as usize)] += 1);
    chi_square_score(&counts, &machine.distribution())
}

fn sample(weight: f64, count: usize, settings: &str) -> Samples {
    rbm::sample(&model_of(&two_modes(weight)), count, &options(settings)).unwrap()
}

/// One sample from each of many chains, so that the samples are independent.
fn score_of_ends(weight: f64, settings: &str) -> f64 {
    let samples =
        sample(weight, 5000, &format!("chains=5000 burn-in=200 sample.method={settings}"));
    score(rows_of(&samples.rows).iter(), &two_modes(weight))
}

#[test]
fn every_method_matches_enumeration_across_a_low_barrier() {
    for method in ["gibbs", "gibbs gibbs-steps=3", "pt pt.temperatures=2", "tt tt.temperatures=3"] {
        let score = score_of_ends(LOW_BARRIER, method);
        assert!(score < LIMIT, "{method} scores {score}");
    }
}

#[test]
fn tempering_crosses_a_barrier_that_stops_gibbs_chains() {
    assert!(score_of_ends(HIGH_BARRIER, "gibbs") > 2.0 * LIMIT);
    for method in
        ["pt", "pt pt.temperatures=5 pt.adapt=on", "tt tt.temperatures=12 tt.lowest-beta=0.1"]
    {
        let score = score_of_ends(HIGH_BARRIER, method);
        assert!(score < LIMIT, "{method} scores {score}");
    }
}

#[test]
fn a_ladder_that_serves_several_chains_is_right_for_each() {
    for (chains, ladders) in [(1, 1), (3, 1), (5, 2)] {
        let settings = format!("chains={chains} pt.ladders={ladders} pt.temperatures=6 thin=40");
        let rows = rows_of(&sample(HIGH_BARRIER, 2000 * chains, &settings).rows);
        for chain in 0..chains {
            let score = score(rows.iter().skip(chain).step_by(chains), &two_modes(HIGH_BARRIER));
            assert!(score < LIMIT, "chain {chain} of {settings} scores {score}");
        }
    }
}

#[test]
fn every_temperature_of_a_ladder_matches_enumeration() -> Result<()> {
    const LADDERS: usize = 5000;
    let (cpu, plain, options) =
        (Cpu::new(None), two_modes(HIGH_BARRIER), options("pt.temperatures=5"));
    let model = model_of(&plain);
    let machine = cpu.write_machine(&rbm_model::rbm_of(&model))?;
    let how = Move { method: SampleMethod::Pt, chains: LADDERS, gibbs_steps: 1, options: &options };
    let mut ladders = Tempering::new(&cpu, UNITS, how, Key(0))?;
    for step in 1..=200 {
        ladders.advance(&cpu, &machine, Key(1).branch(step))?;
    }
    let betas = ladders.mixing().betas;
    assert_eq!(betas, [1.0, 0.75, 0.5, 0.25, 0.0]);
    let states = ladders.visible(&cpu)?;
    for (rung, beta) in betas.into_iter().enumerate() {
        let row = |ladder| (0..6).map(|unit| states.get(5 * ladder + rung, unit).into()).collect();
        let rows: Vec<Vec<f64>> = (0..LADDERS).map(row).collect();
        let score = score(rows.iter(), &plain.map(|value| beta * value));
        assert!(score < LIMIT, "β = {beta} scores {score}");
    }
    Ok(())
}

/// The mean of min(1, e^((βᵢ − βⱼ)(Eᵢ − Eⱼ))) over independent states at the two temperatures.
fn swap_rate(machine: &Plain, betas: &[f64]) -> f64 {
    let energies: Vec<f64> = states(UNITS.visible)
        .flat_map(|v| states(UNITS.hidden).map(move |h| machine.energy(&v, &h)))
        .collect();
    let [cold, hot] = [betas[0], betas[1]].map(|beta| {
        let log_z = machine.map(|value| beta * value).log_z();
        energies.iter().map(|&energy| (energy, (-beta * energy - log_z).exp())).collect::<Vec<_>>()
    });
    let rate = |(e, p): &(f64, f64)| {
        p * hot
            .iter()
            .map(|(f, q)| q * ((betas[0] - betas[1]) * (e - f)).exp().min(1.0))
            .sum::<f64>()
    };
    cold.iter().map(rate).sum()
}

#[test]
fn swap_rates_are_the_enumerated_ones_and_adaptation_evens_them() {
    for (adapt, is_even) in [("off", false), ("on", true)] {
        let settings = format!("sample.method=pt chains=500 pt.temperatures=5 pt.adapt={adapt}");
        let mixing = sample(HIGH_BARRIER, 500 * 30, &settings).mixing;
        let rate = |pair| swap_rate(&two_modes(HIGH_BARRIER), pair);
        let expected: Vec<f64> = mixing.betas.windows(2).map(rate).collect();
        assert_all_close(&mixing.swap_rates, &expected, 0.015, &settings);
        assert_eq!(distance(&expected, &[expected[0]; 4]) < 0.03, is_even, "{expected:?}");
        assert_eq!([mixing.betas[0], mixing.betas[4]], [1.0, 0.0]);
    }
}

#[test]
fn the_acceptance_rate_leaves_out_the_burn_in() {
    let mixing = sample(HIGH_BARRIER, 7, "sample.method=tt tt.temperatures=3 burn-in=1000").mixing;
    let accepted = 7.0 * mixing.acceptance_rate.unwrap();
    assert_close(accepted, accepted.round(), 1e-12, "the accepted of seven proposals");
}

#[test]
fn any_number_of_ladders_serves_any_number_of_samples() {
    for (count, ladders) in [(3, 10), (500, 200)] {
        let samples =
            sample(LOW_BARRIER, count, &format!("sample.method=pt pt.ladders={ladders} burn-in=1"));
        assert_eq!(samples.rows.rows(), count);
    }
}
