//! How the values of a file or an array became the states of units.

use std::collections::BTreeMap;
use std::sync::Arc;

use rbm_core::{Result, ensure};

use crate::kinds::check_kinds;
use crate::{Alignment, ColumnKind};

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

rbm_options::choices! {
    /// How off and on are spelt.
    #[derive(Default)]
    pub enum Coding {
        /// 0 and 1.
        #[default]
        Bits = "0/1",
        /// −1 and 1.
        Spins = "-1/1",
        /// `false` and `true`.
        Truth = "false/true",
        /// `n` and `y`.
        Letters = "n/y",
        /// `no` and `yes`.
        Answers = "no/yes",
    }
}

/// The words for off and on.
pub fn words_of(coding: Coding) -> [&'static str; 2] {
    match coding {
        Coding::Bits => ["0", "1"],
        Coding::Spins => ["-1", "1"],
        Coding::Truth => ["false", "true"],
        Coding::Letters => ["n", "y"],
        Coding::Answers => ["no", "yes"],
    }
}

/// How a data set was read. A model remembers this of its training data.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Reading {
    /// What became of values between 0 and 1, if there were any.
    pub binarize: Option<Binarize>,
    /// What the values were divided by, if they were.
    pub scale: Option<f64>,
    /// Whether zeros and ones were exchanged.
    pub flip: bool,
    /// The height and width of a row as a picture, if it is one.
    pub image_shape: Option<[usize; 2]>,
    /// The name of each column. It is empty if the data had no header.
    pub column_names: Vec<String>,
    /// How off and on were spelt.
    pub coding: Coding,
    /// The words for off and on of each column that spelt them otherwise, such as a class.
    pub own_words: BTreeMap<usize, [String; 2]>,
    /// The share of agreeing cells by which the rows were reweighted, if they were.
    pub reweight: Option<f64>,
    /// Empty if all columns are binary.
    #[doc(hidden)]
    pub kinds: Arc<[ColumnKind]>,
    #[doc(hidden)]
    pub alignment: Option<Arc<Alignment>>,
    #[doc(hidden)]
    pub layout: Option<Arc<Layout>>,
    #[doc(hidden)]
    pub file: Arc<FileOptions>,
}

impl Reading {
    /// The words for off and on in a column, before any flip.
    pub fn words(&self, column: usize) -> [&str; 2] {
        let own = self.own_words.get(&column);
        own.map_or(words_of(self.coding), |[off, on]| [off, on])
    }
}

/// The [`DataOptions`](crate::DataOptions) of these names. They hold for a later file only if it
/// is of their kind.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs)]
pub struct FileOptions {
    pub array: Option<String>,
    pub encoding: Option<String>,
    pub comments: Option<bool>,
    pub keep_blank_rows: Option<bool>,
}

/// Where the units stood in a file that was more than plain rows of them.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Layout {
    /// Whether the samples were its columns.
    pub transposed: bool,
    /// The number of its columns.
    pub width: usize,
    /// The column of each unit.
    pub units: Vec<usize>,
    /// The column of the rows' weights, and its name.
    pub weights: Option<(usize, String)>,
    /// If it was LIBSVM, the number of its first feature: 0 or 1.
    pub first_index: Option<usize>,
}

/// Refuses a reading that is not of this many columns.
pub fn check_reading(reading: &Reading, units: usize) -> Result<()> {
    check_kinds(reading, units)?;
    let names = reading.column_names.len();
    ensure!(
        names == 0 || names == units,
        ShapeMismatch,
        "{names} column names do not fit {units} visible units"
    );
    ensure!(
        reading.own_words.keys().all(|&column| column < units)
            && reading.layout.as_ref().is_none_or(|layout| layout.units.len() == units),
        ShapeMismatch,
        "the reading describes other columns than these {units} visible units"
    );
    if let Some([height, width]) = reading.image_shape {
        ensure!(
            height.checked_mul(width) == Some(units),
            ShapeMismatch,
            "{units} visible units are not a picture of {height}×{width}"
        );
    }
    Ok(())
}
