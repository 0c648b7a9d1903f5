//! Exact log Z against brute force and closed forms.

use std::f64::consts::LN_2;

use rbm::{Layer, Method, Model, Result};
use rbm_kernels::{Enumeration, Parameters, PerLayer, Rbm};
use rbm_model::Marginal;
use rbm_tests::{
    Plain, Random, assert_close, log_sum_exp, random_data, random_model, rows_of, softplus, states,
};

use crate::{dataset, exact_likelihood, model_of, options};

/// Tables take over from the plain sum at 12 units in the smaller layer.
const SHAPES: [[usize; 2]; 8] =
    [[1, 1], [1, 9], [2, 3], [11, 11], [11, 40], [12, 12], [12, 65], [14, 17]];

fn log_z(model: &Model) -> f64 {
    let found = rbm::evaluate(model, None, &options("method=exact")).unwrap();
    assert_eq!((found.method, found.std_error), (Method::Exact, 0.0));
    found.log_z
}

#[track_caller]
fn assert_right_both_ways(model: &Model, what: &str) {
    let plain = Plain::of(model);
    let expected = plain.log_z();
    for model in [model, &model_of(&plain.transposed())] {
        assert_close(
            log_z(model),
            expected,
            1e-10 + 1e-14 * expected.abs(),
            format!("{model:?} {what}"),
        );
    }
}

#[test]
fn log_z_is_the_sum_over_all_states_of_both_layers() {
    for (seed, scale) in (0..).zip([0.1, 3.0, 1000.0]) {
        for [m, n] in [[4, 6], [6, 4]] {
            let model = random_model(m, n, scale, seed);
            let plain = &Plain::of(&model);
            let terms = states(m).flat_map(|v| states(n).map(move |h| -plain.energy(&v, &h)));
            assert_close(log_z(&model), log_sum_exp(terms), 1e-10, scale);
        }
    }
}

#[test]
fn log_z_and_likelihoods_match_brute_force_at_every_scale() -> Result<()> {
    for (seed, [m, n]) in (0..).zip(SHAPES) {
        for scale in [0.001, 1.0, 10.0, 50.0, 1000.0] {
            let (model, data) = (random_model(m, n, scale, seed), random_data(70, m, 0.5, seed));
            assert_right_both_ways(&model, &format!("at scale {scale}"));
            let expected = Plain::of(&model).log_likelihood(&rows_of(&data));
            assert_close(exact_likelihood(&model, &data)?, expected, 1e-9, scale);
        }
    }
    Ok(())
}

#[test]
fn weights_of_exactly_a_thousand_are_summed_rightly() {
    for (seed, [m, n]) in (0..).zip(SHAPES) {
        let small = Plain::of(&random_model(m, n, 1.0, seed));
        assert_right_both_ways(&model_of(&small.map(|x| 1000.0 * x.signum())), "all ±1000");
        let few = small.map(|x| if x.abs() > 0.97 { 1000.0 * x.signum() } else { x });
        assert_right_both_ways(&model_of(&few), "with a few of ±1000");
    }
}

#[test]
fn huge_biases_in_the_enumerated_layer_are_summed_rightly() {
    for (seed, size) in (0..).zip([1e3, 9e5, 1e9]) {
        let mut plain = Plain::of(&random_model(13, 20, 1.0, seed));
        plain.b.iter_mut().step_by(2).for_each(|b| *b = size * b.signum());
        assert_right_both_ways(&model_of(&plain), &format!("with biases of ±{size}"));
    }
}

/// Weights of one sign reach the bounds on which the tables rely.
#[test]
fn nothing_overflows_just_before_the_tables_hand_over() -> Result<()> {
    for (seed, signs) in (0..).zip([[1.0, 1.0], [-1.0, -1.0], [1.0, -1.0], [-1.0, 1.0]]) {
        let mut tabulated = Vec::new();
        for size in [25.0, 52.0, 53.0, 53.6, 54.0, 60.0] {
            let mut random = Random::new(seed);
            let weights = (0..13 * 14).map(|at| size * signs[usize::from(at / 14 < 6)]).collect();
            let visible = random.values(13, -700.0, 700.0);
            let bias = PerLayer { visible, hidden: random.values(14, -1.0, 1.0) };
            let values = Parameters { weights, bias, precision: None };
            let marginal = Marginal::new(&Rbm::binary(&values), Layer::Visible)?;
            tabulated.push(Enumeration::new(marginal.view().unwrap().binary().unwrap())?.is_some());
            let model = Model::new(values.weights, values.bias.visible, values.bias.hidden)?;
            assert_right_both_ways(&model, &format!("with weights {size} × {signs:?}"));
        }
        assert!(tabulated.contains(&true) && tabulated.contains(&false), "{tabulated:?}");
    }
    Ok(())
}

/// This is long enough to be summed in several slices.
#[test]
fn unconnected_units_give_the_product_of_their_own_sums() {
    let plain = Plain { w: vec![0.0; 300 * 24], ..Plain::of(&random_model(300, 24, 0.5, 0)) };
    let expected = plain.b.iter().chain(&plain.c).map(|&bias| softplus(bias)).sum();
    assert_close(log_z(&model_of(&plain)), expected, 1e-10, "log Z");
}

#[test]
fn softplus_does_not_overflow() -> Result<()> {
    let model = Model::new(vec![1000.0], vec![0.0], vec![0.0])?;
    assert_close(log_z(&model), 1000.0, 1e-12, "log Z");
    assert_close(
        exact_likelihood(&model, &dataset(&[vec![0.0]]))?,
        LN_2 - 1000.0,
        1e-12,
        "ln p(0)",
    );
    Ok(())
}
