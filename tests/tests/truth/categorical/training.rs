//! Gradients, and whole runs.

use rbm::{Dataset, FitVerdict, Layer, Result, Trainer};
use rbm_tests::{Mixed, Plain, assert_all_close, assert_close, options, rows_of, widened};

use super::{GAP, MIXED, samples_of};
use crate::{SAMPLERS, exact_likelihood};

/// The gradient of the weighted mean ln p of `rows`, by central differences.
fn slopes(twin: &Mixed, rows: &[Vec<f64>], weights: &[f64]) -> Vec<f64> {
    let at = |place: usize, step: f64| {
        let mut moved = twin.clone();
        let Plain { w, b, c } = &mut moved.plain;
        *w.iter_mut().chain(b).chain(c).nth(place).unwrap() += step;
        let total: f64 =
            rows.iter().zip(weights).map(|(row, weight)| weight * moved.log_weight(row)).sum();
        total / weights.iter().sum::<f64>() - moved.log_z()
    };
    (0..twin.plain.values().len())
        .map(|place| (at(place, 1e-5) - at(place, -1e-5)) / 2e-5)
        .collect()
}

/// The mean of so many uncentered gradients, with no step between them.
fn mean_gradient(twin: &Mixed, data: &Dataset, settings: &str, count: usize) -> Result<Vec<f64>> {
    let mut trainer =
        Trainer::from_model(&twin.model(), data, &options(&format!("offsets=00 {settings}")))?;
    let mut sums = vec![0.0; twin.plain.values().len()];
    for _ in 0..count {
        let found = trainer.gradient(None, None)?;
        let values = widened(&[found.weights, found.visible_bias, found.hidden_bias].concat());
        sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += value / count as f64);
    }
    Ok(sums)
}

#[test]
fn the_exact_gradient_matches_finite_differences() -> Result<()> {
    for (levels, hidden) in [(&MIXED[..], 3), (&MIXED, 9), (&[30, 0, 7], 4)] {
        let twin = Mixed::random(levels, hidden, 1.0, 10);
        let rows = Vec::from_iter(twin.rows().into_iter().step_by(17));
        for weights in [vec![1.0; rows.len()], Vec::from_iter((1..=rows.len()).map(|it| it as f64))]
        {
            let found = mean_gradient(
                &twin,
                &twin.data(&rows).with_weights(&weights)?,
                "sampler=exact",
                1,
            )?;
            assert_all_close(
                &found,
                &slopes(&twin, &rows, &weights),
                1e-5,
                format_args!("{hidden} hidden"),
            );
        }
    }
    Ok(())
}

#[test]
fn chains_and_filled_gaps_give_that_gradient_on_average() -> Result<()> {
    let twin = Mixed::random(&MIXED, 3, 1.0, 11);
    let mut rows = Vec::from_iter(twin.rows().into_iter().step_by(13));
    (rows[2][0], rows[2][1], rows[5][2], rows[7][5]) = (GAP, GAP, GAP, GAP);
    let weights = Vec::from_iter((1..=rows.len()).map(|it| it as f64));
    let (data, expected) =
        (twin.data(&rows).with_weights(&weights)?, slopes(&twin, &rows, &weights));
    for sampler in ["pcd", "pt pt.temperatures=3", "tt tt.temperatures=3", "exact batch-size=4"] {
        let found = mean_gradient(&twin, &data, &format!("chains=200 sampler={sampler}"), 4000)?;
        assert_all_close(&found, &expected, 0.01, sampler);
    }
    Ok(())
}

#[test]
fn the_default_recipe_learns_a_known_distribution() -> Result<()> {
    let truth = Mixed::random(&[4, 0, 6, 3, 5, 0, 8], 4, 2.5, 12);
    let (rows, held) = samples_of(&truth, 12_000)?.split(0.5, 0)?;
    let model = rbm::train(&rows, &options("hidden=8"))?;
    let fit = model.provenance().fit.clone().unwrap();
    assert_eq!(fit.verdict, FitVerdict::Good, "{fit:?}");
    assert_close(
        fit.log_likelihood,
        exact_likelihood(&model, &rows)?,
        1e-6,
        "the fit's likelihood",
    );
    let frequency = |column: usize, cell: f64| {
        rows_of(&rows).iter().filter(|it| it[column] == cell).count() as f64 / 6000.0
    };
    let entropy = |column| {
        (0..truth.values(column))
            .map(|code| frequency(column, code as f64))
            .filter(|&f| f > 0.0)
            .map(|f| f * f.ln())
            .sum::<f64>()
    };
    assert_close(
        fit.independent_log_likelihood,
        (0..7).map(entropy).sum(),
        1e-9,
        "independent columns",
    );
    let best = exact_likelihood(&truth.model(), &held)?;
    let shortfall = best - exact_likelihood(&model, &held)?;
    assert!(
        shortfall < 0.1 * (best - fit.independent_log_likelihood),
        "{shortfall} below {best}: {fit:?}"
    );
    Ok(())
}

#[test]
fn every_sampler_learns_and_a_seed_gives_the_same_model_on_any_threads() -> Result<()> {
    // Without these biases one hidden state has nearly all the mass, and there is nothing to learn.
    let mut truth = Mixed::random(&[21; 12], 3, 2.5, 13);
    for unit in 0..3 {
        let [off, on] = [0.0, 1.0].map(|state| {
            truth.hidden_log_weight(&Vec::from_iter(
                (0..3).map(|it| if it == unit { state } else { 0.5 }),
            ))
        });
        truth.plain.c[unit] -= on - off;
    }
    let data = samples_of(&truth, 500)?;
    for sampler in SAMPLERS {
        let run = |more: &str| {
            let settings =
                format!("hidden=4 sampler={sampler} tt.temperatures=3 pt.temperatures=3 {more}");
            rbm::train(&data, &options(&settings))
        };
        let gain = exact_likelihood(&run("updates=3000")?, &data)?
            - exact_likelihood(&run("updates=0")?, &data)?;
        assert!(gain > 2.0, "{sampler} gains {gain}");
    }
    let run = |threads: usize| {
        rbm::train(&data, &options(&format!("hidden=130 updates=30 chains=300 threads={threads}")))
    };
    assert!(run(1)? == run(3)?);
    Ok(())
}

#[test]
fn chains_can_be_read_and_set_as_rows() -> Result<()> {
    let twin = Mixed::random(&MIXED, 3, 1.0, 14);
    let mut trainer =
        Trainer::from_model(&twin.model(), &samples_of(&twin, 50)?, &options("chains=20"))?;
    let chains = trainer.chains(Layer::Visible)?;
    assert!(chains.rows() == 20 && rows_of(&chains).iter().all(|row| twin.rows().contains(row)));
    trainer.set_chains(Layer::Visible, &chains)?;
    trainer.step_with_negatives(None, &chains)?;
    assert_eq!(trainer.model()?.columns(), MIXED.len());
    Ok(())
}

#[test]
fn the_pseudo_likelihood_is_that_of_whole_cells() -> Result<()> {
    let twin = Mixed::random(&MIXED, 3, 1.0, 15);
    let rows = Vec::from_iter(twin.rows().into_iter().step_by(11));
    let mut trainer = Trainer::from_model(&twin.model(), &twin.data(&rows), &options("updates=0"))?;
    trainer.monitor(&options("monitor=pseudo-likelihood"), None, None)?;
    trainer.run()?;
    let of_cell = |row: &Vec<f64>, at: usize| {
        twin.log_weight(row) - twin.log_weight(&[&row[..at], &[GAP], &row[at + 1..]].concat())
    };
    let total: f64 =
        rows.iter().flat_map(|row| (0..row.len()).map(move |at| of_cell(row, at))).sum();
    assert_close(
        trainer.measurements()[0].value,
        total / rows.len() as f64,
        1e-9,
        "the pseudo-likelihood",
    );
    Ok(())
}
