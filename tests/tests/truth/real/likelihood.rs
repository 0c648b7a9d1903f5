//! log Z, densities and samples.

use rbm::{Model, Result};
use rbm_tests::{assert_all_close, assert_close, options, shared};

use super::{GAP, log_probabilities, numbers_of, rows, rows_with_gaps, twin};

/// PyDeep's model of two mixed Laplace sources, whose weights are ours times σ².
#[test]
fn a_published_model_has_its_log_z_and_its_likelihood() -> Result<()> {
    let weights = [
        [-2.135_598_06, -0.712_205_01, 0.648_416_91, 2.178_805_54],
        [0.758_401_29, -2.139_796_72, 2.099_109_78, -0.647_210_76],
    ];
    let precisions = [0.742_412_56, 0.731_014_19].map(|deviation: f64| deviation.powi(-2));
    let hidden_bias =
        [-7.877_925_14, -7.606_031_39, -7.739_357_58, -7.722_771].map(|it: f64| it as f32);
    let weights =
        weights.iter().zip(precisions).flat_map(|(row, it)| row.map(|w: f64| (w * it) as f32));
    let model = Model::new(weights.collect(), vec![0.0; 2], hidden_bias.into())?
        .with_precisions(&precisions.map(|it| it as f32))?;
    assert_close(rbm::evaluate(&model, None, &options(""))?.log_z, 1.404_228_67, 1e-6, "log Z");
    let Some(path) = shared("data/tables/laplace2d_test.csv.gz") else { return Ok(()) };
    let data = rbm::read_data_for(&model, path, &options(""))?;
    let found = rbm::evaluate(&model, Some(&data), &options(""))?.log_likelihood.unwrap();
    assert_close(found, -2.736_209, 1e-6, "the likelihood");
    Ok(())
}

/// The twin's Z is an integral over the visible layer, so this shows that densities integrate to one.
#[test]
fn densities_are_those_of_numerical_integration_with_and_without_gaps() -> Result<()> {
    for hidden in [1, 4, 14] {
        let twin = twin(hidden, 1);
        let log_z = twin.log_z();
        for rows in [rows(), [rows_with_gaps(), vec![vec![GAP; 4]]].concat()] {
            let expected = Vec::from_iter(rows.iter().map(|row| twin.log_weight(row) - log_z));
            assert_all_close(
                &log_probabilities(&twin.model(), &twin.data(&rows))?,
                &expected,
                1e-7,
                hidden,
            );
        }
    }
    Ok(())
}

#[test]
fn annealing_finds_log_z_and_sums_out_gaps() -> Result<()> {
    let (twin, rows) = (twin(40, 2), rows_with_gaps());
    let (model, data, log_z) = (twin.model(), twin.data(&rows), twin.log_z());
    for method in ["ais", "ais ais.base=uniform", "reverse-ais", "guarded"] {
        let found =
            rbm::score(&model, &data, &options(&format!("ais.temperatures=1000 method={method}")))?;
        assert_close(found.evaluation.log_z, log_z, 0.03, method);
        let expected = Vec::from_iter(rows.iter().map(|row| twin.log_weight(row) - log_z));
        assert_all_close(&found.log_probabilities, &expected, 0.06, method);
        assert!(found.evaluation.guard.is_none_or(|it| it.log_z_lower_bound <= log_z));
    }
    Ok(())
}

#[test]
fn every_sampler_gives_the_moments_of_the_model() -> Result<()> {
    let twin = twin(5, 3);
    let statistics = |row: &[f64]| {
        let v = twin.mixed.encode(row);
        Vec::from_iter(v.iter().flat_map(|a| v.iter().chain(&[1.0]).map(move |b| (a * b).tanh())))
    };
    let expected = twin.expected(&[GAP; 4], statistics);
    for method in [
        "exact",
        "guarded ais.temperatures=300 burn-in=20",
        "gibbs",
        "pt pt.temperatures=4",
        "tt tt.temperatures=4",
    ] {
        let samples =
            rbm::sample(&twin.model(), 20_000, &options(&format!("sample.method={method}")))?;
        let mut found = vec![0.0; expected.len()];
        for row in numbers_of(&samples.rows) {
            found.iter_mut().zip(statistics(&row)).for_each(|(sum, it)| *sum += it / 20_000.0);
        }
        assert_all_close(&found, &expected, 0.02, method);
    }
    Ok(())
}

#[test]
fn the_pseudo_likelihood_and_the_effects_are_those_of_whole_cells() -> Result<()> {
    let (twin, rows) = (twin(3, 4), rows());
    let changed = |row: &[f64], at: usize, cell| {
        twin.log_weight(&[&row[..at], &[cell], &row[at + 1..]].concat())
    };
    let mut trainer =
        rbm::Trainer::from_model(&twin.model(), &twin.data(&rows), &options("updates=0"))?;
    trainer.monitor(&options("monitor=pseudo-likelihood"), None, None)?;
    trainer.run()?;
    let of_row =
        |row: &Vec<f64>| (0..4).map(|at| twin.log_weight(row) - changed(row, at, GAP)).sum::<f64>();
    let expected = rows.iter().map(of_row).sum::<f64>() / 4.0;
    assert_close(trainer.measurements()[0].value, expected, 1e-8, "the pseudo-likelihood");

    let rows = rows_with_gaps();
    let effects =
        Vec::from_iter(rbm::effects(&twin.model(), &twin.data(&rows), &options(""))?.iter());
    assert_eq!(effects.len(), 3 + 1 + 2 + 3);
    for it in effects {
        let row = &rows[it.row];
        assert_close(
            it.effect,
            changed(row, it.column, it.to as f64) - twin.log_weight(row),
            1e-7,
            it.row,
        );
    }
    Ok(())
}

#[test]
fn a_model_and_its_data_come_back_from_their_bytes() -> Result<()> {
    let cells = rows_with_gaps().concat();
    let data = rbm::Dataset::from_values(&cells, 4, &options("real=1 categorical=2 binned=4"))?;
    let model = rbm::train(&data, &options("hidden=2 updates=50"))?;
    assert_eq!(rbm::model_from_bytes(&rbm::model_to_bytes(&model)?)?, model);
    let bytes = rbm::data_to_bytes(&data)?;
    assert_eq!(rbm::data_to_bytes(&rbm::data_from_bytes(&bytes)?)?, bytes);
    assert_eq!(
        log_probabilities(&model, &rbm::data_from_bytes(&bytes)?)?,
        log_probabilities(&model, &data)?
    );
    Ok(())
}
