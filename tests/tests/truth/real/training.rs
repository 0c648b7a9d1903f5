//! Gradients, and whole runs.

use rbm::{Dataset, FitVerdict, Result, Trainer};
use rbm_tests::{Gaussian, Plain, Random, assert_all_close, assert_close, options, widened};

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

/// Two Laplace sources, mixed and whitened, have no correlation to learn: only their tails.
#[test]
fn four_hidden_units_find_the_tails_of_two_sources() -> Result<()> {
    let laplace = |u: f32| f64::from(-(1.0 - u.abs()).ln().copysign(u)) / 2f64.sqrt();
    let mixed = |it: &[f32]| {
        [0.8 * laplace(it[0]) - 0.6 * laplace(it[1]), 0.6 * laplace(it[0]) + 0.8 * laplace(it[1])]
    };
    let cells = Vec::from_iter(Random::new(14).values(20_000, -1.0, 1.0).chunks(2).flat_map(mixed));
    let model =
        rbm::train(&Dataset::from_values(&cells, 2, &options("real=all"))?, &options("hidden=4"))?;
    let fit = model.provenance().fit.clone().unwrap();
    // The true density gains ln(2πe) − 2 ln(√2 e) = 0.145 on a normal one. One source alone gives half.
    assert!(fit.log_likelihood - fit.independent_log_likelihood > 0.085, "{fit:?}");
    Ok(())
}

#[test]
fn far_outliers_and_constant_columns_leave_a_fit_no_worse_than_independent_columns() -> Result<()> {
    let row = |it: &[f32]| {
        [1e-6 * f64::from(it[0] / it[1]), 7e9, f64::from(it[0]).round(), f64::from(it[2])]
    };
    let mut cells = Vec::from_iter(Random::new(15).values(6000, -1.0, 1.0).chunks(3).flat_map(row));
    cells[3] = 1e7;
    let model = rbm::train(
        &Dataset::from_values(&cells, 4, &options("real=all"))?,
        &options("updates=5000"),
    )?;
    let fit = model.provenance().fit.clone().unwrap();
    assert!(fit.log_likelihood > fit.independent_log_likelihood, "{fit:?}");
    Ok(())
}

#[test]
fn only_a_large_table_of_numbers_is_given_more_hidden_units() -> Result<()> {
    let cells = Random::new(16).bits(20_000 * 14, 0.5);
    for (rows, types, units) in
        [(20_000, "", 16), (20_000, "real=1", 64), (5000, "binned=1", 32), (300, "real=1", 16)]
    {
        assert_eq!(
            rbm::hidden_units_for(&Dataset::from_values(&cells[..14 * rows], 14, &options(types))?),
            units
        );
    }
    Ok(())
}
