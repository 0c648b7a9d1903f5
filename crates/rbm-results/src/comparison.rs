//! Two data sets side by side.

use rbm_data::Dataset;
use rbm_report::Comparison;

use crate::record::{Field, Record};

impl Record {
    /// The comparison of `data` with `other`, as from `rbm compare`.
    pub fn of_comparison(found: &Comparison, data: &Dataset, other: &Dataset) -> Self {
        let mut record = Self::default().with("rows", data.rows()).with("other_rows", other.rows());
        for (name, value) in found.figures() {
            record = record.with(name, value);
        }
        for (name, values) in found.series() {
            record = record.with(name, values.to_vec());
        }
        if !found.levels.is_empty() {
            record =
                record.with("levels", Field::list(found.levels.iter().cloned().map(Field::list)));
        }
        if !found.numeric_names.is_empty() {
            record = record
                .with("types", Field::list(found.types.iter().map(ToString::to_string)))
                .with("numeric_names", Field::list(&found.numeric_names));
        }
        record
    }
}
