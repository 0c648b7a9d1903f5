//! How an array becomes rows.

use rbm_core::{Result, ensure, error, reserve};
use rbm_data::{COLUMN_OPTIONS, DataOptions, Dataset};
use rbm_data::{check_columns, from_grey_levels, refuse_options, with_reading};

use super::array::{Array, cells_in};
use crate::table::{Outline, Table, is_transposed};

pub(super) fn rows_of(mut array: Array, options: &DataOptions) -> Result<Dataset> {
    ensure!(!array.shape.is_empty(), InvalidData, "it is one number, not rows");
    let transposed = is_transposed(options, cells_in(&array.shape[..array.shape.len() - 1])?);
    if transposed {
        array = array.transposed();
    }
    let width = cells_in(&array.shape[1..])?;
    check_columns(width)?;
    let names = if transposed { Vec::new() } else { std::mem::take(&mut array.names) };
    let outline = Outline { width, names, transposed, ..Outline::default() };
    let may_be_grey = array.is_bytes && refuse_options(options, &COLUMN_OPTIONS, "").is_ok();
    let data = if may_be_grey && options.binarize.is_some() {
        let mut levels = Vec::new();
        reserve(&mut levels, array.shape[0], width)?;
        array.for_each_row(|_, row| {
            levels.extend(row.iter().map(|&level| level as u8));
            Ok(())
        })?;
        let data = from_grey_levels(levels, width, options)?;
        with_reading(data, |reading| {
            reading.layout = outline.layout((0..width).collect(), width, None)
        })
    } else {
        let mut table = Table::new(outline, options)?;
        let pushed = array.for_each_row(|at, row| table.push(row, || format!("row {}", at + 1)));
        pushed.and_then(|()| table.finish()).map_err(|error| match may_be_grey {
            true => error!(InvalidData, "{error}; if these are grey levels, set 'binarize'"),
            false => error,
        })?
    };
    Ok(as_pictures(data, &array.shape[1..]))
}

/// Notes that rows of this shape are pictures, if they are, and are whole.
pub(crate) fn as_pictures(data: Dataset, shape: &[usize]) -> Dataset {
    match *shape {
        [height, width] | [1, height, width] | [height, width, 1]
            if height * width == data.columns() =>
        {
            with_reading(data, |it| it.image_shape = it.image_shape.or(Some([height, width])))
        }
        _ => data,
    }
}
