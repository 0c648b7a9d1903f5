use std::fs;
use std::ops::ControlFlow;
use std::path::Path;

use rbm_core::{ErrorKind, Progress};
use rbm_formats::load_model;
use rbm_study::{Results, RunState};

use crate::{BASE, Place};

/// Runs a study, and returns how many runs that took.
fn runs_done(place: &Place, text: &str) -> (u64, Results) {
    let mut total = 0;
    let note = |progress: Progress| {
        total = progress.total;
        ControlFlow::Continue(())
    };
    let results = place.study(text).unwrap().run_with_progress(place.path("out"), None, note);
    (total / 1000, results.unwrap())
}

#[test]
fn only_runs_without_a_sound_record_are_done_again() {
    let (place, text) = (Place::new(), format!("{BASE}seeds = 4"));
    let (done, whole) = runs_done(&place, &text);
    let table = place.read("out/table.csv");
    assert_eq!((done, runs_done(&place, &text).0), (4, 0));

    let record =
        |at: usize| whole.cells[0].runs[at].model.clone().unwrap().with_file_name("result.json");
    fs::remove_file(record(1)).unwrap();
    assert_eq!(Results::read(place.path("out")).unwrap().cells[0].runs[1].state, RunState::Missing);
    fs::write(record(2), "{\"state\":\"fini").unwrap();
    assert_eq!(runs_done(&place, &text), (2, whole));
    assert_eq!(place.read("out/table.csv"), table);
}

#[test]
fn a_changed_study_keeps_the_runs_that_still_fit_and_no_others() {
    let place = Place::new();
    let text = |rest: &str| format!("data = 'rows.csv'\nupdates = 5\nhidden = 2\n{rest}");
    place.write("rows.csv", "0,1\n1,0\n");
    for (rest, done, others) in [
        ("seeds = 2", 2, 0),
        ("seeds = 3\ntitle = 'More'", 1, 0),
        ("seeds = 3\n[grid]\nl1 = [0, 0.5]", 3, 0),
        ("seeds = 3\nmonitor-every = 2", 3, 6),
    ] {
        let (found, results) = runs_done(&place, &text(rest));
        assert_eq!((found, results.other_runs), (done, others), "{rest}");
    }
    place.write("rows.csv", "0,1\n1,1\n");
    assert_eq!(runs_done(&place, &text("seeds = 2")).0, 2);

    let fresh = Place::new();
    fresh.write("rows.csv", "0,1\n1,1\n");
    fresh.run(&text("seeds = 2")).unwrap();
    assert_eq!(place.read("out/table.csv"), fresh.read("out/table.csv"));
}

#[test]
fn a_failed_run_loses_no_other_and_is_tried_again() {
    let (place, text) = (Place::new(), format!("{BASE}[grid]\nlearning-rate = [1e39, 0.1]"));
    let results = place.run(&text).unwrap();
    let RunState::Failed(error) = &results.cells[0].runs[0].state else { panic!("{results:?}") };
    assert!(error.contains("diverged"), "{error}");
    let summary = place.read("out/summary.csv");
    assert!(summary.contains("\n1e39,,0,1,,,,,,,,\n0.1,exact_log_likelihood,1,0,"), "{summary}");
    assert_eq!(runs_done(&place, &text).0, 1);
}

#[test]
fn cancelling_stops_every_thread_and_leaves_no_stale_table() {
    let place = Place::new();
    place.run(BASE).unwrap();
    let mut study = place.study(&format!("{BASE}seeds = 3")).unwrap();
    study.set("updates", "1000000000000").unwrap();
    let outcome = study.run_with_progress(place.path("out"), Some(2), |_| ControlFlow::Break(()));
    assert_eq!(outcome.unwrap_err().kind(), ErrorKind::Cancelled);
    let results = Results::read(place.path("out")).unwrap();
    assert!(results.cells[0].runs.iter().all(|run| run.state == RunState::Missing));
    assert!(!place.path("out/table.csv").exists());
}

#[test]
fn files_that_no_study_wrote_are_left_alone() {
    for (name, text, message) in [
        ("out/table.csv", "mine", "no study wrote"),
        ("out/study.json", "{\"version\": 1}", "no study wrote"),
        ("out/study.json", "{\"version\": 2}", "has version 2"),
    ] {
        let place = Place::new();
        place.write(name, text);
        let error = place.run(BASE).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
        assert_eq!(place.read(name), text);
    }
}

#[test]
fn a_folder_of_version_1_can_be_read() {
    let results =
        Results::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/version-1")).unwrap();
    assert_eq!((results.title.as_str(), results.other_runs), ("Two rates", 0));
    assert_eq!(results.axes[0].levels, ["0", "1e39"]);
    assert_eq!(results.measures(), ["exact_log_likelihood", "ais_log_likelihood"]);
    let [still, diverged] = &results.cells[..] else { panic!() };
    assert_eq!((still.rows, still.settings["data"].as_str()), (2, "shifting-bar:2"));
    // The model stays two fair coins.
    let last = still.summary("exact_log_likelihood").unwrap().last;
    assert!((last.mean - 0.25f64.ln()).abs() < 1e-12 && last.updates == 2);
    assert!(still.runs[0].curve("ais_log_likelihood")[0].std_error.is_some());
    assert_eq!(load_model(still.runs[0].model.as_ref().unwrap()).unwrap().weights(), [0.0; 2]);
    assert!(matches!(diverged.runs[0].state, RunState::Failed(_)));
}

#[test]
fn runs_keep_the_names_that_the_first_release_gave_them() {
    let place = Place::new();
    let text =
        "data = 'shifting-bar:3'\nhidden = 2\nupdates = 4\nlearning-rate = 0.1\nmonitor = 'exact'";
    place.run(text).unwrap();
    assert!(place.path("out/runs/9cf48e472233a838/result.json").exists());
}

#[test]
fn runs_of_the_default_recipe_never_count_as_those_of_plain_pcd() {
    let place = Place::new();
    let base = BASE.replace("updates = 20", "updates = 500");
    let (done, both) = runs_done(&place, &format!("{base}[grid]\nsampler = ['auto', 'pcd']"));
    let balancing = |cell: usize| {
        let model = load_model(both.cells[cell].runs[0].model.as_ref().unwrap()).unwrap();
        model.provenance().training["balance.steps"].clone()
    };
    assert!(done == 2 && balancing(0) != "0" && balancing(1) == "0");
    assert_eq!(runs_done(&place, &base).0, 0);
    let error = place.run(&format!("{base}sampler = 'pcd'")).unwrap_err();
    assert!(error.to_string().contains("give the study a new folder"), "{error}");
}
