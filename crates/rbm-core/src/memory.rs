//! A failed allocation aborts the host program, so sizes that a caller chooses come through here.

use crate::{Result, error};

/// Makes room in `values` for `rows × columns` more elements.
pub fn reserve<T>(values: &mut Vec<T>, rows: usize, columns: usize) -> Result<()> {
    rows.checked_mul(columns).and_then(|count| values.try_reserve(count).ok()).ok_or_else(|| {
        let gigabytes = rows as f64 * columns as f64 * size_of::<T>() as f64 / 1e9;
        error!(TooLarge, "an array of {gigabytes:.1} GB does not fit in memory")
    })
}

/// `rows × columns` copies of `value`.
pub fn filled<T: Clone>(value: T, rows: usize, columns: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    reserve(&mut values, rows, columns)?;
    values.resize(rows * columns, value);
    Ok(values)
}
