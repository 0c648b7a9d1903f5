//! Arrays in which some columns are categorical.

use rbm_core::{Result, ensure, error};

use crate::kinds::{LARGEST_LEVEL, number_of};
use crate::with_notes;
use crate::{Binarize, Builder, ColumnKind, DataOptions, Dataset, MAX_LEVELS, MISSING, Reading};
use crate::{codes_of, columns_in, from_codes, in_levels_of, kinds_of, numbers_of, scale_of};

/// The columns of an array that `options` name as categorical, or that were so in earlier data.
pub(crate) fn categorical_columns(columns: usize, options: &DataOptions) -> Result<Vec<usize>> {
    let earlier = &options.earlier.reading;
    if earlier.kinds.is_empty() {
        let list = options.categorical.as_deref().unwrap_or_default();
        return columns_in("categorical", list, &earlier.column_names, columns);
    }
    let wanted = earlier.kinds.len();
    ensure!(
        wanted == columns,
        ShapeMismatch,
        "the model has {wanted} columns, but the data has {columns}"
    );
    Ok((0..columns).filter(|&column| earlier.levels(column).is_some()).collect())
}

/// The data set of `values` whose `categorical` columns have their distinct numbers as levels.
///
/// Where the levels of earlier data are words, the numbers are their codes.
pub(crate) fn with_categories<T: Copy + Into<f64>>(
    values: &[T],
    columns: usize,
    categorical: &[usize],
    options: &DataOptions,
) -> Result<Dataset> {
    let bits = binary_columns(values, columns, categorical, options)?;
    let (mut codes, mut kinds) = (codes_of(&bits)?, vec![ColumnKind::Binary; columns]);
    let earlier = &options.earlier.reading;
    for &column in categorical {
        let cells = || values[column..].iter().step_by(columns).map(|&value| value.into());
        let words = earlier.levels(column).filter(|levels| numbers_of(levels).is_none());
        let numbers = match words {
            Some(words) => (0..words.len()).map(|code| code as f32).collect(),
            None => distinct(cells(), column)?,
        };
        let slots = codes[column..].iter_mut().step_by(columns);
        for ((code, value), row) in slots.zip(cells()).zip(1u64..) {
            *code = match numbers.binary_search_by(|it| it.total_cmp(&(value as f32 + 0.0))) {
                Ok(place) => place as u8,
                Err(_) if value.is_nan() => MISSING,
                Err(_) => {
                    return Err(error!(
                        InvalidData,
                        "row {row}, column {}: its levels are words, so it takes their codes from 0 \
                         to {}, not {value}",
                        column + 1,
                        numbers.len() - 1
                    ));
                }
            };
        }
        kinds[column] = ColumnKind::Categorical(
            match words.or(earlier.levels(column).filter(|_| numbers.is_empty())) {
                Some(words) => words.into(),
                None => numbers.iter().map(f32::to_string).collect(),
            },
        );
    }
    let data =
        from_codes(codes, columns, Reading { kinds: kinds_of(kinds), ..bits.reading().clone() })?;
    let data = with_notes(data, note_on_codes(categorical, earlier));
    if earlier.kinds.is_empty() || options.keep_new_levels {
        Ok(data)
    } else {
        in_levels_of(&data, earlier)
    }
}

/// Where the levels are such as 1, 2 and "3+", a caller may well have meant a number as itself.
fn note_on_codes(categorical: &[usize], earlier: &Reading) -> Option<String> {
    let is_mixed = |levels: &[String]| {
        numbers_of(levels).is_none() && levels.iter().any(|level| number_of(level).is_some())
    };
    let column = categorical.iter().find(|&&it| earlier.levels(it).is_some_and(is_mixed))? + 1;
    Some(format!(
        "not all levels of column {column} are numbers, so its cells were read as their codes from 0"
    ))
}

/// The rows with every categorical cell taken as on.
fn binary_columns<T: Copy + Into<f64>>(
    values: &[T],
    columns: usize,
    categorical: &[usize],
    options: &DataOptions,
) -> Result<Dataset> {
    let rows = || {
        values.chunks(columns).map(|chunk| {
            let mut row: Vec<f64> = chunk.iter().map(|&value| value.into()).collect();
            row.resize(columns, 1.0);
            categorical.iter().for_each(|&column| row[column] = f64::INFINITY);
            row.truncate(chunk.len());
            row
        })
    };
    let scale =
        scale_of(options, || rows().flatten().any(|value| value > 1.0 && value.is_finite()));
    let mut builder = Builder::new(columns, options)?.scaled(scale);
    for (mut row, number) in rows().zip(1u64..) {
        for &column in categorical {
            row.get_mut(column).into_iter().for_each(|value| *value = scale.unwrap_or(1.0));
        }
        builder.push(&row).map_err(|error| error.at(format_args!("row {number}")))?;
    }
    let bits = builder.finish()?;
    ensure!(
        matches!(bits.reading().binarize, None | Some(Binarize::Threshold)),
        InvalidOption,
        "beside categorical columns, option 'binarize' can only be threshold"
    );
    Ok(bits)
}

/// The numbers in a column, in rising order.
fn distinct(cells: impl Iterator<Item = f64>, column: usize) -> Result<Vec<f32>> {
    let (mut numbers, column) = (Vec::<f32>::new(), column + 1);
    for (value, row) in cells.zip(1u64..).filter(|(value, _)| !value.is_nan()) {
        let number = value as f32 + 0.0;
        let Err(place) = numbers.binary_search_by(|it| it.total_cmp(&number)) else { continue };
        ensure!(
            number.abs() < LARGEST_LEVEL,
            InvalidData,
            "row {row}, column {column}: {value} is too large to be a level of an array; number the \
             levels from 0"
        );
        ensure!(
            numbers.len() < MAX_LEVELS,
            TooLarge,
            "row {row}, column {column}: a categorical column can have at most {MAX_LEVELS} levels"
        );
        numbers.insert(place, number);
    }
    Ok(numbers)
}
