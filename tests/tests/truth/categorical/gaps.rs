//! Rows whose categorical cells are missing.

use rbm::{Layer, Result};
use rbm_tests::{Mixed, assert_all_close, assert_close, log_sum_exp, options, rows_of, states};

use super::{GAP, MIXED, log_probabilities};
use crate::statistics::{LIMIT, chi_square_score};

fn rows() -> Vec<Vec<f64>> {
    vec![
        vec![2.0, 1.0, 3.0, 0.0, 0.0, 1.0],
        vec![GAP, 0.0, 1.0, GAP, 1.0, 0.0],
        vec![0.0, GAP, GAP, 0.0, 1.0, GAP],
        vec![GAP; 6],
    ]
}

/// The mean of `values` of a whole row, given the known cells of `row`.
fn expected(twin: &Mixed, row: &[f64], values: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
    let terms = twin.completions(row).into_iter().map(|whole| {
        let share = (twin.log_weight(&whole) - twin.log_weight(row)).exp();
        Vec::from_iter(values(&whole).into_iter().map(|value| share * value))
    });
    terms.reduce(|sums, more| sums.iter().zip(more).map(|(a, b)| a + b).collect()).unwrap()
}

#[test]
fn gaps_are_summed_out_of_scores_features_and_filled_cells() -> Result<()> {
    for hidden in [2, 30] {
        let twin = Mixed::random(&MIXED, hidden, 1.0, 7);
        let (model, data) = (twin.model(), twin.data(&rows()));
        let logs = Vec::from_iter(rows().iter().map(|row| twin.log_weight(row) - twin.log_z()));
        assert_all_close(&log_probabilities(&model, &data)?, &logs, 1e-9, "ln p");
        let features = rows_of(&rbm::transform(&model, &data, &options(""))?);
        let filled = rbm::complete(&model, &data, &options("fill=probabilities"))?;
        assert_eq!(filled.reading().column_names[..5], ["1=0", "1=1", "1=2", "2", "3=0"]);
        let likeliest = rows_of(&rbm::complete(&model, &data, &options(""))?);
        for (at, row) in rows().iter().enumerate() {
            let hidden =
                expected(&twin, row, |whole| twin.plain.means(Layer::Hidden, &twin.encode(whole)));
            assert_all_close(&features[at], &hidden, 1e-6, "features");
            assert_all_close(
                &filled.row(at),
                &expected(&twin, row, |it| twin.encode(it)),
                1e-6,
                "probabilities",
            );
            for (column, &cell) in likeliest[at].iter().enumerate() {
                let chance =
                    |code: f64| expected(&twin, row, |it| vec![f64::from(it[column] == code)])[0];
                assert!((0..twin.values(column)).all(|code| chance(code as f64) <= chance(cell)));
            }
        }
    }
    Ok(())
}

#[test]
fn filled_rows_are_draws_given_the_known_cells() -> Result<()> {
    for hidden in [2, 30] {
        let (twin, row) = (Mixed::random(&MIXED, hidden, 0.7, 8), rows().swap_remove(2));
        let data = twin.data(std::slice::from_ref(&row));
        let filled =
            rbm::complete(&twin.model(), &data, &options("fill=samples fill.copies=4000"))?;
        let (filled, all) = (rows_of(&filled), twin.completions(&row));
        let counts = Vec::from_iter(
            all.iter().map(|it| filled.iter().filter(|own| *own == it).count() as u64),
        );
        let chances = Vec::from_iter(
            all.iter().map(|it| (twin.log_weight(it) - twin.log_weight(&row)).exp()),
        );
        assert_eq!(counts.iter().sum::<u64>(), 4000);
        assert!(chi_square_score(&counts, &chances) < LIMIT);
    }
    Ok(())
}

#[test]
fn annealing_stands_in_for_a_long_sum_over_gaps() -> Result<()> {
    // Only 10 of the hidden units have weights, which the library cannot know.
    let mut twin = Mixed::random(&[6; 24], 40, 0.5, 9);
    twin.plain.w.chunks_mut(40).for_each(|row| row[10..].fill(0.0));
    twin.plain.c[10..].fill(0.0);
    let all = Vec::from_iter(states(10).map(|h| [h, vec![0.0; 30]].concat()));
    let log_z = log_sum_exp(all.iter().map(|h| twin.hidden_log_weight(h)));
    let mut means = vec![0.0; 6 * 24];
    for h in &all {
        let (share, given) = (
            (twin.hidden_log_weight(h) - log_z).exp(),
            twin.activated(&twin.plain.input(Layer::Visible, h)).1,
        );
        means.iter_mut().zip(given).for_each(|(sum, mean)| *sum += share * mean);
    }
    let (model, data) = (twin.model(), twin.data(&[vec![GAP; 24]]));
    let filled = rbm::complete(&model, &data, &options("fill=probabilities missing.chains=256"))?;
    assert_all_close(&filled.row(0), &means, 0.02, "the means");
    let found = rbm::score(&model, &data, &options("method=ais ais.temperatures=500"))?;
    assert!(found.std_errors[0] > 0.0 && found.std_errors[0] < 0.1);
    assert_close(found.log_probabilities[0], 0.0, LIMIT * found.std_errors[0], "ln p of no cell");
    Ok(())
}
