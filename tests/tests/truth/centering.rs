//! Energies, re-centering and the update rule are those of the poster.

use rbm::{Dataset, Layer, Model, Result, Trainer};
use rbm_tests::{
    Plain, Random, assert_all_close, assert_close, dot, log_sum_exp, random_data, random_model,
    rows_of, states, widened,
};

use crate::poster::{Centered, means};
use crate::{dataset, distance, exact_likelihood, options, stepped};

/// Either layer is the smaller one, and the last is large enough to cut the exact moments in parts.
const SHAPES: [[usize; 2]; 4] = [[1, 1], [5, 3], [3, 6], [7, 8]];

#[test]
fn energies_differ_from_the_centered_ones_by_a_constant() -> Result<()> {
    for (seed, shape) in (0..).zip(SHAPES) {
        let (poster, model) = Centered::random(shape, 2.0, "dd", seed);
        let (v, h): (Vec<_>, Vec<_>) = poster.under_model().into_iter().map(|x| (x.1, x.2)).unzip();
        let found = model.energy(&dataset(&v), &dataset(&h), &options(""))?;
        // The first state is all zeros, whose uncentered energy is 0.
        let constant = poster.energy(&v[0], &h[0]);
        let expected: Vec<_> =
            v.iter().zip(&h).map(|(v, h)| poster.energy(v, h) - constant).collect();
        assert_all_close(&found, &expected, 3e-6, format!("{shape:?}"));
    }
    Ok(())
}

#[test]
fn free_energies_and_conditionals_of_either_layer_follow_from_the_energy() -> Result<()> {
    for (seed, scale) in [(0, 1.0), (1, 1000.0)] {
        let model = random_model(5, 4, scale, seed);
        let plain = Plain::of(&model);
        for (layer, plain) in [(Layer::Hidden, plain.transposed()), (Layer::Visible, plain)] {
            let (ours, theirs) = (model.units(layer), model.units(layer.other()));
            let given: Vec<_> = states(ours).collect();
            let free = model.free_energy(layer, &dataset(&given), &options(""))?;
            let means = model.conditional(layer.other(), &dataset(&given), &options(""))?;
            for ((s, free), means) in given.iter().zip(free).zip(means.chunks(theirs)) {
                let log_sum = log_sum_exp(states(theirs).map(|t| -plain.energy(s, &t)));
                assert_close(free, -log_sum, 1e-9, layer);
                let mean =
                    |j| states(theirs).map(|t| t[j] * (-plain.energy(s, &t) - log_sum).exp()).sum();
                assert_all_close(means, &(0..theirs).map(mean).collect::<Vec<_>>(), 1e-7, layer);
            }
        }
    }
    Ok(())
}

#[test]
fn moving_the_offsets_moves_the_biases_and_no_probability() -> Result<()> {
    for (seed, [m, n]) in (0..).zip(SHAPES) {
        let (mut poster, mut model) = Centered::random([m, n], 2.0, "dd", seed);
        let mut expected = vec![0.0; 1 << m];
        poster.under_model().iter().enumerate().for_each(|(at, x)| expected[at >> n] += x.0);

        let mut random = Random::new(100 + seed);
        let (mu, lambda) = (random.values(m, 0.0, 1.0), random.values(n, 0.0, 1.0));
        model.recenter(&mu, &lambda)?;
        poster.recenter(widened(&mu), widened(&lambda));
        assert_all_close(&model.centered_bias(Layer::Visible), &poster.theta.b, 1e-6, "b′");
        assert_all_close(&model.centered_bias(Layer::Hidden), &poster.theta.c, 1e-6, "c′");
        for (v, p) in states(m).zip(expected) {
            assert_close(exact_likelihood(&model, &dataset(&[v]))?, p.ln(), 3e-6, "ln p(v)");
        }
    }
    Ok(())
}

#[test]
fn the_gradient_equals_finite_differences_of_the_likelihood() -> Result<()> {
    for (seed, shape) in (0..).zip(SHAPES) {
        for offsets in ["00", "dd"] {
            let data = random_data(11, shape[0], 0.4, seed);
            let (start, model) = Centered::random(shape, 1.0, offsets, seed);
            let settings = format!("sampler=exact offsets={offsets} sliding=0 learning-rate=1");
            let end = Centered::of(&stepped(&model, &data, &settings, 1)?);

            let likelihood = |at: usize, shift: f64| {
                let mut moved = start.clone();
                let Plain { w, b, c } = &mut moved.theta;
                *w.iter_mut().chain(b).chain(c).nth(at).unwrap() += shift;
                moved.recenter(vec![0.0; shape[0]], vec![0.0; shape[1]]);
                moved.theta.log_likelihood(&rows_of(&data))
            };
            let found = end.theta.zip(&start.theta, |end, start| end - start).values();
            let slope = |at| (likelihood(at, 1e-5) - likelihood(at, -1e-5)) / 2e-5;
            let slopes: Vec<f64> = (0..found.len()).map(slope).collect();
            assert_all_close(&found, &slopes, 2e-6, format!("{offsets} on {shape:?}"));
        }
    }
    Ok(())
}

#[test]
fn steps_with_every_choice_of_offsets_are_the_posters() -> Result<()> {
    let letters = ["0", "d", "m", "a"];
    let all = letters.into_iter().flat_map(|v| letters.map(|h| [v, h].concat()));
    for (seed, offsets) in (0..).zip(all) {
        for (shape, sliding) in [([5, 3], 0.3), ([3, 5], 1.0)] {
            let data = random_data(9, shape[0], 0.4, seed);
            let (mut poster, model) = Centered::random(shape, 1.0, &offsets, seed);
            (0..5).for_each(|_| poster.step(&rows_of(&data), &offsets, sliding, 0.5));
            let settings =
                format!("sampler=exact offsets={offsets} sliding={sliding} learning-rate=0.5");
            poster.assert_is(&stepped(&model, &data, &settings, 5)?, 3e-6, &settings);
        }
    }
    Ok(())
}

/// Cho, Raiko and Ilin (2011) state it with covariances and no offsets.
#[test]
fn aa_with_no_averaging_is_the_enhanced_gradient() -> Result<()> {
    for (seed, [m, n]) in (0..).zip(SHAPES) {
        let (data, model) = (random_data(9, m, 0.3, seed), random_model(m, n, 1.0, seed));
        let poster = Centered::of(&model);
        let (d, p) = (means(&poster.under_data(&rows_of(&data))), means(&poster.under_model()));
        let covariance = |of: &Plain, at: usize| of.w[at] - of.b[at / n] * of.c[at % n];
        let average = d.zip(&p, |d, p| 0.5 * (d + p));
        let mut enhanced = d.zip(&p, |d, p| d - p);
        enhanced.w = (0..m * n).map(|at| covariance(&d, at) - covariance(&p, at)).collect();
        for (b, row) in enhanced.b.iter_mut().zip(enhanced.w.chunks(n)) {
            *b -= dot(row, &average.c);
        }
        let shifts = enhanced.upward(&average.b);
        enhanced.c.iter_mut().zip(shifts).for_each(|(c, shift)| *c -= shift);

        let end = stepped(&model, &data, "sampler=exact offsets=aa sliding=1 learning-rate=1", 1)?;
        let found = Plain::of(&end).zip(&poster.theta, |end, start| end - start);
        assert_all_close(&found.values(), &enhanced.values(), 2e-6, format!("{m}×{n}"));
    }
    Ok(())
}

/// The model of 1 − v: W and b change sign, and c gains Wᵀ1.
fn mirrored(model: &Model) -> Model {
    let plain = Plain::of(model);
    let ones = vec![1.0; plain.b.len()];
    crate::model_of(&Plain { c: plain.input(Layer::Hidden, &ones), ..plain.map(|value| -value) })
}

#[test]
fn centering_the_visible_layer_makes_training_indifferent_to_flips() -> Result<()> {
    let start = random_model(9, 4, 0.3, 0);
    for offsets in ["dd", "d0", "aa", "00"] {
        let curve = |start: &Model, flip: &str| -> Result<Vec<f64>> {
            let data = Dataset::shifting_bar(9, 1, &options(flip))?;
            let settings = format!("sampler=exact offsets={offsets} learning-rate=0.2");
            let mut trainer = Trainer::from_model(start, &data, &options(&settings))?;
            let point = |_| {
                (0..50).try_for_each(|_| trainer.step())?;
                exact_likelihood(&trainer.model()?, &data)
            };
            (0..20).map(point).collect()
        };
        let (plain, flipped) = (curve(&start, "flip=off")?, curve(&mirrored(&start), "flip=on")?);
        assert!(plain[19] > plain[0] + 0.05, "{offsets} learns nothing: {plain:?}");
        let gap = distance(&plain, &flipped);
        assert!(
            if offsets == "00" { gap > 0.05 } else { gap < 1e-4 },
            "{offsets} differs by {gap}"
        );
    }
    Ok(())
}

#[test]
fn a_new_model_starts_from_the_means_of_the_data() -> Result<()> {
    let data = random_data(50, 40, 0.3, 0);
    let start = Centered::of(&rbm::train(&data, &options("hidden=100 updates=0"))?);
    let mean = |i: usize| rows_of(&data).iter().map(|v| v[i]).sum::<f64>() / 50.0;
    let means: Vec<f64> = (0..40).map(mean).collect();
    let logits: Vec<f64> = means.iter().map(|p| (p / (1.0 - p)).ln()).collect();
    assert_all_close(&start.mu, &means, 1e-7, "μ");
    assert_all_close(&start.lambda, &[0.5; 100], 0.0, "λ");
    assert_all_close(&start.theta.b, &logits, 1e-6, "b′");
    assert_all_close(&start.theta.c, &[0.0; 100], 1e-7, "c′");
    let deviation = (dot(&start.theta.w, &start.theta.w) / 4000.0).sqrt();
    assert_close(
        deviation,
        0.01,
        crate::statistics::LIMIT * 0.01 / 8000f64.sqrt(),
        "the spread of W",
    );
    Ok(())
}
