//! Each sampler's mean gradient is the enumerated one.

use rbm::{Dataset, Model, Result};
use rbm_tests::rows_of;

use crate::poster::Centered;
use crate::{dataset, distance, stepped};

/// The sum of all learning rates of a run, which is short enough to keep the gradient nearly fixed.
const TIME: f64 = 0.4;
const SAMPLES: usize = 200_000;
/// More steps would each be so small that f32 rounds them visibly, so several runs are averaged.
const MAX_STEPS: usize = 10_000;
/// A statistic's deviation is at most ½. With up to four draws to an independent one, the error of
/// a parameter is TIME × ½ × √(4 / SAMPLES) = 0.0009, and this is five of those.
const TOLERANCE: f64 = 0.0045;

fn start() -> (Centered, Model, Dataset) {
    let mut poster = Centered::random([3, 2], 1.0, "dd", 0).0;
    poster.theta.w = vec![3.0, -1.0, 2.5, 1.5, -2.0, 2.0];
    let [w, b, c, mu, lambda] =
        [&poster.theta.w, &poster.theta.b, &poster.theta.c, &poster.mu, &poster.lambda]
            .map(|values| values.iter().map(|&value| value as f32).collect::<Vec<_>>());
    let rows = [[1.0, 1.0, 0.0], [1.0, 1.0, 0.0], [1.0, 1.0, 1.0], [1.0, 0.0, 0.0]];
    (poster, Model::from_centered(w, b, c, &mu, &lambda).unwrap(), dataset(&rows.map(Vec::from)))
}

/// How far many tiny steps, with fixed offsets, end from where the exact gradient leads.
fn error(settings: &str, chains: usize) -> Result<f64> {
    let (mut poster, model, data) = start();
    let before = poster.values();
    (0..200).for_each(|_| poster.step(&rows_of(&data), "dd", 0.0, TIME / 200.0));
    assert!(distance(&before, &poster.values()) > 20.0 * TOLERANCE);

    let steps = MAX_STEPS.min(SAMPLES / chains);
    let (rate, runs) = (TIME / steps as f64, SAMPLES / chains / steps);
    let mut mean = vec![0.0; before.len()];
    for seed in 0..runs {
        let settings =
            format!("{settings} chains={chains} sliding=0 learning-rate={rate} seed={seed}");
        let end = Centered::of(&stepped(&model, &data, &settings, steps)?).values();
        mean.iter_mut().zip(end).for_each(|(mean, value)| *mean += value / runs as f64);
    }
    Ok(distance(&mean, &poster.values()))
}

#[test]
fn persistent_samplers_give_the_exact_gradient_on_average() -> Result<()> {
    for sampler in [
        "sampler=pcd",
        "sampler=fpcd",
        "sampler=pt pt.temperatures=4",
        "sampler=pt pt.temperatures=4 pt.ladders=1",
        "sampler=pt pt.temperatures=4 pt.ladders=7 pt.adapt=on",
        "sampler=tt tt.temperatures=4",
    ] {
        let error = error(&format!("gibbs-steps=1 {sampler}"), 100)?;
        assert!(error < TOLERANCE, "{sampler} is off by {error}");
    }
    Ok(())
}

#[test]
fn contrastive_divergence_loses_its_bias_as_k_grows() -> Result<()> {
    let [one, two, many] = [1, 2, 20].map(|k| error(&format!("sampler=cd gibbs-steps={k}"), 4));
    let (one, two, many) = (one?, two?, many?);
    assert!(one > two && two > TOLERANCE && many < TOLERANCE, "{one}, {two} and {many}");
    Ok(())
}

#[test]
fn the_mean_step_does_not_depend_on_the_number_of_chains() -> Result<()> {
    for chains in [1, 10, 100] {
        let error = error("sampler=pcd gibbs-steps=2", chains)?;
        assert!(error < TOLERANCE, "{chains} chains are off by {error}");
    }
    Ok(())
}

/// So many chains, moved so far, give the expectations of whichever machine they run on.
#[test]
fn fast_pcd_runs_its_chains_on_the_sum_of_both_sets_of_weights() -> Result<()> {
    for (settings, fast_rate, decay) in [("", 0.5, 0.95), ("fpcd.rate=2 fpcd.decay=0.3", 2.0, 0.3)]
    {
        let (mut poster, model, data) = start();
        let (mut plain, rows) = (poster.clone(), rows_of(&data));
        let mut fast = poster.theta.map(|_| 0.0);
        for rate in [0.5, 0.4, 0.3, 0.2, 0.1] {
            let mut sum = poster.clone();
            sum.ascend(1.0, &fast);
            let gradient = poster.gradient(&poster.under_data(&rows), &sum.under_model());
            poster.ascend(rate, &gradient);
            fast = fast.zip(&gradient, |fast, g| decay * fast + fast_rate * g);
            plain.step(&rows, "dd", 0.0, rate);
        }
        let common =
            "sampler=fpcd chains=100000 gibbs-steps=20 sliding=0 learning-rate=0.5 updates=5";
        let found = stepped(&model, &data, &format!("{common} {settings}"), 5)?;
        // Five deviations of ½ × √(Σ rate² / chains).
        poster.assert_is(&found, 0.006, settings);
        assert!(distance(&poster.values(), &plain.values()) > 0.03);
    }
    Ok(())
}
