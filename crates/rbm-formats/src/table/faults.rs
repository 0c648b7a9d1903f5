//! Why a table cannot be read: the first cell to blame, and the option that would help.

use std::fmt::Display;

use rbm_core::{Error, Result, ensure, error};
use rbm_data::{MAX_LEVELS, chooses_types, problem_with};

use super::Table;
use super::cell::{Cell, INITIALS, Value, shown};
use super::plan::{Role, States, is_fraction};

/// A cell, after its row and its column.
pub(super) type Found<'a> = (usize, usize, Cell<'a>);

/// What notes and errors offer, where a column holds other things than bits.
pub(super) const AUTO: &str = "; to model numbers and words, set 'types' to auto";
pub(super) const HEADER: &str = "; if the first row holds names, set 'header' to on";

impl Table<'_> {
    /// Whether `types auto` would be a way out: it is not set, and no earlier data has decided the types.
    pub(super) fn may_choose_types(&self) -> bool {
        self.options.earlier.units.is_none() && !chooses_types(self.options)
    }

    /// The first such cell of these columns, in the order of the file.
    pub(super) fn first(
        &self,
        columns: impl IntoIterator<Item = usize>,
        is_wanted: impl Fn(Cell<'_>) -> bool,
    ) -> Option<Found<'_>> {
        let in_column = |column| {
            let mut cells = self.columns.cells(column).enumerate();
            cells.find(|it| is_wanted(it.1)).map(|(row, cell)| (row, column, cell))
        };
        let having = columns.into_iter().filter(|&at| self.columns.distinct(at).any(&is_wanted));
        having.filter_map(in_column).min_by_key(|&(row, column, _)| (row, column))
    }

    pub(super) fn fault(&self, (row, column, _): Found<'_>, problem: impl Display) -> Error {
        error!(InvalidData, "{}: {}: {problem}", self.place(row), self.outline.call(column))
    }

    /// Refuses the first cell of these columns that is no state.
    pub(super) fn refuse_strays(
        &self,
        columns: impl Iterator<Item = usize>,
        states: States,
    ) -> Result<()> {
        let choices = if self.request.is_fixed { self.offer_of_types() } else { self.choices() };
        let stray = self.first(columns, |cell| states.is_stray(cell));
        stray.map_or(Ok(()), |found| Err(self.stray(found, states, choices)))
    }

    /// Refuses the cell that is one level too many.
    pub(super) fn too_many_levels(&self, found: Found<'_>) -> Error {
        error!(
            TooLarge,
            "{}: {}: {} is one level too many, for a categorical column can have at most \
             {MAX_LEVELS}; if the column only labels the rows, name it in 'labels'",
            self.place(found.0),
            self.outline.call(found.1),
            shown(&found.2.text())
        )
    }

    fn offer_of_types(&self) -> &'static str {
        if self.may_choose_types() { AUTO } else { "" }
    }

    /// The roles that a column of bits and other cells could have.
    fn choices(&self) -> &'static str {
        if self.may_choose_types() {
            "; if that is no mistake, set 'types' to auto, or name the column in 'labels', \
             'two-valued' or 'weight-column'"
        } else {
            "; if that is no mistake, name the column in 'labels', 'two-valued' or 'weight-column'"
        }
    }

    pub(super) fn no_units(&self, states: States) -> Error {
        match self.first(self.request.units.iter().copied(), |cell| states.is_stray(cell)) {
            Some(found) if found.2.value.number().is_some_and(is_fraction) => {
                self.stray(found, states, self.offer_of_types())
            }
            Some(found) => {
                let otherwise =
                    format!("; and no other column holds bits{}", self.offer_of_types());
                self.stray(found, states, &otherwise)
            }
            None => error!(InvalidData, "no column is left that holds a bit"),
        }
    }

    /// Refuses what could be meant in two ways, among the `units` and the columns that are `left`.
    pub(super) fn refuse_doubtful(
        &self,
        units: &[(usize, Role)],
        left: &[(usize, Role)],
        states: States,
    ) -> Result<()> {
        if units.is_empty() {
            ensure!(
                !chooses_types(self.options),
                InvalidData,
                "every column is empty, or holds identifiers, dates or free text; to model one all \
                 the same, name it in 'categorical', 'real' or 'binned'"
            );
            return Err(self.no_units(states));
        }
        let is_share = |cell: Cell<'_>| cell.value.number().is_some_and(is_fraction);
        let left = || left.iter().map(|it| it.0);
        self.refuse_strays(left().filter(|&at| self.columns.known(at).all(is_share)), states)?;
        if units.iter().any(|it| it.1 == Role::Initials(true)) {
            let has = |at, it| {
                self.columns.known(at).any(|cell| cell.value == Value::Truth(INITIALS, it))
            };
            let is_other =
                |it: Cell<'_>| !matches!(it.value, Value::Missing | Value::Truth(INITIALS, _));
            if let Some(found) =
                self.first(left().filter(|&at| has(at, false) && has(at, true)), is_other)
            {
                return Err(self.fault(
                    found,
                    format_args!("{} is not F or T{}", shown(&found.2.text()), self.choices()),
                ));
            }
        }
        let is_nameless = self.outline.names.first().is_some_and(String::is_empty);
        ensure!(
            self.request.is_fixed || !is_nameless || units[0] != (0, Role::Unit),
            InvalidData,
            "column 1 has no name, so it may label the rows; set 'labels' to 1 if it does, or \
             'columns' to all if it is a unit"
        );

        let plain = || units.iter().filter(|it| it.1 == Role::Unit).map(|it| it.0);
        let Some(spin) = self.first(plain(), |cell| cell.value == Value::Number(-1.0)) else {
            return Ok(());
        };
        match self.first(plain(), |cell| matches!(cell.value, Value::Number(0.0..1.0))) {
            None => Ok(()),
            Some(bit) if (bit.0, bit.1) < (spin.0, spin.1) => {
                Err(self
                    .fault(spin, "-1 is not 0 or 1; if it marks a missing value, write NA or NaN"))
            }
            Some(bit) => {
                let text = bit.2.text();
                Err(self
                    .fault(bit, format_args!("{text} is not -1 or 1, like the values before it")))
            }
        }
    }

    fn stray(&self, found: Found<'_>, states: States, otherwise: &str) -> Error {
        let problem = match (found.2.value, states.scale) {
            (Value::Number(x), Some(scale)) => format!("{x} is not between 0 and {scale}"),
            (Value::Number(x), None) => format!("{x} {}", problem_with(x, self.options.binarize)),
            _ => format!("{} is not a number", shown(&found.2.text())),
        };
        let advice = match self.advice(found, states) {
            Some(advice) if advice == HEADER => advice,
            Some(advice) => advice + self.offer_of_types(),
            None => otherwise.into(),
        };
        self.fault(found, format_args!("{problem}{advice}"))
    }

    /// What the table as a whole suggests, where a cell is no state.
    fn advice(&self, (row, column, cell): Found<'_>, states: States) -> Option<String> {
        let Self { outline, columns, request, .. } = self;
        let strays = |at: usize| columns.cells(at).map(move |cell| states.is_stray(cell));
        let is_mixed = |at: &&usize| columns.distinct(**at).any(|cell| states.of(cell).is_some());
        let mixed = request.units.iter().filter(is_mixed);
        let names = mixed.clone().filter(|&&at| strays(at).next() == Some(true)).count();
        let may_be_header = row == 0
            && outline.is_text
            && outline.names.is_empty()
            && 2 * names > mixed.clone().count();
        if may_be_header && !mixed.flat_map(|&at| strays(at).skip(1)).any(|is_stray| is_stray) {
            return Some(HEADER.into());
        }
        let stray = cell.value.number()?;
        let cells = request.units.iter().flat_map(|&at| columns.distinct(at));
        let numbers = cells.filter_map(|it| it.value.number());
        let other = numbers.clone().find(|&it| it != stray)?;
        if numbers.clone().all(|it| it == stray || it == other) {
            let [off, on] = [stray.min(other), stray.max(other)];
            return Some(format!(
                "; if {off} is off and {on} is on, set 'two-valued' to all, or to those columns"
            ));
        }
        let is_level = |it: f64| (0.0..=255.0).contains(&it) && it.fract() == 0.0;
        let are_grey = numbers.clone().all(is_level) && numbers.clone().any(|it| it > 127.0);
        let others =
            request.units.iter().filter(|&&at| at != column).flat_map(|&at| columns.distinct(at));
        (are_grey && others.into_iter().any(|it| it.value.number() > Some(1.0)))
            .then(|| "; if these are grey levels, set 'scale' to 255".into())
    }
}
