//! What the options and the earlier data say of a table's columns, before any cell is seen.

use std::collections::BTreeSet;

use rbm_core::{Result, ensure, error};
use rbm_data::{DataOptions, places_of};

use super::Outline;

pub(super) struct Request {
    /// The columns that may be units, in the units' order.
    pub units: Vec<usize>,
    /// Whether all of them must be.
    pub is_fixed: bool,
    /// Those that were named as having two values of their own.
    pub pairs: BTreeSet<usize>,
    pub weights: Option<usize>,
    /// The columns that were named as labels.
    pub labels: BTreeSet<usize>,
}

impl Request {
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
        let listed = BTreeSet::from_iter(units.iter().copied().filter(|_| !pairs.is_empty()));
        units.extend(pairs.iter().filter(|column| !listed.contains(column)));
        let [pairs, labels] = [pairs, labels].map(BTreeSet::from_iter);
        let weights = weights.first().copied().or(earlier_weights);
        Ok(Self { units, is_fixed, pairs, weights, labels })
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
