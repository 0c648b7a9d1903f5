//! How values become the states of units.

rbm_options::choices! {
    /// What becomes of values between 0 and 1.
    pub enum Binarize {
        /// A value above one half is a one.
        Threshold = "threshold",
        /// A value is the probability of a one, drawn afresh at every use.
        Sample = "sample",
        /// Values stay probabilities. They can be trained on, but have no likelihood.
        None = "none",
    }
}

rbm_options::options! {
    /// How to read data.
    pub struct DataOptions {
        /// What becomes of values between 0 and 1. `auto` follows the model if there is one;
        /// otherwise it thresholds IDX images and refuses such values elsewhere.
        "binarize" binarize: Option<Binarize> = None;
        /// Exchange zeros and ones. `auto` follows the model if there is one.
        "flip" flip: Option<bool> = None;
    }
}

impl DataOptions {
    /// These options, with those left on `auto` taken from how earlier data was read.
    #[must_use]
    pub fn following(&self, reading: &Reading) -> Self {
        Self {
            binarize: self.binarize.or(reading.binarize),
            flip: self.flip.or(Some(reading.flip)),
        }
    }
}

/// How a data set was read. A model remembers this of its training data.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// What became of values between 0 and 1, if there were any.
    pub binarize: Option<Binarize>,
    /// Whether zeros and ones were exchanged.
    pub flip: bool,
    /// The height and width of a row as a picture, if it is one.
    pub image_shape: Option<[usize; 2]>,
    /// The name of each column. It is empty if the data had no header.
    pub column_names: Vec<String>,
}
