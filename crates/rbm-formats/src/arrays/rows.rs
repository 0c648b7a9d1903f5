//! How an array becomes rows.

use rbm_core::{Result, ensure, reserve};
use rbm_data::{COLUMN_OPTIONS, DataOptions, Dataset, TEXT_OPTIONS};
use rbm_data::{
    asks_for_levels, check_columns, from_grey_levels, refuse_options, scale_of, with_notes,
    with_reading,
};

use super::array::{Array, cells_in};
use crate::table::{Entry, Outline, Table, is_transposed};

pub(super) fn rows_of(mut array: Array, options: &DataOptions) -> Result<Dataset> {
    refuse_options(options, &TEXT_OPTIONS, "an array")?;
    ensure!(!array.shape.is_empty(), InvalidData, "it is one number, not rows");
    let widths = [cells_in(&array.shape[1..])?, cells_in(&array.shape[..array.shape.len() - 1])?];
    let (transposed, note) = is_transposed(options, widths);
    let names = if transposed { Vec::new() } else { std::mem::take(&mut array.names) };
    let weights =
        array.row_weights.take().filter(|_| !transposed && options.weight_column.is_none());
    if transposed {
        array = array.transposed();
    }
    let (width, shape) = (widths[usize::from(transposed)], array.shape.clone());
    check_columns(width)?;
    let outline = Outline { width, names, transposed, ..Outline::default() };
    let scale = scale_of(options, || true);
    let are_grey = array.is_bytes
        && outline.names.is_empty()
        && !asks_for_levels(options)
        && options.alphabet.is_none()
        && scale.map_or(options.binarize.is_some(), |scale| scale == 255.0)
        && refuse_options(options, &COLUMN_OPTIONS, "").is_ok();
    let data = if are_grey {
        let mut levels = Vec::new();
        reserve(&mut levels, shape[0], width)?;
        array.for_each_row(|_, row| {
            levels.extend(row.iter().map(|&level| level as u8));
            Ok(())
        })?;
        let scale = scale.filter(|_| levels.iter().any(|&level| level > 1));
        let data = with_notes(from_grey_levels(levels, width, options)?, note);
        with_reading(data, |reading| {
            (reading.scale, reading.layout) =
                (scale, outline.layout((0..width).collect(), width, None));
        })
    } else {
        let mut table = Table::new(outline, options)?;
        array.for_each_row(|at, row| {
            table.push(at as u64 + 1, row.iter().map(|&it| Entry::Number(it)))
        })?;
        drop(array);
        table.finish(note)?
    };
    let data = as_pictures(data, &shape[1..]);
    let Some(weights) = weights else { return Ok(data) };
    let note = "the array \"row_weights\" was read as the weights of the rows".to_owned();
    Ok(with_notes(data.with_weights(&weights)?, [note]))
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
