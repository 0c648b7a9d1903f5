//! From the rows of any file to a data set: which columns are units, and which label or weigh.

pub(crate) mod cell;
mod finish;
mod pair;
mod plan;

use std::collections::BTreeMap;

use rbm_core::{Error, Result, ensure, error};
use rbm_data::{Builder, Coding, DataOptions, check_columns, problem_with};

use cell::{TEXT, is_fraction, is_state, shown, spelt_out};
use plan::Plan;
pub(crate) use plan::{Outline, is_transposed};

/// A row as a reader has it.
pub(crate) trait Row {
    /// The value of each column: NaN if it is missing, [`TEXT`] if it is no number.
    fn values(&self) -> &[f64];
    /// A cell as it was written.
    fn text(&self, column: usize) -> Result<String>;
}

impl Row for Vec<f64> {
    fn values(&self) -> &[f64] {
        self
    }

    fn text(&self, column: usize) -> Result<String> {
        Ok(self[column].to_string())
    }
}

/// A column that is not, or not yet, a plain unit. Its cells are kept as text.
struct Kept {
    role: Role,
    cells: Vec<String>,
    /// Its place among the builder's columns, where it holds ones for now.
    slot: Option<usize>,
}

#[derive(PartialEq)]
enum Role {
    /// Every cell so far is missing.
    Blank,
    /// No cell so far is valid. The message blames the first, in case that a valid one follows.
    Invalid {
        blame: String,
        are_fractions: bool,
    },
    Pair,
    Label,
}

/// The rows so far. It reads in one pass, and keeps one bit of a plain unit's cell.
pub(crate) struct Table<'a> {
    outline: Outline,
    options: &'a DataOptions,
    plan: Plan,
    builder: Option<Builder>,
    kept: BTreeMap<usize, Kept>,
    /// The coding of each unit whose first known cell was a word.
    spellings: BTreeMap<usize, Coding>,
    weights: Vec<f64>,
    units: Vec<f64>,
    rows: usize,
}

impl<'a> Table<'a> {
    pub fn new(outline: Outline, options: &'a DataOptions) -> Result<Self> {
        check_columns(outline.width)?;
        let plan = Plan::new(&outline, options)?;
        let (kept, spellings, weights, units) = Default::default();
        Ok(Self { outline, options, plan, builder: None, kept, spellings, weights, units, rows: 0 })
    }

    /// Adds a row. `place` says what a message calls it.
    pub fn push(&mut self, row: &impl Row, place: impl Fn() -> String) -> Result<()> {
        let mut builder = match self.builder.take() {
            Some(builder) => builder,
            None => self.start(row, &place)?,
        };
        let mut settled = Vec::new();
        let mut kept = std::mem::take(&mut self.kept);
        for (&column, kept) in &mut kept {
            if self.keep(column, kept, row, &place)? {
                settled.push(column);
            }
        }
        for slot in settled.iter().filter_map(|column| kept.remove(column)?.slot) {
            (0..self.rows).try_for_each(|row| builder.replace(row, slot, None))?;
        }
        self.kept = kept;

        let values = row.values();
        self.units.clear();
        self.units.extend(self.plan.units.iter().map(|&column| values[column]));
        self.kept.values().filter_map(|kept| kept.slot).for_each(|slot| self.units[slot] = 1.0);
        let pushed = builder.push_naming(&self.units, |at| self.outline.call(self.plan.units[at]));
        pushed.map_err(|error| self.explain(error, row).at(place()))?;
        if let Some(column) = self.plan.weights {
            ensure!(
                (0.0..TEXT).contains(&values[column]),
                InvalidData,
                "{}: {}: a weight must be a number of 0 or more, not {}",
                place(),
                self.outline.call(column),
                shown(&row.text(column)?)
            );
            self.weights.push(values[column]);
        }
        (self.builder, self.rows) = (Some(builder), self.rows + 1);
        Ok(())
    }

    /// Gives each column its role by the first row.
    fn start(&mut self, row: &impl Row, place: &impl Fn() -> String) -> Result<Builder> {
        let (mut units, mut is_placed) = (Vec::new(), vec![false; self.outline.width]);
        for column in std::mem::take(&mut self.plan.units) {
            is_placed[column] = true;
            let role = match self.plan.pairs.contains_key(&column) {
                true => Some(Role::Pair),
                false => self.judge(column, row, place)?,
            };
            let has_slot = self.plan.is_fixed || !matches!(role, Some(Role::Invalid { .. }));
            if let Some(role) = role {
                let slot = has_slot.then_some(units.len());
                self.kept.insert(column, Kept { role, cells: Vec::new(), slot });
            }
            units.extend(has_slot.then_some(column));
        }
        for column in (0..self.outline.width).filter(|&at| self.plan.weights != Some(at)) {
            if !is_placed[column] {
                self.kept.insert(column, Kept { role: Role::Label, cells: Vec::new(), slot: None });
            }
        }
        self.plan.units = units;
        if self.plan.units.is_empty() {
            return Err(self.no_units());
        }
        // The picture's shape waits until the units are known.
        let mut options = self.options.clone();
        options.image_shape = None;
        Builder::new(self.plan.units.len(), &options)
    }

    /// The role that its first known cell gives a column, or `None` for a plain unit.
    fn judge(
        &mut self,
        column: usize,
        row: &impl Row,
        place: &impl Fn() -> String,
    ) -> Result<Option<Role>> {
        let value = row.values()[column];
        if value.is_nan() {
            return Ok(Some(Role::Blank));
        }
        // Among columns that were asked for, only words can be a pair unasked.
        if self.is_valid(value) || (self.plan.is_fixed && value != TEXT) {
            let is_unnamed =
                column == 0 && self.outline.names.first().is_some_and(String::is_empty);
            ensure!(
                self.plan.is_fixed || !is_unnamed,
                InvalidData,
                "column 1 has no name, so it may number the rows; set 'labels' to 1 if it does, \
                 or 'columns' to all if it is a unit"
            );
            if let Some((coding, _)) = spelt_out(&row.text(column)?) {
                self.spellings.insert(column, coding);
            }
            return Ok(None);
        }
        let blame = format!("{}: {}", place(), self.problem(column, row)?);
        Ok(Some(Role::Invalid { blame, are_fractions: is_fraction(value) }))
    }

    /// Takes a kept column's cell, or says that the column has turned out to be a plain unit.
    fn keep(
        &mut self,
        column: usize,
        kept: &mut Kept,
        row: &impl Row,
        place: &impl Fn() -> String,
    ) -> Result<bool> {
        let value = row.values()[column];
        match &mut kept.role {
            Role::Blank => match self.judge(column, row, place)? {
                Some(role) => kept.role = role,
                None => return Ok(true),
            },
            Role::Invalid { blame, are_fractions } => {
                ensure!(!self.is_valid(value), InvalidData, "{blame}{}", self.choices());
                *are_fractions &= is_fraction(value) || value.is_nan();
            }
            Role::Pair | Role::Label => {}
        }
        kept.cells.push(row.text(column).map_err(|error| error.at(place()))?);
        Ok(false)
    }

    fn is_valid(&self, value: f64) -> bool {
        is_state(value) || (is_fraction(value) && self.options.binarize.is_some())
    }

    /// Why a cell is not valid.
    fn problem(&self, column: usize, row: &impl Row) -> Result<String> {
        let name = self.outline.call(column);
        Ok(match row.values()[column] {
            TEXT => format!("{name}: {} is not a number", shown(&row.text(column)?)),
            value => format!("{name}: {value} {}", problem_with(value, self.options.binarize)),
        })
    }

    /// The builder's error in a file's terms.
    fn explain(&self, error: Error, row: &impl Row) -> Error {
        let text = self.units.iter().position(|&value| value == TEXT);
        match text.map(|slot| self.problem(self.plan.units[slot], row)) {
            Some(Ok(problem)) => error!(InvalidData, "{problem}{}", self.choices()),
            Some(Err(error)) => error,
            None if error.kind() == rbm_core::ErrorKind::InvalidData => {
                error!(InvalidData, "{error}{}", self.choices())
            }
            None => error,
        }
    }

    /// What to do about a column whose cells are not all valid.
    fn choices(&self) -> &'static str {
        match self.plan.is_fixed {
            true => "",
            false => {
                "; if that is no mistake, name the column in 'labels', 'two-valued' or \
                      'weight-column'"
            }
        }
    }

    fn no_units(&self) -> Error {
        let blame = self.kept.values().find_map(|kept| match &kept.role {
            Role::Invalid { blame, .. } => Some(blame),
            _ => None,
        });
        match blame {
            Some(blame) => error!(InvalidData, "{blame}; and no other column starts with a bit"),
            None => error!(InvalidData, "no column is left that holds a bit"),
        }
    }
}
