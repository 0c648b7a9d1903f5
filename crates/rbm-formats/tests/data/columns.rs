//! Which columns are units, in a first file and in one that follows it.

use rbm_data::Dataset;

use crate::{as_csv, options, read_with, rows};

const TABLE: &str = "id,kind,a,b,count\n1,dog,0,1,2.5\n2,Cat,1,1,1\n3,cat,0,0,0\n";
const ALL: &str = "labels=id two-valued=kind weight-column=count";

fn read(text: &str, settings: &str) -> Dataset {
    read_with(text, &options(settings)).unwrap()
}

fn following(first: &Dataset, text: &str) -> rbm_core::Result<Dataset> {
    read_with(text, &options("").following(first.reading()))
}

#[test]
fn options_choose_units_labels_and_weights() {
    let data = read(TABLE, ALL);
    assert_eq!(rows(&data), [[1.0, 0.0, 1.0], [0.0, 1.0, 1.0], [0.0; 3]]);
    assert_eq!(data.weights().unwrap(), [2.5, 1.0, 0.0]);
    assert_eq!(as_csv(&data), TABLE.replace("cat", "Cat"));
    assert_eq!(rows(&read(TABLE, "columns=2-4")), rows(&data));
    assert_eq!(read(TABLE, "columns=b,A").reading().column_names, ["b", "a"]);
}

#[test]
fn a_wrong_choice_names_its_cause() {
    for (settings, message) in [
        ("columns=kinds", "the nearest is \"kind\""),
        ("columns=4-6", "4-6 is not among the columns 1-5"),
        ("columns=a two-valued=id", "line 4: column 1 (\"id\"): \"3\" is neither \"1\" nor \"2\""),
        ("columns=a weight-column=kind", "line 2: column 2 (\"kind\"): a weight must be a number"),
        ("labels=all", "no column is left"),
        ("columns=a,b image-shape=3x3", "not pictures of 3×3"),
        ("array=x", "does not apply to a text file"),
    ] {
        let error = read_with(TABLE, &options(settings)).unwrap_err().to_string();
        assert!(error.contains(message), "{settings}: {error}");
    }
}

#[test]
fn a_later_file_is_read_by_names_or_else_by_places() {
    let first = read(TABLE, ALL);
    for text in ["B,extra,kind,a\n1,0,DOG,0\n", "9,dog,0,1,1\n", "dog,0,1\n", "1,0,1\n"] {
        assert_eq!(rows(&following(&first, text).unwrap()), [[1.0, 0.0, 1.0]], "{text}");
    }
    assert_eq!(following(&first, "kind,a,b\ndog,?,\n").unwrap().missing(), 2);
    for (text, message) in
        [("a,b\n0,1\n", "\"kind\" is not in"), ("kind,a,b\nowl,0,1\n", "neither")]
    {
        assert!(following(&first, text).unwrap_err().to_string().contains(message));
    }
}

#[test]
fn a_sparse_file_takes_its_width_and_first_index_from_the_earlier_one() {
    let first = read("1 0:1 3:1\n2 1:1\n", "two-valued=label");
    assert_eq!(rows(&following(&first, "2 1:1\n").unwrap()), [[0.0, 1.0, 0.0, 0.0, 1.0]]);
    let error = following(&first, "2 4:1\n").unwrap_err().to_string();
    assert!(error.contains("line 1: feature 4 is not among the model's, 0 to 3"), "{error}");
}

#[test]
fn transposition_is_remembered_where_the_size_agrees() {
    let first = read("0,1,1\n1,1,0\n", "transpose=on");
    for text in ["0,1,0\n1,1,0\n", "0,1\n1,1\n0,0\n"] {
        assert_eq!(rows(&following(&first, text).unwrap()), [[0.0, 1.0], [1.0; 2], [0.0; 2]]);
    }
}
