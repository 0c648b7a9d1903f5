//! Named columns in memory are read as a file with a header is.

use rbm_data::options_like;
use rbm_formats::{Column, data_from_columns};

use crate::{as_csv, assert_fails, options, read_with, types, words};

fn of_words(name: &str, cells: &[&str]) -> Column {
    let codes = (0..cells.len()).map(|code| code as f64).collect();
    Column::of_codes(name, codes, cells.iter().map(|&it| it.into()).collect())
}

#[test]
fn columns_give_the_data_set_of_the_same_table_in_a_file() {
    let columns = [
        of_words("who", &["ann", "bob", "cy"]),
        Column::of_numbers("height", vec![1.6, f64::NAN, 1.85]),
        of_words("town", &["Ulm", "Bonn", "Ulm"]),
    ];
    let (text, options) = (
        "who,height,town\nann,1.6,Ulm\nbob,NA,Bonn\ncy,1.85,Ulm\n",
        options("types=auto labels=who"),
    );
    let (data, file) =
        (data_from_columns(&columns, &options).unwrap(), read_with(text, &options).unwrap());
    assert_eq!((as_csv(&data), types(&data)), (text.into(), "real categorical".into()));
    assert_eq!((data.reading(), data.notes()), (file.reading(), file.notes()));
}

#[test]
fn a_number_is_the_level_that_it_spells_and_not_a_code() {
    let first = read_with("rooms\n1\n2\nmany\n", &options("categorical=all header=on")).unwrap();
    for column in [of_words("rooms", &["2", "1"]), Column::of_numbers("rooms", vec![2.0, 1.0])] {
        let later = data_from_columns(&[column], &options_like(&first, &options(""))).unwrap();
        assert_eq!(words(&later), ["2", "1"]);
    }
}

#[test]
fn columns_that_make_no_table_are_refused() {
    let (short, long) = (Column::of_numbers("a", vec![1.0]), Column::of_numbers("b", vec![1.0; 2]));
    assert_fails(data_from_columns(&[short, long], &options("")), "\"b\" has 2 cells");
    let coded = Column::of_codes("c", vec![1.0], vec!["x".into()]);
    assert_fails(data_from_columns(&[coded], &options("")), "1 is not the code of one of 1 words");
}
