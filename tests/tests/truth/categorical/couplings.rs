//! Couplings and effects, against their definitions.

use rbm::{Dataset, Effect, ErrorKind, Layer, Result};
use rbm_tests::{Mixed, Plain, assert_close, options, rows_of};

use super::{GAP, MIXED, samples_of};

fn changed(row: &[f64], column: usize, code: usize) -> Vec<f64> {
    [&row[..column], &[code as f64], &row[column + 1..]].concat()
}

#[test]
fn a_score_is_the_norm_of_the_couplings_less_the_average_product() -> Result<()> {
    let twin = Mixed::random(&MIXED, 5, 1.0, 20);
    let rows = Vec::from_iter(twin.rows().into_iter().step_by(7));
    let weights = Vec::from_iter((1..=rows.len()).map(|it| it as f64));
    let variance = |m: usize| {
        let mean = |row: &Vec<f64>| twin.plain.means(Layer::Hidden, &twin.encode(row))[m];
        rows.iter()
            .zip(&weights)
            .map(|(row, weight)| weight * mean(row) * (1.0 - mean(row)))
            .sum::<f64>()
            / weights.iter().sum::<f64>()
    };
    let weight = |column: usize, code: usize, m: usize| {
        let input = |code| twin.plain.upward(&twin.encode(&changed(&rows[0], column, code)))[m];
        input(code) - (0..twin.values(column)).map(input).sum::<f64>() / twin.values(column) as f64
    };
    let norm = |i: usize, j: usize| {
        let levels = (0..twin.values(i)).flat_map(|a| (0..twin.values(j)).map(move |b| (a, b)));
        let coupling =
            |(a, b)| (0..5).map(|m| weight(i, a, m) * weight(j, b, m) * variance(m)).sum::<f64>();
        levels.map(coupling).map(|it| it * it).sum::<f64>().sqrt()
    };
    let means = Vec::from_iter(
        (0..6).map(|i| (0..6).filter(|&j| j != i).map(|j| norm(i, j)).sum::<f64>() / 5.0),
    );
    let found = rbm::couplings(
        &twin.model(),
        Some(&twin.data(&rows).with_weights(&weights)?),
        &options(""),
    )?
    .pairs;
    assert!(found.len() == 15 && found.is_sorted_by(|a, b| a.score >= b.score));
    for it in found {
        let product = means[it.first] * means[it.second] / (means.iter().sum::<f64>() / 6.0);
        assert_close(it.score, norm(it.first, it.second) - product, 1e-9, format_args!("{it:?}"));
        assert_eq!(it.coupling.is_some(), (it.first, it.second) == (1, 4));
    }
    Ok(())
}

#[test]
fn the_coupling_of_bits_is_a_quarter_of_the_mean_second_difference() -> Result<()> {
    for (levels, scale) in [(&[0; 5][..], 1.0), (&[0; 5], 60.0), (&[0, 3, 0, 0], 2.0)] {
        let twin = Mixed::random(levels, 30, scale, 21);
        let rows = Vec::from_iter(twin.rows().into_iter().step_by(3));
        for it in rbm::couplings(&twin.model(), Some(&twin.data(&rows)), &options(""))?.pairs {
            let Some(found) = it.coupling else { continue };
            let at = |row: &[f64], a, b| {
                twin.log_weight(&changed(&changed(row, it.first, a), it.second, b))
            };
            let second =
                |row: &Vec<f64>| at(row, 1, 1) - at(row, 1, 0) - at(row, 0, 1) + at(row, 0, 0);
            assert_close(
                found,
                rows.iter().map(second).sum::<f64>() / 4.0 / rows.len() as f64,
                1e-9,
                "J",
            );
        }
    }
    Ok(())
}

#[test]
fn a_chain_of_spins_gives_its_couplings_back_with_no_data() -> Result<()> {
    // A hidden unit with the input a (s + s′) couples the two by ½ ln cosh a.
    let (a, mut w) = (1.5f64, vec![0.0; 12]);
    (0..3).for_each(|bond| (w[3 * bond + bond], w[3 * (bond + 1) + bond]) = (2.0 * a, 2.0 * a));
    let model = crate::model_of(&Plain { w, b: vec![-1.0; 4], c: vec![-2.0 * a; 3] });
    for it in rbm::couplings(&model, None, &options(""))?.pairs {
        let expected = if it.second == it.first + 1 { 0.5 * a.cosh().ln() } else { 0.0 };
        assert_close(it.coupling.unwrap(), expected, 1e-9, format_args!("{it:?}"));
    }
    Ok(())
}

#[test]
fn an_effect_is_the_change_of_ln_p_with_gaps_summed_out() -> Result<()> {
    let twin = Mixed::random(&MIXED, 6, 1.5, 22);
    let mut rows = rows_of(&samples_of(&twin, 4)?);
    (rows[1][0], rows[1][4], rows[3][2]) = (GAP, GAP, GAP);
    let (model, data) = (twin.model(), twin.data(&rows));
    let found = Vec::from_iter(rbm::effects(&model, &data, &options(""))?.iter());
    // A whole row has 8 changes, and its gaps take 3 from each of the other two.
    assert_eq!(found.len(), 4 * 8 - 2 * 3);
    for &Effect { row, column, from, to, effect, .. } in &found {
        assert!(from as f64 == rows[row][column] && to != from);
        let expected =
            twin.log_weight(&changed(&rows[row], column, to)) - twin.log_weight(&rows[row]);
        assert_close(effect, expected, 1e-9, format_args!("row {row}, column {column}"));
    }
    assert_eq!(
        Vec::from_iter(rbm::effects(&model, &data, &options("first-rows=1"))?.iter()),
        found[..8]
    );
    Ok(())
}

#[test]
fn effects_undo_a_flip_and_refuse_sums_that_take_too_long() -> Result<()> {
    let twin = Mixed::random(&[0; 2], 3, 1.0, 23);
    let data = Dataset::from_values(&[1.0, 0.0], 2, &options("flip=on"))?;
    let first = rbm::effects(&twin.model(), &data, &options(""))?.iter().next().unwrap();
    assert_eq!((first.column, first.from, first.to), (0, 1, 0));
    assert_close(
        first.effect,
        twin.log_weight(&[1.0, 1.0]) - twin.log_weight(&[0.0, 1.0]),
        1e-12,
        "the effect",
    );

    let large = Mixed::random(&[21; 30], 60, 0.1, 24);
    let error = rbm::effects(
        &large.model(),
        &large.data(&[vec![0.0; 30], changed(&[GAP; 30], 0, 1)]),
        &options(""),
    )
    .unwrap_err();
    assert!(error.kind() == ErrorKind::TooSlow && error.to_string().contains("row 2"), "{error}");
    Ok(())
}
