//! What a reader knows of its table, apart from the cells.

use std::borrow::Cow;
use std::sync::Arc;

use rbm_core::Result;
use rbm_data::{DataOptions, Layout, Reading, columns_in};

use super::cell::shown;

#[derive(Clone, Default)]
pub(crate) struct Outline {
    /// The number of columns.
    pub width: usize,
    /// How many of the last may come from trailing separators.
    pub padding: usize,
    /// The header, or nothing.
    pub names: Vec<String>,
    /// Whether it is text or a sheet, which can hold words and a header.
    pub is_text: bool,
    /// The columns whose source says that they are no numbers, however they are spelt, in rising order.
    pub worded: Vec<usize>,
    pub has_decimal_comma: bool,
    pub transposed: bool,
    /// That of LIBSVM, whose label is the last column.
    pub first_index: Option<usize>,
    /// If the file's cells were split: its own outline, and its column for each of these.
    pub unsplit: Option<Box<(Self, Vec<usize>)>>,
}

impl Outline {
    pub fn name(&self, column: usize) -> &str {
        self.names
            .get(column)
            .map_or(if self.is_feature(column) { "" } else { "label" }, String::as_str)
    }

    /// Any column but the label of LIBSVM, which is a unit only where an option names it.
    pub fn is_feature(&self, column: usize) -> bool {
        self.first_index.is_none() || column + 1 != self.width
    }

    /// Whether there is a header with no name for the first column, as R and pandas write it.
    pub fn starts_nameless(&self) -> bool {
        self.names.first().is_some_and(|name| name.is_empty() || name == "Unnamed: 0")
    }

    pub fn is_worded(&self, column: usize) -> bool {
        self.worded.binary_search(&self.origin(column)).is_ok()
    }

    /// A column's place in the file.
    pub fn origin(&self, column: usize) -> usize {
        self.unsplit.as_ref().map_or(column, |unsplit| unsplit.1[column])
    }

    /// What a message calls a column.
    pub fn call(&self, column: usize) -> String {
        let number = self.origin(column) + 1;
        match self.name(column) {
            "" => format!("column {number}"),
            name => format!("column {number} ({})", shown(name)),
        }
    }

    /// The same in a list: its name alone, if it has one.
    pub fn short_name(&self, column: usize) -> String {
        match self.name(column) {
            "" => self.call(column),
            name => shown(name),
        }
    }

    /// What a message calls the row with this number.
    pub fn place(&self, number: u64) -> String {
        let word = match (self.is_text || self.first_index.is_some(), self.transposed) {
            (true, true) => "sample",
            (true, false) => "line",
            (false, _) => "row",
        };
        format!("{word} {number}")
    }

    /// Where these units and weights stand among `width` columns, unless that is plain.
    pub fn layout(
        &self,
        units: Vec<usize>,
        width: usize,
        weights: Option<usize>,
    ) -> Option<Arc<Layout>> {
        let Self { transposed, first_index, .. } = *self;
        let is_plain = !transposed && first_index.is_none() && units.iter().copied().eq(0..width);
        let weights = weights.map(|column| (column, self.name(column).into()));
        (!is_plain).then(|| Arc::new(Layout { transposed, width, units, weights, first_index }))
    }

    pub fn may_have(&self, width: usize) -> bool {
        (self.width - self.padding..=self.width).contains(&width)
    }

    /// Whether the columns may stand as they did in an earlier file. LIBSVM has one more than its features.
    pub fn may_lie_as(&self, layout: &Layout) -> bool {
        self.may_have(layout.width) && layout.first_index.is_some() == self.first_index.is_some()
    }

    /// The columns that the `list` of an `option` names.
    pub fn listed(&self, option: &str, list: Option<&str>) -> Result<Vec<usize>> {
        match (list, self.unsplit.as_deref()) {
            (None, _) => Ok(Vec::new()),
            (Some("label"), _) if self.first_index.is_some() => Ok(vec![self.width - 1]),
            (Some(_), Some((own, origins))) => {
                let start = |origin: usize| origins.partition_point(|&it| it < origin);
                let listed = own.listed(option, list)?;
                Ok(listed.into_iter().flat_map(|at| start(at)..start(at + 1)).collect())
            }
            (Some(list), None) => {
                let columns = columns_in(option, list, &self.names, self.width)?;
                // An open range does not mean the padding.
                let is_open = list.ends_with('-') || list == "all";
                let end = self.width - if is_open { self.padding } else { 0 };
                Ok(columns.into_iter().filter(|&column| column < end).collect())
            }
        }
    }
}

/// The names that columns which were read so have in a table. An alignment's sites have none of
/// their own, and without names they could not be told from a label.
pub(crate) fn names_of(reading: &Reading) -> Cow<'_, [String]> {
    match reading.alignment.as_deref().filter(|_| reading.column_names.is_empty()) {
        Some(it) => (1..=it.residues.len()).map(|site| format!("site_{site}")).collect(),
        None => Cow::from(&reading.column_names),
    }
}

/// Whether a file's samples are its columns, given the width that it has as it stands and the one
/// that it has `across`. Also returns a note, if that was not asked for.
///
/// After earlier data that was transposed the sizes decide, since librbm writes rows.
pub(crate) fn is_transposed(
    options: &DataOptions,
    [width, across]: [usize; 2],
) -> (bool, Option<String>) {
    let earlier = options.earlier.reading.layout.as_deref().filter(|layout| layout.transposed);
    let fits = |width| earlier.is_some_and(|it| [it.width, it.units.len()].contains(&width));
    let (is_transposed, note) = match (options.transpose, fits(width), fits(across)) {
        (Some(asked), ..) => return (asked, None),
        (None, _, false) => return (false, None),
        (None, false, true) => (true, "the data was transposed, like the model's training data"),
        (None, true, true) => (
            false,
            "the model's training data was transposed, and this fits it either way; its rows were \
             taken for the samples, as librbm writes them; if its columns are, set 'transpose' to on",
        ),
    };
    (is_transposed, Some(note.into()))
}
