//! The check at the end of a run measures rightly, and speaks when it should.

use rbm::{Dataset, Fit, FitVerdict, Layer, Result, Trainer};
use rbm_tests::{Random, assert_close, clustered_data, random_data};

use crate::recipe::{parity, two_states};
use crate::{dataset, exact_likelihood, options};

fn fit(data: &Dataset, settings: &str) -> Result<Fit> {
    Ok(rbm::train(data, &options(settings))?.provenance().fit.clone().unwrap())
}

fn assert_says(fit: &Fit, verdict: FitVerdict, words: &str) {
    assert!(fit.verdict == verdict && fit.note.as_ref().unwrap().contains(words), "{fit:?}");
}

#[test]
fn its_figures_are_those_of_enumeration() -> Result<()> {
    let weights: Vec<f64> = (0..300).map(|row| f64::from(1 + row % 3)).collect();
    let data = clustered_data(&[200, 100], 10, 1).with_weights(&weights)?;
    let model = rbm::train(&data, &options("sampler=cd hidden=3 updates=300 schedule=constant"))?;
    let (found, means) = (model.provenance().fit.clone().unwrap(), data.means());
    assert_close(found.log_likelihood, exact_likelihood(&model, &data)?, 1e-9, "the likelihood");
    let entropy: f64 = means.iter().map(|p| -p * p.ln() - (1.0 - p) * (1.0 - p).ln()).sum();
    assert_close(found.independent_log_likelihood, -entropy, 1e-9, "independent columns");

    let all = rbm::distribution(&model, &options(""))?;
    let error = |unit: usize| {
        let on = all.iter().enumerate().filter(|(state, _)| state >> (9 - unit) & 1 == 1);
        (on.map(|(_, probability)| probability).sum::<f64>() - means[unit]).powi(2)
    };
    assert_close(
        found.mean_rmse,
        ((0..10).map(error).sum::<f64>() / 10.0).sqrt(),
        1e-3,
        "the means",
    );
    assert!(found.mean_rmse > 0.005 && found.std_error == 0.0);
    Ok(())
}

#[test]
fn with_gaps_both_likelihoods_are_of_the_known_cells() -> Result<()> {
    let gaps: Vec<bool> = Random::new(1).bits(3000, 0.3).iter().map(|&it| it == 1.0).collect();
    let data = clustered_data(&[200, 100], 10, 1).with_missing(&gaps)?;
    let model = rbm::train(&data, &options("hidden=3 updates=0 initial-weights=0"))?;
    let found = model.provenance().fit.clone().unwrap();
    assert_close(found.log_likelihood, exact_likelihood(&model, &data)?, 1e-9, "the likelihood");
    assert_close(found.independent_log_likelihood, found.log_likelihood, 1e-5, "no weights");
    Ok(())
}

#[test]
fn plain_pcd_is_called_out_where_it_fails_and_its_advice_helps() -> Result<()> {
    let clusters = clustered_data(&[600, 300, 100], 60, 1);
    for (data, verdict, words) in [
        (two_states(), FitVerdict::Poor, "its means are off"),
        (parity(), FitVerdict::Poor, "hardly beats independent columns"),
        (clusters, FitVerdict::Poor, "of its samples lie in clusters"),
    ] {
        let found = fit(&data, "sampler=pcd watch=off")?;
        assert_says(&found, verdict, words);
        assert_says(&found, verdict, "on auto");
        assert_eq!(fit(&data, "")?.verdict, FitVerdict::Good);
    }
    Ok(())
}

#[test]
fn a_run_that_has_learnt_nothing_yet_is_told_to_go_on() -> Result<()> {
    let data = clustered_data(&[300, 300], 60, 1);
    let found = fit(&data, "updates=1 balance.steps=1 learning-rate=0")?;
    assert_says(&found, FitVerdict::Poor, "vary far less");
    assert_says(&found, FitVerdict::Poor, "Train for longer");
    Ok(())
}

#[test]
fn independent_columns_are_fitted_well_unless_the_rows_are_few() -> Result<()> {
    let found = fit(&random_data(5000, 20, 0.3, 1), "updates=3000")?;
    assert!(found.verdict == FitVerdict::Good && found.note.is_none(), "{found:?}");
    let found = fit(&random_data(40, 100, 0.5, 1), "updates=3000")?;
    assert_says(&found, FitVerdict::Doubtful, "chance could explain");
    Ok(())
}

#[test]
fn a_few_rows_learnt_by_heart_are_doubtful_unless_they_list_a_distribution() -> Result<()> {
    let sample = clustered_data(&[8, 5], 24, 1);
    assert_says(&fit(&sample, "")?, FitVerdict::Doubtful, "chance could explain");
    let of_and = [[0.0, 0.0, 0.0], [0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [1.0; 3]].map(Vec::from);
    for listing in [Dataset::bars_and_stripes(3, &options(""))?, dataset(&of_and), two_states()] {
        assert_eq!(fit(&listing, "")?.verdict, FitVerdict::Good);
    }
    Ok(())
}

#[test]
fn it_is_stored_with_the_model_and_goes_when_that_changes() -> Result<()> {
    let mut trainer = Trainer::new(&two_states(), &options("sampler=pcd updates=3000"))?;
    assert!(trainer.fit().is_none());
    trainer.run()?;
    let model = trainer.model()?;
    assert!(trainer.fit().is_some() && trainer.fit() == model.provenance().fit.as_ref());
    assert_eq!(
        rbm::model_from_bytes(&rbm::model_to_bytes(&model)?)?.provenance().fit.as_ref(),
        trainer.fit()
    );
    trainer.apply(&model.weights(), &model.bias(Layer::Visible), &model.bias(Layer::Hidden))?;
    assert!(trainer.fit().is_none() && trainer.model()?.provenance().fit.is_none());
    Ok(())
}
