//! The built-in data sets are those of the papers.

use std::collections::BTreeSet;

use rbm_core::ErrorKind;
use rbm_data::{DataOptions, built_in};
use rbm_options::Options;

fn rows_with(name: &str, options: &DataOptions) -> Vec<String> {
    let data = built_in(name, options).unwrap().unwrap();
    (0..data.rows()).map(|row| data.row(row).iter().map(f32::to_string).collect()).collect()
}

fn rows(name: &str) -> Vec<String> {
    rows_with(name, &DataOptions::default())
}

#[test]
fn bars_and_stripes_has_the_uniform_pictures_twice() {
    let mut small = rows("bars-and-stripes:2");
    small.sort();
    assert_eq!(small, ["0000", "0000", "0011", "0101", "1010", "1100", "1111", "1111"]);
    let usual = rows("bars-and-stripes");
    assert_eq!((usual.len(), BTreeSet::from_iter(&usual).len()), (32, 30));
}

#[test]
fn a_shifting_bar_wraps_around_and_can_be_flipped() {
    assert_eq!(rows("shifting-bar:4:2"), ["1100", "0110", "0011", "1001"]);
    let mut flipped = DataOptions::default();
    flipped.set("flip", "on").unwrap();
    assert_eq!(rows_with("shifting-bar:3", &flipped), ["011", "101", "110"]);
}

#[test]
fn shifter_has_every_pattern_under_each_rotation() {
    for width in [1, 3, 8] {
        let rotations = |bits: u32| {
            let pattern = format!("{bits:0width$b}");
            [(1, "100"), (0, "010"), (width - 1, "001")].map(|(left, label)| {
                format!("{pattern}{}{}{label}", &pattern[left..], &pattern[..left])
            })
        };
        let mut expected: Vec<_> = (0..1 << width).flat_map(rotations).collect();
        let mut found = rows(&format!("shifter:{width}"));
        expected.sort();
        found.sort();
        assert_eq!(found, expected);
    }
}

#[test]
fn a_size_that_cannot_be_is_refused() {
    for (name, kind) in [
        ("shifter:0", ErrorKind::InvalidOption),
        ("shifter:-1", ErrorKind::InvalidOption),
        ("shifting-bar:3:4", ErrorKind::InvalidOption),
        ("bars-and-stripes:2:2", ErrorKind::InvalidOption),
        ("bars-and-stripes:64", ErrorKind::TooLarge),
        ("shifter:18446744073709551615", ErrorKind::TooLarge),
    ] {
        assert_eq!(built_in(name, &DataOptions::default()).unwrap().unwrap_err().kind(), kind);
    }
    assert!(built_in("shifter.csv", &DataOptions::default()).is_none());
}
