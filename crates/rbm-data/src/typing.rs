//! Which type suits a column of numbers, where the caller leaves that to librbm.

use crate::{ColumnType, Scaling};

/// Up to so many whole numbers are taken for codes or grades, if each comes so often on average.
const CATEGORIES: [usize; 2] = [12, 3];
/// A Gaussian unit takes no value that this share of the rows have, and so many rows.
const SHARED: (f64, usize) = (0.2, 4);
/// Nor does it take more skewness than this, or more kurtosis.
const SHAPE: [f64; 2] = [1.0, 6.0];
/// The most columns of one type that a note names.
const NAMED: usize = 12;

/// The type for a column's known `numbers`, which are finite.
pub fn type_of_numbers(numbers: &[f64]) -> ColumnType {
    let mut sorted = numbers.to_vec();
    sorted.sort_unstable_by(f64::total_cmp);
    let counts = Vec::from_iter(sorted.chunk_by(|a, b| a == b).map(<[f64]>::len));
    let are_codes = numbers.iter().all(|number| number.fract() == 0.0 && number.abs() < 1e7);
    let scaling = Scaling::of(numbers);
    let moment = |power| {
        numbers.iter().map(|&it| scaling.standardised(it).powi(power)).sum::<f64>()
            / numbers.len() as f64
    };
    let is_shared =
        |&count: &usize| count >= SHARED.1 && count as f64 >= SHARED.0 * numbers.len() as f64;
    if numbers.iter().all(|&number| number == 0.0 || number == 1.0) {
        ColumnType::Binary
    } else if are_codes && counts.len() <= CATEGORIES[0].min(numbers.len() / CATEGORIES[1]).max(2) {
        ColumnType::Categorical
    } else if counts.iter().any(is_shared) || moment(3).abs() > SHAPE[0] || moment(4) > SHAPE[1] {
        ColumnType::Binned
    } else {
        ColumnType::Real
    }
}

/// Says what was `chosen` for each column, which is given in words.
pub fn note_on_types(chosen: &[(String, ColumnType)]) -> Option<String> {
    use ColumnType::{Binary, Binned, Categorical, Real};
    let of_type = |wanted: ColumnType| {
        let all = Vec::from_iter(chosen.iter().filter(|it| it.1 == wanted).map(|it| &it.0[..]));
        let more = all.get(NAMED + 1..).map(|rest| format!(" and {} more", rest.len() + 1));
        let named = all[..all.len().min(NAMED)].join(", ");
        (!all.is_empty()).then(|| format!("{wanted}: {named}{}", more.unwrap_or_default()))
    };
    let lists = Vec::from_iter([Real, Binned, Categorical, Binary].into_iter().filter_map(of_type));
    (!lists.is_empty()).then(|| format!("chose the types of the columns. {}", lists.join("; ")))
}
