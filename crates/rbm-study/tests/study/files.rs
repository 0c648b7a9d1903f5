use std::path::Path;

use rbm_core::ErrorKind;
use rbm_formats::load_model;
use rbm_study::{Results, Study};

use crate::{BASE, Place};

fn levels(results: &Results) -> Vec<String> {
    results.cells.iter().map(|cell| cell.levels.join(" ")).collect()
}

#[test]
fn every_cell_is_trained_with_its_own_options_and_every_seed() {
    let text = "
        seeds = [5, 2]
        sliding = 0.5
        pt.temperatures = 3
        [variants.method]
        plain = {}
        enhanced = { offsets = 'aa', sliding = 1 }
        [grid]
        flip = [false, true]
        learning_rate = 0.25";
    let place = Place::new();
    let results = place.run(&format!("{BASE}{text}")).unwrap();
    let axes: Vec<_> = results.axes.iter().map(|axis| &axis.name).collect();
    assert_eq!(axes, ["method", "flip", "learning-rate"]);
    let mut found = Vec::new();
    for run in results.cells.iter().flat_map(|cell| &cell.runs) {
        let model = load_model(run.model.as_ref().unwrap()).unwrap();
        let (how, flip) = (&model.provenance().training, model.provenance().reading.flip);
        assert_eq!([&how["learning-rate"], &how["pt.temperatures"]], ["0.25", "3"]);
        found.push(format!("{} {} {flip} {}", how["offsets"], how["sliding"], how["seed"]));
    }
    assert_eq!(
        found.join(", "),
        "dd 0.5 false 5, dd 0.5 false 2, dd 0.5 true 5, dd 0.5 true 2, \
         aa 1 false 5, aa 1 false 2, aa 1 true 5, aa 1 true 2"
    );
    assert_eq!(levels(&results)[1], "plain true 0.25");
}

#[test]
fn a_mistake_is_named_with_its_line_before_anything_is_written() {
    for (text, message) in [
        (
            "learning-rat = 1",
            "line 4: there is no key 'learning-rat'; the nearest is 'learning-rate'",
        ),
        ("sedes = 3", "line 4: there is no key 'sedes'; the nearest is 'seeds'"),
        ("[ais]\nchains = 1", "line 5: option 'ais.chains' must be between 2"),
        ("[grid]\nl2 = [\n0.1,\n-1]", "line 7: option 'l2' must be at least 0"),
        ("[grid]\nl2 = []", "line 5: axis 'l2' is empty"),
        ("[grid]\nl2 = [1, 1]", "line 5: axis 'l2' has '1' twice"),
        ("[grid]\nhidden = [1, 3]", "line 5: 'hidden' is already set on line 2"),
        ("[grid]\nseeds = 3", "line 5: 'seeds' holds for the whole study"),
        ("[grid]\nl1 = [1]\n[variants.a.b]\nl1 = 2", "line 7: 'l1' is already set on line 5"),
        ("[variants.fast]\nl1 = 2", "line 5: 'l1' must be a table, as in [variants.fast.NAME]"),
        ("[variants.value.a]", "line 4: axis 'value' has the name of another column"),
        ("batch_size = 2\nbatch-size = 3", "line 5: 'batch-size' is already set on line 4"),
        ("l2 = [0.1, 0.2]", "line 4: 'l2' takes one value here"),
        ("l2 = 2026-01-02", "line 4: 'l2' cannot hold a TOML datetime"),
        ("monitor = ['exact', 'norm']", "line 4: option 'monitor' must be a list of"),
        ("\nsampler = pcd", "line 5: this is not valid TOML"),
        ("seeds = 0", "line 4: 'seeds' must be at least 1"),
        ("seeds = [1, 1]", "line 4: 'seeds' has 1 twice"),
        ("seeds = [1]\nseed = 2", "line 5: 'seed' is the first"),
        ("version = 2", "line 4: the study file has version 2"),
        ("threads = 2", "line 4: 'threads' depends on the machine"),
        ("[grid]\nepochs = ['auto', 2]", "line 3 (updates = 20), line 5 (epochs = 2): options"),
        ("monitor = 'gap'", "line 4 (monitor = gap): monitor 'gap'"),
        ("valid = 'shifter'", "line 4 (valid = shifter): the validation data"),
        ("valid = 'absent.csv'", "line 4: "),
    ] {
        let place = Place::new();
        let error = place.run(&format!("{BASE}{text}")).unwrap_err().to_string();
        assert!(error.contains("study.toml: ") && error.contains(message), "{text}: {error}");
        assert!(!place.path("out").exists());
    }
    assert!(Place::new().run("hidden = 2").unwrap_err().to_string().contains("'data' must name"));
}

#[test]
fn an_absurd_grid_is_refused_as_it_is_read() {
    let values = format!("{:?}", (1..=900).collect::<Vec<_>>());
    let axes = ["l1", "l2", "chains", "batch-size", "learning-rate", "gibbs-steps", "fpcd.rate"];
    let grid = axes.map(|name| format!("{name} = {values}\n")).concat();
    for text in [format!("[grid]\n{grid}"), format!("seeds = {}", i64::MAX)] {
        let error = Place::new().study(&format!("{BASE}{text}")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
    }
}

#[test]
fn a_file_from_windows_is_the_same_study() {
    let (place, text) = (Place::new(), format!("{BASE}[grid]\nl2 = [0, 1]\n"));
    let windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(place.run(&windows).unwrap(), place.run(&text).unwrap());
}

#[test]
fn an_override_wins_over_the_file_wherever_it_sets_that_key() {
    let place = Place::new();
    let text = "[grid]\nl2 = [0, 1]\n[variants.size]\nsmall = {}\nlarge = { hidden = 9 }";
    let mut study = place.study(&format!("{BASE}{text}")).unwrap();
    for (key, text) in [("l2", "0.5"), ("hidden", "3"), ("seed", "10"), ("seeds", "2")] {
        study.set(key, text).unwrap();
    }
    let results = study.run(place.path("out"), None).unwrap();
    assert_eq!(levels(&results), ["small", "large"]);
    for cell in &results.cells {
        assert_eq!([&cell.settings["l2"], &cell.settings["hidden"]], ["0.5", "3"]);
        assert_eq!(cell.runs.iter().map(|run| run.seed).collect::<Vec<_>>(), [10, 11]);
    }
}

#[test]
fn data_lies_beside_the_file_unless_a_folder_is_named() {
    let place = Place::new();
    place.write("rows.csv", "0,1\n1,0\n");
    place.write("elsewhere/rows.csv", "0,1\n1,0\n1,1\n");
    let mut study = place.study("data = 'rows.csv'\nupdates = 1").unwrap();
    assert_eq!(study.run(place.path("out"), None).unwrap().cells[0].rows, 2);
    study.set_data_dir(place.path("elsewhere"));
    assert_eq!(study.run(place.path("out"), None).unwrap().cells[0].rows, 3);
}

#[test]
fn every_study_of_the_manual_is_sound() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/studies");
    let files: Vec<_> = folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).collect();
    assert!(!files.is_empty());
    for file in files {
        let (mut study, place) = (Study::read(&file).unwrap(), Place::new());
        // A stand-in for MNIST, and one update, show that each cell's options also fit together.
        let brief =
            "data=shifter:4 valid=shifter:4 seeds=1 updates=1 epochs=auto ais.temperatures=2";
        for (key, text) in brief.split(' ').filter_map(|pair| pair.split_once('=')) {
            study.set(key, text).unwrap();
        }
        let results = study.run(place.path("out"), None).unwrap();
        assert!(results.cells.iter().all(|cell| cell.runs[0].model.is_some()), "{file:?}");
    }
}
