//! Balancing gives each mode its share of the data, however wrong the model had it.

use std::ops::ControlFlow;

use rbm::{Dataset, Model, Outcome, Result, Trainer};
use rbm_tests::{Random, assert_close, clustered_data};

use crate::{dataset, exact_likelihood, options};

/// Two phases, in each of which a cell is wrong with probability 0.05. The one of ones is ahead by
/// `lead` nats. The first four hidden units tell them apart, and the others are free.
fn two_phases(columns: usize, hidden: usize, lead: f32) -> Result<Model> {
    let bias = 19f32.ln();
    let weight = |at: usize| if at % hidden < 4 { bias / 2.0 } else { 0.0 };
    let even = -(columns as f32) * bias / 4.0;
    let hidden_bias = (0..hidden).map(|unit| if unit < 4 { even + lead / 4.0 } else { 0.0 });
    Model::new(
        (0..columns * hidden).map(weight).collect(),
        vec![-bias; columns],
        hidden_bias.collect(),
    )
}

/// Rows of those phases, a quarter of them of ones.
fn rows(columns: usize) -> Dataset {
    let noise = Random::new(1).bits(2000 * columns, 0.05);
    let row = |(at, noise): (usize, &[f32])| {
        noise.iter().map(|&wrong| f64::from((at % 4 == 0) != (wrong == 1.0))).collect()
    };
    dataset(&noise.chunks(columns).enumerate().map(row).collect::<Vec<_>>())
}

#[test]
fn a_mode_that_is_sixty_nats_behind_gets_its_share() -> Result<()> {
    let data = rows(40);
    let best = exact_likelihood(&two_phases(40, 4, -3f32.ln())?, &data)?;
    for (hidden, lead) in [(4, 60.0), (4, -60.0), (36, 60.0)] {
        let settings = options("updates=1 learning-rate=0 balance.steps=400000");
        let mut trainer = Trainer::from_model(&two_phases(40, hidden, lead)?, &data, &settings)?;
        trainer.run()?;
        let found =
            rbm::evaluate(&trainer.model()?, Some(&data), &options("ais.temperatures=500"))?;
        assert_close(found.log_likelihood.unwrap(), best, 0.1, format!("{hidden}, {lead}"));
    }
    Ok(())
}

/// With ten columns a chain keeps its phase for about a thousand steps.
#[test]
fn slow_chains_get_an_averaged_model_balanced_by_its_biases_unless_it_is_far_off() -> Result<()> {
    let settings = options("updates=40 learning-rate=0 averaging=1 balance.steps=400000");
    for (lead, is_far) in [(-0.6, false), (0.6, true)] {
        let start = two_phases(10, 4, lead)?;
        let mut trainer = Trainer::from_model(&start, &rows(10), &settings)?;
        trainer.run()?;
        let model = trainer.model()?;
        let all = rbm::distribution(&model, &options(""))?;
        let of_ones = all.iter().enumerate().filter(|(state, _)| state.count_ones() > 5);
        assert_close(of_ones.map(|(_, probability)| probability).sum(), 0.25, 0.01, "their share");
        assert_eq!(model.weights() != start.weights(), is_far);
    }
    Ok(())
}

#[test]
fn the_end_of_a_run_comes_once_however_it_is_reached() -> Result<()> {
    let (folder, data) = (tempfile::tempdir()?, clustered_data(&[100, 50], 70, 2));
    let path = folder.path().join("checkpoint");
    for settings in ["hidden=5 updates=500", "hidden=70 updates=500"].map(options) {
        let whole = rbm::train(&data, &settings)?;
        let mut trainer = Trainer::new(&data, &settings)?;
        (0..499).try_for_each(|_| trainer.step())?;
        assert_eq!(trainer.run_with_progress(|_| ControlFlow::Break(()))?, Outcome::Stopped);
        assert_eq!(trainer.model()?.provenance().training["balance.steps"], "0");
        for _ in 0..2 {
            trainer.save(&path)?;
            trainer = Trainer::resume(&path, &data, &options("threads=1"))?;
            trainer.run()?;
            assert!(trainer.model()? == whole && trainer.fit() == whole.provenance().fit.as_ref());
        }
        let mut stepped = Trainer::new(&data, &settings)?;
        (0..500).try_for_each(|_| stepped.step())?;
        assert!(stepped.model()? == whole);
    }
    Ok(())
}
