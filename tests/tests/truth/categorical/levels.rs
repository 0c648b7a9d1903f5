//! Levels are known by their words, and the rows' weights by their likeness.

use rbm::{DataOptions, Dataset, ErrorKind, Layer, Model, Result};
use rbm_tests::{Mixed, Plain, assert_all_close, options, random_model, rows_of, states};

use super::{GAP, MIXED, log_probabilities};

#[test]
fn two_levels_equal_a_binary_unit() -> Result<()> {
    let binary = random_model(5, 4, 1.5, 16);
    let (Plain { w, b, c }, mut twin) = (Plain::of(&binary), Mixed::random(&[2; 5], 4, 1.0, 17));
    // The first level's parameters are arbitrary, as only differences matter.
    twin.plain.c = c;
    for (column, unit) in (0..5).flat_map(|column| (0..4).map(move |unit| (column, unit))) {
        let first = twin.plain.w[8 * column + unit];
        twin.plain.w[8 * column + 4 + unit] = first + w[4 * column + unit];
        twin.plain.c[unit] -= first;
        twin.plain.b[2 * column + 1] = twin.plain.b[2 * column] + b[column];
    }
    let (model, bits) = (twin.model(), crate::dataset(&Vec::from_iter(states(5))));
    let expected = log_probabilities(&binary, &bits)?;
    assert_all_close(&log_probabilities(&model, &bits)?, &expected, 1e-5, "bits as levels");
    assert_all_close(
        &log_probabilities(&binary, &twin.data(&rows_of(&bits)))?,
        &expected,
        0.0,
        "levels as bits",
    );
    let scores = |model| {
        let mut pairs = rbm::couplings(model, Some(&bits), &options("")).unwrap().pairs;
        pairs.sort_by_key(|it| (it.first, it.second));
        Vec::from_iter(pairs.iter().map(|it| it.score))
    };
    assert_all_close(&scores(&model), &scores(&binary), 1e-5, "the scores of couplings");
    Ok(())
}

#[test]
fn renaming_or_reordering_levels_changes_no_likelihood() -> Result<()> {
    let twin = Mixed::random(&[3, 0, 4], 5, 1.5, 18);
    let (rows, Plain { w, b, c }) = (twin.rows(), &twin.plain);
    let expected = log_probabilities(&twin.model(), &twin.data(&rows))?;
    let order = [2, 0, 1, 3, 7, 6, 5, 4];
    let (w, b) = (
        order.iter().flat_map(|unit| &w[5 * unit..][..5]).copied().collect(),
        order.map(|it| b[it]).into(),
    );
    let reordered = crate::model_of(&Plain { w, b, c: c.clone() }).with_levels(&[
        &["2", "0", "1"][..],
        &[],
        &["3", "2", "1", "0"],
    ])?;
    assert_all_close(
        &log_probabilities(&reordered, &twin.data(&rows))?,
        &expected,
        1e-12,
        "reordered",
    );

    let renamed =
        twin.model().with_levels(&[&["7", "-1", "0.5"][..], &[], &["w", "x", "y", "z"]])?;
    let cells = Vec::from_iter(
        rows.iter().flat_map(|row| [[7.0, -1.0, 0.5][row[0] as usize], row[1], row[2]]),
    );
    let data = Dataset::from_values(
        &cells,
        3,
        &DataOptions::default().following(&renamed.provenance().reading),
    )?;
    assert_all_close(&log_probabilities(&renamed, &data)?, &expected, 1e-12, "renamed");
    assert_all_close(
        &Vec::from_iter((0..data.rows()).flat_map(|row| data.decoded_row(row))),
        &cells,
        0.0,
        "decoded",
    );
    Ok(())
}

#[test]
fn a_level_that_training_never_saw_is_a_gap_with_a_note_or_an_error() -> Result<()> {
    let twin = Mixed::random(&MIXED, 3, 1.0, 19);
    let (unseen, gap) = (vec![2.0, 1.0, 9.0, 0.0, 0.0, 1.0], vec![2.0, 1.0, GAP, 0.0, 0.0, 1.0]);
    let data = twin.data(std::slice::from_ref(&unseen));
    assert!(data.notes()[0].contains(r#""9" in column 3"#), "{:?}", data.notes());
    assert_all_close(
        &log_probabilities(&twin.model(), &data)?,
        &[twin.log_weight(&gap) - twin.log_z()],
        1e-9,
        "ln p",
    );
    let apart = Dataset::from_values(&unseen, 6, &options("categorical=1,3,4,6"))?;
    let error = log_probabilities(&twin.model(), &apart).unwrap_err();
    assert!(
        error.to_string().starts_with(r#"row 1, column 3: the model has no level "9""#),
        "{error}"
    );
    Ok(())
}

#[test]
fn an_array_gives_its_numbers_back_and_its_means_by_level() -> Result<()> {
    let cells = [5.0, 1.0, -2.5, 0.0, GAP, 1.0, 5.0, GAP];
    let data = Dataset::from_values(&cells, 2, &options("categorical=1"))?
        .with_weights(&[1.0, 2.0, 3.0, 5.0])?;
    assert_eq!(
        (data.reading().levels(0).unwrap(), data.reading().levels(1)),
        (&["-2.5".to_owned(), "5".into()][..], None)
    );
    assert_eq!(
        (data.row(0), data.decoded_row(1), data.missing(), data.ones()),
        (vec![1.0, 1.0], vec![-2.5, 0.0], 2, 2)
    );
    assert_all_close(&data.means(), &[0.25, 0.75, 4.0 / 6.0], 1e-15, "the means");
    Ok(())
}

#[test]
fn what_no_categorical_column_can_be_is_refused_by_its_place() {
    let refusal = |cells: &[f64], columns, settings| {
        Dataset::from_values(cells, columns, &options(settings)).unwrap_err()
    };
    let many = refusal(&Vec::from_iter((0..300).map(f64::from)), 1, "categorical=all");
    assert_eq!(many.kind(), ErrorKind::TooLarge);
    for (error, words) in [
        (many, "row 256, column 1: a categorical column can have at most 255 levels"),
        (refusal(&[2.0, 1.0, f64::INFINITY, 0.0], 2, "categorical=1"), "row 2, column 1: inf"),
        (refusal(&[2.0, 1.0, 3.0, 2.0], 2, "categorical=1"), "row 2: column 2: 2 is not 0 or 1"),
        (refusal(&[GAP, 1.0], 2, "categorical=1"), "column 1 has no levels"),
        (refusal(&[2.0, 1.0], 2, "categorical=1 flip=on"), "'flip'"),
        (refusal(&[2.0, 0.5], 2, "categorical=1 binarize=sample"), "'binarize'"),
    ] {
        assert!(error.to_string().contains(words), "{error}");
    }
    let model = || Model::new(vec![0.0; 3], vec![0.0; 3], vec![0.0]).unwrap();
    assert!(
        model().with_levels(&[["a", "b"]]).is_err()
            && model().with_levels(&[["a", "b", "a"]]).is_err()
    );
    let model = model().with_levels(&[["a", "b", "c"]]).unwrap();
    assert_eq!((model.columns(), model.units(Layer::Visible)), (1, 3));
    let codes = Dataset::from_values(
        &[3.0],
        1,
        &DataOptions::default().following(&model.provenance().reading),
    );
    assert!(codes.unwrap_err().to_string().contains("codes from 0 to 2, not 3"));
}

#[test]
fn reweighting_counts_rows_that_agree_in_more_than_the_share() -> Result<()> {
    let cells =
        [[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [0, 0, 0, 0, 1], [0, 0, 0, 1, 1], [1, 1, 1, 1, 1]]
            .concat();
    for (share, near) in
        [(0.8, [2, 2, 1, 1, 1]), (0.79, [3, 3, 4, 2, 1]), (0.0, [4, 4, 5, 5, 3]), (1.0, [1; 5])]
    {
        for kinds in ["", "categorical=all"] {
            let data =
                Dataset::from_values(&cells, 5, &options(&format!("reweight={share} {kinds}")))?;
            assert_eq!(
                data.weights().unwrap(),
                near.map(|count| 1.0 / f64::from(count)),
                "{share}"
            );
        }
    }
    Ok(())
}
