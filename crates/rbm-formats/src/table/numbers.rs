//! The cells of real and binned columns, and their scales or bins: their own, or the earlier data's.

use rbm_core::{Result, gathered};
use rbm_data::{ColumnKind, ColumnType, Numbers};

use super::Table;
use super::cell::{Cell, Value, shown};
use super::plan::Role;

/// Those of the `units` that are real or binned.
pub(super) fn of(table: &Table<'_>, units: &[(usize, Role)]) -> Result<Vec<Numbers>> {
    let (Table { columns, outline, options, .. }, mut all) = (table, Vec::new());
    for (unit, &(column, role)) in units.iter().enumerate() {
        let Role::Typed(wanted @ (ColumnType::Real | ColumnType::Binned)) = role else { continue };
        refuse_others(table, column)?;
        let cells = columns.cells(column).map(|cell| cell.value.number().unwrap_or(f64::NAN));
        let cells = gathered(columns.rows(), cells)?;
        let fitting = || ColumnKind::fitting(wanted, &cells, options.bins);
        let kind = options.earlier.reading.kinds.get(unit).cloned().map_or_else(fitting, Ok);
        all.push(Numbers {
            column: unit,
            kind: kind.map_err(|it| it.at(outline.call(column)))?,
            cells,
        });
    }
    Ok(all)
}

/// Refuses the first cell of a column that is neither a finite number nor missing.
pub(super) fn refuse_others(table: &Table<'_>, column: usize) -> Result<()> {
    let is_other = |cell: Cell<'_>| {
        cell.value != Value::Missing && !cell.value.number().is_some_and(f64::is_finite)
    };
    let Some(found) = table.first([column], is_other) else { return Ok(()) };
    let problem = match (found.2.value, table.options.earlier.units) {
        (Value::Number(_), _) => "is not a finite number; if it marks a missing value, write NA",
        (_, Some(_)) => "is not a number; if it marks a missing value, write NA",
        (_, None) => {
            "is not a number; if it marks a missing value, write NA, and if the column is not one of \
             numbers, name it in 'categorical' or 'labels'"
        }
    };
    Err(table.fault(found, format_args!("{} {problem}", shown(&found.2.text()))))
}
