//! The cells of real and binned columns, and their scales or bins: their own, or the earlier data's.

use rbm_core::{Result, gathered};
use rbm_data::{ColumnKind, ColumnType, Numbers};

use super::Table;
use super::cell::{Cell, Value, shown};
use super::faults::HEADER;
use super::marks::{self, is_amount};
use super::plan::Role;

/// Among so many rows, one may be the sum of the others by chance.
const FEW_ROWS: usize = 5;
/// The share by which a total may differ from the sum of rounded cells.
const ROUNDING: f64 = 1e-3;

/// Those of the `units` that are real or binned.
pub(super) fn of(
    table: &Table<'_>,
    units: &[(usize, Role)],
    notes: &mut Vec<String>,
) -> Result<Vec<Numbers>> {
    let (Table { columns, outline, options, .. }, mut all) = (table, Vec::new());
    for (unit, &(column, role)) in units.iter().enumerate() {
        let Role::Typed(wanted @ (ColumnType::Real | ColumnType::Binned)) = role else { continue };
        refuse_others(table, column)?;
        let cells = columns.cells(column).map(|cell| cell.value.number().unwrap_or(f64::NAN));
        let cells = gathered(columns.rows(), cells)?;
        let fitting = || ColumnKind::fitting(wanted, &table.counted(column), options.bins);
        let kind = options.earlier.reading.kinds.get(unit).cloned().map_or_else(fitting, Ok);
        all.push(Numbers {
            column: unit,
            kind: kind.map_err(|it| it.at(outline.call(column)))?,
            cells,
        });
    }
    notes.extend(marks::check(table, &Vec::from_iter(all.iter().map(|it| units[it.column].0)))?);
    let has_totals = all.iter().filter(|it| ends_in_total(&it.cells)).count() * 2 > all.len();
    notes.extend(has_totals.then(|| {
        let place = table.place(columns.rows() - 1);
        format!("{place} holds the sums of the rows above it; if it is no example, remove it")
    }));
    Ok(all)
}

/// Whether the last cell is the sum of the others, and is larger than any of them.
fn ends_in_total(cells: &[f64]) -> bool {
    let Some((last, above)) = cells.split_last().filter(|_| cells.len() > FEW_ROWS) else {
        return false;
    };
    let known = || above.iter().filter(|cell| !cell.is_nan());
    (known().sum::<f64>() / last - 1.0).abs() < ROUNDING
        && known().all(|cell| cell.abs() < last.abs())
}

/// Refuses the first cell of a column that is neither a finite number nor missing.
pub(super) fn refuse_others(table: &Table<'_>, column: usize) -> Result<()> {
    let is_other = |cell: Cell<'_>| match cell.value {
        Value::Number(number) => number.is_infinite(),
        value => value != Value::Missing,
    };
    let Some(found @ (row, _, cell)) = table.first([column], is_other) else { return Ok(()) };
    let (Table { outline, columns, options, .. }, text) = (table, cell.text());
    let is_only_one = || columns.cells(column).filter(|&it| is_other(it)).count() == 1;
    let problem = match cell.value {
        Value::Number(_) => "is not a finite number; if it marks a missing value, write NA",
        _ if is_amount(&text) => {
            "is not a plain number; save it as 1234.5 is, with no thousands separator, currency or unit"
        }
        _ => "is not a number; if it marks a missing value, write NA",
    };
    let advice = match cell.value {
        Value::Number(_) => "",
        _ if row == 0 && outline.is_text && outline.names.is_empty() && is_only_one() => HEADER,
        _ if options.earlier.units.is_none() => ", or name the column in 'categorical' or 'labels'",
        _ => "",
    };
    Err(table.fault(found, format_args!("{} {problem}{advice}", shown(&text))))
}

impl Table<'_> {
    /// The known numbers of a column, without those in rows of weight zero, which are as good as absent.
    pub(super) fn counted(&self, column: usize) -> Vec<f64> {
        let mut weights = self.request.weights.into_iter().flat_map(|at| self.columns.cells(at));
        let cells = self.columns.cells(column);
        let counted =
            cells.filter(|_| weights.next().is_none_or(|it| it.value != Value::Number(0.0)));
        counted.filter_map(|cell| cell.value.number()).collect()
    }
}
