//! A model of another program has that program's distribution, and a note for what was assumed.

use std::collections::BTreeMap;

use rbm::{Contents, ErrorKind, Model, Record};
use rbm_tests::{Plain, assert_close, options, random_model};

use crate::{assert_named, fixture};

fn load(name: &str, settings: &str) -> rbm::Result<Model> {
    rbm::load_model_with(fixture(name), &options(settings))
}

fn log_z(model: &Model) -> f64 {
    rbm::evaluate(model, None, &options("")).unwrap().log_z
}

/// What a note says to add to log Z.
fn stated_constant(model: &Model) -> f64 {
    let stated = model.provenance().notes.iter().find_map(|note| note.split_once("energy, add "));
    stated.map_or(0.0, |(_, number)| number.parse().unwrap())
}

#[test]
fn square_weights_are_read_as_the_caller_says_or_with_a_note() {
    for name in ["hidden-first.npz", "hidden-first.safetensors"] {
        for (settings, expected, notes) in
            [("hidden-first=on", 2.9482, 0), ("hidden-first=off", 3.7026, 0), ("", 3.7026, 1)]
        {
            let model = load(name, settings).unwrap();
            assert_close(log_z(&model), expected, 1e-4, name);
            assert_eq!(model.provenance().notes.len(), notes, "{name} {settings}");
        }
        let Contents::Model(model) = rbm::read_any(fixture(name), &options("")).unwrap() else {
            panic!("{name} is a model")
        };
        assert!(Record::of_model(&model).notes()[0].ends_with("set 'hidden-first'"));
        let stack = rbm::load_stack(fixture(name)).unwrap();
        assert_eq!(Record::of_stack(&stack).notes(), model.provenance().notes);
        let stored = rbm::model_from_bytes(&rbm::model_to_bytes(&model).unwrap()).unwrap();
        assert!(stored == model && stored.provenance().notes.is_empty());
    }
}

#[test]
fn an_order_that_can_be_told_cannot_be_contradicted() {
    assert!(load("wide.npz", "").unwrap().provenance().notes[0].contains("[hidden, visible]"));
    let kind = |name, settings| load(name, settings).unwrap_err().kind();
    assert_eq!(kind("wide.npz", "hidden-first=off"), ErrorKind::ShapeMismatch);
    assert_eq!(kind("rbms-ising.h5", "hidden-first=on"), ErrorKind::InvalidOption);
    let own = tempfile::NamedTempFile::new().unwrap();
    rbm::save_model(&random_model(3, 3, 1.0, 0), &own).unwrap();
    assert!(rbm::load_model(&own).unwrap().provenance().notes.is_empty());
    let error = rbm::load_model_with(&own, &options("hidden-first=on")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidOption);
}

#[test]
fn a_spin_model_states_the_constant_of_its_log_z() {
    let model = load("spin-model.npz", "").unwrap();
    let of_spins = (4.0 * 1_f64.cosh()).ln();
    assert_close(log_z(&model) + stated_constant(&model), of_spins, 1e-5, "log Z");
}

/// `write.py` summed each file's own energy over the hidden states.
#[test]
fn with_the_stated_constant_every_state_has_the_weight_that_its_program_gives_it() {
    let text = std::fs::read_to_string(fixture("log-weights.json")).unwrap();
    let all: BTreeMap<String, Vec<f64>> = serde_json::from_str(&text).unwrap();
    assert_eq!(all.len(), 5);
    for (name, expected) in all {
        let model = load(&name, "").unwrap();
        for (state, expected) in expected.into_iter().enumerate() {
            let visible = [2, 1, 0].map(|bit| (state >> bit & 1) as f64);
            let found = Plain::of(&model).log_weight(&visible) + stated_constant(&model);
            assert_close(found, expected, 1e-5, &name);
        }
    }
}

#[test]
fn the_binary_layers_of_hintons_autoencoder_are_models() {
    let model = load("rec-biases.mat", "").unwrap();
    assert_eq!(model, Model::new(vec![0.5; 2], vec![0.0; 2], vec![0.0]).unwrap());
    assert_named("top-layer.mat", "hidden units are Gaussian");
}
