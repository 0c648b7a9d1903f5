//! How values become bits, and which are refused.

use rbm_data::{Binarize, DataOptions, Dataset, from_grey_levels, states_of};
use rbm_options::Options;

fn options(binarize: &str, flip: &str) -> DataOptions {
    let mut options = DataOptions::default();
    options.set("binarize", binarize).unwrap();
    options.set("flip", flip).unwrap();
    options
}

fn cells(data: &Dataset) -> Vec<f32> {
    (0..data.rows()).flat_map(|row| data.row(row)).collect()
}

#[test]
fn values_are_thresholded_or_kept_and_then_flipped() {
    for (binarize, flip, expected) in [
        ("threshold", "off", [1.0, 0.0, 0.0, 1.0]),
        ("threshold", "on", [0.0, 1.0, 1.0, 0.0]),
        ("none", "off", [1.0, 0.0, 0.5, 0.75]),
        ("sample", "on", [0.0, 1.0, 0.5, 0.25]),
    ] {
        let data = Dataset::from_values(&[1.0, 0.0, 0.5, 0.75], 2, &options(binarize, flip));
        let data = data.unwrap();
        assert_eq!(cells(&data), expected);
        assert_eq!(data.means(), [0, 1].map(|at| f64::from(expected[at] + expected[at + 2]) / 2.0));
    }
}

#[test]
fn grey_levels_are_thresholded_unless_told_otherwise() {
    let read = |options| cells(&from_grey_levels(vec![0, 127, 128, 255], 2, &options).unwrap());
    assert_eq!(read(options("auto", "off")), [0.0, 0.0, 1.0, 1.0]);
    assert_eq!(read(options("none", "on")), [1.0, 128.0 / 255.0, 127.0 / 255.0, 0.0]);
}

#[test]
fn binary_data_is_never_binarized_again() {
    let none = options("none", "off");
    for data in [
        Dataset::from_values(&[0u8, 1], 2, &none).unwrap(),
        from_grey_levels(vec![0, 1], 2, &none).unwrap(),
        from_grey_levels(vec![0, 255], 2, &none).unwrap(),
    ] {
        assert_eq!((cells(&data), data.reading().binarize), (vec![0.0, 1.0], None));
        assert!(states_of(&data, 0).is_ok());
    }
}

#[test]
fn a_stray_value_names_its_row_and_column() {
    for binarize in ["auto", "threshold", "sample", "none"] {
        for stray in [2.0, 255.0, -1.0, f64::INFINITY] {
            let data = Dataset::from_values(&[0.0, 1.0, stray, 0.0], 2, &options(binarize, "off"));
            let message = data.unwrap_err().to_string();
            assert!(message.starts_with(&format!("row 2: column 1: {stray} is not")), "{message}");
        }
    }
}

#[test]
fn values_that_make_no_table_are_refused() {
    let refusal = |values: &[u8], columns| {
        Dataset::from_values(values, columns, &DataOptions::default()).unwrap_err().to_string()
    };
    assert_eq!(refusal(&[0, 1, 1], 2), "row 2: expected 2 values, found 1");
    assert_eq!(refusal(&[], 2), "the data has no rows");
    assert_eq!(refusal(&[1], 0), "the data has no columns");
    assert!(refusal(&[1], usize::MAX).contains("past the limit"));
}

#[test]
fn sampled_bits_have_their_probabilities() {
    let (probabilities, rows) = ([0.0, 0.1, 0.5, 1.0], 10_000);
    let data = Dataset::from_values(&probabilities.repeat(rows), 4, &options("sample", "off"));
    let data = data.unwrap();
    let bits = states_of(&data, 1).unwrap().into_bits();
    for (column, p) in probabilities.into_iter().enumerate() {
        let mean = (0..rows).filter(|&row| bits.get(row, column)).count() as f64 / rows as f64;
        assert!((mean - p).abs() <= 5.0 * f64::sqrt(p * (1.0 - p) / rows as f64), "{mean}");
    }
    assert_eq!(bits, states_of(&data, 1).unwrap().into_bits());
    assert_ne!(bits, states_of(&data, 2).unwrap().into_bits());
}

#[test]
fn options_left_on_auto_follow_earlier_data() {
    let earlier = Dataset::from_values(&[0.5], 1, &options("sample", "on")).unwrap();
    let followed = DataOptions::default().following(earlier.reading());
    assert_eq!((followed.binarize, followed.flip), (Some(Binarize::Sample), Some(true)));
    let kept = options("none", "off").following(earlier.reading());
    assert_eq!((kept.binarize, kept.flip), (Some(Binarize::None), Some(false)));
}
