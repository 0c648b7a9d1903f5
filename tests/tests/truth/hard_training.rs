//! Data and settings that have made training fail elsewhere.

use rbm::{Dataset, ErrorKind, Layer, Result, Trainer};
use rbm_tests::{assert_close, random_data, rows_of};

use crate::{SAMPLERS, dataset, exact_likelihood, options};

/// The likelihood of the best model of independent bits.
fn independent_bits(data: &Dataset) -> f64 {
    let term = |p: f64| if p > 0.0 { p * p.ln() } else { 0.0 };
    data.means().into_iter().map(|p| term(p) + term(1.0 - p)).sum()
}

fn with_constant_columns() -> Dataset {
    let bars = rows_of(&Dataset::bars_and_stripes(3, &options("")).unwrap());
    dataset(&bars.iter().map(|row| [&[0.0], &row[..], &[1.0]].concat()).collect::<Vec<_>>())
}

#[test]
fn every_sampler_learns_data_with_constant_columns() -> Result<()> {
    let data = with_constant_columns();
    for sampler in SAMPLERS {
        let settings =
            format!("sampler={sampler} hidden=6 updates=3000 learning-rate=0.2 tt.temperatures=5");
        let model = rbm::train(&data, &options(&settings))?;
        let exact = exact_likelihood(&model, &data)?;
        assert!(exact > independent_bits(&data) + 1.5, "{sampler} reaches only {exact}");
        let estimate =
            rbm::evaluate(&model, Some(&data), &options("method=ais ais.temperatures=1000"))?;
        assert_close(estimate.log_likelihood.unwrap(), exact, 0.05, sampler);
    }
    Ok(())
}

#[test]
fn offsets_stay_between_zero_and_one() -> Result<()> {
    for offsets in ["dd", "mm", "aa"] {
        for sliding in [0.01, 0.7, 1.0] {
            let settings =
                format!("offsets={offsets} sliding={sliding} learning-rate=30 batch-size=7");
            let mut trainer = Trainer::new(&with_constant_columns(), &options(&settings))?;
            for _ in 0..300 {
                trainer.step()?;
                let model = trainer.model()?;
                let all = [Layer::Visible, Layer::Hidden].map(|layer| model.offset(layer)).concat();
                assert!(all.iter().all(|offset| (0.0..=1.0).contains(offset)), "{settings}");
            }
        }
    }
    Ok(())
}

#[test]
fn wide_sparse_data_is_fitted_no_worse_than_by_independent_bits() -> Result<()> {
    let data = random_data(200, 2000, 0.01, 0);
    let found = exact_likelihood(&rbm::train(&data, &options("threads=1"))?, &data)?;
    assert!(found >= independent_bits(&data), "{found} is below {}", independent_bits(&data));
    Ok(())
}

#[test]
fn a_huge_rate_ends_in_a_finite_result_or_says_that_training_diverged() -> Result<()> {
    let (data, mut outcomes) = (with_constant_columns(), [0, 0]);
    for sampler in SAMPLERS {
        for settings in ["1e4", "1e20", "1e37", "3e38", "1e300", "100 l2=1", "1e37 optimizer=adam"]
        {
            let settings = format!(
                "sampler={sampler} hidden=4 updates=300 tt.temperatures=3 learning-rate={settings}"
            );
            let mut trainer = Trainer::new(&data, &options(&settings))?;
            let outcome = trainer.run();
            outcomes[usize::from(outcome.is_err())] += 1;
            if let Err(error) = outcome {
                assert_eq!(error.kind(), ErrorKind::Diverged, "{settings}: {error}");
                assert!(error.to_string().starts_with("training diverged"), "{error}");
                assert_eq!(trainer.step().unwrap_err().kind(), ErrorKind::Diverged);
            }
            let likelihood = exact_likelihood(&trainer.model()?, &data)?;
            assert!(likelihood.is_finite(), "{settings} gives {likelihood}");
        }
    }
    assert!(outcomes.iter().all(|&count| count > 0), "finite and diverged: {outcomes:?}");
    Ok(())
}

#[test]
fn probabilities_can_be_trained_on_but_have_no_likelihood() -> Result<()> {
    let bits = Dataset::bars_and_stripes(3, &options(""))?;
    let grey: Vec<f64> = rows_of(&bits).concat().iter().map(|bit| 0.02 + 0.96 * bit).collect();
    let grey = Dataset::from_values(&grey, 9, &options("binarize=none"))?;
    for sampler in ["cd", "pcd"] {
        let settings = format!("sampler={sampler} hidden=6 updates=3000 learning-rate=0.2");
        let model = rbm::train(&grey, &options(&settings))?;
        assert!(exact_likelihood(&model, &bits)? > independent_bits(&bits) + 1.5, "{sampler}");
        for method in ["auto", "exact", "ais", "reverse-ais", "guarded"] {
            let error = rbm::evaluate(&model, Some(&grey), &options(&format!("method={method}")))
                .unwrap_err();
            assert_eq!(error.kind(), ErrorKind::InvalidData);
            assert!(error.to_string().contains("probabilities"), "{error}");
        }
    }
    Ok(())
}
