//! What can be settled only when every row has been seen.

use std::collections::BTreeMap;

use rbm_core::{Result, error};
use rbm_data::{Coding, Dataset, Reading};
use rbm_data::{select_columns, shaped, with_labels, with_reading, words_of};

use super::pair::Pair;
use super::{Kept, Role, Table};

type Words = BTreeMap<usize, [String; 2]>;

impl Table<'_> {
    pub fn finish(mut self) -> Result<Dataset> {
        let builder = self.builder.take();
        let mut builder = builder.ok_or_else(|| error!(InvalidData, "the data has no rows"))?;
        let (width, wanted_blanks) = self.settle_blanks();
        let (mut labels, mut words) = (Vec::new(), Words::new());
        let mut is_unit = vec![true; self.plan.units.len()];
        let no_units = self.no_units();
        for (column, Kept { role, cells, slot }) in std::mem::take(&mut self.kept) {
            match (&role, slot) {
                (Role::Blank, Some(slot)) if wanted_blanks.contains(&column) => {
                    (0..self.rows).try_for_each(|row| builder.replace(row, slot, None))?;
                }
                (Role::Pair | Role::Invalid { .. }, Some(slot))
                    if role == Role::Pair || self.plan.is_fixed =>
                {
                    let pair = Pair::of(&cells, self.plan.pairs.remove(&column).flatten());
                    let pair = pair.map_err(|error| error.at(self.outline.call(column)))?;
                    let mut states = pair.states.into_iter().enumerate();
                    states.try_for_each(|(row, state)| builder.replace(row, slot, state))?;
                    words.insert(column, pair.words);
                }
                (Role::Invalid { blame, are_fractions: true }, _) => {
                    return Err(error!(InvalidData, "{blame}{}", self.choices()));
                }
                _ => {
                    slot.into_iter().for_each(|slot| is_unit[slot] = false);
                    let label = rbm_data::label(column, self.outline.name(column).into(), cells);
                    labels.extend((column < width).then_some(label));
                }
            }
        }
        let slots: Vec<usize> = (0..is_unit.len()).filter(|&slot| is_unit[slot]).collect();
        if slots.is_empty() {
            return Err(no_units);
        }
        let mut data = builder.finish()?;
        if slots.len() < is_unit.len() {
            data = select_columns(&data, &slots, data.reading().clone())?;
        }
        if self.plan.weights.is_some() {
            data = data.with_weights(&self.weights)?;
        }
        let units: Vec<usize> = slots.iter().map(|&slot| self.plan.units[slot]).collect();
        let data = with_reading(data, |reading| self.describe(reading, units, width, words));
        shaped(with_labels(data, labels), self.options.image_shape)
    }

    /// The table's width without its padding, and the columns with no known cell that are units.
    fn settle_blanks(&self) -> (usize, std::ops::Range<usize>) {
        let blanks: Vec<usize> = (self.kept.iter())
            .filter_map(|(&column, kept)| (kept.role == Role::Blank).then_some(column))
            .collect();
        let is_padding = |column: &usize| {
            let is_empty = |kept: &Kept| kept.cells.iter().all(String::is_empty);
            self.outline.name(*column).is_empty() && self.kept.get(column).is_some_and(is_empty)
        };
        let width = self.outline.width;
        let filled = width - (0..width).rev().take_while(is_padding).count();
        let is_left_out = |kept: &&Kept| kept.slot.is_some() && kept.role != Role::Pair;
        let known = self.plan.units.len() - self.kept.values().filter(is_left_out).count();
        // The model's width may show that they are its units, with every value missing.
        let needed = match self.plan.is_fixed {
            true => blanks.len(),
            false => self.options.earlier.units.map_or(0, |units| units.saturating_sub(known)),
        };
        let is_clear = needed > 0 && blanks.get(needed).is_none_or(|&next| next >= filled);
        let end = blanks.get(needed.saturating_sub(1)).filter(|_| is_clear).map_or(0, |at| at + 1);
        (filled.max(end), 0..end)
    }

    /// Notes the units' names, their words, and where they stood.
    fn describe(&self, reading: &mut Reading, units: Vec<usize>, width: usize, mut words: Words) {
        let (outline, earlier) = (&self.outline, &self.options.earlier.reading);
        if !outline.names.is_empty() {
            reading.column_names = match earlier.column_names.len() == units.len() {
                true => earlier.column_names.clone(),
                false => units.iter().map(|&column| outline.names[column].clone()).collect(),
            };
        }
        let spelling = |column| self.spellings.get(column).copied().unwrap_or(reading.coding);
        let plain = || units.iter().filter(|column| !words.contains_key(column));
        let count = |coding: &Coding| plain().filter(|&at| spelling(at) == *coding).count();
        let codings = [Coding::Answers, Coding::Letters, Coding::Truth, reading.coding];
        let coding = codings.into_iter().max_by_key(count).unwrap_or_default();
        let others = plain().map(|column| (*column, spelling(column))).filter(|it| it.1 != coding);
        let others: Words = others.map(|(at, own)| (at, words_of(own).map(Into::into))).collect();
        words.extend(others);
        reading.coding = coding;
        let own = |(unit, column)| Some((unit, words.remove(column)?));
        reading.own_words = units.iter().enumerate().filter_map(own).collect();

        reading.layout = outline.layout(units, width, self.plan.weights);
    }
}
