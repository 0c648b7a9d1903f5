//! Models in other programs' layouts, and stacks.

use rbm::{Dataset, Model, Provenance, Stack};
use rbm_tests::{
    Plain, assert_all_close, assert_close, options, random_model, rows_of, shared, states,
};

fn fixture(name: &str) -> String {
    format!("{}/tests/truth/files/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn every_layout_gives_the_distribution_of_the_data_as_it_was() {
    let (folder, mut model) = (tempfile::tempdir().unwrap(), random_model(4, 3, 1.0, 0));
    let mut provenance = Provenance::default();
    provenance.reading.flip = true;
    model.set_provenance(provenance).unwrap();
    let expected: Vec<f64> = Plain::of(&model).distribution().into_iter().rev().collect();
    let ising = ["a.npz", "a.mat", "a.h5"].map(|name| (name, "ising"));
    let others = [("b.npz", "auto"), ("b.mat", "auto"), ("b.h5", "rbms"), ("c.h5", "julia")];
    for (name, format) in ising.into_iter().chain(others) {
        let path = folder.path().join(name);
        rbm::export_model(&model, &path, &options(&format!("format={format}"))).unwrap();
        let again = rbm::load_model(path).unwrap();
        assert_all_close(&Plain::of(&again).distribution(), &expected, 1e-6, name);
        assert!(!again.provenance().reading.flip);
    }
}

/// `files/write.py` made these files, and found their free energies without librbm.
#[test]
fn the_files_of_peers_have_their_own_free_energies() {
    let text = std::fs::read_to_string(fixture("free-energies.json")).unwrap();
    let all: std::collections::BTreeMap<String, Vec<f64>> = serde_json::from_str(&text).unwrap();
    assert_eq!(all.len(), 3);
    for (name, expected) in all {
        let plain = Plain::of(&rbm::load_model(fixture(&name)).unwrap());
        let rows = (0..16).map(|state| [3, 2, 1, 0].map(|bit| f64::from(state >> bit & 1)));
        let found: Vec<f64> =
            rows.map(|v| plain.log_weight(&[0.0; 4]) - plain.log_weight(&v)).collect();
        let expected: Vec<f64> = expected.iter().map(|energy| energy - expected[0]).collect();
        assert_all_close(&found, &expected, 1e-5, name);
    }
}

/// `rbms` made this file, encoded these sequences and found their free energies.
#[test]
fn a_potts_model_of_rbms_gives_sequences_their_own_free_energies() {
    let text = std::fs::read_to_string(fixture("potts-energies.json")).unwrap();
    let all: std::collections::BTreeMap<String, f64> = serde_json::from_str(&text).unwrap();
    let model = rbm::load_model(fixture("rbms-potts.h5")).unwrap();
    assert!(model.provenance().notes[0].ends_with("the letters -ACGT"));
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, String::from_iter(all.keys().map(|it| format!(">s\n{it}\n")))).unwrap();
    let rows = rows_of(&rbm::read_data_for(&model, &file, &options("")).unwrap());
    assert_eq!(rows.len(), 32);
    for (codes, (sequence, energy)) in rows.iter().zip(&all) {
        let units =
            codes.iter().flat_map(|&code| (0..5).map(move |at| f64::from(code == f64::from(at))));
        assert_close(
            -Plain::of(&model).log_weight(&Vec::from_iter(units)),
            *energy,
            1e-5,
            sequence,
        );
    }
}

#[test]
fn a_categorical_model_keeps_its_levels_or_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let export = |model: &Model, name: &str, format: &str| {
        let path = folder.path().join(name);
        rbm::export_model(model, &path, &options(&format!("format={format}"))).map(|()| path)
    };
    let potts = random_model(4, 3, 1.0, 0).with_levels(&[["b", "a"], ["low", "high"]]).unwrap();
    assert_eq!(rbm::load_model(export(&potts, "a.h5", "rbms").unwrap()).unwrap(), potts);
    for (name, format) in
        [("a.npz", "auto"), ("a.mat", "auto"), ("b.h5", "julia"), ("c.h5", "ising")]
    {
        let error = export(&potts, name, format).unwrap_err().to_string();
        assert!(error.contains("holds binary units alone"), "{error}");
    }
    let mixed = potts.with_levels(&[&["a", "b", "c"][..], &[]]).unwrap();
    let error = export(&mixed, "d.h5", "rbms").unwrap_err().to_string();
    assert!(error.ends_with("column 1 has 3 and column 2 is binary"), "{error}");
    assert_eq!(folder.path().read_dir().unwrap().count(), 1);
}

#[test]
fn the_published_matlab_model_is_the_reference_one() {
    let Some(folder) = shared("models/published") else { return };
    let load = |name| Plain::of(&rbm::load_model(folder.join(name)).unwrap()).values();
    assert!(load("mnistvh_CD25.mat") == load("mnist-cd25-500.safetensors"));
}

#[test]
fn a_stack_samples_its_top_and_then_each_layer_below() {
    let layers: Vec<Model> = vec![random_model(3, 2, 2.0, 1), random_model(2, 2, 2.0, 2)];
    let (bottom, top) = (Plain::of(&layers[0]), Plain::of(&layers[1]));
    let drawn = rbm::sample_stack(&Stack::new(layers).unwrap(), 40_000, &options("")).unwrap();
    let drawn = rows_of(&drawn.rows);
    for v in states(3) {
        let given = |h: &[f64]| -> f64 {
            let means = bottom.means(rbm::Layer::Visible, h);
            means.iter().zip(&v).map(|(p, v)| p * v + (1.0 - p) * (1.0 - v)).product()
        };
        let p: f64 = states(2).zip(top.distribution()).map(|(h, p)| p * given(&h)).sum();
        let share = drawn.iter().filter(|it| **it == v).count() as f64 / 40_000.0;
        assert_close(share, p, 4.5 * (p / 40_000.0).sqrt(), "a state's share");
    }
}

#[test]
fn a_stack_and_a_data_set_of_version_1_open_whole() {
    let bytes = std::fs::read(fixture("stack-version-1.safetensors")).unwrap();
    let stack = rbm::stack_from_bytes(&bytes).unwrap();
    assert_eq!(stack.layers()[0].provenance().reading.words(0), ["left", "right"]);
    assert_eq!(rbm::stack_to_bytes(&stack).unwrap(), bytes);
    let bytes = std::fs::read(fixture("data-version-1.safetensors")).unwrap();
    let data: Dataset = rbm::data_from_bytes(&bytes).unwrap();
    assert_eq!((data.missing(), data.labels()[0].cells[1].as_str()), (1, "bob"));
    assert_eq!(rbm::data_to_bytes(&data).unwrap(), bytes);
}

#[test]
fn a_stack_and_a_data_set_of_version_2_open_whole() {
    let bytes = std::fs::read(fixture("stack-version-2.safetensors")).unwrap();
    let stack = rbm::stack_from_bytes(&bytes).unwrap();
    let reading = &stack.layers()[0].provenance().reading;
    assert_eq!(reading.levels(1).unwrap().concat(), "-ACDEFGHIKLMNPQRSTVWY");
    assert_eq!(
        (reading.residue(0), reading.residue(1), reading.reweight),
        (Some(6), None, Some(0.5))
    );
    assert_eq!(rbm::stack_to_bytes(&stack).unwrap(), bytes);
    let bytes = std::fs::read(fixture("data-version-2.safetensors")).unwrap();
    let (data, mut text) = (rbm::data_from_bytes(&bytes).unwrap(), Vec::new());
    rbm::write_csv(&data, &mut text).unwrap();
    assert_eq!(text, b"ann,red,0,1\nbob,NA,1,0.5\n");
    assert_eq!(rbm::data_to_bytes(&data).unwrap(), bytes);
}

/// Both files were written without librbm, the model from docs/model-file.md. They must never change.
#[test]
fn a_model_and_a_data_set_with_numbers_of_version_2_mean_what_the_manual_says() {
    let bytes = std::fs::read(fixture("numbers-model-version-2.safetensors")).unwrap();
    let model = rbm::model_from_bytes(&bytes).unwrap();
    assert_eq!(rbm::model_to_bytes(&model).unwrap(), bytes);
    let bytes = std::fs::read(fixture("numbers-data-version-2.safetensors")).unwrap();
    let (data, mut text) = (rbm::data_from_bytes(&bytes).unwrap(), Vec::new());
    rbm::write_csv(&data, &mut text).unwrap();
    assert_eq!(text, b"height,spent,member\n174.1,20,1\n162,0,0\nNA,10,1\n");
    assert_eq!(rbm::data_to_bytes(&data).unwrap(), bytes);

    // Given the one hidden unit, the weight of each column's value, or of all its values.
    let weight = |h: f64, height: Option<f64>, bin: Option<usize>, member: Option<f64>| {
        let (field, precision) = (2.0 * h - 1.0, 4.0);
        let (bins, on) = ([0.5 * h, 0.25 - h, 1.0].map(f64::exp), h - 0.5);
        let any_height =
            (std::f64::consts::TAU / precision).sqrt() * (field * field / (2.0 * precision)).exp();
        let density = |v: f64| (field * v - precision * v * v / 2.0).exp() / 8.0;
        (-0.75 * h).exp()
            * height.map_or(any_height, |height| density((height - 170.0) / 8.0))
            * bin.map_or(bins.iter().sum(), |bin| bins[bin])
            * member.map_or(1.0 + on.exp(), |member| (on * member).exp())
    };
    let sum =
        |height, bin, member| weight(0.0, height, bin, member) + weight(1.0, height, bin, member);
    let expected = [
        sum(Some(174.1), Some(1), Some(1.0)) * 0.999 / 40.0,
        sum(Some(162.0), Some(2), Some(0.0)),
        sum(None, Some(0), Some(1.0)) * 0.999 / 10.0,
    ];
    let expected = expected.map(|weight| (weight / sum(None, None, None)).ln());
    let found = rbm::score(&model, &data, &options("")).unwrap().log_probabilities;
    assert_all_close(&found, &expected, 1e-6, "ln p of the rows");
}

#[test]
fn a_checkpoint_of_version_2_goes_on() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "colour,ok\nred,1\nblue,0\ngreen,1\nred,0\n").unwrap();
    let data = rbm::read_data(&file, &options("categorical=colour")).unwrap();
    let stored = "fixtures/checkpoint-2-categorical.safetensors";
    assert_eq!(rbm::load_model(stored).unwrap().provenance().reading, *data.reading());
    let mut trainer = rbm::Trainer::resume(stored, &data, &options("")).unwrap();
    let before = trainer.updates();
    trainer.step().unwrap();
    assert!(before > 0 && trainer.updates() == before + 1);
}
