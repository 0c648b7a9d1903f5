//! What the options and the earlier data say of a table's columns, before any cell is seen.

use std::collections::BTreeMap;
use std::sync::Arc;

use rbm_core::{Result, ensure, error};
use rbm_data::{DataOptions, Layout, columns_in, places_of};

/// What a reader knows of its table.
#[derive(Default)]
pub(crate) struct Outline {
    /// The number of columns.
    pub width: usize,
    /// How many of the last may come from trailing separators.
    pub padding: usize,
    /// The header, or nothing.
    pub names: Vec<String>,
    pub transposed: bool,
    /// That of LIBSVM, whose label is the last column.
    pub first_index: Option<usize>,
}

impl Outline {
    pub fn name(&self, column: usize) -> &str {
        let is_label = self.first_index.is_some() && column + 1 == self.width;
        self.names.get(column).map_or(if is_label { "label" } else { "" }, String::as_str)
    }

    /// What a message calls a column.
    pub fn call(&self, column: usize) -> String {
        match self.name(column) {
            "" => format!("column {}", column + 1),
            name => format!("column {} ({})", column + 1, super::cell::shown(name)),
        }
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

    fn may_have(&self, width: usize) -> bool {
        (self.width - self.padding..=self.width).contains(&width)
    }

    fn listed(&self, option: &str, list: Option<&str>) -> Result<Vec<usize>> {
        match list {
            None => Ok(Vec::new()),
            Some("label") if self.first_index.is_some() => Ok(vec![self.width - 1]),
            Some(list) => {
                let columns = columns_in(option, list, &self.names, self.width)?;
                // An open range does not mean the padding.
                let is_open = list.ends_with('-') || list == "all";
                let end = self.width - if is_open { self.padding } else { 0 };
                Ok(columns.into_iter().filter(|&column| column < end).collect())
            }
        }
    }
}

pub(super) struct Plan {
    /// The columns that may be units, in the units' order.
    pub units: Vec<usize>,
    /// Whether all of them must be.
    pub is_fixed: bool,
    /// Those that have two values of their own, with the words for off and on if they are known.
    pub pairs: BTreeMap<usize, Option<[String; 2]>>,
    pub weights: Option<usize>,
}

impl Plan {
    pub fn new(outline: &Outline, options: &DataOptions) -> Result<Self> {
        let labels = outline.listed("labels", options.labels.as_deref())?;
        let pairs = outline.listed("two-valued", options.two_valued.as_deref())?;
        let weights = outline.listed("weight-column", options.weight_column.as_deref())?;
        ensure!(weights.len() <= 1, InvalidOption, "option 'weight-column' takes one column");
        let mut is_left_out = vec![false; outline.width];
        labels.iter().chain(&weights).for_each(|&column| is_left_out[column] = true);
        if let Some(&column) = pairs.iter().find(|&&column| is_left_out[column]) {
            let column = outline.call(column);
            return Err(error!(InvalidOption, "{column} cannot be a unit and also left out"));
        }

        let (chosen, earlier_weights) = match options.columns.as_deref() {
            Some(list) => (Some(outline.listed("columns", Some(list))?), None),
            None => as_earlier(outline, options, !labels.is_empty() || !weights.is_empty())?,
        };
        let is_fixed = chosen.is_some();
        let features = outline.width - usize::from(outline.first_index.is_some());
        let mut units = chosen.unwrap_or_else(|| (0..features).collect());
        units.retain(|&column| !is_left_out[column]);
        for &column in &pairs {
            if !units.contains(&column) {
                units.push(column);
            }
        }
        let mut pairs: BTreeMap<_, _> = pairs.into_iter().map(|column| (column, None)).collect();
        if is_fixed && options.earlier.units == Some(units.len()) {
            let known = options.earlier.reading.own_words.iter();
            pairs.extend(known.map(|(&unit, words)| (units[unit], Some(words.clone()))));
        }
        Ok(Self { units, is_fixed, pairs, weights: weights.first().copied().or(earlier_weights) })
    }
}

/// The columns of the units and of the weights, if the earlier data says where they are.
fn as_earlier(
    outline: &Outline,
    options: &DataOptions,
    leaves_out: bool,
) -> Result<(Option<Vec<usize>>, Option<usize>)> {
    let reading = &options.earlier.reading;
    let layout = reading.layout.as_deref();
    let weights = layout.and_then(|layout| layout.weights.as_ref());
    if !reading.column_names.is_empty() && !outline.names.is_empty() {
        let find = |(_, name): &(usize, String)| {
            Some(places_of(std::slice::from_ref(name), &outline.names).ok()?[0])
        };
        let units = places_of(&reading.column_names, &outline.names)?;
        return Ok((Some(units), weights.and_then(find)));
    }
    let is_sparse = outline.first_index.is_some();
    let layout = layout.filter(|layout| {
        outline.may_have(layout.width) && layout.first_index.is_some() == is_sparse
    });
    Ok(match (layout, options.earlier.units) {
        _ if leaves_out => (None, None),
        (Some(layout), _) => (Some(layout.units.clone()), weights.map(|(column, _)| *column)),
        (None, Some(units)) if outline.may_have(units) && !is_sparse => {
            (Some((0..units).collect()), None)
        }
        _ => (None, None),
    })
}

/// Whether the samples of a file with this many `columns` when transposed are its columns.
///
/// Earlier data that was transposed makes it so only if the size agrees, since we write rows.
pub(crate) fn is_transposed(options: &DataOptions, columns: usize) -> bool {
    let layout = options.earlier.reading.layout.as_deref().filter(|layout| layout.transposed);
    let fits = |layout: &Layout| [layout.width, layout.units.len()].contains(&columns);
    options.transpose.unwrap_or(layout.is_some_and(fits))
}
