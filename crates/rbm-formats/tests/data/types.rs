//! What `types auto` makes of each column, and what it says.

use rbm_core::Result;
use rbm_data::Dataset;

use crate::{as_csv, assert_fails, assert_notes, options, read_like, read_with, table, types};

/// Distinct for up to 1009 rows, evenly spread from 0 to 1008, and in no order.
fn spread(row: usize) -> usize {
    (row + 1) * 389 % 1009
}

fn auto(text: impl AsRef<[u8]>) -> Result<Dataset> {
    read_with(text, &options("types=auto"))
}

/// Reads a column of 600 such cells beside one of bits.
fn beside_bits(name: &str, cell: impl Fn(usize) -> String) -> Result<Dataset> {
    auto(table(&format!("ok,{name}"), 600, |row| format!("{},\"{}\"", row % 2, cell(row))))
}

type Cells = fn(usize) -> String;

#[test]
fn each_column_gets_the_type_that_its_cells_have() {
    let cases: [(&str, Cells, &str); 10] = [
        ("height", |row| format!("{}.5", spread(row)), "real"),
        ("uv_index", |row| (spread(row) % 40).to_string(), "real"),
        ("paid", |row| spread(row).to_string(), "real"),
        ("spent", |row| (row % 2 * spread(row)).to_string(), "binned"),
        ("wealth", |row| (spread(row) as f64 / 50.0).exp().to_string(), "binned"),
        ("grade", |row| (row % 3 + 10).to_string(), "categorical"),
        ("town", |row| format!("town {}", row % 40), "categorical"),
        ("area", |row| format!("{:05}", row / 100 * 1001), "categorical"),
        ("ZIP code", |row| (90_000 + spread(row) % 40).to_string(), "categorical"),
        ("smokes", |row| ["yes", "no", ""][row % 3].into(), "binary"),
    ];
    for (name, cell, wanted) in cases {
        let data = beside_bits(name, cell).unwrap();
        assert_eq!(types(&data), format!("binary {wanted}"), "{name}");
        assert_notes(&data, &[&format!("{name:?}")]);
        assert_eq!(as_csv(&read_like(&data, as_csv(&data)).unwrap()), as_csv(&data), "{name}");
    }
}

#[test]
fn identifiers_dates_and_free_text_label_the_rows_as_they_were_spelt() {
    let cases: [(&str, Cells, &str); 12] = [
        ("n", |row| (row + 500).to_string(), "identifiers"),
        ("customerID", |row| spread(row / 3).to_string(), "identifiers"),
        ("Order no.", |row| (7 * spread(row)).to_string(), "identifiers"),
        ("name", |row| format!("P{row}"), "identifiers"),
        ("account", |row| format!("{:06}", spread(row)), "identifiers"),
        ("day", |row| format!("2024-03-{:02}T10:00:00Z", row % 28 + 1), "dates"),
        ("day", |row| format!("{} Mar 2024", row % 28 + 1), "dates"),
        ("day", |row| (20_240_301 + row % 28).to_string(), "dates"),
        ("time", |row| format!("{}:30 PM", row % 12 + 1), "dates"),
        ("remark", |row| format!("came late, by {row} minutes"), "free text"),
        ("town", |row| format!("T{}", row % 300), "over 255 levels"),
        ("unused", |_| "NA".into(), "empty"),
    ];
    for (name, cell, reason) in cases {
        let data = beside_bits(name, cell).unwrap();
        assert_notes(&data, &["binary: \"ok\"", &format!("{reason}: {name:?}")]);
        assert_eq!(data.labels()[0].cells, Vec::from_iter((0..600).map(cell)), "{name}");
    }
    assert_fails(
        auto(table("name", 20, |row| format!("P{row}"))),
        "every column is empty, or holds",
    );
}

#[test]
fn numbers_with_slips_are_refused_and_never_become_levels() {
    let cases: [(Cells, &str); 5] = [
        (
            |row| if row == 7 { "lost".into() } else { spread(row).to_string() },
            "line 9: column 2 (\"x\"): \"lost\" is not a number",
        ),
        (
            |row| if row % 2 == 1 { "-".into() } else { (row % 50).to_string() },
            "\"-\" is not a number",
        ),
        (
            |row| if row == 7 { "inf".into() } else { format!("{row}.5") },
            "\"inf\" is not a finite number",
        ),
        (|row| format!("1,{:03}", row % 50), "\"1,000\" is not a plain number"),
        (|row| format!("{}.5%", row % 50), "\"0.5%\" is not a plain number"),
    ];
    cases.into_iter().for_each(|(cell, message)| assert_fails(beside_bits("x", cell), message));
    let grades = beside_bits("children", |row| ["0", "1", "2", "3+"][row % 4].into());
    assert_eq!(types(&grades.unwrap()), "binary categorical");
}

#[test]
fn an_option_overrules_the_choice() {
    let text = table("id,grade,x", 30, |row| format!("{},{},{}.5", row + 1, row % 3, spread(row)));
    for (settings, wanted) in [
        ("", "categorical real"),
        ("real=grade binned=x", "real binned"),
        ("labels=x categorical=id", "categorical categorical"),
        ("columns=x,id", "real real"),
    ] {
        let data = read_with(&text, &options(&format!("types=auto {settings}"))).unwrap();
        assert_eq!(types(&data), wanted, "{settings}");
    }
}

#[test]
fn codes_of_zeros_and_ones_are_no_strings_of_bits() {
    let code = |row: usize| ["00000", "01100"][row % 2];
    let data =
        auto(table("", 30, |row| format!("P{row},{}.5,{}", spread(row), code(row)))).unwrap();
    assert_eq!(types(&data), "real categorical");
    assert_eq!(as_csv(&read_like(&data, "2.5,01100\n").unwrap()), "2.5,01100\n");
}

#[test]
fn a_nominal_attribute_of_arff_is_categorical_however_many_numbers_it_has() {
    let values = Vec::from_iter((0..30).map(|it| it.to_string())).join(",");
    let header = format!("@relation r\n@attribute a {{{values}}}\n@attribute b numeric\n@data");
    let text = table(&header, 300, |row| format!("{0},{0}", spread(row) % 30));
    assert_eq!(types(&auto(text).unwrap()), "categorical real");
}

#[test]
fn a_long_table_keeps_its_numbers_past_the_first_look_at_its_types() {
    let (rows, line) = (1100, |row| vec![format!("{}.25", spread(row)); 1000].join(","));
    let text = table("", rows, line);
    assert_eq!(as_csv(&auto(&text).unwrap()), text.trim_start());
}
