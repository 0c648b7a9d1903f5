//! Every sampler draws valid rows, as often as the model says.

use rbm::Result;
use rbm_tests::{Mixed, options, rows_of};

use super::MIXED;
use crate::statistics::{LIMIT, chi_square_score};

fn score(twin: &Mixed, settings: &str) -> Result<f64> {
    let samples = rbm::sample(&twin.model(), 20_000, &options(settings))?.rows;
    let (rows, mut counts) = (twin.rows(), vec![0; twin.rows().len()]);
    for row in rows_of(&samples) {
        assert_eq!(rows[twin.number(&row)], row, "it is no row of the model");
        counts[twin.number(&row)] += 1;
    }
    Ok(chi_square_score(&counts, &twin.distribution()))
}

#[test]
fn chains_match_enumeration() -> Result<()> {
    // The second has so few ones that they are added one by one.
    for levels in [&MIXED[..], &[30, 0, 7]] {
        for method in
            ["gibbs", "pt pt.temperatures=3", "tt tt.temperatures=3", "guarded ais.temperatures=50"]
        {
            let settings = format!("chains=20000 burn-in=30 sample.method={method}");
            let score = score(&Mixed::random(levels, 5, 1.2, 5), &settings)?;
            assert!(score < LIMIT, "{method} scores {score}");
        }
    }
    Ok(())
}

#[test]
fn exact_draws_match_enumeration_over_either_layer() -> Result<()> {
    for (levels, hidden) in
        [(&MIXED[..], 4), (&MIXED, 30), (&[9, 0, 11, 7, 8], 13), (&[9, 0, 11, 7, 8], 30)]
    {
        let score = score(&Mixed::random(levels, hidden, 0.9, 6), "sample.method=exact")?;
        assert!(score < LIMIT, "{hidden} hidden units score {score}");
    }
    Ok(())
}
