//! Exact likelihoods, pinned. Each is first shown to be right, and lies far enough from a step of
//! its rounding to hold on any processor.

use rbm::{Dataset, Result};
use rbm_tests::{Plain, assert_close, random_model, rows_of};

use crate::{exact_likelihood, options};

fn synthetic_sets() -> Result<[(&'static str, Dataset); 3]> {
    Ok([
        ("bars-and-stripes:4", Dataset::bars_and_stripes(4, &options(""))?),
        ("shifting-bar:9", Dataset::shifting_bar(9, 1, &options(""))?),
        ("shifter", Dataset::shifter(8, &options(""))?),
    ])
}

/// `value` to so many decimals, which an `error` either way does not change.
fn rounded(value: f64, error: f64, decimals: usize) -> String {
    let [low, high] = [value - error, value + error].map(|value| format!("{value:.decimals$}"));
    assert_eq!(low, high, "{value} is too near a step of the rounding to be pinned");
    low
}

#[test]
fn fixed_models() -> Result<()> {
    let mut table = String::new();
    for (name, data) in synthetic_sets()? {
        for hidden in [4, 13] {
            let model = random_model(data.columns(), hidden, 1.0, 0);
            let found = exact_likelihood(&model, &data)?;
            assert_close(found, Plain::of(&model).log_likelihood(&rows_of(&data)), 1e-11, name);
            table += &format!("{name}, {hidden} hidden: {}\n", rounded(found, 1e-11, 8));
        }
    }
    insta::assert_snapshot!(table, @r"
    bars-and-stripes:4, 4 hidden: -12.37524379
    bars-and-stripes:4, 13 hidden: -13.58114057
    shifting-bar:9, 4 hidden: -6.44275222
    shifting-bar:9, 13 hidden: -8.89808146
    shifter, 4 hidden: -14.21656319
    shifter, 13 hidden: -15.04474978
    ");
    Ok(())
}

#[test]
fn short_runs_with_the_exact_gradient() -> Result<()> {
    let mut table = String::new();
    for (name, data) in synthetic_sets()? {
        for offsets in ["dd", "d0", "00"] {
            let settings =
                "sampler=exact hidden=6 initial-weights=0.5 batch-size=1000 learning-rate=0.5";
            let settings = options(&format!("{settings} offsets={offsets} updates=200"));
            let model = rbm::train(&data, &settings)?;
            let found = exact_likelihood(&model, &data)?;
            assert_close(found, Plain::of(&model).log_likelihood(&rows_of(&data)), 1e-11, name);
            table += &format!("{name}, {offsets}: {}\n", rounded(found, 1e-5, 3));
        }
    }
    insta::assert_snapshot!(table, @r"
    bars-and-stripes:4, dd: -7.863
    bars-and-stripes:4, d0: -8.335
    bars-and-stripes:4, 00: -9.492
    shifting-bar:9, dd: -3.112
    shifting-bar:9, d0: -3.118
    shifting-bar:9, 00: -3.117
    shifter, dd: -12.444
    shifter, d0: -12.488
    shifter, 00: -12.628
    ");
    Ok(())
}
