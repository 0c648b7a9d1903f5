//! What a caller can say about how to read data.

use rbm_core::{Result, error};
use rbm_options::{Field, Options};

use crate::{Binarize, Dataset, Reading};

rbm_options::options! {
    /// How to read data.
    pub struct DataOptions {
        /// What becomes of values between 0 and 1. `auto` follows the model if there is one;
        /// otherwise it thresholds IDX images and refuses such values elsewhere.
        "binarize" binarize: Option<Binarize> = None;
        /// Exchange zeros and ones. `auto` follows the model if there is one.
        "flip" flip: Option<bool> = None;
        /// The height and width of a row as a picture, such as 28x28.
        "image-shape" image_shape: Option<[usize; 2]> = None;
        /// Which array of a file that holds several. FILE:NAME says the same.
        "array" array: Option<String> = None;
        /// The file's samples are its columns, or lie along its last axis. `auto` follows the
        /// model if there is one.
        "transpose" transpose: Option<bool> = None;
        /// Whether the first row of a text file holds names.
        "header" header: Option<bool> = None;
        /// The file's columns that are units, with commas between: names, numbers from 1, ranges
        /// such as 3-807 or 3-, or `all`. The others label the rows.
        "columns" columns: Option<String> = None;
        /// The file's columns that only label the rows, such as one that numbers them.
        "labels" labels: Option<String> = None;
        /// The file's columns of any two values, such as a class, that are units too. The value
        /// that sorts first is off.
        "two-valued" two_valued: Option<String> = None;
        /// The file's column that says how much each row counts.
        "weight-column" weight_column: Option<String> = None;
    }
    groups {
        #[doc(hidden)]
        earlier: EarlierReading,
    }
}

/// Earlier data that a file is to be read like. It has no options of its own.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EarlierReading {
    /// How it was read.
    pub reading: Reading,
    /// The number of its units, if that is known.
    pub units: Option<usize>,
}

impl Options for EarlierReading {
    fn visit(&mut self, _: &mut dyn FnMut(Field<'_>)) {}
}

impl DataOptions {
    /// These options, with those left on `auto` taken from how earlier data was read.
    ///
    /// If both have named columns, a file's are matched by name and put in the earlier order.
    #[must_use]
    pub fn following(&self, reading: &Reading) -> Self {
        let named = Some(reading.column_names.len()).filter(|&count| count > 0);
        let units = named.or(reading.layout.as_ref().map(|layout| layout.units.len()));
        Self {
            binarize: self.binarize.or(reading.binarize),
            flip: self.flip.or(Some(reading.flip)),
            earlier: EarlierReading { reading: reading.clone(), units },
            ..self.clone()
        }
    }
}

/// The options that read a further file as `earlier` was read, where `options` leave that open.
pub fn options_like(earlier: &Dataset, options: &DataOptions) -> DataOptions {
    let mut options = options.following(earlier.reading());
    options.earlier.units = Some(earlier.columns());
    options
}

/// Refuses those of these options that are set, since they mean nothing for `source`.
pub fn refuse_options(options: &DataOptions, names: &[&str], source: &str) -> Result<()> {
    let is_set = |value: &str| !["auto", "false"].contains(&value);
    match options.values().into_iter().find(|(name, value)| names.contains(name) && is_set(value)) {
        Some((name, _)) => Err(error!(InvalidOption, "option '{name}' does not apply to {source}")),
        None => Ok(()),
    }
}

/// The options that say what a file's columns are.
pub const COLUMN_OPTIONS: [&str; 4] = ["columns", "labels", "two-valued", "weight-column"];

/// Refuses the options that only a file's reader follows.
pub fn refuse_file_options(options: &DataOptions, source: &str) -> Result<()> {
    refuse_options(options, &["array", "transpose", "header"], source)?;
    refuse_options(options, &COLUMN_OPTIONS, source)
}
