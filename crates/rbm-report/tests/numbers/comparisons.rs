use rbm_data::{ColumnType, Dataset};
use rbm_report::{CompareOptions, Comparison, compare};

use crate::{MIXED, Table, mixed, read, read_like};

fn compared(data: &Dataset, other: &Dataset) -> Comparison {
    compare(data, other, &CompareOptions::default()).unwrap()
}

fn of_tables(data: &Table, other: &Table, settings: &str) -> Comparison {
    let data = read(data, settings);
    compared(&data, &read_like(&data, other))
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64]) {
    let is_close =
        |(a, b): (&f64, &f64)| a.is_nan() && b.is_nan() || (a - b).abs() <= 1e-9 * b.abs() + 1e-15;
    let are_close = found.len() == expected.len() && found.iter().zip(expected).all(is_close);
    assert!(are_close, "{found:?}, not {expected:?}");
}

/// The weighted mean of `term` over the rows in which both cells are known.
fn mean(x: &[f64], y: &[f64], weights: &[f64], term: impl Fn(f64, f64) -> f64) -> f64 {
    let known = || (0..x.len()).filter(|&row| !(x[row] + y[row]).is_nan());
    known().map(|row| weights[row] * term(x[row], y[row])).sum::<f64>()
        / known().map(|row| weights[row]).sum::<f64>()
}

fn correlation(x: &[f64], y: &[f64], weights: &[f64]) -> f64 {
    let (a, b) = (mean(x, y, weights, |x, _| x), mean(x, y, weights, |_, y| y));
    let variances =
        mean(x, y, weights, |x, _| (x - a).powi(2)) * mean(x, y, weights, |_, y| (y - b).powi(2));
    mean(x, y, weights, |x, y| (x - a) * (y - b)) / variances.sqrt()
}

#[test]
fn the_figures_of_numbers_are_those_of_their_definitions_with_and_without_gaps_and_weights() {
    for is_plain in [true, false] {
        let sides = [0, 1].map(|side| {
            let mut table = mixed(200 - 30 * side as u64, 1 + side as u64);
            let rows = table[0].1.len();
            let weight = |row: usize| if is_plain { 1.0 } else { ((row + side) % 7) as f64 / 3.0 };
            for gap in (0..50).filter(|_| !is_plain) {
                table[gap % 5].1[3 * gap + side] = f64::NAN;
            }
            (table, Vec::from_iter((0..rows).map(weight)))
        });
        let data = read(&sides[0].0, MIXED);
        let other = read_like(&data, &sides[1].0).with_weights(&sides[1].1).unwrap();
        let found = compared(&data.with_weights(&sides[0].1).unwrap(), &other);
        use ColumnType::{Binary, Binned, Categorical, Real};
        assert_eq!(found.types, [Real, Binary, Binned, Categorical, Real]);
        assert_eq!(found.numeric_names, ["tiny", "skewed", "huge"]);

        let correlations = [0, 1].map(|side| {
            let (table, weights) = &sides[side];
            let columns = [0, 2, 4].map(|column| &table[column].1);
            let means = columns.map(|x| mean(x, x, weights, |x, _| x));
            let variance =
                |at: usize| mean(columns[at], columns[at], weights, |x, _| (x - means[at]).powi(2));
            assert_close(&found.numeric_means[side], &means);
            assert_close(&found.deviations[side], &[0, 1, 2].map(|at| variance(at).sqrt()));
            let expected =
                [(1, 0), (2, 0), (2, 1)].map(|(a, b)| correlation(columns[a], columns[b], weights));
            assert_close(&found.correlations[side], &expected);
            expected
        });
        let squares = (0..3).map(|at| (correlations[0][at] - correlations[1][at]).powi(2));
        assert_close(&[found.correlation_rmse.unwrap()], &[(squares.sum::<f64>() / 3.0).sqrt()]);

        let share = |side: usize, column: usize, holds: &dyn Fn(f64) -> bool| {
            let (cells, weights) = (&sides[side].0[column].1, &sides[side].1);
            mean(cells, cells, weights, |x, _| holds(x).into())
        };
        let distances = [0, 2, 4].map(|column| {
            let gap = |&at: &f64| share(0, column, &|x| x <= at) - share(1, column, &|x| x <= at);
            sides.iter().flat_map(|it| &it.0[column].1).map(gap).map(f64::abs).fold(0.0, f64::max)
        });
        assert_close(&found.ks_distances, &distances);
        assert_close(&[found.mean_ks_distance.unwrap()], &[distances.iter().sum::<f64>() / 3.0]);

        // The last bin of the skewed column is that of its zeros, and the grades come after it.
        assert_eq!(found.levels[2].last().unwrap(), "0");
        let zeros = found.levels[0].len() + found.levels[2].len();
        for side in 0..2 {
            let expected = [share(side, 2, &|x| x == 0.0), share(side, 3, &|x| x == 3.0)];
            assert_close(&found.means[side][zeros..zeros + 2], &expected);
        }
    }
}

#[test]
fn other_units_change_only_the_means_and_the_deviations() {
    let tables = [mixed(150, 3), mixed(150, 4)];
    let [data, other] = tables.clone().map(|mut table| {
        table[0].1.iter_mut().for_each(|cell| *cell = 1e15 * *cell - 7e8);
        table
    });
    let (found, expected) =
        (of_tables(&data, &other, MIXED), of_tables(&tables[0], &tables[1], MIXED));
    for ((_, found), (_, expected)) in found.figures().into_iter().zip(expected.figures()) {
        assert_close(&[found], &[expected]);
    }
    assert_close(&found.first_component[1], &expected.first_component[1]);
    assert_close(&[found.numeric_means[1][0]], &[1e15 * expected.numeric_means[1][0] - 7e8]);
    assert_close(&[found.deviations[1][0]], &[1e15 * expected.deviations[1][0]]);
}

#[test]
fn the_components_of_two_correlated_columns_are_their_standardised_sum_and_difference() {
    let (x, y) = (vec![-3.0, -1.0, 1.0, 3.0], vec![90.0, 70.0, 130.0, 110.0]);
    let other = vec![("x", vec![2.0]), ("y", vec![140.0])];
    let found = of_tables(&vec![("x", x), ("y", y)], &other, "real=x binned=y");
    // The deviations are √5 and 10√5, and count as a half.
    let unit = 0.5 / 5f64.sqrt() / 2f64.sqrt();
    assert_close(&found.first_component[1], &[(2.0 + 4.0) * unit]);
    assert_close(&[found.second_component[1][0].abs()], &[(4.0 - 2.0) * unit]);
}

#[test]
fn constant_columns_empty_ones_and_numbers_outside_the_range_of_the_data_have_their_figures() {
    let rising = |first: f64| Vec::from_iter((0..20).map(|it| first + 0.5 * f64::from(it)));
    let data = vec![("same", vec![2.5; 20]), ("far", rising(0.0)), ("gone", rising(0.0))];
    let other = vec![("same", rising(0.0)), ("far", rising(1e6)), ("gone", vec![f64::NAN; 20])];
    for settings in ["real=all", "binned=all", "types=auto"] {
        let found = of_tables(&data, &other, settings);
        // Of the other rows, 5 lie below 2.5 and 14 above.
        assert_close(&found.ks_distances, &[0.7, 1.0, f64::NAN]);
        assert_close(&[found.mean_ks_distance.unwrap()], &[0.85]);
        assert_close(&found.numeric_means[1], &[4.75, 1e6 + 4.75, f64::NAN]);
        assert_eq!((found.numeric_means[0][0], found.deviations[0][0]), (2.5, 0.0));
        assert_close(&found.correlations[0], &[f64::NAN, f64::NAN, 1.0]);
        assert_close(&found.correlations[1], &[1.0, f64::NAN, f64::NAN]);
        assert!(found.first_component.iter().flatten().all(|it| it.is_finite()));
    }
}

#[test]
fn a_column_of_zeros_that_was_taken_for_bits_meets_other_numbers_as_levels() {
    let x = ("x", vec![0.5, 1.5, 2.5, 4.5]);
    let (data, other) = (("rare", vec![0.0; 4]), ("rare", vec![0.0, 7.0, 0.0, 1.0]));
    let found = of_tables(&vec![x.clone(), data], &vec![x, other], "types=auto");
    assert_eq!(found.levels[1], ["0", "1", "7"]);
    assert_eq!(found.means[1][found.levels[0].len()..], [0.5, 0.25, 0.25]);
}

#[test]
fn an_outlier_beside_a_gap_leaves_the_correlation_of_the_other_rows() {
    let (x, y) = (vec![1.0, 2.0, 3.0, 5.0, 1e12], vec![2.0, 1.0, 7.0, 6.0, f64::NAN]);
    let expected = correlation(&x, &y, &[1.0; 5]);
    let table = vec![("x", x), ("y", y)];
    assert_close(&of_tables(&table, &table, "real=all").correlations[0], &[expected]);
}

#[test]
fn a_row_in_the_same_bins_is_near_but_only_the_same_digits_make_an_exact_copy() {
    let mut data = mixed(100, 5);
    data.iter_mut().for_each(|(_, cells)| cells[1] = cells[0]);
    let mut other = data.clone();
    other[0].1[..25].iter_mut().for_each(|cell| *cell = cell.next_up());
    let found = of_tables(&data, &other, MIXED);
    assert_eq!((found.copies[1], found.exact_copies), (1.0, Some([0.02, 0.75])));
}

#[test]
fn sets_that_were_read_apart_are_matched_by_name_unless_only_one_has_numbers() {
    let (data, mut other) = (read(&mixed(80, 6), MIXED), mixed(80, 7));
    let expected = compared(&data, &read_like(&data, &other));
    other.reverse();
    let found = compared(&data, &read(&other, "binned=tiny real=skewed,huge categorical=grade"));
    assert_eq!((found.figures(), found.series()), (expected.figures(), expected.series()));

    let other = read(&other, "real=tiny,skewed,huge,grade");
    let error = compare(&data, &other, &CompareOptions::default()).unwrap_err().to_string();
    assert!(
        error.contains("\"grade\") is categorical in the data, but real in the other"),
        "{error}"
    );
}

#[test]
fn only_a_comparison_with_numbers_lists_their_figures() {
    let names = |found: Comparison| {
        let figures = found.figures().into_iter().map(|it| it.0);
        Vec::from_iter(figures.chain(found.series().into_iter().map(|it| it.0)))
    };
    let table = mixed(30, 8);
    let without = names(of_tables(&table, &table, "columns=bit,grade categorical=grade"));
    let mut with = names(of_tables(&table, &table, MIXED));
    with.retain(|name| !without.contains(name));
    let expected = "mean_ks_distance correlation_rmse exact_copies other_exact_copies numeric_means \
                    other_numeric_means deviations other_deviations correlations other_correlations \
                    ks_distances";
    assert_eq!(with.join(" "), expected);
}
