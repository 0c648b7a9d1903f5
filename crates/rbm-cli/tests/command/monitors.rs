use crate::{Folder, images};

const TRAIN: &str = "train bars-and-stripes:3 --hidden 4 --updates 250";

#[test]
fn a_log_ends_with_what_eval_finds_and_the_model_is_the_same_without_it() {
    let folder = Folder::new();
    folder.ok(&format!("{TRAIN} -o plain"));
    let flags = "--valid shifting-bar --monitor exact,gap --monitor-every 100 --log log.csv";
    let found = folder.json(&format!("{TRAIN} {flags} -o watched"));
    assert_eq!(folder.read("plain"), folder.read("watched"));

    let [train, valid] = ["bars-and-stripes:3", "shifting-bar"]
        .map(|data| folder.json(&format!("eval plain {data}"))["log_likelihood"].clone());
    assert_eq!(found["exact_log_likelihood"], train);
    let log = String::from_utf8(folder.read("log.csv")).unwrap();
    let starts: Vec<_> = log.lines().map(|line| line.split(',').next().unwrap()).collect();
    assert_eq!(starts, ["updates", "0", "100", "200", "250"]);
    assert!(log.contains(&format!("\n250,{train},{valid},")), "{log}");
}

#[test]
fn validation_rows_are_read_like_the_training_rows() {
    let folder = Folder::new();
    folder.write("images", images());
    let found = folder.json("train images --flip --valid images --updates 50 -o model");
    assert_eq!(found["free_energy_gap"], 0.0);
}

#[test]
fn a_log_replaces_neither_an_input_nor_the_model() {
    let folder = Folder::new();
    folder.write("rows.csv", "0,1\n1,0\n");
    folder.fails("train rows.csv --log rows.csv -o model", 2, "is an input too");
    folder.fails("train shifting-bar:2 --valid rows.csv --log rows.csv -o model", 2, "an input");
    folder.fails("train shifting-bar:2 --valid rows.csv -o rows.csv", 2, "is an input too");
    folder.fails("train rows.csv --log model -o ./model", 2, "the same file");
    folder.fails("train rows.csv --monitor-every 5 -o model", 2, "needs --log");
    assert_eq!(folder.read("rows.csv"), b"0,1\n1,0\n");
}

#[test]
fn what_the_watch_says_is_a_note_and_part_of_the_json() {
    let folder = Folder::new();
    let train = "train shifting-bar --learning-rate 50 --schedule constant --updates 500 -o model";
    let found = folder.json(&format!("{train} --watch on"));
    let event = &found["events"][0];
    assert_eq!(found["notes"][0], event["message"]);
    assert_eq!((event["updates"].as_u64(), event["kind"].as_str()), (Some(500), Some("kept-best")));
    let note = format!("note: {}\n", event["message"].as_str().unwrap());
    assert!(folder.ok(&format!("{train} --watch on")).stderr.contains(&note));
    assert_eq!(folder.json(&format!("{train} --watch off"))["events"], serde_json::json!([]));
}

#[test]
#[cfg(target_os = "linux")]
fn a_log_that_cannot_be_written_is_a_note_and_costs_no_model() {
    let folder = Folder::new();
    folder.ok(&format!("{TRAIN} -o plain"));
    let found = folder.json(&format!("{TRAIN} --log /dev/full -o full"));
    assert!(found["notes"].to_string().contains("cannot write /dev/full"), "{found}");

    // The model fits under this limit, and the log outgrows it on the way.
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -f 16; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_rbm")]);
    shell.args(format!("{TRAIN} --log log.csv --monitor-every 1 -o cut").split(' '));
    let call = crate::Call::from(shell.current_dir(folder.0.path()).output().unwrap());
    assert_eq!(call.stderr.matches("note: cannot write log.csv").count(), 1, "{call:?}");
    assert!([folder.read("full"), folder.read("cut")] == [0; 2].map(|_| folder.read("plain")));
}

#[test]
fn a_measure_that_would_break_a_time_budget_is_left_out_with_a_note() {
    let folder = Folder::new();
    for (measure, flags, name) in [
        ("ais", "--hidden 20 --ais.temperatures 100000000", "ais_log_likelihood"),
        ("exact", "--hidden 40 --exact.max-seconds 1e9", "exact_log_likelihood"),
    ] {
        let monitors = format!("--valid 0.1 --monitor {measure},weight-norm {flags}");
        let found = folder.json(&format!("train shifting-bar:60 --time 1 {monitors} -o m"));
        assert!(found["notes"].to_string().contains(&format!("{name} is left out")), "{found}");
        assert!(!found.to_string().contains("valid_log") && found[name].is_null(), "{found}");
        assert!(found["weight_norm"].is_f64());
    }
}

#[test]
fn validation_rows_get_their_likelihood_where_exact_is_not_automatic() {
    let folder = Folder::new();
    // The first log Z is a sum, and the second an estimate.
    for (side, is_exact) in [(21, true), (30, false)] {
        let train = format!("train shifting-bar:{side}:5 --hidden {side} --updates 3000 -o m");
        let found = folder.json(&format!("{train} --valid shifting-bar:{side}:4"));
        let truth = folder.json(&format!("eval m shifting-bar:{side}:4 --method exact"));
        let [value, error] = ["", "_std_error"]
            .map(|end| found[format!("valid_log_likelihood{end}")].as_f64().unwrap());
        let miss = (value - truth["log_likelihood"].as_f64().unwrap()).abs();
        assert!((error == 0.0) == is_exact && miss < 4.0 * error + 1e-9, "{found} {truth}");
    }
    let call = folder.ok("train shifting-bar:30 --hidden 30 --updates 50 --valid 0.1 -o m");
    assert!(call.stdout.contains("valid log likelihood"), "{call:?}");
}
