//! What would take too long or not fit is refused, with a reason.

use std::fmt::Debug;
use std::ops::ControlFlow;

use rbm::{ErrorKind, EvalOptions, Method, Result, SampleOptions, TrainOptions, Trainer};
use rbm_tests::{random_data, random_model};

use crate::options;

#[track_caller]
fn assert_refused<T: Debug>(result: Result<T>, kind: ErrorKind, words: &[&str]) {
    let error = result.unwrap_err();
    assert_eq!(error.kind(), kind, "{error}");
    assert!(words.iter().all(|word| error.to_string().contains(word)), "{error} lacks {words:?}");
}

#[test]
fn a_long_exact_sum_is_refused_with_its_time_and_an_alternative() {
    for ([m, n], scale, settings, words) in [
        ([784, 40], 0.1, "", ["2^40 hidden", "about 12 hours"]),
        ([50, 784], 0.1, "", ["2^50 visible", "about 532 days"]),
        ([784, 30], 1000.0, "", ["2^30 hidden", "about 2 hours"]),
        ([784, 25], 0.1, "exact.max-seconds=1", ["2^25 hidden", "about 1.4 seconds"]),
        ([1100, 1100], 0.1, "exact.max-seconds=1e9", ["2^1100", "a billion years"]),
    ] {
        let settings = options(&format!("method=exact threads=1 {settings}"));
        let result = rbm::evaluate(&random_model(m, n, scale, 0), None, &settings);
        assert_refused(result, ErrorKind::TooSlow, &[words[0], words[1], "'guarded'"]);
    }
    let result = Trainer::new(&random_data(5, 100, 0.5, 0), &options("sampler=exact hidden=64"));
    assert_refused(result, ErrorKind::TooSlow, &["2^64", "'pcd'"]);
}

#[test]
fn auto_is_exact_only_where_that_is_little_work() -> Result<()> {
    for (m, n, method) in [
        (500, 14, Method::Exact),
        (14, 500, Method::Exact),
        (100, 40, Method::Guarded),
        (70, 70, Method::Guarded),
    ] {
        let found =
            rbm::evaluate(&random_model(m, n, 0.1, 0), None, &options("ais.temperatures=5"))?;
        assert_eq!(found.method, method, "{m}×{n}");
    }
    Ok(())
}

#[test]
fn long_work_can_be_cancelled() {
    let model = random_model(100, 36, 0.1, 0);
    let stop = |at: rbm::Progress| {
        if at.done > 0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    for method in ["exact", "ais", "reverse-ais", "guarded"] {
        let settings = options(&format!("method={method} ais.chains=2 ais.temperatures=100000000"));
        assert_refused(
            rbm::evaluate_with_progress(&model, None, &settings, stop),
            ErrorKind::Cancelled,
            &[],
        );
    }
    let result = rbm::sample_with_progress(
        &model,
        None,
        1,
        &options("sample.method=pt burn-in=1000000000000"),
        stop,
    );
    assert_refused(result, ErrorKind::Cancelled, &[]);
}

#[test]
fn counts_out_of_range_name_their_option() {
    let (model, data) = (random_model(4, 3, 1.0, 0), random_data(5, 4, 0.5, 0));
    for count in [0, usize::MAX] {
        let train = |change: fn(&mut TrainOptions, usize)| {
            let mut settings = TrainOptions::default();
            change(&mut settings, count);
            Trainer::new(&data, &settings).map(drop)
        };
        let evaluate = |change: fn(&mut EvalOptions, usize)| {
            let mut settings = EvalOptions::default();
            change(&mut settings, count);
            rbm::evaluate(&model, None, &settings).map(drop)
        };
        let sample = |change: fn(&mut SampleOptions, usize)| {
            let mut settings = SampleOptions::default();
            change(&mut settings, count);
            rbm::sample(&model, 1, &settings).map(drop)
        };
        for (name, result) in [
            ("hidden", train(|it, count| it.hidden = count)),
            ("batch-size", train(|it, count| it.batch_size = Some(count))),
            ("chains", train(|it, count| it.chain.chains = Some(count))),
            ("threads", train(|it, count| it.run.threads = Some(count))),
            ("ais.chains", evaluate(|it, count| it.ais.chains = Some(count))),
            ("ais.temperatures", evaluate(|it, count| it.ais.temperatures = Some(count))),
            ("gibbs-steps", sample(|it, count| it.chain.gibbs_steps = Some(count))),
            ("pt.ladders", sample(|it, count| it.chain.pt_ladders = Some(count))),
            ("pt.temperatures", sample(|it, count| it.chain.pt_temperatures = count)),
            ("tt.temperatures", sample(|it, count| it.chain.tt_temperatures = count)),
        ] {
            assert_refused(result, ErrorKind::InvalidOption, &[name]);
        }
    }
}

/// These are past the address space, so no system grants them, however much it overcommits.
#[test]
fn arrays_that_cannot_fit_are_errors() {
    let model = random_model(200, 3, 1.0, 0);
    for count in [1 << 50, usize::MAX] {
        assert_refused(rbm::sample(&model, count, &options("")), ErrorKind::TooLarge, &["memory"]);
    }
    let result = Trainer::new(&random_data(1, 1 << 23, 0.5, 0), &options("hidden=16777216"));
    assert_refused(result, ErrorKind::TooLarge, &["memory"]);
}

#[test]
fn data_of_another_width_is_refused() {
    let (model, data) = (random_model(4, 3, 1.0, 0), random_data(5, 6, 0.5, 0));
    let words = ["4 visible units", "6 columns"];
    assert_refused(
        rbm::evaluate(&model, Some(&data), &options("")),
        ErrorKind::ShapeMismatch,
        &words,
    );
    assert_refused(
        Trainer::from_model(&model, &data, &options("")),
        ErrorKind::ShapeMismatch,
        &words,
    );
}
