//! Missing values and row weights, against sums over every completion.

use rbm::{Dataset, Layer, Model, Trainer};
use rbm_tests::{Plain, assert_all_close, assert_close, log_sum_exp, options, random_model};
use rbm_tests::{Random, rows_of, states, widened};

use crate::{dataset, stepped};

const GAP: f64 = f64::NAN;

/// Each way to fill a row, with its probability given the rest, and the log-weight of them all.
fn completions(plain: &Plain, row: &[f64]) -> (Vec<(Vec<f64>, f64)>, f64) {
    let fill = |bits: Vec<f64>| {
        let mut bits = bits.into_iter();
        row.iter().map(|&x| if x.is_nan() { bits.next().unwrap() } else { x }).collect::<Vec<_>>()
    };
    let all: Vec<_> = states(row.iter().filter(|x| x.is_nan()).count()).map(fill).collect();
    let total = log_sum_exp(all.iter().map(|v| plain.log_weight(v)));
    (all.iter().map(|v| (v.clone(), (plain.log_weight(v) - total).exp())).collect(), total)
}

fn mean(ways: &[(Vec<f64>, f64)], of: impl Fn(&[f64]) -> Vec<f64>) -> Vec<f64> {
    let add = |sum: Vec<f64>, (v, p): &(Vec<f64>, f64)| {
        sum.iter().zip(of(v)).map(|(s, x)| s + p * x).collect()
    };
    ways.iter().fold(vec![0.0; of(&ways[0].0).len()], add)
}

#[test]
fn scores_completions_and_features_sum_over_the_gaps() {
    let rows =
        [vec![1.0, GAP, 0.0, 1.0, 1.0, 0.0], vec![GAP, GAP, 1.0, GAP, GAP, GAP], vec![GAP; 6]];
    // With 2 the sum goes over the hidden units, and with 9 over the gaps.
    for hidden in [2, 9] {
        let (model, data) = (random_model(6, hidden, 1.5, 1), dataset(&rows));
        let plain = Plain::of(&model);
        let scores = rbm::score(&model, &data, &options("")).unwrap();
        let filled = rbm::complete(&model, &data, &options("")).unwrap();
        let features = rbm::transform(&model, &data, &options("")).unwrap();
        for (at, row) in rows.iter().enumerate() {
            let (ways, total) = completions(&plain, row);
            assert_close(scores.log_probabilities[at], total - plain.log_z(), 1e-5, "the score");
            assert_all_close(&filled.row(at), &mean(&ways, |v| v.to_vec()), 1e-5, "the filling");
            let expected = mean(&ways, |v| plain.means(Layer::Hidden, v));
            assert_all_close(&features.row(at), &expected, 1e-5, "the features");
        }
        assert_eq!(scores.evaluation.std_error, 0.0);
    }
}

#[test]
fn filled_samples_follow_the_joint_conditional() {
    let (model, row, count) = (random_model(5, 2, 2.0, 2), vec![GAP, 1.0, GAP, GAP, 0.0], 20_000);
    let settings = format!("fill=samples fill.copies={count}");
    let drawn = rbm::complete(&model, &dataset(std::slice::from_ref(&row)), &options(&settings));
    let drawn = rows_of(&drawn.unwrap());
    for (v, p) in completions(&Plain::of(&model), &row).0 {
        let share = drawn.iter().filter(|it| **it == v).count() as f64 / count as f64;
        assert!((share - p).abs() < 4.5 * (p / count as f64).sqrt(), "{share} for {p}");
    }
}

#[test]
fn many_gaps_are_annealed_within_their_error() {
    // Twelve separate models side by side are too many units to sum over, and still have a truth.
    let parts: Vec<Model> = (0..12).map(|seed| random_model(4, 3, 1.5, seed)).collect();
    let mut weights = vec![0.0; 48 * 36];
    for (at, part) in parts.iter().enumerate() {
        for (place, weight) in part.weights().into_iter().enumerate() {
            weights[(4 * at + place / 3) * 36 + 3 * at + place % 3] = weight;
        }
    }
    let bias = |layer| parts.iter().flat_map(|part| part.bias(layer)).collect();
    let model = Model::new(weights, bias(Layer::Visible), bias(Layer::Hidden)).unwrap();
    let (part_row, whole) = ([GAP, 1.0, GAP, GAP], [0.0, 1.0, 1.0, 0.0]);
    let data = dataset(&[part_row.repeat(12), whole.repeat(12)]);
    let found = rbm::score(&model, &data, &options("method=ais missing.chains=256")).unwrap();
    let plains = || parts.iter().map(Plain::of);
    let expected: f64 =
        plains().map(|it| completions(&it, &part_row).1 - it.log_weight(&whole)).sum();
    let own_error = (found.std_errors[0].powi(2) - found.std_errors[1].powi(2)).sqrt();
    let miss = found.log_probabilities[0] - found.log_probabilities[1] - expected;
    assert!(
        0.0 < own_error && own_error < 0.05 && miss.abs() < 4.0 * own_error,
        "{miss} ± {own_error}"
    );
}

#[test]
fn the_mean_gradient_with_gaps_is_that_of_the_marginal_likelihood() {
    let (model, rows) =
        (random_model(4, 2, 1.5, 3), [vec![1.0, GAP, 0.0, GAP], vec![0.0, 1.0, GAP, 1.0]]);
    let (plain, data) = (Plain::of(&model), dataset(&[&rows[..]; 200].concat()));
    let settings = "sampler=exact offsets=00 batch-size=400 updates=1000";
    let mut trainer = Trainer::from_model(&model, &data, &options(settings)).unwrap();
    let (mut found, rounds) = (vec![0.0; 8], 400);
    for round in 0..rounds + 20 {
        let gradient = trainer.gradient(None, None).unwrap();
        if round >= 20 {
            let terms = found.iter_mut().zip(widened(&gradient.weights));
            terms.for_each(|(sum, term)| *sum += term / f64::from(rounds));
        }
    }
    let products = |row: &[f64]| {
        mean(&completions(&plain, row).0, |v| {
            let h = plain.means(Layer::Hidden, v);
            v.iter().flat_map(|v| h.iter().map(move |h| v * h)).collect()
        })
    };
    let (first, second, free) = (products(&rows[0]), products(&rows[1]), products(&[GAP; 4]));
    let expected: Vec<f64> = (0..8).map(|at| (first[at] + second[at]) / 2.0 - free[at]).collect();
    assert_all_close(&found, &expected, 0.006, "the gradient");
}

#[test]
fn rows_of_weight_zero_are_as_good_as_absent() {
    let values = widened(&Random::new(4).bits(20, 0.5));
    let rows: Vec<Vec<f64>> = values.chunks(5).map(Vec::from).collect();
    let weighted = dataset(&rows).with_weights(&[0.0, 0.0, 1.0, 1.0]).unwrap();
    let train = |data: &Dataset| rbm::train(data, &options("updates=50 batch-size=1")).unwrap();
    assert_eq!(train(&weighted), train(&dataset(&rows[2..])));
    let error = dataset(&rows).with_weights(&[0.0; 4]).unwrap_err();
    assert_eq!(error.to_string(), "all row weights are zero");
}

#[test]
fn a_weight_of_three_trains_like_three_rows() {
    let (a, b) = (vec![1.0, 0.0, 1.0], vec![0.0, 1.0, 1.0]);
    let weighted = dataset(&[a.clone(), b.clone()]).with_weights(&[3.0, 1.0]).unwrap();
    let repeated = dataset(&[a.clone(), a.clone(), a, b]);
    let start = random_model(3, 2, 1.0, 5);
    let settings = "sampler=exact batch-size=4 learning-rate=0.1 schedule=constant updates=100";
    let [found, expected] =
        [weighted, repeated].map(|it| stepped(&start, &it, settings, 100).unwrap());
    assert_all_close(&found.weights(), &widened(&expected.weights()), 1e-4, "the weights");
}
