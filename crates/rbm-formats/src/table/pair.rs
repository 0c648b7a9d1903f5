//! A column of any two values, such as a class, as a unit.

use rbm_core::{Result, ensure, error};

use super::cell::{TEXT, is_state, shown, value_of};

pub(super) struct Pair {
    /// The words for off and on.
    pub words: [String; 2],
    /// The state in each row, or `None` if it is missing.
    pub states: Vec<Option<bool>>,
}

impl Pair {
    /// Reads `cells` by the `known` words, or by their own two, of which the first is off.
    pub fn of(cells: &[String], known: Option<[String; 2]>) -> Result<Self> {
        let words = known.map_or_else(|| two_values(cells), Ok)?;
        let by_words = |cell: &str| Some(words.iter().position(|word| is_same(word, cell))? == 1);
        // Arrays have no words, so they hold such a unit like any other.
        let as_bit = |cell: &str| Some(value_of(cell)).filter(|&x| is_state(x)).map(|x| x == 1.0);
        let states = states(cells, by_words).or_else(|row| states(cells, as_bit).map_err(|_| row));
        let states = states.map_err(|row| {
            let [cell, off, on] = [&cells[row], &words[0], &words[1]].map(|text| shown(text));
            error!(InvalidData, "row {}: {cell} is neither {off} nor {on}", row + 1)
        })?;
        Ok(Self { words, states })
    }
}

/// Fails with the first row that `state` does not know.
fn states(
    cells: &[String],
    state: impl Fn(&str) -> Option<bool>,
) -> Result<Vec<Option<bool>>, usize> {
    let of_row = |(row, cell): (usize, &String)| match value_of(cell).is_nan() {
        true => Ok(None),
        false => state(cell).map(Some).ok_or(row),
    };
    cells.iter().enumerate().map(of_row).collect()
}

fn two_values(cells: &[String]) -> Result<[String; 2]> {
    let mut known = cells.iter().filter(|cell| !value_of(cell).is_nan());
    let first = known.next();
    let second = first.and_then(|first| known.find(|cell| !is_same(first, cell)));
    ensure!(second.is_some(), InvalidData, "it has fewer than two values to tell off from on");
    let mut words = [first, second].map(|word| word.cloned().unwrap_or_default());
    words.sort_by(|a, b| {
        value_of(a).total_cmp(&value_of(b)).then_with(|| a.to_lowercase().cmp(&b.to_lowercase()))
    });
    Ok(words)
}

fn is_same(a: &str, b: &str) -> bool {
    match (value_of(a), value_of(b)) {
        (TEXT, TEXT) => a == b || a.to_lowercase() == b.to_lowercase(),
        (a, b) => a == b,
    }
}
