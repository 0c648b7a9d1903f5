//! Gradients, and whole runs.

use rbm::{Dataset, FitVerdict, Result, Trainer};
use rbm_tests::{Gaussian, Plain, assert_all_close, assert_close, options, widened};

use super::{numbers_of, rows, rows_with_gaps, twin};
use crate::{SAMPLERS, exact_likelihood};

const WEIGHTS: [f64; 4] = [1.0, 2.0, 3.0, 4.0];

/// The gradient of the weighted mean ln p of `rows`, by central differences.
fn slopes(twin: &Gaussian, rows: &[Vec<f64>]) -> Vec<f64> {
    let at = |place: usize, step: f64| {
        let mut moved = twin.clone();
        let Plain { w, b, c } = &mut moved.mixed.plain;
        let precisions = moved.precisions.iter_mut().filter(|it| **it > 0.0);
        *w.iter_mut().chain(b).chain(c).chain(precisions).nth(place).unwrap() += step;
        let total: f64 = rows.iter().zip(WEIGHTS).map(|(row, it)| it * moved.log_weight(row)).sum();
        total / 10.0 - moved.log_z()
    };
    (0..twin.mixed.plain.values().len() + 2)
        .map(|place| (at(place, 1e-5) - at(place, -1e-5)) / 2e-5)
        .collect()
}

/// The mean of so many uncentered gradients, with no step between them.
fn mean_gradient(
    twin: &Gaussian,
    rows: &[Vec<f64>],
    settings: &str,
    count: usize,
) -> Result<Vec<f64>> {
    let data = twin.data(rows).with_weights(&WEIGHTS)?;
    let mut trainer =
        Trainer::from_model(&twin.model(), &data, &options(&format!("offsets=00 {settings}")))?;
    let mut sums = vec![0.0; twin.mixed.plain.values().len() + 2];
    for _ in 0..count {
        let found = trainer.gradient(None, None)?;
        let [first, 0.0, 0.0, 0.0, 0.0, last] = found.precisions.unwrap()[..] else { panic!() };
        let all =
            [found.weights, found.visible_bias, found.hidden_bias, vec![first, last]].concat();
        sums.iter_mut().zip(widened(&all)).for_each(|(sum, value)| *sum += value / count as f64);
    }
    Ok(sums)
}

#[test]
fn the_exact_gradient_matches_finite_differences() -> Result<()> {
    let twin = twin(2, 10);
    assert_all_close(
        &mean_gradient(&twin, &rows(), "sampler=exact", 1)?,
        &slopes(&twin, &rows()),
        1e-5,
        "whole rows",
    );
    Ok(())
}

#[test]
fn chains_and_filled_gaps_give_that_gradient_on_average() -> Result<()> {
    let (twin, rows) = (twin(2, 11), rows_with_gaps());
    let expected = slopes(&twin, &rows);
    for sampler in ["pcd", "pt pt.temperatures=3", "tt tt.temperatures=3", "exact"] {
        let found = mean_gradient(&twin, &rows, &format!("chains=50 sampler={sampler}"), 20_000)?;
        assert_all_close(&found, &expected, 0.025, sampler);
    }
    Ok(())
}

fn samples_of(twin: &Gaussian, count: usize) -> Result<Vec<f64>> {
    Ok(numbers_of(&rbm::sample(&twin.model(), count, &options(""))?.rows).concat())
}

#[test]
fn the_default_recipe_learns_a_known_density() -> Result<()> {
    let truth = Gaussian::random(&[0, 4, 0, 0, 0, 0], &[0, 3, 4, 5], 3, 2.5, 12).balanced();
    let data =
        Dataset::from_values(&samples_of(&truth, 8000)?, 6, &options("real=1,4-6 categorical=2"))?;
    let (rows, held) = data.split(0.5, 0)?;
    let model = rbm::train(&rows, &options("hidden=6"))?;
    let fit = model.provenance().fit.clone().unwrap();
    assert_eq!(fit.verdict, FitVerdict::Good, "{fit:?}");
    assert_close(
        fit.log_likelihood,
        exact_likelihood(&model, &rows)?,
        1e-6,
        "the fit's likelihood",
    );
    let best = exact_likelihood(&truth.model(), &held)?;
    let (shortfall, gain) =
        (best - exact_likelihood(&model, &held)?, best - fit.independent_log_likelihood);
    assert!(gain > 0.3 && shortfall < 0.15 * gain, "{shortfall} below {best}: {fit:?}");
    Ok(())
}

#[test]
fn every_sampler_and_optimizer_learns_and_a_run_repeats_and_resumes() -> Result<()> {
    let truth = Gaussian::random(&[0; 40], &Vec::from_iter(0..38), 2, 1.0, 13).balanced();
    let data = Dataset::from_values(&samples_of(&truth, 500)?, 40, &options("real=1-38"))?;
    let run = |more: &str| {
        rbm::train(&data, &options(&format!("hidden=4 tt.temperatures=3 pt.temperatures=3 {more}")))
    };
    let start = exact_likelihood(&run("updates=0")?, &data)?;
    let ways = SAMPLERS.map(|it| format!("sampler={it}")).into_iter();
    for way in ways.chain(["optimizer=adam", "momentum=0.9"].map(String::from)) {
        let gain = exact_likelihood(&run(&format!("updates=2000 {way}"))?, &data)? - start;
        assert!(gain > 1.0, "{way} gains {gain}");
    }
    let wide = |threads: usize| {
        rbm::train(&data, &options(&format!("hidden=130 updates=30 chains=300 threads={threads}")))
    };
    assert!(wide(1)? == wide(3)?);

    let file = tempfile::NamedTempFile::new().unwrap();
    let mut whole = Trainer::new(&data, &options("hidden=4 updates=600 optimizer=adam"))?;
    (0..300).try_for_each(|_| whole.step())?;
    whole.save(&file)?;
    let mut resumed = Trainer::resume(&file, &data, &options(""))?;
    (0..300).try_for_each(|_| whole.step().and(resumed.step()))?;
    assert!(whole.model()? == resumed.model()?);
    Ok(())
}
