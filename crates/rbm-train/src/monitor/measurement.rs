//! What a monitor finds, and the form in which a checkpoint keeps it.

use std::collections::BTreeMap;

/// One number that a monitor found.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Measurement {
    /// The updates that had been made.
    pub updates: u64,
    /// What was measured, as in the log: `exact_log_likelihood`, `exact_valid_log_likelihood`,
    /// `ais_log_likelihood`, `ais_valid_log_likelihood`, `weight_norm`, `reconstruction_error`,
    /// `pseudo_likelihood`, `free_energy_gap` or `valid_log_likelihood`.
    pub name: &'static str,
    /// The number.
    pub value: f64,
    /// Its standard error, if it is an estimate.
    pub std_error: Option<f64>,
}

/// Each measure's values: the updates, then the bits of the value and of its error or of NaN.
pub(crate) type Measured = BTreeMap<String, Vec<u64>>;

/// The measurements under these names, in the order in which a monitor of them makes them.
pub(crate) fn recall(
    measured: &Measured,
    names: impl Iterator<Item = &'static str>,
) -> Vec<Measurement> {
    let of_name = |name: &'static str| {
        let words = measured.get(name).map_or(&[][..], Vec::as_slice);
        words.as_chunks().0.iter().map(move |&[updates, value, error]| {
            let std_error = Some(f64::from_bits(error)).filter(|error| !error.is_nan());
            Measurement { updates, name, value: f64::from_bits(value), std_error }
        })
    };
    let mut all: Vec<_> = names.flat_map(of_name).collect();
    all.sort_by_key(|measurement| measurement.updates);
    all
}
