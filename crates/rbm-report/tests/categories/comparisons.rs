use rbm_data::{DataOptions, Dataset};
use rbm_report::{CompareOptions, Comparison, compare};

use crate::{Words, dataset, random_words};

const BIT: &[&str] = &["0", "1"];
const ABC: &[&str] = &["a", "b", "c"];
const ABCD: &[&str] = &["a", "b", "c", "d"];

fn compared(data: &Dataset, other: &Dataset) -> Comparison {
    compare(data, other, &CompareOptions::default()).unwrap()
}

#[track_caller]
fn assert_close(found: &[f64], expected: &[f64], what: &str) {
    let is_close = found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-9);
    assert!(found.len() == expected.len() && is_close, "{what}: {found:?}, not {expected:?}");
}

/// All that names no level. A component and a listed covariance may have either sign.
#[track_caller]
fn assert_alike(found: &Comparison, expected: &Comparison) {
    for ((name, found), (_, expected)) in found.figures().into_iter().zip(expected.figures()) {
        assert_close(&[found], &[expected], name);
    }
    let sizes = |values: &[f64]| Vec::from_iter(values.iter().map(|it| it.abs()));
    for ((name, found), (_, expected)) in found.series().into_iter().zip(expected.series()) {
        if !name.ends_with("means") {
            assert_close(&sizes(found), &sizes(expected), name);
        }
    }
}

#[test]
fn columns_of_two_levels_give_the_figures_of_bits() {
    let [data, other] = [1, 2].map(|seed| random_words(300, &[BIT; 9], seed));
    let bits = compared(&dataset(&data, &[&[][..]; 9]), &dataset(&other, &[&[][..]; 9]));
    assert!(bits.levels.is_empty() && bits.covariance_pearson > 0.5);
    let mixed: Vec<&[&str]> = (0..9).map(|column| [&[], BIT, &["1", "0"]][column % 3]).collect();
    for levels in
        [[&[BIT; 9][..]; 2], [&mixed[..]; 2], [&[&[][..]; 9], &mixed], [&mixed, &[BIT; 9]]]
    {
        assert_alike(&compared(&dataset(&data, levels[0]), &dataset(&other, levels[1])), &bits);
    }
}

#[test]
fn flipped_bits_meet_levels_as_they_were_given() {
    let mut options = DataOptions::default();
    options.flip = Some(true);
    let flipped =
        Dataset::from_values(&[1.0, 0.0, 1.0, 0.0, 1.0, 1.0, 0.0, 0.0], 2, &options).unwrap();
    let other = dataset(&vec![vec!["1", "0"], vec!["2", "0"]], &[&["2", "1"], &[]]);
    let found = compared(&flipped, &other);
    assert_eq!(found.levels, [vec!["0", "1", "2"], vec![]]);
    assert_eq!(found.means, [[0.25, 0.75, 0.0, 0.25], [0.0, 0.5, 0.5, 0.0]]);
}

#[test]
fn neither_the_order_nor_the_names_of_levels_change_a_figure() {
    let [mut data, other] = [3, 4].map(|seed| random_words(200, &[ABCD; 6], seed));
    // No level of the first column is commoner than another.
    data.iter_mut().enumerate().for_each(|(row, cells)| cells[0] = ABCD[(row + 1) % 4]);
    let expected = compared(&dataset(&data, &[ABCD; 6]), &dataset(&other, &[ABCD; 6]));
    let (backwards, turned) = (&["d", "c", "b", "a"][..], &["b", "c", "d", "a"][..]);
    assert_alike(
        &compared(&dataset(&data, &[backwards; 6]), &dataset(&other, &[turned; 6])),
        &expected,
    );

    let renamed = |rows: &Words| {
        let word = |word: &&str| backwards[ABCD.iter().position(|it| it == word).unwrap()];
        dataset(&rows.iter().map(|row| row.iter().map(word).collect()).collect(), &[ABCD; 6])
    };
    assert_alike(&compared(&renamed(&data), &renamed(&other)), &expected);
}

/// The weighted mean of `value` over the rows in which these `columns` are known.
fn mean(
    rows: &Words,
    weights: &[f64],
    columns: [usize; 2],
    value: impl Fn(&[&str]) -> bool,
) -> f64 {
    let known =
        || rows.iter().zip(weights).filter(|(row, _)| columns.iter().all(|&at| row[at] != "?"));
    known().map(|(row, weight)| weight * f64::from(value(row))).sum::<f64>()
        / known().map(|it| it.1).sum::<f64>()
}

#[test]
fn frequencies_and_correlations_are_those_of_their_definitions_with_gaps_weights_and_new_levels() {
    let all = [ABCD, BIT, ABCD, ABC];
    let own: [[&[&str]; 4]; 2] = [[ABC, &[], &["d", "a"], ABC], [&["d", "b", "a"], &[], ABCD, ABC]];
    let sides = [0, 1].map(|side| {
        let values = own[side].map(|levels| if levels.is_empty() { BIT } else { levels });
        let mut rows = random_words(150, &values, 5 + side as u64);
        (0..40).for_each(|gap| rows[gap * 3 + side][gap % 3] = "?");
        (rows, Vec::from_iter((0..150).map(|row| ((row + side) % 7) as f64 / 3.0)))
    });
    let [data, other] = [0, 1]
        .map(|side| dataset(&sides[side].0, &own[side]).with_weights(&sides[side].1).unwrap());
    let found = compared(&data, &other);

    let values = Vec::from_iter(
        (0..4).flat_map(|column| all[column].iter().map(move |&word| (column, word))),
    );
    let frequencies = sides.each_ref().map(|(rows, weights)| {
        Vec::from_iter(values.iter().map(|&(i, a)| mean(rows, weights, [i, i], |row| row[i] == a)))
    });
    let correlations = sides.each_ref().map(|(rows, weights)| {
        let pairs = values.iter().flat_map(|&one| values.iter().map(move |&other| (one, other)));
        Vec::from_iter(pairs.filter(|((i, _), (j, _))| i < j).map(|((i, a), (j, b))| {
            let share = |value: &dyn Fn(&[&str]) -> bool| mean(rows, weights, [i, j], value);
            share(&|row| row[i] == a && row[j] == b)
                - share(&|row| row[i] == a) * share(&|row| row[j] == b)
        }))
    });
    let average = |x: &[f64], y: &[f64], term: fn(f64, f64) -> f64| {
        x.iter().zip(y).map(|(&x, &y)| term(x, y)).sum::<f64>() / x.len() as f64
    };
    let rmse = |[x, y]: &[Vec<f64>; 2]| average(x, y, |x, y| (x - y).powi(2)).sqrt();
    let covariance =
        |x, y| average(x, y, |x, y| x * y) - average(x, y, |x, _| x) * average(x, y, |_, y| y);
    let [x, y] = &correlations;
    let pearson = covariance(x, y) / (covariance(x, x) * covariance(y, y)).sqrt();
    assert_close(
        &[found.mean_rmse, found.covariance_rmse, found.covariance_pearson],
        &[rmse(&frequencies), rmse(&correlations), pearson],
        "the figures",
    );
    assert_eq!(found.levels, [ABCD, &[], &["d", "a", "b", "c"], ABC]);
    for (found, expected) in found.means.iter().zip(&frequencies) {
        let in_order = [0, 1, 2, 3, 5, 9, 6, 7, 8, 10, 11, 12].map(|at| expected[at]);
        assert_close(found, &in_order, "the frequencies");
    }
}

#[test]
fn distances_count_cells() {
    let width = 150;
    let row = |changes: &[(usize, &'static str)]| {
        let mut row = vec!["a"; width];
        row[0] = "0";
        changes.iter().for_each(|&(column, word)| row[column] = word);
        row
    };
    let mut far = vec!["d"; width];
    far[0] = "0";
    let levels = |levels| [&[&[][..]], &vec![levels; width - 1][..]].concat();
    let data = vec![row(&[]), row(&[(1, "b"), (65, "c")]), row(&[])];
    let other =
        vec![row(&[(0, "1")]), row(&[(1, "d"), (65, "c")]), row(&[(1, "b"), (65, "c")]), far];
    let mut options = CompareOptions::default();
    options.columns = 2;
    let found =
        compare(&dataset(&data, &levels(ABC)), &dataset(&other, &levels(ABCD)), &options).unwrap();
    let used =
        |shares: &[f64]| Vec::from_iter(shares.iter().copied().enumerate().filter(|it| it.1 > 0.0));
    assert_eq!(used(&found.distances[0]), [(0, 2.0 / 3.0), (2, 1.0 / 3.0)]);
    assert_eq!(used(&found.distances[1]), [(0, 0.25), (1, 0.5), (width - 1, 0.25)]);
    assert_eq!(used(&found.row_sums[1]), [(1, 0.25), (2, 0.5), (width - 1, 0.25)]);
}

#[test]
fn rows_without_covariances_have_no_correlation() {
    let varied = dataset(&random_words(50, &[ABC; 3], 7), &[ABC; 3]);
    let flat =
        dataset(&vec![vec!["a", "b", "c"]; 3], &[ABC; 3]).with_weights(&[0.1, 0.3, 0.7]).unwrap();
    assert!(compared(&varied, &flat).covariance_pearson.is_nan());
    assert_close(&[compared(&varied, &varied).covariance_pearson], &[1.0], "with itself");
}

#[test]
fn too_many_levels_in_the_two_sets_together_are_an_error_that_names_the_column() {
    let mut options = DataOptions::default();
    options.categorical = Some("all".into());
    let from = |first: u16| {
        Dataset::from_values(&Vec::from_iter((first..first + 200).map(f32::from)), 1, &options)
            .unwrap()
    };
    let error = compare(&from(0), &from(100), &CompareOptions::default()).unwrap_err().to_string();
    assert!(error.contains("together") && error.contains("column 1 has 300 levels"), "{error}");
}
