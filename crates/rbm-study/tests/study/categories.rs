use std::ops::ControlFlow;

use rbm_formats::load_model;
use rbm_study::{Cell, Results};

use crate::Place;

/// With these lines a model keeps the frequencies that it starts from, and has no weights.
const STILL: &str =
    "hidden = 1\nupdates = 1\nlearning-rate = 0\ninitial-weights = 0\nmonitor = 'exact'\n";
/// With these it stays uniform.
const UNIFORM: &str = "initial-bias = 'zero'\noffsets = '00'\n";

fn last(cell: &Cell, measure: &str) -> f64 {
    cell.summary(measure).unwrap().last.mean
}

#[test]
fn categorical_columns_and_alphabets_are_axes_with_the_likelihoods_of_their_levels() {
    let place = Place::new();
    place.write("rows.csv", "kind,size,owner\nx,s,1\ny,m,0\nz,l,1\nx,xl,0\n");
    place.write("rows.fasta", ">one\nAC-\n>two\nAGG\n");
    for (text, states) in [
        ("data = 'rows.csv'\n[grid]\ncategorical = ['kind', ['kind', 'size']]", [6.0, 24.0]),
        ("data = 'rows.fasta'\n[grid]\nalphabet = ['dna', 'protein']", [125.0, 9261f64]),
    ] {
        let results = place.run(&format!("{STILL}{UNIFORM}valid = 0.5\n{text}")).unwrap();
        for (cell, states) in results.cells.iter().zip(states) {
            for measure in ["exact_log_likelihood", "exact_valid_log_likelihood"] {
                assert!((last(cell, measure) + states.ln()).abs() < 1e-9, "{text}: {measure}");
            }
        }
    }
}

#[test]
fn validation_rows_are_matched_by_their_words_and_reweighted_within_their_file() {
    let place = Place::new();
    place.write("rows.csv", &format!("kind,size\n{}y,m\nz,m\n", "x,s\n".repeat(6)));
    place.write("valid.csv", "size,kind\nm,z\nm,z\nm,z\ns,new\n");
    let text = "data = 'rows.csv'\nvalid = 'valid.csv'\ncategorical = 'all'\n[grid]\nreweight = ['auto', 0.9]";
    let results = place.run(&format!("{STILL}{text}")).unwrap();
    assert!(results.notes.iter().any(|note| note.contains("\"new\"")), "{:?}", results.notes);

    for (cell, share) in results.cells.iter().zip([0.75, 0.5]) {
        let model = load_model(cell.runs[0].model.as_ref().unwrap()).unwrap();
        let bias = model.bias(rbm_kernels::Layer::Visible);
        let log_p = |column: usize, word: &str| {
            let levels = model.provenance().reading.levels(column).unwrap();
            let own =
                Vec::from_iter(bias[3 * column..][..levels.len()].iter().map(|&it| f64::from(it)));
            own[levels.iter().position(|it| it == word).unwrap()]
                - own.iter().map(|it| it.exp()).sum::<f64>().ln()
        };
        let expected = share * (log_p(0, "z") + log_p(1, "m")) + (1.0 - share) * log_p(1, "s");
        assert!((last(cell, "exact_valid_log_likelihood") - expected).abs() < 1e-6);
        // Reweighting makes the six copies count as one row.
        assert_eq!((log_p(0, "x") - log_p(0, "z")).abs() < 1e-6, share == 0.5);
    }
}

#[test]
fn a_run_is_known_by_the_words_of_its_levels_and_not_by_the_threads() {
    let place = Place::new();
    let study = place
        .study(&format!("{STILL}data = 'rows.csv'\ncategorical = 'all'\nreweight = 0.8"))
        .unwrap();
    for (level, threads, others) in [("y", 1, 0), ("y", 2, 0), ("z", 2, 1)] {
        place.write("rows.csv", &format!("kind,size\nx,s\n{level},m\n"));
        assert_eq!(study.run(place.path("out"), Some(threads)).unwrap().other_runs, others);
    }
}

#[test]
fn a_categorical_run_that_was_cut_short_ends_as_one_that_was_not() {
    let model =
        |results: Results| load_model(results.cells[0].runs[0].model.as_ref().unwrap()).unwrap();
    let text = "data = 'rows.fasta'\nreweight = 0.7\nvalid = 0.25\nhidden = 3\nupdates = 300";
    let [whole, cut] = [false, true].map(|is_cut| {
        let place = Place::new();
        place.write("rows.fasta", ">a\nAC-U\n>b\nAGGU\n>c\nAC-U\n>d\nUCGA\n");
        let (study, out) = (place.study(text).unwrap(), place.path("out"));
        if is_cut {
            study.run_with_progress(&out, Some(1), |_| ControlFlow::Break(())).unwrap_err();
            let run = std::fs::read_dir(out.join("runs")).unwrap().next().unwrap().unwrap();
            assert!(run.path().join("checkpoint").exists());
        }
        (model(study.run(&out, Some(1)).unwrap()), place.read("out/table.csv"))
    });
    assert_eq!(whole, cut);
}
