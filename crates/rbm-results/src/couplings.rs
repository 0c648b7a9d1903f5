//! Couplings of columns, and effects of single changes. Rows and columns count from 1.

use rbm_core::{Result, filled, gathered};
use rbm_couplings::{Coupling, Couplings, Effects};
use rbm_data::numbers_of;

use crate::record::Record;

impl Record {
    /// Couplings, as from `rbm couplings`.
    pub fn of_couplings(found: &Couplings) -> Self {
        Self::default()
            .with("columns", found.columns)
            .with("pairs", found.pairs.len())
            .with_notes(&found.notes)
    }

    /// Effects, as from `rbm effects`.
    pub fn of_effects(found: &Effects) -> Self {
        let rows = found.rows();
        let note = match rows.missing() {
            0 => None,
            1 => Some("1 cell is missing: it is summed out, and has no effects".into()),
            cells => {
                Some(format!("{cells} cells are missing: they are summed out, and have no effects"))
            }
        };
        Self::default()
            .with("rows", rows.rows())
            .with("columns", rows.columns())
            .with("changes", found.iter().count())
            .with_notes(note)
    }
}

#[doc(hidden)]
impl Record {
    /// Adds an array for each column of the command's table. A coupling that does not apply is NaN.
    pub fn with_pairs(self, found: &Couplings) -> Result<Self> {
        let array =
            |get: fn(&Coupling) -> f64| gathered(found.pairs.len(), found.pairs.iter().map(get));
        Ok(self
            .unprinted("first", array(|it| (it.first + 1) as f64)?)
            .unprinted("second", array(|it| (it.second + 1) as f64)?)
            .unprinted("score", array(|it| it.score)?)
            .unprinted("coupling", array(|it| it.coupling.unwrap_or(f64::NAN))?))
    }

    /// The same for effects. `from` and `to` are as in decoded rows, whose legend comes with them.
    pub fn with_changes(self, found: &Effects) -> Result<Self> {
        let (count, data) = (found.iter().count(), found.rows());
        let numbers = (0..data.columns()).map(|it| data.reading().levels(it).and_then(numbers_of));
        let numbers = Vec::from_iter(numbers);
        let (mut rows, mut effects) = (filled(0.0, count, 1)?, filled(0.0, count, 1)?);
        let [columns, from, to] = [(); 3].map(|()| filled(0f32, count, 1));
        let (mut columns, mut from, mut to) = (columns?, from?, to?);
        for (at, it) in found.iter().enumerate() {
            let decoded =
                |code: usize| numbers[it.column].as_ref().map_or(code as f32, |it| it[code]);
            (rows[at], columns[at]) = ((it.row + 1) as f64, (it.column + 1) as f32);
            (from[at], to[at], effects[at]) = (decoded(it.from), decoded(it.to), it.effect);
        }
        Ok(self
            .unprinted("row", rows)
            .unprinted("column", columns)
            .unprinted("from", from)
            .unprinted("to", to)
            .unprinted("effect", effects)
            .unprinted("data", data.clone()))
    }
}
