//! Rows with too many gaps to sum over, under models whose truth is a short sum all the same.

use rbm::{Layer, Model, Result};
use rbm_tests::{Gaussian, Random, assert_close, log_sum_exp, options, sigmoid, softplus, states};

use crate::dataset;
use crate::statistics::LIMIT;

const GAP: f64 = f64::NAN;
/// Only so many hidden units have weights, which the library cannot know.
const LIVE: usize = 8;
const HIDDEN: usize = 90;
/// Each copy of a row has its own chains.
const COPIES: usize = 64;

/// A machine of 150 columns, a whole row, and the same with two thirds of its cells missing.
fn case(is_mixed: bool) -> (Gaussian, [Vec<f64>; 2]) {
    let levels = if is_mixed { [0, 3, 0, 0, 5] } else { [0; 5] }.repeat(30);
    let real = Vec::from_iter((0..150).step_by(10).filter(|_| is_mixed));
    let mut twin = Gaussian::random(&levels, &real, HIDDEN, 0.25, 3);
    twin.mixed.plain.w.chunks_mut(HIDDEN).for_each(|row| row[LIVE..].fill(0.0));
    let whole = Vec::from_iter(Random::new(4).bits(150, 0.5).into_iter().map(f64::from));
    let gappy = whole.iter().enumerate().map(|(at, &cell)| if at % 3 == 2 { cell } else { GAP });
    let gappy = gappy.collect();
    (twin, [whole, gappy])
}

/// For each state of the live units: ln p* of it and the known cells, but for a constant, and the
/// mean of each visible unit.
fn terms(twin: &Gaussian, row: &[f64]) -> Vec<(f64, Vec<f64>)> {
    let term = |live: Vec<f64>| {
        let (plain, hidden) = (&twin.mixed.plain, [live, vec![0.0; HIDDEN - LIVE]].concat());
        let inputs = plain.input(Layer::Visible, &hidden);
        let (mut sum, mut means) = (rbm_tests::dot(&plain.c, &hidden), Vec::new());
        for ((span, &cell), &precision) in
            twin.mixed.spans().into_iter().zip(row).zip(&twin.precisions)
        {
            let (x, all) = (inputs[span.start], &inputs[span]);
            if !cell.is_nan() {
                let is_level = |at: usize| f64::from(at as f64 == cell);
                let own = if all.len() == 1 {
                    vec![cell]
                } else {
                    (0..all.len()).map(is_level).collect()
                };
                sum += rbm_tests::dot(all, &own) - precision * cell * cell / 2.0;
                means.extend(own);
            } else if precision > 0.0 {
                sum += (x * x / precision + (std::f64::consts::TAU / precision).ln()) / 2.0;
                means.push(x / precision);
            } else {
                let term = if all.len() == 1 { softplus(x) } else { log_sum_exp(all.to_vec()) };
                sum += term;
                means.extend(all.iter().map(|x| (x - term).exp()));
            }
        }
        (sum, means)
    };
    states(LIVE).map(term).collect()
}

fn log_sum(terms: &[(f64, Vec<f64>)]) -> f64 {
    log_sum_exp(terms.iter().map(|it| it.0))
}

/// ln of the ways to choose `on` out of `count`.
fn log_ways(count: usize, on: usize) -> f64 {
    (0..on).map(|at| ((count - at) as f64 / (at + 1) as f64).ln()).sum()
}

fn root_mean_square(values: impl IntoIterator<Item = f64>) -> f64 {
    let squares = Vec::from_iter(values.into_iter().map(|it| it * it));
    (squares.iter().sum::<f64>() / squares.len() as f64).sqrt()
}

/// The miss of each row's ln p* beyond that of the first, which is whole, and its standard error.
fn misses(model: &Model, data: &rbm::Dataset, truth: f64, more: &str) -> Result<Vec<[f64; 2]>> {
    let found =
        rbm::score(model, data, &options(&format!("method=ais ais.temperatures=2 {more}")))?;
    let (values, errors) = (found.log_probabilities, found.std_errors);
    let miss = |row: usize| {
        [values[row] - values[0] - truth, (errors[row].powi(2) - errors[0].powi(2)).sqrt()]
    };
    Ok((1..values.len()).map(miss).collect())
}

#[test]
fn scores_scatter_as_their_errors_say_and_more_chains_shrink_them() -> Result<()> {
    for is_mixed in [false, true] {
        let (twin, [whole, gappy]) = case(is_mixed);
        let truth = log_sum(&terms(&twin, &gappy)) - log_sum(&terms(&twin, &whole));
        let (model, data) = (twin.model(), twin.data(&[vec![whole], vec![gappy; COPIES]].concat()));
        let mut sizes = Vec::new();
        for chains in [32, 256] {
            let misses = misses(&model, &data, truth, &format!("missing.chains={chains}"))?;
            let [size, said] = [0, 1].map(|at| root_mean_square(misses.iter().map(|it| it[at])));
            assert!((0.6..1.4).contains(&(size / said)), "{size} with errors of {said}");
            let mean = misses.iter().map(|it| it[0]).sum::<f64>() / COPIES as f64;
            assert_close(mean, 0.0, LIMIT * said / (COPIES as f64).sqrt(), "the mean miss");
            sizes.push(size);
        }
        assert!(sizes[0] < 0.06 && sizes[1] < 0.6 * sizes[0], "{sizes:?}");
    }
    Ok(())
}

#[test]
fn filled_means_beat_the_average_over_thousands_of_exact_draws() -> Result<()> {
    for is_mixed in [false, true] {
        let (twin, [_, gappy]) = case(is_mixed);
        let (terms, data) = (terms(&twin, &gappy), twin.data(&vec![gappy; 8]));
        let (log_z, units) = (log_sum(&terms), 0..terms[0].1.len());
        let moment = |unit: usize, power| -> f64 {
            terms.iter().map(|(term, means)| (term - log_z).exp() * means[unit].powi(power)).sum()
        };
        let means = Vec::from_iter(units.clone().map(|unit| moment(unit, 1)));
        let deviations = units.map(|unit| (moment(unit, 2) - means[unit].powi(2)).abs().sqrt());
        let noise = root_mean_square(deviations) / 3000f64.sqrt();
        // The second setting anneals every row.
        for settings in ["fill=probabilities", "fill=probabilities missing.temperatures=400"] {
            let filled = rbm::complete(&twin.model(), &data, &options(settings))?;
            let cells = (0..8).flat_map(|row| filled.decoded_numbers(row).into_iter().zip(&means));
            let size = root_mean_square(cells.map(|(found, mean)| found - mean));
            assert!(size < noise, "{size} for {noise} with {settings}");
        }
    }
    Ok(())
}

#[test]
fn modes_that_chains_cannot_cross_keep_their_weights() -> Result<()> {
    // All units are on or all are off. Random states fall into either alike, but one is far likelier.
    let (count, weight, bias) = (40, 0.25, -5.0 + 0.0625);
    let model = Model::new(vec![weight as f32; 1600], vec![bias as f32; count], vec![-5.0; count])?;
    let input = |on: usize| bias + weight * on as f64;
    let term = |on| log_ways(count, on) - 5.0 * on as f64 + count as f64 * softplus(input(on));
    let log_z = log_sum_exp((0..=count).map(term));
    let mean: f64 = (0..=count).map(|on| (term(on) - log_z).exp() * sigmoid(input(on))).sum();

    let (settings, copies) = ("", 8);
    let data = dataset(&[vec![vec![0.0; count]], vec![vec![GAP; count]; copies]].concat());
    let filled = rbm::complete(&model, &data, &options(settings))?;
    let found = (1..=copies).map(|row| f64::from(filled.row(row)[0])).sum::<f64>() / copies as f64;
    assert_close(found, mean, 0.03, "the mean");
    for [miss, error] in misses(&model, &data, log_z - count as f64 * softplus(-5.0), settings)? {
        assert_close(miss, 0.0, LIMIT * error, "ln p*");
    }
    Ok(())
}

/// Four groups of like hidden units each stand for a pattern, from a broad one to a sharp one. Annealing from
/// one base for all would settle in the broad ones, and find far too little.
#[test]
fn narrow_modes_are_weighed_beside_broad_ones() -> Result<()> {
    let (columns, size, strengths, biases) =
        (64, 12, [0.2, 0.3, 0.45, 0.7], [-0.95, -3.9, -8.5, -16.55]);
    let weight = |column: usize, group: usize| {
        if column >> group & 1 == 1 { strengths[group] } else { -strengths[group] }
    };
    let groups = || (0..4 * size).map(|unit| unit / size);
    let weights =
        (0..columns).flat_map(|column| groups().map(move |group| weight(column, group) as f32));
    let hidden_bias = groups().map(|group| biases[group] as f32).collect();
    let model = Model::new(weights.collect(), vec![0.0; columns], hidden_bias)?;
    let term = |number: usize| {
        let on = [0, 1, 2, 3].map(|group| number / (size + 1).pow(group) % (size + 1));
        let input = |column| (0..4).map(|group| on[group] as f64 * weight(column, group)).sum();
        let own = (0..4).map(|group| log_ways(size, on[group]) + on[group] as f64 * biases[group]);
        own.chain((0..columns).map(input).map(softplus)).sum()
    };
    let of_zeros: f64 = groups().map(|group| softplus(biases[group])).sum();
    let truth = log_sum_exp((0..(size + 1).pow(4)).map(term)) - of_zeros;

    let data = dataset(&[vec![vec![0.0; columns]], vec![vec![GAP; columns]; COPIES]].concat());
    let misses = misses(&model, &data, truth, "")?;
    let [size, said] = [0, 1].map(|at| root_mean_square(misses.iter().map(|it| it[at])));
    assert!(size < 0.1 && size < 1.5 * said, "{size} with errors of {said}");
    Ok(())
}
