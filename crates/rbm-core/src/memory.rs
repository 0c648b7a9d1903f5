//! A failed allocation aborts the host program, so sizes that a caller chooses come through here.

use std::hint::black_box;

use crate::{Result, error};

/// The bytes from which an array counts as large.
const LARGE: usize = 1 << 16;
/// The bytes that a large array must leave free, for the small ones that nothing checks.
const HEADROOM: usize = 16 << 20;

/// Makes room in `values` for `rows × columns` more elements.
pub fn reserve<T>(values: &mut Vec<T>, rows: usize, columns: usize) -> Result<()> {
    let before = values.capacity();
    let has_room = rows.checked_mul(columns).is_some_and(|count| values.try_reserve(count).is_ok());
    let is_small = (values.capacity() - before) * size_of::<T>() < LARGE;
    if has_room && (is_small || has_headroom()) {
        return Ok(());
    }
    values.shrink_to(before);
    let bytes = (values.len() as f64 + rows as f64 * columns as f64) * size_of::<T>() as f64;
    Err(error!(TooLarge, "an array of {} does not fit in memory", in_words(bytes)))
}

/// `rows × columns` copies of `value`.
pub fn filled<T: Clone>(value: T, rows: usize, columns: usize) -> Result<Vec<T>> {
    let mut values = Vec::new();
    reserve(&mut values, rows, columns)?;
    values.resize(rows * columns, value);
    Ok(values)
}

/// The `count` elements of `items`.
pub fn gathered<T>(count: usize, items: impl IntoIterator<Item = T>) -> Result<Vec<T>> {
    let mut values = Vec::new();
    reserve(&mut values, count, 1)?;
    values.extend(items);
    Ok(values)
}

/// A copy of `values`.
pub fn copied<T: Copy>(values: &[T]) -> Result<Vec<T>> {
    gathered(values.len(), values.iter().copied())
}

fn has_headroom() -> bool {
    let mut probe = Vec::<u8>::new();
    let fits = probe.try_reserve_exact(HEADROOM).is_ok();
    // If it were freed at its full size, glibc would keep all smaller arrays on its heap from then on.
    black_box(&mut probe).shrink_to(1);
    fits
}

fn in_words(bytes: f64) -> String {
    match bytes {
        ..1e6 => format!("{:.1} kB", bytes / 1e3),
        ..1e9 => format!("{:.1} MB", bytes / 1e6),
        _ => format!("{:.1} GB", bytes / 1e9),
    }
}
