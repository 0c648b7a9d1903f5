//! Data sets in memory: the synthetic ones, binarization and batches. Knows nothing of files.
//!
//! This crate is internal. Only what the `rbm` crate re-exports is stable.

#![forbid(unsafe_code)]

mod alignment;
mod annotations;
mod array_types;
mod batches;
mod bins;
mod builder;
mod categories;
mod codes;
mod dataset;
mod decode;
mod kinds;
mod label;
mod names;
mod numbers;
mod options;
mod reading;
mod recode;
mod reweight;
mod scaling;
mod select;
mod shares;
mod states;
mod synthetic;
mod typing;
mod worded;

pub use alignment::{Alignment, Alphabet};
pub use annotations::{annotated_like, with_gaps, with_labels, with_notes};
pub use batches::{Batch, Batches};
pub use bins::Bins;
pub use builder::{Builder, check_columns, from_grey_levels, problem_with};
pub use codes::{MISSING, codes_of, copy_codes, from_codes};
pub use dataset::{
    Cells, Dataset, MAX_UNITS, cells_of, fingerprint, from_cells, gaps_of, shaped, weights_of,
    with_reading,
};
pub use decode::{decode_order, decoded, decoded_words};
pub use kinds::{
    ColumnKind, ColumnType, MAX_LEVELS, column_in_words, has_any_numbers, kinds_of, numbered_kinds,
    numbers_of, units_in, units_of,
};
pub use label::{Label, label};
pub use names::{columns_in, in_order_of, places_of};
pub use numbers::{
    Numbers, bins_for_numbers, log_jacobians, numbers_in, reading_without_numbers, with_numbers,
    without_numbers,
};
pub use options::{
    COLUMN_OPTIONS, DataOptions, EarlierReading, TEXT_OPTIONS, Types, asks_for_levels,
    asks_for_numbers, chooses_types, file_options, note_on_bins, options_like, refuse_file_options,
    refuse_options, scale_of,
};
pub use reading::{Binarize, Coding, FileOptions, Layout, Reading, check_reading, words_of};
pub use recode::{
    Unseen, code_of, in_common_levels, in_levels_of, note_on_unseen, strictly_in_levels_of,
};
pub use reweight::reweighted;
pub use scaling::Scaling;
pub use select::{select_columns, select_rows};
pub use shares::{
    in_proportion, mean_over, representative_rows, representatives, rows_that_count, weighty_rows,
    without_weightless_rows,
};
pub use states::{
    as_bits, as_sampled, check_complete, fitted_units, from_probabilities, from_states, starts_of,
    states_of, states_with_gaps, unit_gaps,
};
pub use synthetic::built_in;
pub use typing::{note_on_types, type_of_numbers};
