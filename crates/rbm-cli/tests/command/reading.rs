//! A model remembers how its data was read.

use std::fs::File;

use crate::{Call, Folder, images};

#[test]
fn the_command_says_when_it_thresholds_images() {
    let folder = Folder::new();
    folder.write("images", images());
    assert_eq!(folder.json("inspect images")["ones"], 11);
    for line in ["inspect images", "train images --updates 5 -o m", "eval m images"] {
        assert!(folder.ok(line).stderr.contains("thresholded"), "{line}");
    }
    let said = folder.ok("train images --updates 5 -o m --binarize threshold").stderr;
    assert!(said.lines().all(|line| line.starts_with("note: the fit is")), "{said}");
}

#[test]
fn eval_binarizes_as_training_did() {
    let folder = Folder::new();
    folder.write("images", images());
    folder.ok("train images --binarize sample --updates 200 -o m");
    let likelihood =
        |flags| folder.json(&format!("eval m images {flags}"))["log_likelihood"].clone();
    assert_eq!(likelihood(""), likelihood("--binarize sample"));
    assert_ne!(likelihood(""), likelihood("--binarize threshold"));

    folder.ok("train images --binarize none --updates 5 -o m");
    folder.fails("eval m images", 1, "only rows of bits have a likelihood");
}

#[test]
fn a_flipped_model_reads_and_writes_unflipped_rows() {
    let folder = Folder::new();
    folder.write("rows", "1,0,0\n".repeat(10));
    folder.ok("train rows --flip --updates 2000 --learning-rate 1 -o m");
    assert!(folder.json("eval m rows")["log_likelihood"].as_f64().unwrap() > -0.1);
    assert!(folder.json("eval m rows --flip=off")["log_likelihood"].as_f64().unwrap() < -5.0);
    assert!(folder.ok("sample m -n 100").stdout.matches("1,0,0\n").count() > 90);
}

#[test]
fn named_columns_are_matched_by_name() {
    let folder = Folder::new();
    folder.write("rows", "fever,cough,rash\n1,0,0\n1,1,0\n");
    folder.write("moved", "Rash, Fever, Cough\n0,1,0\n0,1,1\n");
    folder.write("bare", "1,0,0\n1,1,0\n");
    folder.write("other", "fever,cough,ache\n1,0,0\n");
    folder.ok("train rows --updates 100 -o m");
    let likelihood = |name| folder.json(&format!("eval m {name}"))["log_likelihood"].clone();
    assert_eq!(likelihood("moved"), likelihood("rows"));
    assert_eq!(likelihood("bare"), likelihood("rows"));
    let trained = folder.json("train rows --valid moved --updates 100 -o m");
    assert_eq!(trained["exact_valid_log_likelihood"], likelihood("rows"));
    folder.fails("eval m other", 1, "other: the model's column \"rash\" is not in the header");
}

#[test]
fn samples_carry_the_names_as_text_and_can_be_read_back() {
    let folder = Folder::new();
    folder.write("rows", "=1+x;a,\"b\";c\n1;0;0\n1;1;0\n");
    folder.ok("train rows --updates 10 -o m");
    folder.ok("sample m -n 4 -o drawn");
    assert!(folder.read("drawn").starts_with(b"'=1+x,\"a,\"\"b\"\"\",c\n"));
    assert_eq!(folder.json("eval m drawn")["rows"], 4);
}

#[test]
fn data_and_models_can_come_from_standard_input() {
    let folder = Folder::new();
    folder.write("rows", "0,1\n1,0\n");
    let fed = |line, name| {
        let input = File::open(folder.path(name)).unwrap();
        Call::from(folder.command(line).stdin(input).output().unwrap())
    };
    folder.ok("train rows --updates 5 -o m");
    assert_eq!(fed("train - --updates 5 -o piped", "rows").status, Some(0));
    assert_eq!(folder.read("piped"), folder.read("m"));
    assert!(fed("eval - rows --json", "m").stdout.contains("\"rows\":2"));
}
