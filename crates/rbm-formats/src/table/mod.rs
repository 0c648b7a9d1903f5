//! From the rows of any file to a data set.
//!
//! A reader gives an [`Outline`] and rows of entries, and knows nothing of units. The entries become
//! typed [`Columns`]. When all are there, one [`Plan`] gives each column its role.

pub(crate) mod cell;
mod columns;
mod dates;
mod faults;
mod keys;
mod levels;
mod marks;
mod numbers;
mod outline;
mod pair;
mod plan;
mod request;
mod rows;
mod strings;
mod typing;

use std::hint::black_box;

use rbm_core::{Result, ensure, filled, reserve};
use rbm_data::{Binarize, ColumnType, DataOptions, Dataset, check_columns, scale_of};

use cell::Value;
use columns::Columns;
pub(crate) use columns::Entry;
pub(crate) use dates::is_year;
use marks::Mark;
pub(crate) use outline::{Outline, is_transposed, names_of};
use plan::{Plan, Role};
use request::Request;
pub(crate) use strings::Strings;

/// The roles are tried out after so many cells or rows, whichever is more, so that a wrong file is
/// refused before it is all read.
const TRIAL: [usize; 2] = [1 << 20, 100];

/// What is kept about one column, at most, in lists whose allocation is not checked one by one.
const COLUMN_BYTES: usize = 200;

/// The cells of a column that can only be a unit's.
#[derive(Clone, Copy, PartialEq)]
enum Unspelt {
    None,
    Fractions,
    Numbers,
}

/// The rows so far.
pub(crate) struct Table<'a> {
    outline: Outline,
    options: &'a DataOptions,
    request: Request,
    columns: Columns,
    /// What each column keeps as numbers, without their spelling. It is empty if none does.
    unspelt: Vec<Unspelt>,
    /// Whether a fraction was thresholded on its way in, so as to take one bit.
    has_rounded: bool,
    /// Whether a number with a decimal point, and one with a decimal comma, has kept its spelling.
    has_marks: [bool; 2],
    /// Each row that does not directly follow the one before it in the file, with its number there.
    jumps: Vec<(usize, u64)>,
}

impl<'a> Table<'a> {
    pub fn new(outline: Outline, options: &'a DataOptions) -> Result<Self> {
        check_columns(outline.width)?;
        reserve(&mut black_box(Vec::<u8>::new()), outline.width, COLUMN_BYTES)?;
        let request = Request::new(&outline, options)?;
        let with_levels =
            request.types.iter().filter(|it| *it.1 == ColumnType::Categorical).map(|it| *it.0);
        let columns = Columns::new(outline.width, outline.has_decimal_comma, with_levels)?;
        let mut unspelt = filled(Unspelt::None, outline.width, 1)?;
        if options.binarize.is_some() && scale_of(options, || true).is_none() {
            let plain = request.units.iter().filter(|at| !request.pairs.contains(at));
            plain.for_each(|&at| unspelt[at] = Unspelt::Fractions);
        }
        for (&at, &wanted) in &request.types {
            unspelt[at] =
                if wanted == ColumnType::Categorical { Unspelt::None } else { Unspelt::Numbers };
        }
        if unspelt.iter().all(|&it| it == Unspelt::None) {
            unspelt = Vec::new();
        }
        Ok(Self {
            outline,
            options,
            request,
            columns,
            unspelt,
            has_rounded: false,
            has_marks: [false; 2],
            jumps: vec![],
        })
    }

    /// Adds the row that the file has under this `number`. It has an entry for each column.
    pub fn push<'e>(
        &mut self,
        number: u64,
        entries: impl Iterator<Item = Entry<'e>>,
    ) -> Result<()> {
        let row = self.columns.rows();
        if self.jumps.last().is_none_or(|&(first, at)| at + (row - first) as u64 != number) {
            self.jumps.push((row, number));
        }
        let Self { outline, columns, unspelt, has_rounded, has_marks, .. } = self;
        let rounds = self.options.binarize == Some(Binarize::Threshold);
        // These are all that `marks::check` needs.
        let mut shows_mark = |entry: Entry<'_>| match entry {
            Entry::Text(text) if outline.has_decimal_comma => {
                str::from_utf8(text).ok().and_then(Mark::of).is_some_and(|mark| {
                    mark.may_group
                        || !std::mem::replace(&mut has_marks[usize::from(mark.is_comma)], true)
                })
            }
            _ => false,
        };
        let compact = |(entry, &unspelt): (Entry<'e>, &Unspelt)| {
            let is_share = unspelt == Unspelt::Fractions;
            let value = match entry {
                Entry::Text(text) => Value::of(text, outline.has_decimal_comma),
                Entry::Number(number) => Value::Number(number),
            };
            match value {
                Value::Number(share @ 0.0..=1.0) if is_share && rounds => {
                    *has_rounded |= plan::is_fraction(share);
                    Entry::Number(f64::from(share > 0.5))
                }
                Value::Number(share @ 0.0..=1.0) if is_share => Entry::Number(share),
                Value::Number(number)
                    if unspelt == Unspelt::Numbers && number.is_finite() && !shows_mark(entry) =>
                {
                    Entry::Number(number)
                }
                _ => entry,
            }
        };
        let pushed = match unspelt.is_empty() {
            true => columns.push(entries),
            false => columns.push(entries.zip(&*unspelt).map(compact)),
        };
        pushed.map_err(|error| error.at(outline.place(number)))?;
        while let Some(column) = self.columns.outgrown.pop() {
            levels::check_count(self, column)?;
        }
        if row == (TRIAL[0] / self.outline.width).max(TRIAL[1]) {
            self.try_roles()?;
        }
        Ok(())
    }

    /// A column that has been chosen for its fractions stays one of numbers, and needs no more spellings.
    fn try_roles(&mut self) -> Result<()> {
        for (&column, role) in self.request.units.iter().zip(plan::roles(self)?.0) {
            let mut numbers = self.columns.known(column).filter_map(|cell| cell.value.number());
            if matches!(role, Role::Typed(ColumnType::Real | ColumnType::Binned))
                && numbers.any(|number| number.fract() != 0.0)
            {
                self.unspelt.resize(self.outline.width, Unspelt::None);
                self.unspelt[column] = Unspelt::Numbers;
            }
        }
        Ok(())
    }

    /// What a message calls a row.
    fn place(&self, row: usize) -> String {
        let (first, number) = self.jumps[self.jumps.partition_point(|jump| jump.0 <= row) - 1];
        self.outline.place(number + (row - first) as u64)
    }

    /// The data set, with the reader's `notes` before those of the plan.
    pub fn finish(self, notes: impl IntoIterator<Item = String>) -> Result<Dataset> {
        ensure!(self.columns.rows() > 0, InvalidData, "the data has no rows");
        let mut plan = Plan::of(&self)?;
        plan.notes.splice(..0, notes);
        rows::of(self, plan)
    }
}
