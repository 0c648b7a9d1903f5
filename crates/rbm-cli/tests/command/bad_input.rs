//! Bad input gives one message that names the place, and loses nothing.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};

use crate::{Folder, images};

#[test]
fn bad_training_input_leaves_the_output_as_it_was() {
    let folder = Folder::new();
    let mut gzip = GzEncoder::new(Vec::new(), Compression::default());
    gzip.write_all(&images()).unwrap();
    folder.write("cut.gz", &gzip.finish().unwrap()[..30]);
    folder.write("cut.idx", &images()[..30]);
    folder.write("ragged.csv", "0,1,1\n1,0\n");
    folder.write("stray.csv", "0,1,1\n1,255,0\n");
    folder.write("m", "earlier work");
    for (arguments, status, message) in [
        ("cut.gz", 1, "cut.gz: the gzip file is truncated"),
        ("cut.idx", 1, "cut.idx: the IDX file is truncated: it ends in row 3 of 4"),
        ("ragged.csv", 1, "ragged.csv: line 2: expected 3 values"),
        ("stray.csv", 1, "stray.csv: line 2: column 2: 255 is not 0 or 1"),
        ("absent.csv", 1, "absent.csv: "),
        ("-", 1, "standard input: the file is empty"),
        ("bars-and-stripes:99", 1, "past the limit"),
        ("shifter --hidden 0", 2, "'hidden' must be between 1 and"),
    ] {
        folder.fails(&format!("train {arguments} -o m"), status, message);
        assert_eq!(folder.read("m"), b"earlier work");
    }
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 5);
}

#[test]
fn a_model_that_is_damaged_or_does_not_fit_is_named() {
    let folder = Folder::new();
    folder.ok("train shifting-bar:9 --updates 1 -o m");
    let whole = folder.read("m");
    folder.write("cut", &whole[..whole.len() - 1]);
    folder.write("rows", "0,1\n");
    folder.fails(
        "eval m rows",
        1,
        "rows: the model has 9 visible units, but the data has 2 columns",
    );
    folder.fails("eval rows m", 1, "rows: this is not a model");
    folder.fails("eval m m", 1, "m: this is a model, not data");
    folder.fails("inspect cut", 1, "cut: the model file is truncated");
    folder.fails("sample cut -n 1 -o rows", 1, "cut: the model file is truncated");
    assert_eq!(folder.read("rows"), b"0,1\n");
}

#[test]
fn an_output_that_cannot_be_written_is_found_before_the_work() {
    let folder = Folder::new();
    folder.ok("train shifter --updates 1 -o m");
    // Either run would take days.
    folder.fails("train shifter --updates 99999999999 -o absent/m", 1, "cannot write absent/m");
    folder.fails("sample m -n 1 --burn-in 99999999999 -o .", 1, "names a folder");
}

#[test]
fn an_input_is_never_the_output() {
    let folder = Folder::new();
    folder.write("rows", "0,1\n");
    folder.fails("train rows -o ./rows", 2, "is an input too");
    assert_eq!(folder.read("rows"), b"0,1\n");
}

#[test]
fn a_run_that_diverges_keeps_its_last_good_model_beside_the_output() {
    let folder = Folder::new();
    folder.write("m.safetensors", "earlier work");
    let line = "train shifter --learning-rate 1e38 -o m.safetensors";
    folder.fails(line, 1, "is saved as m.last-good.safetensors");
    assert_eq!(folder.read("m.safetensors"), b"earlier work");
    assert!(folder.json("eval m.last-good.safetensors")["log_z"].is_f64());
}

#[test]
fn an_exact_sum_that_would_take_too_long_says_what_to_use() {
    let folder = Folder::new();
    folder.ok("train shifting-bar:60 --hidden 60 --updates 1 -o m");
    folder.fails("eval m --method exact", 1, "use method 'guarded'");
}
