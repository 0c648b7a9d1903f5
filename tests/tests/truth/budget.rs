//! Training for a time. The clock decides the marks alone, so no test here depends on a speed.

use std::ops::ControlFlow;

use rbm::{Dataset, ErrorKind, Model, Outcome, Result, Trainer};
use rbm_tests::{assert_close, random_data};

use crate::options;

fn data() -> Dataset {
    random_data(300, 20, 0.3, 0)
}

fn repeated(model: &Model) -> Result<Model> {
    let record = model.provenance().training.iter();
    let settings: String = record.map(|(name, value)| format!("{name}={value} ")).collect();
    rbm::train(&data(), &options(&format!("{settings} threads=1")))
}

#[test]
fn the_record_of_a_timed_run_repeats_it() -> Result<()> {
    for settings in ["time=0.001", "time=0.3", "time=0.3 watch=on schedule=cosine sampler=cd"] {
        let mut trainer = Trainer::new(&data(), &options(settings))?;
        let mut last = None;
        trainer.run_with_progress(|now| {
            last = Some((now.done, now.total));
            ControlFlow::Continue(())
        })?;
        let (model, updates) = (trainer.model()?, trainer.updates());
        assert_eq!(last, Some((updates, updates)));
        assert_eq!(model.provenance().training["updates"], updates.to_string());
        assert!(updates > 0 && repeated(&model)? == model, "{settings}");
        trainer.run()?;
        assert_eq!(trainer.updates(), updates, "the time is spent");
    }
    Ok(())
}

#[test]
fn a_resumed_run_keeps_its_marks_and_has_only_the_time_that_was_left() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("checkpoint");
    let mut trainer = Trainer::new(&data(), &options("time=1.5"))?;
    let stop = |now: rbm::Progress| match now.done {
        0 => ControlFlow::Continue(()),
        _ => ControlFlow::Break(()),
    };
    assert_eq!(trainer.run_with_progress(stop)?, Outcome::Stopped);
    trainer.save(&path)?;
    let stopped = trainer.model()?;
    assert!(repeated(&stopped)? == stopped);

    let mut resumed = Trainer::resume(&path, &data(), &options(""))?;
    assert_close(resumed.seconds(), trainer.seconds(), 1e-6, "the time spent");
    resumed.run()?;
    let model = resumed.model()?;
    assert!(resumed.updates() > trainer.updates() && repeated(&model)? == model);
    let marks = |model: &Model| model.provenance().training["schedule-marks"].replace("auto", "");
    assert!(marks(&model).starts_with(&marks(&stopped)));

    resumed.save(&path)?;
    let mut finished = Trainer::resume(&path, &data(), &options(""))?;
    finished.run()?;
    assert!(finished.model()? == model);
    Ok(())
}

#[test]
fn steps_follow_the_time_too_and_their_record_repeats_them() -> Result<()> {
    let mut trainer = Trainer::new(&data(), &options("time=0.05"))?;
    while trainer.seconds() < 0.06 {
        trainer.step()?;
    }
    let (model, updates) = (trainer.model()?, trainer.updates());
    assert!(repeated(&model)? == model);
    trainer.run()?;
    assert_eq!(trainer.updates(), updates, "the time is spent");
    Ok(())
}

/// The callback stands for a slow first measurement.
#[test]
fn time_before_the_first_update_comes_off_the_budget_and_is_no_part_of_a_stage() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let path = folder.path().join("checkpoint");
    let mut trainer = Trainer::new(&data(), &options("time=1000"))?;
    trainer.run_with_progress(|_| {
        std::thread::sleep(std::time::Duration::from_millis(50));
        ControlFlow::Break(())
    })?;
    trainer.save(&path)?;
    let place = rbm_formats::Checkpoint::load(&path)?.place;
    assert!(place.options["time"].parse::<f64>().unwrap() <= 999.95);
    assert_eq!(place.other_seconds, 0.0);
    Ok(())
}

#[test]
fn each_mark_is_a_twentieth_of_the_schedule() -> Result<()> {
    let mut trainer = Trainer::new(&data(), &options("learning-rate=1 schedule-marks=2,4,8"))?;
    for expected in [1.0, 1.0, 1.0, 0.975, 0.95, 0.9375, 0.925, 0.9125, 0.9, 0.9] {
        assert_close(trainer.learning_rate(), expected, 1e-12, "the rate");
        trainer.step()?;
    }
    Ok(())
}

#[test]
fn the_recipe_follows_the_sizes_and_the_budget_and_yields_to_what_is_asked() -> Result<()> {
    let chosen = |rows, settings: &str| -> Result<(f64, f64, bool)> {
        let model = Trainer::new(&random_data(rows, 20, 0.3, 0), &options(settings))?.model()?;
        let record = &model.provenance().training;
        let number = |name: &str| record[name].parse().unwrap();
        Ok((number("gibbs-steps"), number("l2"), record["jumps"] == "true"))
    };
    let (steps, decay, jumps) = chosen(300, "time=10")?;
    assert!(decay > 0.0 && jumps);
    assert!(chosen(300, "time=100")?.0 > steps);
    assert!(chosen(3000, "time=10")?.1 < decay);
    assert!(!chosen(300, "time=10 hidden=200")?.2 && !chosen(300, "time=10 sampler=cd")?.2);
    assert_eq!(chosen(32, "time=10")?.1, 0.0);
    assert_eq!(chosen(300, "time=10 gibbs-steps=2 l2=0 jumps=off")?, (2.0, 0.0, false));
    assert_eq!(chosen(300, "")?, (3.0, decay, true));
    assert_eq!(chosen(300, "sampler=pcd")?, (3.0, 0.0, false));
    Ok(())
}

#[test]
fn two_lengths_and_senseless_marks_are_refused() {
    for (settings, cause) in [
        ("time=1 updates=5", "'updates' and 'time'"),
        ("time=1 epochs=5", "'epochs' and 'time'"),
        ("time=1 schedule-length=5", "'schedule-length' and 'time'"),
        ("schedule-marks=1,2 schedule-length=5", "'schedule-marks'"),
        ("time=1 schedule-marks=1,2", "its own 'schedule-marks'"),
        ("schedule-marks=5,5", "larger than the one before"),
    ] {
        let error = Trainer::new(&data(), &options(settings)).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidOption);
        assert!(error.to_string().contains(cause), "{error}");
    }
}
