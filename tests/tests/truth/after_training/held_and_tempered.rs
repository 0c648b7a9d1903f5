//! Samples with held columns, at other temperatures, and both.

use rbm::{Dataset, Model, Result, SampleOptions, Stack};
use rbm_tests::{Gaussian, assert_close, log_sum_exp, options, random_model};

use super::{GAP, binned_model, bins_of, twins};
use crate::statistics::{LIMIT, chi_square_score};

/// Every cell, and every product of two.
fn moments(row: &[f64]) -> Vec<f64> {
    let products = (0..row.len()).flat_map(|at| row[at..].iter().map(move |it| row[at] * it));
    row.iter().copied().chain(products).collect()
}

/// Checks samples against p(v)^(1/T), given the `known` cells.
fn check(twin: &Gaussian, known: &[f64], temperature: f64, settings: &str) -> Result<()> {
    let held = known.iter().zip(1..).filter(|it| !it.0.is_nan());
    let hold = Vec::from_iter(held.map(|(cell, column)| format!("{column}={cell}"))).join(",");
    let settings = format!("hold={hold} temperature={temperature} {settings}");
    let samples = rbm::sample(&twin.model(), 20_000, &options(&settings))?;
    let rows = Vec::from_iter((0..20_000).map(|row| samples.rows.decoded_numbers(row)));
    assert!(rows.iter().all(|row| row.iter().zip(known).all(|(a, b)| b.is_nan() || a == b)));

    let all = twin.completions(known);
    let log_z = log_sum_exp(all.iter().map(|it| it.1 / temperature));
    let shares = Vec::from_iter(all.iter().map(|it| (it.1 / temperature - log_z).exp()));
    if twin.precisions.iter().all(|&precision| precision == 0.0) {
        let count =
            |wanted: &(Vec<f64>, f64)| rows.iter().filter(|row| **row == wanted.0).count() as u64;
        let score = chi_square_score(&Vec::from_iter(all.iter().map(count)), &shares);
        assert!(score < LIMIT, "{settings} scores {score}");
    }
    let worth = samples.effective_samples.unwrap_or(20_000.0);
    assert!(worth > 2000.0, "{settings} is worth {worth}");
    let (all, drawn) = (
        Vec::from_iter(all.iter().map(|it| moments(&it.0))),
        Vec::from_iter(rows.iter().map(|it| moments(it))),
    );
    for at in 0..drawn[0].len() {
        let mean: f64 = all.iter().zip(&shares).map(|(it, p)| p * it[at]).sum();
        let variance: f64 =
            all.iter().zip(&shares).map(|(it, p)| p * (it[at] - mean).powi(2)).sum();
        let found = drawn.iter().map(|it| it[at]).sum::<f64>() / 20_000.0;
        assert_close(found, mean, LIMIT * (variance / worth).sqrt() + 1e-9, &settings);
    }
    Ok(())
}

fn with_held(twin: &Gaussian) -> Vec<f64> {
    let mut known = vec![GAP; twin.precisions.len()];
    (known[0], known[2]) = (if twin.precisions[0] > 0.0 { -0.7 } else { 1.0 }, 0.0);
    known
}

#[test]
fn held_columns_give_the_conditional_distribution_by_every_method() -> Result<()> {
    for twin in twins() {
        for method in ["exact", "guarded ais.temperatures=50", "gibbs", "pt pt.temperatures=3"] {
            let settings = format!("chains=20000 burn-in=20 sample.method={method}");
            check(&twin, &with_held(&twin), 1.0, &settings)?;
        }
    }
    Ok(())
}

#[test]
fn a_temperature_raises_the_probabilities_of_rows_to_its_inverse() -> Result<()> {
    for twin in twins() {
        for temperature in [0.4, 0.5, 0.7, 1.3, 3.0] {
            check(&twin, &vec![GAP; twin.precisions.len()], temperature, "")?;
        }
        check(&twin, &with_held(&twin), 0.7, "")?;
    }
    // So many hidden units take several stages.
    check(&Gaussian::random(&[0; 6], &[], 400, 0.5, 5).balanced(), &[GAP; 6], 2.0, "")
}

#[test]
fn bins_are_held_and_tempered_as_levels_are() -> Result<()> {
    let model = binned_model()?;
    let bins = bins_of(&model)?;
    let rows = rbm::sample(&model, 20_000, &options("temperature=1.5"))?.rows;
    let mut counts = vec![0; bins.len()];
    (0..20_000).map(|row| rows.row(row)).for_each(|it| counts[(2.0 * it[0] + it[1]) as usize] += 1);
    let raised = Vec::from_iter(bins.iter().map(|(_, width, p)| (width * p).powf(1.0 / 1.5)));
    let shares = Vec::from_iter(raised.iter().map(|it| it / raised.iter().sum::<f64>()));
    assert!(chi_square_score(&counts, &shares) < LIMIT);

    let ([number, _], _, off) = bins[4];
    let rows = rbm::sample(&model, 20_000, &options(&format!("hold=1={number}")))?.rows;
    assert!((0..20_000).all(|row| rows.decoded_numbers(row)[0] == number));
    let chance = bins[5].2 / (off + bins[5].2);
    let found = (0..20_000).map(|row| rows.decoded_numbers(row)[1]).sum::<f64>() / 20_000.0;
    assert_close(found, chance, LIMIT * (chance * (1.0 - chance) / 20_000.0).sqrt(), "the bit");
    Ok(())
}

fn survey_model(settings: &str) -> Result<Model> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, "\"a,b\",income,vote,spin\nyes,<=50K,n,-1\nno,\">50K, or so\",y,1\n")?;
    rbm::train(&rbm::read_data(file.path(), &options(settings))?, &options("updates=0"))
}

fn held(model: &Model, hold: &str) -> Result<Dataset> {
    let mut settings = SampleOptions::default();
    settings.hold = hold.into();
    Ok(rbm::sample(model, 20, &settings)?.rows)
}

#[test]
fn values_are_spelt_as_in_the_data() -> Result<()> {
    for settings in ["categorical=income", "two-valued=income flip=on"] {
        let model = survey_model(settings)?;
        for (hold, line) in [
            (r#""a,b"=yes, income=<=50K, 3=Y"#, "yes,<=50K,y,"),
            (r#"1=0,Income=">50K, or so",spin=-1"#, r#"no,">50K, or so","#),
        ] {
            let mut text = Vec::new();
            rbm::write_csv(&held(&model, hold)?, &mut text)?;
            let text = String::from_utf8(text).unwrap();
            assert_eq!(text.lines().filter(|it| it.starts_with(line)).count(), 20, "{text}");
        }
    }
    Ok(())
}

#[test]
fn a_scaled_column_is_held_at_the_value_that_its_file_has() -> Result<()> {
    let file = tempfile::NamedTempFile::new()?;
    std::fs::write(&file, "0,255,0\n255,0,255\n")?;
    let data = rbm::read_data(file.path(), &options("scale=255"))?;
    let model = rbm::train(&data, &options("updates=0"))?;
    let rows = held(&model, "1=255,2=0")?;
    assert!((0..rows.rows()).all(|row| rows.row(row)[..2] == [1.0, 0.0]));
    Ok(())
}

#[test]
fn what_cannot_be_held_is_refused_with_the_reason() -> Result<()> {
    let model = survey_model("categorical=income")?;
    for (hold, reason) in [
        ("vote", "takes NAME=VALUE"),
        ("=y", "takes NAME=VALUE"),
        ("vot=y", r#"the nearest is "vote""#),
        ("vote=maybe", r#"takes one of ["n", "y"], not "maybe""#),
        ("vote=y,3=n", "twice"),
        ("1=no,2=<=50K,3-4=1", "leaves no column"),
    ] {
        let message = held(&model, hold).unwrap_err().to_string();
        assert!(message.contains(reason), "{message}");
    }
    let stack = Stack::new(vec![random_model(4, 3, 1.0, 0), random_model(3, 2, 1.0, 0)])?;
    assert!(rbm::sample_stack(&stack, 1, &options("temperature=2")).is_err());
    Ok(())
}
