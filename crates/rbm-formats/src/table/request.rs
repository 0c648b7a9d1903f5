//! What the options and the earlier data say of a table's columns, before any cell is seen.

use std::collections::{BTreeMap, BTreeSet};

use rbm_core::{Result, ensure, error};
use rbm_data::{ColumnType, DataOptions, places_of, refuse_options};

use super::{Outline, names_of};

pub(super) struct Request {
    /// The columns that may be units, in the units' order.
    pub units: Vec<usize>,
    /// Whether all of them must be.
    pub is_fixed: bool,
    /// Those that were named as having two values of their own.
    pub pairs: BTreeSet<usize>,
    /// Those that are categorical, real or binned.
    pub types: BTreeMap<usize, ColumnType>,
    pub weights: Option<usize>,
    /// The columns that were named as labels.
    pub labels: BTreeSet<usize>,
}

impl Request {
    pub fn new(outline: &Outline, options: &DataOptions) -> Result<Self> {
        if options.earlier.reading.alignment.is_none() {
            refuse_options(options, &["alphabet"], "a table")?;
        }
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
        let mut request = Self { units, is_fixed, pairs, types: BTreeMap::new(), weights, labels };
        let follows_kinds = !options.earlier.reading.kinds.is_empty();
        if !follows_kinds || options.columns.is_some() {
            for (wanted, list) in options.named_types()? {
                request.add_type(outline, wanted, list)?;
            }
        }
        if follows_kinds {
            request.follow_kinds(outline, options)?;
        }
        Ok(request)
    }

    fn is_left_out(&self, column: usize) -> bool {
        self.labels.contains(&column) || self.weights == Some(column)
    }

    /// The columns that an option's `list` names are units. `all` adds none, and spares those of another
    /// type and the row names of R and pandas.
    fn add_type(&mut self, outline: &Outline, wanted: ColumnType, list: &str) -> Result<()> {
        let mut named = outline.listed(&wanted.to_string(), Some(list))?;
        let units = BTreeSet::from_iter(self.units.iter().copied());
        if list == "all" && named.len() > 1 {
            let has_row_names = !self.is_fixed && outline.starts_nameless();
            named.retain(|at| units.contains(at) && !self.pairs.contains(at));
            named.retain(|&at| (at > 0 || !has_row_names) && !self.types.contains_key(&at));
        }
        for &at in &named {
            let column = || outline.call(at);
            ensure!(
                !self.is_left_out(at),
                InvalidOption,
                "{} cannot be a unit and also left out",
                column()
            );
            let other = self.types.insert(at, wanted).map(|other| other.to_string());
            if let Some(other) = other.or(self.pairs.contains(&at).then(|| "two-valued".into())) {
                return Err(error!(
                    InvalidOption,
                    "{} cannot be both '{other}' and '{wanted}'",
                    column()
                ));
            }
        }
        self.units.extend(named.iter().filter(|column| !units.contains(column)));
        Ok(())
    }

    /// Any cell could be a level, so the earlier data's columns must be found before a cell is seen.
    fn follow_kinds(&mut self, outline: &Outline, options: &DataOptions) -> Result<()> {
        let earlier = &options.earlier.reading;
        let wanted = earlier.kinds.len();
        if !self.is_fixed {
            let layout = earlier.layout.as_deref().filter(|layout| {
                outline.may_lie_as(layout) && !layout.units.iter().any(|&at| self.is_left_out(at))
            });
            let surplus = self.units.len().saturating_sub(wanted);
            match layout {
                Some(layout) => self.units.clone_from(&layout.units),
                None if surplus <= outline.padding => self.units.truncate(wanted),
                None if outline.starts_nameless() => drop(self.units.remove(0)),
                None => {}
            }
        }
        let found = self.units.len();
        let advice = if found > wanted {
            "; name the model's in 'columns', or the others in 'labels'"
        } else {
            ""
        };
        ensure!(
            found == wanted,
            ShapeMismatch,
            "the model has {wanted} visible columns, but the data has {found} columns{advice}"
        );
        let types = (0..wanted).map(|unit| (self.units[unit], earlier.column_type(unit)));
        (self.types, self.is_fixed) =
            (types.filter(|it| it.1 != ColumnType::Binary).collect(), true);
        Ok(())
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
    let names = names_of(reading);
    let has_own_names = !reading.column_names.is_empty() && !outline.names.is_empty();
    if has_own_names || names.first().is_some_and(|first| outline.names.contains(first)) {
        let find = |(_, name): &(usize, String)| {
            Some(places_of(std::slice::from_ref(name), &outline.names).ok()?[0])
        };
        let units = places_of(&names, &outline.names)?;
        return Ok((Some(units), weights.and_then(find)));
    }
    let is_sparse = outline.first_index.is_some();
    let layout = layout.filter(|layout| outline.may_lie_as(layout));
    Ok(match (layout, options.earlier.units) {
        _ if leaves_out => (None, None),
        (Some(layout), _) => (Some(layout.units.clone()), weights.map(|(column, _)| *column)),
        (None, Some(units)) if outline.may_have(units) && !is_sparse => {
            (Some((0..units).collect()), None)
        }
        _ => (None, None),
    })
}
