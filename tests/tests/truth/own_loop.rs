//! A caller's own samples, optimizer, parameters and chains.

use rbm::{Dataset, ErrorKind, Gradient, Layer, Result, Trainer};
use rbm_tests::{
    Pairs, Plain, assert_all_close, random_data, random_model, rows_of, states, widened,
};

use crate::{SAMPLERS, dataset, distance, model_of, options};

fn data() -> Dataset {
    random_data(13, 6, 0.4, 0)
}

fn trainer(settings: &str) -> Result<Trainer> {
    let all = format!("batch-size=5 learning-rate=0.25 sliding=0.3 {settings}");
    Trainer::from_model(&random_model(6, 4, 1.0, 1), &data(), &options(&all))
}

fn ascend(trainer: &mut Trainer, gradient: Gradient) -> Result<()> {
    let Gradient { weights, visible_bias, hidden_bias, .. } = gradient;
    let [w, b, c] = [weights, visible_bias, hidden_bias]
        .map(|values| values.iter().map(|value| 0.25 * value).collect::<Vec<_>>());
    trainer.apply(&w, &b, &c)
}

#[test]
fn the_rate_times_the_gradient_is_the_plain_update() -> Result<()> {
    for sampler in SAMPLERS {
        let settings = format!("sampler={sampler}");
        let (mut own, mut plain) = (trainer(&settings)?, trainer(&settings)?);
        for _ in 0..7 {
            let gradient = own.gradient(None, None)?;
            ascend(&mut own, gradient)?;
            plain.step()?;
            assert!(own.model()? == plain.model()?, "{sampler}");
        }
    }
    Ok(())
}

#[test]
fn successive_gradients_differ() -> Result<()> {
    let mut trainer = trainer("offsets=00")?;
    assert_ne!(trainer.gradient(Some(&data()), None)?, trainer.gradient(Some(&data()), None)?);
    Ok(())
}

#[test]
fn own_negatives_are_the_model_side_of_the_gradient() -> Result<()> {
    let (mut own, negatives) = (trainer("offsets=aa")?, random_data(21, 6, 0.7, 2));
    let (machine, chains) = (Plain::of(&own.model()?), rows_of(&own.chains(Layer::Hidden)?));
    let found = own.gradient(Some(&data()), Some(&negatives))?;

    let [mu, lambda] =
        [Layer::Visible, Layer::Hidden].map(|l| widened(&own.model().unwrap().offset(l)));
    let [ours, theirs] =
        [data(), negatives.clone()].map(|rows| Pairs::of_data(&machine, &rows_of(&rows)));
    let expected = ours.gradient(&theirs, &mu, &lambda);
    assert_all_close(&found.weights, &expected.w, 1e-6, "weights");
    assert_all_close(&found.visible_bias, &expected.b, 1e-6, "visible biases");
    assert_all_close(&found.hidden_bias, &expected.c, 1e-6, "hidden biases");
    assert_eq!(rows_of(&own.chains(Layer::Hidden)?), chains);

    ascend(&mut own, found)?;
    let mut stepped = trainer("offsets=aa")?;
    stepped.step_with_negatives(Some(&data()), &negatives)?;
    assert!(stepped.model()? == own.model()?);
    Ok(())
}

#[test]
fn a_set_model_trains_like_one_that_was_there_from_the_start() -> Result<()> {
    let (mut plain, mut set) = (trainer("sampler=fpcd")?, trainer("sampler=fpcd")?);
    set.set_model(&random_model(6, 4, 1.0, 3))?;
    assert_eq!(set.model()?.weights(), random_model(6, 4, 1.0, 3).weights());
    set.set_model(&plain.model()?)?;
    (0..5).try_for_each(|_| plain.step().and(set.step()))?;
    assert!(set.model()? == plain.model()?);
    Ok(())
}

#[test]
fn reading_and_writing_back_the_chains_changes_nothing() -> Result<()> {
    for (settings, count) in [("", 5), ("sampler=tt", 5), ("sampler=pt pt.ladders=2", 2)] {
        let (mut plain, mut watched) = (trainer(settings)?, trainer(settings)?);
        for _ in 0..5 {
            assert_eq!(watched.chains(Layer::Visible)?.rows(), count);
            let hidden = watched.chains(Layer::Hidden)?;
            watched.set_chains(Layer::Hidden, &hidden)?;
            plain.step().and(watched.step())?;
        }
        assert!(watched.model()? == plain.model()?, "{settings}");
    }
    Ok(())
}

#[test]
fn chains_stay_in_the_mode_where_they_are_put() -> Result<()> {
    // All units on and all units off are two modes that no Gibbs step leaves.
    let two_modes = model_of(&Plain { w: vec![20.0; 24], b: vec![-40.0; 6], c: vec![-60.0; 4] });
    let modes = |width| [1.0, 0.0, 0.0, 1.0, 1.0].map(|bit| vec![bit; width]);
    let mut trainer = trainer("")?;
    trainer.set_model(&two_modes)?;
    for (layer, width) in [(Layer::Visible, 6), (Layer::Hidden, 4)] {
        trainer.set_chains(Layer::Hidden, &dataset(&vec![vec![0.0; 4]; 5]))?;
        trainer.set_chains(layer, &dataset(&modes(width)))?;
        trainer.step()?;
        assert_eq!(rows_of(&trainer.chains(Layer::Visible)?), modes(6));
        assert_eq!(rows_of(&trainer.chains(Layer::Hidden)?), modes(4));
    }
    Ok(())
}

#[test]
fn a_wrong_call_names_its_cause_and_changes_nothing() -> Result<()> {
    let (mut plain, mut misused) = (trainer("")?, trainer("")?);
    let narrow = random_data(5, 3, 0.5, 0);
    for (outcome, cause) in [
        (misused.step_with_negatives(None, &narrow), "negatives: the model has 6 visible units"),
        (misused.gradient(Some(&narrow), None).map(drop), "the data has 3 columns"),
        (misused.apply(&[0.0; 24], &[0.0; 4], &[0.0; 6]), "the change is 4×6"),
        (misused.apply(&[f32::NAN; 24], &[0.0; 6], &[0.0; 4]), "weights[0] is NaN"),
        (misused.set_model(&random_model(6, 5, 1.0, 0)), "the model is 6×5"),
        (misused.set_chains(Layer::Hidden, &narrow), "4 hidden units"),
        (misused.set_chains(Layer::Visible, &data()), "5 chains, but 13 states"),
        (trainer("sampler=cd")?.chains(Layer::Hidden).map(drop), "'cd' keeps no chains"),
    ] {
        let message = outcome.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
    plain.step().and(misused.step())?;
    assert!(misused.model()? == plain.model()?);
    Ok(())
}

#[test]
fn the_distribution_lists_states_with_the_first_unit_most_significant() -> Result<()> {
    for scale in [1.0, 1000.0] {
        let model = random_model(7, 5, scale, 4);
        let (machine, found) = (Plain::of(&model), rbm::distribution(&model, &options(""))?);
        let mut expected = vec![f64::NAN; 128];
        for (state, probability) in states(7).zip(machine.distribution()) {
            expected[state.iter().fold(0, |number, &bit| 2 * number + bit as usize)] = probability;
        }
        assert_all_close(&found, &expected, 1e-9, "p(v)");
        assert!(distance(&found, &[1.0 / 128.0; 128]) > 0.01);
    }
    let error = rbm::distribution(&random_model(27, 1, 1.0, 0), &options("")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooLarge);
    Ok(())
}
