//! Monitors measure what they say, when they say, and change nothing.

use std::ops::ControlFlow;

use rbm_core::ErrorKind;
use rbm_data::{DataOptions, Dataset};
use rbm_kernels::Layer;
use rbm_model::Model;
use rbm_options::Options;
use rbm_train::{Measurement, MonitorOptions, Outcome, TrainOptions, Trainer};

const ALL: &str = "monitor=exact,ais,weight-norm,reconstruction,pseudo-likelihood,gap \
                   ais.temperatures=200 ais.chains=64";

fn options<O: Options>(text: &str) -> O {
    let mut options = O::default();
    for (name, value) in text.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        options.set(name, value).unwrap();
    }
    options
}

fn bars() -> Dataset {
    Dataset::bars_and_stripes(3, &DataOptions::default()).unwrap()
}

fn others() -> Dataset {
    Dataset::shifting_bar(9, 2, &DataOptions::default()).unwrap()
}

fn grey(binarize: &str) -> Dataset {
    let values: Vec<f64> = (0..180).map(|at| f64::from(at * 7 % 11) / 10.0).collect();
    Dataset::from_values(&values, 9, &options(&format!("binarize={binarize}"))).unwrap()
}

fn trainer(data: &Dataset, training: &str, monitors: &str) -> Trainer {
    let mut trainer = Trainer::new(data, &options(training)).unwrap();
    trainer.monitor(&options(monitors), Some(&others()), None).unwrap();
    trainer
}

fn last(trainer: &Trainer, name: &str) -> Measurement {
    *trainer.measurements().iter().rfind(|found| found.name == name).unwrap()
}

fn times(trainer: &Trainer, name: &str) -> Vec<u64> {
    let found = trainer.measurements().iter().filter(|found| found.name == name);
    found.map(|found| found.updates).collect()
}

fn state(number: usize, units: usize) -> Vec<f32> {
    (0..units).map(|unit| (number >> unit & 1) as f32).collect()
}

/// Σ over h of exp(−E(v, h)), term by term.
fn weight(model: &Model, v: &[f32]) -> f64 {
    let (w, b, c) = (model.weights(), model.bias(Layer::Visible), model.bias(Layer::Hidden));
    let dot = |x: &[f32], y: &[f32]| x.iter().zip(y).map(|(x, y)| f64::from(x * y)).sum::<f64>();
    let term = |h: Vec<f32>| {
        let pairs = w.chunks(h.len()).zip(v).map(|(row, &v)| f64::from(v) * dot(row, &h));
        (pairs.sum::<f64>() + dot(&b, v) + dot(&c, &h)).exp()
    };
    (0..1 << c.len()).map(|number| term(state(number, c.len()))).sum()
}

fn mean(data: &Dataset, value: impl Fn(&[f32]) -> f64) -> f64 {
    (0..data.rows()).map(|row| value(&data.row(row))).sum::<f64>() / data.rows() as f64
}

#[test]
fn each_measure_equals_its_plain_formula() {
    let mut trainer = trainer(&bars(), "hidden=4 updates=2000 learning-rate=0.3", ALL);
    trainer.run().unwrap();
    let model = trainer.model().unwrap();
    let (w, b, c) = (model.weights(), model.bias(Layer::Visible), model.bias(Layer::Hidden));

    let z: f64 = (0..512).map(|number| weight(&model, &state(number, 9))).sum();
    let [train, valid] =
        [bars(), others()].map(|data| mean(&data, |v| (weight(&model, v) / z).ln()));
    let pseudo = mean(&bars(), |v| {
        let conditional = |unit: usize| {
            let mut flipped = v.to_vec();
            flipped[unit] = 1.0 - v[unit];
            weight(&model, v) / (weight(&model, v) + weight(&model, &flipped))
        };
        (0..9).map(conditional).product::<f64>().ln()
    });
    let sigmoid = |x: f32| 1.0 / (1.0 + (-x).exp());
    let reconstruction = mean(&bars(), |v| {
        let h = |j: usize| sigmoid(c[j] + (0..9).map(|i| v[i] * w[4 * i + j]).sum::<f32>());
        let back = |i: usize| sigmoid(b[i] + (0..4).map(|j| h(j) * w[4 * i + j]).sum::<f32>());
        (0..9).map(|i| f64::from(v[i] - back(i)).powi(2)).sum()
    });
    let norm = f64::from(w.iter().map(|w| w * w).sum::<f32>()).sqrt();

    assert!(norm > 5.0 && train > valid + 1.0, "the model has learnt too little to tell");
    for (name, expected) in [
        ("exact_log_likelihood", train),
        ("exact_valid_log_likelihood", valid),
        ("weight_norm", norm),
        ("reconstruction_error", reconstruction),
        ("pseudo_likelihood", pseudo),
        ("free_energy_gap", train - valid),
    ] {
        let found = last(&trainer, name);
        assert!((found.value - expected).abs() < 1e-5, "{found:?} is not {expected}");
        assert_eq!((found.updates, found.std_error), (2000, None));
    }
    for (name, expected) in [("ais_log_likelihood", train), ("ais_valid_log_likelihood", valid)] {
        let found = last(&trainer, name);
        let error = found.std_error.unwrap();
        assert!(0.0 < error && error < 0.2, "{found:?}");
        assert!((found.value - expected).abs() < 4.0 * error, "{found:?} is not {expected}");
    }
}

#[test]
fn monitors_change_no_parameter() {
    for sampler in ["cd", "pcd", "fpcd", "pt", "tt", "exact"] {
        let training = format!("hidden=3 updates=40 batch-size=6 momentum=0.5 sampler={sampler}");
        let alone = rbm_train::train(&grey("sample"), &options(&training)).unwrap();
        let monitors = format!("{ALL} monitor-every=7 monitor-rows=5");
        let mut watched = trainer(&grey("sample"), &training, &monitors);
        watched.run().unwrap();
        assert_eq!(times(&watched, "pseudo_likelihood").len(), 7);
        assert!(watched.model().unwrap() == alone, "{sampler}");
    }
}

#[test]
fn the_start_the_end_and_each_interval_are_measured_however_the_loop_is_driven() {
    let monitors = format!("{ALL} monitor-every=10 exact.every=15 ais.every=99");
    let [mut run, mut stepped] =
        [1, 2].map(|threads| trainer(&bars(), &format!("updates=35 threads={threads}"), &monitors));
    run.run().unwrap();
    run.run().unwrap();
    assert_eq!(times(&run, "weight_norm"), [0, 10, 20, 30, 35]);
    assert_eq!(times(&run, "exact_valid_log_likelihood"), [0, 15, 30, 35]);
    assert_eq!(times(&run, "ais_log_likelihood"), [0, 35]);
    (0..35).for_each(|_| stepped.step().unwrap());
    assert_eq!(run.measurements(), stepped.measurements());
}

#[test]
fn measuring_is_not_counted_as_training() {
    let mut trainer = trainer(&bars(), "updates=0", ALL);
    trainer.run().unwrap();
    assert_eq!((trainer.measurements().len(), trainer.seconds()), (8, 0.0));
}

#[test]
fn a_long_measurement_can_be_stopped() {
    let mut trainer = trainer(&bars(), "updates=5", "monitor=ais ais.temperatures=100000000");
    let mut answers = [ControlFlow::Continue(())].into_iter();
    let outcome = trainer.run_with_progress(|_| answers.next().unwrap_or(ControlFlow::Break(())));
    assert_eq!((outcome.unwrap(), trainer.measurements()), (Outcome::Stopped, &[][..]));
}

#[test]
fn logs_hold_each_measurement_as_soon_as_it_is_made() {
    let folder = tempfile::tempdir().unwrap();
    let monitors =
        options("monitor=ais,weight-norm monitor-every=1 ais.every=2 ais.temperatures=20");
    for name in ["log.csv", "log.jsonl"] {
        let path = folder.path().join(name);
        let mut trainer = Trainer::new(&bars(), &TrainOptions::default()).unwrap();
        trainer.monitor(&monitors, None, Some(&path)).unwrap();
        trainer.step().unwrap();
        let &[ais, first, second] = trainer.measurements() else { panic!() };
        let [ais, error, first, second] =
            [ais.value, ais.std_error.unwrap(), first.value, second.value]
                .map(serde_json::Value::from);
        let expected = if name == "log.csv" {
            format!(
                "updates,ais_log_likelihood,ais_log_likelihood_std_error,weight_norm\n\
                 0,{ais},{error},{first}\n1,,,{second}\n"
            )
        } else {
            format!(
                "{{\"updates\":0,\"ais_log_likelihood\":{ais},\
                 \"ais_log_likelihood_std_error\":{error},\"weight_norm\":{first}}}\n\
                 {{\"updates\":1,\"weight_norm\":{second}}}\n"
            )
        };
        assert_eq!(std::fs::read_to_string(path).unwrap(), expected);
    }
}

#[test]
fn what_cannot_be_measured_is_refused_before_the_log_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let log = folder.path().join("log.csv");
    let wide = Dataset::shifting_bar(60, 1, &DataOptions::default()).unwrap();
    for (data, valid, monitors, kind, words) in [
        (bars(), None, "monitor=gap", ErrorKind::InvalidOption, "'valid'"),
        (bars(), Some(&wide), "", ErrorKind::ShapeMismatch, "validation"),
        (wide.clone(), None, "monitor=exact", ErrorKind::TooSlow, "2^50"),
        (grey("none"), None, "monitor=ais", ErrorKind::InvalidData, "probabilities"),
    ] {
        let mut trainer = Trainer::new(&data, &options("hidden=50")).unwrap();
        let error = trainer.monitor(&options(monitors), valid, Some(&log)).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{error}");
        assert!(!log.exists());
    }
    let error = MonitorOptions::default().set("monitor", "exact,nrom").unwrap_err();
    assert!(error.to_string().contains("weight-norm"), "{error}");
}

#[test]
fn auto_measures_what_the_data_allows() {
    let names = |data: Dataset| {
        let mut trainer = trainer(&data, "updates=0", "monitor-rows=4");
        trainer.run().unwrap();
        trainer.measurements().iter().map(|found| found.name).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(names(grey("none")), "weight_norm reconstruction_error");
    assert_eq!(
        names(bars()),
        "exact_log_likelihood exact_valid_log_likelihood weight_norm reconstruction_error \
         free_energy_gap"
    );
}
