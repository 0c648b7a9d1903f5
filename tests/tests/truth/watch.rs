//! Training that watches itself, judged by exact likelihoods.

use std::ops::ControlFlow;

use rbm::{Dataset, ErrorKind, EventKind, Model, Result, Trainer};
use rbm_tests::{Plain, assert_close, random_data, random_model, shared};

use crate::{dataset, exact_likelihood, model_of, options};

/// The chains cannot keep up with this rate.
const UNSTABLE: &str = "hidden=4 gibbs-steps=1 learning-rate=1 schedule=constant offsets=00";

fn bars() -> Dataset {
    Dataset::bars_and_stripes(3, &options("")).unwrap()
}

fn ran(mut trainer: Trainer) -> Result<(Model, Vec<EventKind>)> {
    trainer.run()?;
    Ok((trainer.model()?, trainer.events().iter().map(|event| event.kind).collect()))
}

#[test]
fn a_collapse_is_undone_and_the_result_is_no_worse_than_the_best_that_was_seen() -> Result<()> {
    let data = bars();
    for seed in 0..3 {
        let settings = format!("{UNSTABLE} updates=30000 seed={seed}");
        let mut trainer = Trainer::new(&data, &options(&settings))?;
        trainer.monitor(&options("monitor=exact monitor-every=1000"), None, None)?;
        trainer.run()?;
        let curve: Vec<f64> = trainer.measurements().iter().map(|it| it.value).collect();
        let found = exact_likelihood(&trainer.model()?, &data)?;
        assert_close(found, curve[30], 1e-9, "the last measurement");
        assert!(curve.iter().all(|&seen| seen <= found + 1e-9), "{found} after {curve:?}");

        let rollbacks = trainer.events().iter().filter(|it| it.kind == EventKind::RolledBack);
        let rollbacks = rollbacks.count() as i32;
        assert!(rollbacks > 0);
        assert_eq!((trainer.updates(), trainer.learning_rate()), (30_000, 0.5f64.powi(rollbacks)));
        let unwatched = rbm::train(&data, &options(&format!("{settings} watch=off")))?;
        assert!(exact_likelihood(&unwatched, &data)? < found - 1.0);
    }
    Ok(())
}

#[test]
fn a_healthy_run_is_the_same_to_the_last_byte() -> Result<()> {
    // The second model is too large for an exact sum.
    for (data, hidden) in [(bars(), 6), (random_data(300, 40, 0.3, 0), 40)] {
        let with = |watch| {
            let settings = options(&format!("hidden={hidden} updates=2500 watch={watch}"));
            ran(Trainer::new(&data, &settings)?)
        };
        let ((watched, events), (plain, _)) = (with("on")?, with("off")?);
        assert_eq!(events, []);
        assert!(rbm::model_to_bytes(&watched)? == rbm::model_to_bytes(&plain)?);
    }
    Ok(())
}

#[test]
fn steps_and_short_runs_are_watched_only_on_request() -> Result<()> {
    let trainer = |more| Trainer::new(&bars(), &options(&format!("learning-rate=50 {more}")));
    for (watch, is_watched) in [("auto", false), ("on", true)] {
        let mut stepped = trainer(format!("watch={watch}"))?;
        (0..8000).try_for_each(|_| stepped.step())?;
        assert_eq!(stepped.learning_rate() < 50.0, is_watched);
        let (_, events) = ran(trainer(format!("watch={watch} updates=500 schedule=constant"))?)?;
        assert_eq!(events.contains(&EventKind::KeptBest), is_watched);
    }
    Ok(())
}

#[test]
fn the_record_of_a_run_repeats_what_the_watch_did() -> Result<()> {
    let model = rbm::train(&bars(), &options(&format!("{UNSTABLE} updates=30000")))?;
    let record = &model.provenance().training;
    assert_eq!(record["watch"], "true");
    let settings: String = record.iter().map(|(name, value)| format!("{name}={value} ")).collect();
    assert!(rbm::train(&bars(), &options(&settings))? == model);
    Ok(())
}

#[test]
fn validation_rows_are_the_judges() -> Result<()> {
    let [data, valid] = [0, 1].map(|seed| random_data(5, 12, 0.5, seed));
    let settings = options("hidden=6 updates=2000 watch=on");
    assert!(!ran(Trainer::new(&data, &settings)?)?.1.contains(&EventKind::KeptBest));
    let mut trainer = Trainer::new(&data, &settings)?;
    trainer.monitor(&options(""), Some(&valid), None)?;
    trainer.run()?;
    let event = &trainer.events()[0];
    assert!(event.message.contains("validation rows"), "{event:?}");
    let first = Trainer::new(&data, &settings)?.model()?;
    assert!(trainer.model()?.weights() == first.weights());
    Ok(())
}

/// The stops fall before, between and after the low checks and the rollback.
#[test]
fn the_watch_goes_on_bit_for_bit_from_a_checkpoint_at_any_thread_count() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let (path, data) = (folder.path().join("checkpoint"), random_data(100, 30, 0.3, 0));
    for more in ["hidden=5 sampler=pt pt.temperatures=2 momentum=0.5", "hidden=30 sampler=fpcd"] {
        let settings = "watch=on learning-rate=30 schedule=constant updates=9000 threads=3";
        let settings = options(&format!("{settings} {more}"));
        let mut whole = Trainer::new(&data, &settings)?;
        whole.run()?;
        assert_eq!(whole.events()[0].kind, EventKind::RolledBack, "{more}");

        let mut pieces = Trainer::new(&data, &settings)?;
        for _ in 0..18 {
            (0..500).try_for_each(|_| pieces.step())?;
            pieces.save(&path)?;
            pieces = Trainer::resume(&path, &data, &options("threads=1"))?;
        }
        pieces.run()?;
        assert!(pieces.model()? == whole.model()?, "{more}");
        assert_eq!((pieces.events(), pieces.mixing()), (whole.events(), whole.mixing()));
    }
    Ok(())
}

#[test]
fn a_run_stopped_on_its_way_goes_on_as_if_it_had_not_been() -> Result<()> {
    let settings = options(&format!("{UNSTABLE} updates=30000 watch=on"));
    let mut trainer = Trainer::new(&bars(), &settings)?;
    (0..12_345).try_for_each(|_| trainer.step())?;
    assert_eq!(trainer.run_with_progress(|_| ControlFlow::Break(()))?, rbm::Outcome::Stopped);
    assert!(trainer.updates() == 12_345 && !trainer.events().is_empty());
    assert!(ran(trainer)? == ran(Trainer::new(&bars(), &settings)?)?);
    Ok(())
}

#[test]
fn modes_with_other_shares_than_the_rows_are_reported() -> Result<()> {
    let data = dataset(&[vec![0.0; 40], vec![1.0; 40]]);
    // All units are off or on together, and `tilt` is the log odds of on.
    for (hidden, tilt, is_uneven) in
        [(8, 0.0, false), (8, 3.0, true), (40, -0.3, false), (40, -3.0, true)]
    {
        let b = vec![-0.75 * hidden as f64; 40];
        let c = vec![-30.0 + tilt / hidden as f64; hidden];
        let model = model_of(&Plain { w: vec![1.5; 40 * hidden], b, c });
        let (_, events) = ran(Trainer::from_model(&model, &data, &options("watch=on updates=0"))?)?;
        assert_eq!(events == [EventKind::UnevenModes], is_uneven, "{hidden} hidden, tilt {tilt}");
    }
    Ok(())
}

/// Gibbs chains and AIS see nothing wrong with these models.
#[test]
fn the_false_modes_of_collapsed_models_are_reported() -> Result<()> {
    let Some(images) = shared("data/mnist/t10k-images-idx3-ubyte.gz") else { return Ok(()) };
    let data = rbm::read_data(images, &options(""))?;
    for name in ["pcd25-072k", "cd25-060k", "pcd100-060k"] {
        let Some(path) = shared(&format!("models/collapse/{name}.safetensors")) else { continue };
        let settings = options("watch=on updates=0");
        let (_, events) = ran(Trainer::from_model(&rbm::load_model(path)?, &data, &settings)?)?;
        assert_eq!(events, [EventKind::UnevenModes], "{name}");
    }
    Ok(())
}

#[test]
fn huge_weights_trouble_neither_the_watch_nor_the_jumps() -> Result<()> {
    let (data, model) = (random_data(20, 30, 0.5, 0), random_model(30, 30, 1.0, 0));
    for rate in ["1e4", "1e30", "3e38"] {
        let settings =
            options(&format!("learning-rate={rate} updates=30 watch=on jumps=on jumps.every=1"));
        match ran(Trainer::from_model(&model, &data, &settings)?) {
            Ok((result, _)) => assert!(result.weights() == model.weights(), "{rate}"),
            Err(error) => assert_eq!(error.kind(), ErrorKind::Diverged, "{rate}: {error}"),
        }
    }
    Ok(())
}
