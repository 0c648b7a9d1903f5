//! Cells such as `0101`, which hold a unit in each digit.

use std::collections::HashSet;
use std::iter::repeat_n;

use rbm_core::{Result, ensure};
use rbm_data::{ColumnType, DataOptions, check_columns, chooses_types};

use super::cell::{Value, listed, shown, text_of, utf8};
use super::faults::AUTO;
use super::{Entry, Outline};

/// A table some of whose cells are split into their digits.
pub(crate) struct Strings {
    /// The table after that.
    pub outline: Outline,
    pub note: String,
    /// How many columns each of the file's gives.
    counts: Vec<usize>,
}

impl Strings {
    /// What the `first` rows show, each of which gives a column's cell. Without a leading zero such cells may be numbers, and are split
    /// only if no other column has bits. To `types auto` they are always numbers or codes.
    pub fn of<'a>(
        outline: &Outline,
        first: impl Iterator<Item: Fn(usize) -> &'a [u8]> + Clone,
        options: &DataOptions,
    ) -> Result<Option<Self>> {
        let value = |cell: &[u8]| Value::of(cell, outline.has_decimal_comma);
        let known = |at: usize| {
            let cells = first.clone().map(move |cell_at| cell_at(at));
            cells.filter(move |cell| value(cell) != Value::Missing)
        };
        let count = |at: usize| {
            let length = known(at).next().and_then(digits).map_or(1, <[u8]>::len);
            let is_alike = |cell| digits(cell).is_some_and(|it| it.len() == length);
            if length > 1 && known(at).all(is_alike) { length } else { 1 }
        };
        let mut counts: Vec<usize> = (0..outline.width).map(count).collect();
        if counts.iter().all(|&count| count == 1) {
            return Ok(None);
        }
        let mut is_free = vec![options.columns.is_none(); outline.width];
        for (option, list, is_unit) in [
            ("columns", &options.columns, true),
            ("labels", &options.labels, false),
            ("two-valued", &options.two_valued, false),
            ("categorical", &options.categorical, false),
            ("real", &options.real, false),
            ("binned", &options.binned, false),
            ("weight-column", &options.weight_column, false),
        ] {
            outline
                .listed(option, list.as_deref())?
                .into_iter()
                .for_each(|at| is_free[at] = is_unit);
        }
        let earlier = &options.earlier.reading;
        let names = earlier.column_names.iter().enumerate();
        let with_levels: HashSet<&str> = names
            .filter(|it| earlier.column_type(it.0) != ColumnType::Binary)
            .map(|it| &it.1[..])
            .collect();
        (0..outline.width).for_each(|at| is_free[at] &= !with_levels.contains(outline.name(at)));
        let free = || (0..outline.width).filter(|&at| is_free[at]);
        let is_bit = |cell| value(cell).number().is_some_and(|it| it.abs() <= 1.0);
        let has_zero = |at: usize| known(at).filter_map(digits).any(|it| it.starts_with(b"0"));
        let are_units = options.columns.is_some()
            || !free().any(|at| counts[at] == 1 && known(at).any(is_bit))
            || free().any(|at| counts[at] > 1 && has_zero(at));
        counts.iter_mut().zip(is_free).filter(|it| !it.1).for_each(|it| *it.0 = 1);
        check_columns(counts.iter().sum())?;

        let strings = Self::with(outline, counts);
        let (earlier, split) = (&options.earlier, &strings.outline);
        let is_wanted = match (earlier.units, earlier.reading.column_names.first()) {
            (None, _) => are_units && !chooses_types(options),
            (_, Some(_)) if !split.names.is_empty() => {
                rbm_data::places_of(&earlier.reading.column_names, &outline.names).is_err()
            }
            (Some(units), _) => {
                let width = earlier.reading.layout.as_ref().map_or(units, |layout| layout.width);
                let is_whole =
                    outline.may_have(width) || outline.may_have(earlier.reading.kinds.len());
                split.may_have(width) && (earlier.reading.kinds.is_empty() || !is_whole)
                    || are_units && !is_whole
            }
        };
        Ok((is_wanted && split.width > outline.width).then_some(strings))
    }

    fn with(outline: &Outline, counts: Vec<usize>) -> Self {
        let names = outline.names.iter().zip(&counts).flat_map(|(name, &count)| {
            (1..=count)
                .map(move |at| if count == 1 { name.clone() } else { format!("{name}_{at}") })
        });
        let split = Vec::from_iter((0..counts.len()).filter(|&at| counts[at] > 1));
        let list = listed(split.iter().map(|&at| outline.call(at)), split.len());
        let note = format!(
            "read as strings of bits, with a unit for each digit: {list}; name any that only labels \
             the rows in 'labels'"
        );
        let origins =
            Vec::from_iter(counts.iter().enumerate().flat_map(|(at, &count)| repeat_n(at, count)));
        let (width, names) = (origins.len(), names.collect());
        let unsplit = Some(Box::new((outline.clone(), origins)));
        Self { outline: Outline { width, names, unsplit, ..outline.clone() }, note, counts }
    }

    /// The entries that a row's `cells` make.
    pub fn split<'a>(&self, cells: impl Iterator<Item = &'a [u8]>) -> Result<Vec<Entry<'a>>> {
        let mut entries = Vec::with_capacity(self.outline.width);
        for (cell, &count) in cells.zip(&self.counts) {
            if let Some(digits) = digits(cell).filter(|it| it.len() == count) {
                entries.extend(digits.chunks(1).map(Entry::Text));
                continue;
            }
            ensure!(
                count == 1 || Value::of(cell, false) == Value::Missing,
                InvalidData,
                "column {}: {} is no string of {count} bits, like the cells above it; if those only \
                 label the rows, name the column in 'labels'{AUTO}",
                self.outline.origin(entries.len()) + 1,
                shown(text_of(utf8(cell)?))
            );
            entries.extend(repeat_n(Entry::Text(cell), count));
        }
        Ok(entries)
    }
}

fn digits(cell: &[u8]) -> Option<&[u8]> {
    let text = text_of(str::from_utf8(cell).ok()?).as_bytes();
    text.iter().all(|digit| matches!(digit, b'0' | b'1')).then_some(text)
}
