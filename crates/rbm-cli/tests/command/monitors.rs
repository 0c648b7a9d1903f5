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
