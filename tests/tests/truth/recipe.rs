//! Training with no options gives the data's distribution, and with a named method just that method.

use rbm::{Dataset, FitVerdict, Options, Result, TrainOptions, Trainer};
use rbm_tests::{Random, assert_close, clustered_data};

use crate::{dataset, exact_likelihood, options};

pub fn two_states() -> Dataset {
    dataset(&[vec![vec![0.0; 4]; 7], vec![vec![1.0; 4]; 3]].concat())
}

pub fn parity() -> Dataset {
    dataset(&[[0., 0., 0.], [0., 1., 1.], [1., 0., 1.], [1., 1., 0.]].map(Vec::from))
}

#[test]
fn tiny_tables_are_learnt_to_their_entropy() -> Result<()> {
    let of_two_states = 0.7 * 0.7f64.ln() + 0.3 * 0.3f64.ln();
    for (data, best) in [(two_states(), of_two_states), (parity(), 0.25f64.ln())] {
        for seed in 0..3 {
            let model = rbm::train(&data, &options(&format!("seed={seed}")))?;
            assert_close(exact_likelihood(&model, &data)?, best, 0.02, "the likelihood");
            assert_eq!(model.provenance().fit.as_ref().unwrap().verdict, FitVerdict::Good);
        }
    }
    Ok(())
}

#[test]
fn samples_have_the_shares_of_unequal_clusters() -> Result<()> {
    let (data, firsts) = (clustered_data(&[600, 300, 100], 60, 1), [0, 600, 900]);
    // The first is balanced by exact sums, the second by annealing, and the third after averaging.
    for hidden in [8, 70, 130] {
        let model = rbm::train(&data, &options(&format!("hidden={hidden} updates=3000")))?;
        let samples = rbm::sample(&model, 2000, &options("ais.temperatures=1000 burn-in=10"))?.rows;
        let mut shares = [0.0; 3];
        for row in (0..2000).map(|row| samples.row(row)) {
            let distance = |at: &usize| {
                data.row(firsts[*at]).iter().zip(&row).filter(|it| it.0 != it.1).count()
            };
            shares[(0..3).min_by_key(distance).unwrap()] += 1.0 / 2000.0;
        }
        for (found, share) in shares.into_iter().zip([0.6, 0.3, 0.1]) {
            assert_close(found, share, 0.04, format!("a share with {hidden} hidden units"));
        }
    }
    Ok(())
}

#[test]
fn clusters_are_learnt_where_most_cells_are_missing() -> Result<()> {
    let whole = clustered_data(&[300, 200, 100], 80, 2);
    let gaps: Vec<bool> = Random::new(3).bits(600 * 80, 0.8).iter().map(|&it| it == 1.0).collect();
    let model = rbm::train(&whole.clone().with_missing(&gaps)?, &options("updates=3000"))?;
    // The truth gives −23.3, and independent bits about −43.
    let found = exact_likelihood(&model, &whole)?;
    assert!(found > -27.0, "{found}");
    Ok(())
}

#[test]
fn a_named_sampler_rate_or_schedule_is_the_textbook_method() -> Result<()> {
    let data = clustered_data(&[100, 50], 20, 4);
    let trained = |settings: &str| rbm::train(&data, &options(&format!("updates=200 {settings}")));
    let plain = "l2=0 jumps=off renewal=0 balance.steps=0 initial-weights=0.01";
    let textbook = trained(&format!("sampler=pcd schedule=linear learning-rate=0.284 {plain}"))?;
    for named in ["sampler=pcd", "schedule=linear", "learning-rate=0.284"] {
        assert!(trained(named)? == textbook, "{named}");
    }
    assert!(trained("")?.weights() != textbook.weights());
    Ok(())
}

#[test]
fn the_record_of_the_recipe_repeats_it_at_any_thread_count() -> Result<()> {
    let data = clustered_data(&[100, 50], 70, 5);
    for settings in [
        "hidden=5 updates=500",
        "hidden=70 updates=500",
        "hidden=130 updates=500",
        "hidden=5 time=0.3",
    ] {
        let (model, mut again) = (rbm::train(&data, &options(settings))?, TrainOptions::default());
        model.provenance().training.iter().try_for_each(|(name, text)| again.set(name, text))?;
        again.run.threads = Some(1);
        let repeated = rbm::train(&data, &again)?;
        assert_eq!(repeated.provenance().fit, model.provenance().fit);
        assert!(again.balance_steps > Some(0) && repeated == model, "{settings}");
    }
    Ok(())
}

#[test]
fn averaging_ends_a_run_with_the_mean_of_its_last_models() -> Result<()> {
    let (data, plain) =
        (clustered_data(&[100, 50], 20, 6), "hidden=3 sampler=pcd schedule=constant");
    let after = |updates: u32| rbm::train(&data, &options(&format!("{plain} updates={updates}")));
    let [a, b, c] = [after(60)?, after(80)?, after(100)?].map(|model| model.weights());
    let settings = options(&format!("{plain} updates=100 averaging=0.5"));
    let averaged = rbm::train(&data, &settings)?;
    for (at, found) in averaged.weights().into_iter().enumerate() {
        assert_close(found.into(), f64::from(a[at] + b[at] + c[at]) / 3.0, 1e-6, "a weight");
    }

    let (folder, mut trainer) = (tempfile::tempdir()?, Trainer::new(&data, &settings)?);
    (0..70).try_for_each(|_| trainer.step())?;
    trainer.save(folder.path().join("saved"))?;
    let mut resumed = Trainer::resume(folder.path().join("saved"), &data, &Default::default())?;
    resumed.run()?;
    assert!(resumed.model()? == averaged);
    Ok(())
}

#[test]
fn a_time_may_have_a_unit() {
    let mut settings = TrainOptions::default();
    for (text, seconds) in
        [("90", 90.0), ("30s", 30.0), ("1.5 m", 90.0), ("10min", 600.0), ("2h", 7200.0)]
    {
        settings.set("time", text).unwrap();
        assert_eq!(settings.time, Some(seconds));
    }
    for text in ["5d", "h", "100ms", "-1s", "1h30m"] {
        assert!(settings.set("time", text).unwrap_err().to_string().contains("'time' must be"));
    }
}
