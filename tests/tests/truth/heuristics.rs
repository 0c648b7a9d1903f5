//! Momentum, decay, sparsity, Adam and the schedules, against their formulas.

use std::f64::consts::PI;

use rbm::{Dataset, Result, Trainer};
use rbm_tests::{Pairs, Plain, Random, assert_close, random_data, random_model, rows_of};

use crate::poster::{Centered, means};
use crate::{distance, options, stepped};

const STEPS: usize = 8;
const RATE: f64 = 0.2;

fn data() -> Dataset {
    random_data(9, 5, 0.4, 0)
}

/// Training with `settings` steps along `direction(updates so far, machine, gradient)`, and that
/// is not where the plain gradient leads.
#[track_caller]
fn assert_follows(settings: &str, mut direction: impl FnMut(usize, &Centered, Plain) -> Plain) {
    let (mut poster, start) = Centered::random([5, 3], 1.0, "dd", 0);
    let (mut unchanged, rows) = (poster.clone(), rows_of(&data()));
    for done in 0..STEPS {
        let gradient = poster.slide_and_gradient(&rows, "dd", 0.1);
        poster.ascend(RATE, &direction(done, &poster, gradient));
        unchanged.step(&rows, "dd", 0.1, RATE);
    }
    let all = format!("sampler=exact sliding=0.1 learning-rate={RATE} {settings}");
    poster.assert_is(&stepped(&start, &data(), &all, STEPS).unwrap(), 1e-5, settings);
    assert!(distance(&poster.values(), &unchanged.values()) > 0.01, "{settings} changes nothing");
}

fn penalized(machine: &Centered, mut gradient: Plain, l1: f64, l2: f64) -> Plain {
    gradient.w.iter_mut().zip(&machine.theta.w).for_each(|(g, w)| *g -= l1 * w.signum() + l2 * w);
    gradient
}

#[test]
fn weight_decay_spares_the_centered_biases() {
    assert_follows("l1=0.05", |_, machine, g| penalized(machine, g, 0.05, 0.0));
    assert_follows("l2=0.1", |_, machine, g| penalized(machine, g, 0.0, 0.1));
}

#[test]
fn momentum_adds_a_share_of_the_last_step() {
    let mut last: Option<Plain> = None;
    assert_follows("momentum=0.7 l1=0.01 l2=0.1", |_, machine, g| {
        let g = penalized(machine, g, 0.01, 0.1);
        let step = last.as_ref().map_or(g.clone(), |last| last.zip(&g, |last, g| 0.7 * last + g));
        last.insert(step).clone()
    });
}

#[test]
fn a_sparsity_target_pulls_on_the_hidden_biases() {
    assert_follows("sparsity.target=0.1 sparsity.cost=0.5", |_, machine, mut g| {
        let activity = means(&machine.under_data(&rows_of(&data()))).c;
        g.c.iter_mut().zip(activity).for_each(|(g, mean)| *g += 0.5 * (0.1 - mean));
        g
    });
}

#[test]
fn adam_is_that_of_kingma_and_ba() {
    for (settings, beta1, beta2, epsilon) in [
        ("optimizer=adam", 0.9f64, 0.999f64, 1e-8),
        ("optimizer=adam adam.beta1=0.5 adam.beta2=0.8 adam.epsilon=0.1", 0.5, 0.8, 0.1),
    ] {
        let mut averages = None;
        assert_follows(settings, |done, _, g| {
            let (m, v) = averages.get_or_insert_with(|| (g.map(|_| 0.0), g.map(|_| 0.0)));
            *m = m.zip(&g, |m, g| beta1 * m + (1.0 - beta1) * g);
            *v = v.zip(&g, |v, g| beta2 * v + (1.0 - beta2) * g * g);
            let t = done as i32 + 1;
            m.zip(v, |m, v| {
                m / (1.0 - beta1.powi(t)) / ((v / (1.0 - beta2.powi(t))).sqrt() + epsilon)
            })
        });
    }
}

#[test]
fn schedules_follow_their_curves_and_then_stay() {
    let factor = |name, x: f64| match name {
        "linear" => 1.0 - x,
        "cosine" => (0.5 * PI * x).cos().powi(2),
        "exponential" => 10f64.powf(-2.0 * x),
        _ => 0.01 / (0.01 + 0.99 * x),
    };
    for name in ["linear", "cosine", "exponential", "inverse"] {
        for length in ["updates=6", "epochs=6", "updates=100 schedule-length=6"] {
            assert_follows(&format!("schedule={name} {length}"), |done, _, g| {
                g.map(|g| g * factor(name, (done as f64 / 6.0).min(1.0)))
            });
        }
    }
}

#[test]
fn the_rate_is_constant_if_asked_or_if_a_stepping_caller_gives_no_length() -> Result<()> {
    for settings in ["", "schedule=constant updates=4"] {
        let mut trainer =
            Trainer::new(&data(), &options(&format!("learning-rate=0.3 {settings}")))?;
        (0..3).try_for_each(|_| trainer.step())?;
        assert_close(trainer.learning_rate(), 0.3, 0.0, settings);
    }
    Ok(())
}

#[test]
fn rows_of_probabilities_enter_the_gradient_as_they_are() -> Result<()> {
    let values = Random::new(0).values(40 * 6, 0.0, 1.0);
    let data = Dataset::from_values(&values, 6, &options("binarize=none"))?;
    let start = random_model(6, 20, 0.5, 0);
    let plain = Plain::of(&start);
    let (rows, model) = (Pairs::of_data(&plain, &rows_of(&data)), Pairs::of_model(&plain));
    let mut poster = Centered::of(&start);
    poster.recenter(rows.moments().b, rows.moments().c);
    poster.ascend(1.0, &rows.gradient(&model, &poster.mu, &poster.lambda));
    let found = stepped(&start, &data, "sampler=exact sliding=1 learning-rate=1", 1)?;
    poster.assert_is(&found, 3e-6, "one step");
    Ok(())
}
