//! Tables in memory whose columns have names and types of their own, as data frames do.

use rbm_core::{Result, ensure, error};
use rbm_data::{DataOptions, Dataset, TEXT_OPTIONS, refuse_options};
use rbm_options::Options;

use crate::read::finished;
use crate::table::{Entry, Outline, Table};

/// One column of such a table.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    name: String,
    cells: Vec<f64>,
    words: Option<Vec<String>>,
}

impl Column {
    /// A column of numbers, in which NaN is a missing cell.
    pub fn of_numbers(name: impl Into<String>, cells: Vec<f64>) -> Self {
        Self { name: name.into(), cells, words: None }
    }

    /// A column in which each cell is the place of one of the `words`, from 0, or NaN if it is missing.
    pub fn of_codes(name: impl Into<String>, cells: Vec<f64>, words: Vec<String>) -> Self {
        Self { name: name.into(), cells, words: Some(words) }
    }

    fn entry(&self, row: usize) -> Result<Entry<'_>> {
        let cell = self.cells[row];
        let Some(words) = self.words.as_ref().filter(|_| !cell.is_nan()) else {
            return Ok(Entry::Number(cell));
        };
        let word = words.get(cell as usize).filter(|_| cell >= 0.0 && cell.fract() == 0.0);
        word.map(|word| Entry::Text(word.as_bytes())).ok_or_else(|| {
            let (row, name, count) = (row + 1, &self.name, words.len());
            error!(
                InvalidData,
                "row {row}, column {name:?}: {cell} is not the code of one of {count} words"
            )
        })
    }
}

/// Reads `columns` as a file with their names for a header would be read. Options can name them, those
/// that are not modelled become labels, and where the options [follow](DataOptions::following) earlier
/// data they are matched by name. If no column has a name, they are matched by place.
///
/// With `types` on `auto`, a column of words is never real or binned.
pub fn data_from_columns(columns: &[Column], options: &DataOptions) -> Result<Dataset> {
    options.check()?;
    refuse_options(options, &["array", "transpose"], "columns in memory")?;
    refuse_options(options, &TEXT_OPTIONS, "columns in memory")?;
    let rows = columns.first().map_or(0, |column| column.cells.len());
    for Column { name, cells, .. } in columns {
        let found = cells.len();
        ensure!(
            found == rows,
            ShapeMismatch,
            "column {name:?} has {found} cells, but the first has {rows}"
        );
    }
    let has_names = columns.iter().any(|column| !column.name.is_empty());
    let outline = Outline {
        width: columns.len(),
        names: columns.iter().filter(|_| has_names).map(|column| column.name.clone()).collect(),
        worded: (0..columns.len()).filter(|&at| columns[at].words.is_some()).collect(),
        ..Outline::default()
    };
    let mut table = Table::new(outline, options)?;
    for row in 0..rows {
        let entries = columns.iter().map(|column| column.entry(row)).collect::<Result<Vec<_>>>()?;
        table.push(row as u64 + 1, entries.into_iter())?;
    }
    finished(table.finish(None)?, options)
}
