//! Comparisons of numbers. NaN is close to nothing.

use std::fmt::Display;

/// Fails unless `found` is within `tolerance` of `expected`.
#[track_caller]
pub fn assert_close(found: f64, expected: f64, tolerance: f64, what: impl Display) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{what}: found {found}, expected {expected} ± {tolerance:e}"
    );
}

/// [`assert_close`] for every value of two lists, which must be equally long.
#[track_caller]
pub fn assert_all_close<T: Copy + Into<f64>>(
    found: &[T],
    expected: &[f64],
    tolerance: f64,
    what: impl Display,
) {
    assert_eq!(found.len(), expected.len(), "{what}: the number of values");
    for (at, (&found, &expected)) in found.iter().zip(expected).enumerate() {
        assert_close(found.into(), expected, tolerance, format_args!("{what}, value {at}"));
    }
}
