//! Results are in the units of the data, and those change nothing else.

use rbm::{Dataset, Result};
use rbm_tests::{Random, assert_all_close, assert_close, options};

use super::{GAP, log_probabilities, numbers_of, read_for};

/// Whole numbers, so that scaling by powers of two and shifting round nothing.
fn cells() -> Vec<f64> {
    let noise = Random::new(20).values(600, 0.0, 1.0);
    let row = |it: &[f32]| {
        let common = f64::from(1000.0 * it[0]).round();
        [common, common + f64::from(3000.0 * it[1].powi(3)).round(), f64::from(it[2] < it[0])]
    };
    let mut cells = Vec::from_iter(noise.chunks(3).flat_map(row));
    (cells[0], cells[4]) = (GAP, GAP);
    cells
}

#[test]
fn shifting_or_scaling_a_column_changes_the_likelihood_by_its_jacobian_alone() -> Result<()> {
    let (scales, shifts) = ([2f64.powi(-20), 2f64.powi(30), 1.0], [3.0, -7e9, 0.0]);
    let moved = Vec::from_iter(
        cells().iter().enumerate().map(|(at, it)| it * scales[at % 3] + shifts[at % 3]),
    );
    for types in ["real=1,2", "binned=1,2", "real=1 binned=2"] {
        let [first, second] = [&cells(), &moved].map(|cells| {
            let data = Dataset::from_values(cells, 3, &options(types)).unwrap();
            let model = rbm::train(&data, &options("hidden=3 updates=400")).unwrap();
            (log_probabilities(&model, &data).unwrap(), model.provenance().fit.clone().unwrap())
        });
        let jacobian = |row: &[f64]| {
            (0..2).filter(|&it| !row[it].is_nan()).map(|it| scales[it].ln()).sum::<f64>()
        };
        let expected =
            Vec::from_iter(first.0.iter().zip(moved.chunks(3)).map(|(it, row)| it - jacobian(row)));
        assert_all_close(&second.0, &expected, 1e-5, types);
        let [a, b] =
            [&first.1, &second.1].map(|it| it.log_likelihood - it.independent_log_likelihood);
        assert_close(a, b, 1e-5, "the gain on independent columns");
        assert_eq!(first.1.verdict, second.1.verdict);
    }
    Ok(())
}

#[test]
fn known_numbers_keep_every_digit() -> Result<()> {
    let cells = Vec::from_iter(
        cells().iter().enumerate().map(|(at, it)| if at % 3 == 2 { *it } else { 1e9 + it / 7.0 }),
    );
    let data = Dataset::from_values(&cells, 3, &options("real=1 binned=2"))?;
    let model = rbm::train(&data, &options("hidden=3 updates=400"))?;
    for fill in ["auto", "samples", "probabilities"] {
        let filled =
            numbers_of(&rbm::complete(&model, &data, &options(&format!("fill={fill}")))?).concat();
        for (found, given) in filled.iter().zip(&cells) {
            assert!(
                found == given || given.is_nan() && (found - 1e9).abs() < 600.0,
                "{fill}: {found} for {given}"
            );
        }
    }
    Ok(())
}

#[test]
fn rows_that_were_scaled_by_themselves_take_the_scale_of_the_model() -> Result<()> {
    let how = options("real=1 binned=2");
    let model =
        rbm::train(&Dataset::from_values(&cells(), 3, &how)?, &options("hidden=3 updates=100"))?;
    let some = &cells()[..30];
    let own = log_probabilities(&model, &Dataset::from_values(some, 3, &how)?)?;
    assert_eq!(own, log_probabilities(&model, &read_for(&model, some)?)?);
    let error =
        log_probabilities(&model, &Dataset::from_values(some, 3, &options("categorical=all"))?)
            .unwrap_err();
    assert!(error.to_string().starts_with("column 1 is categorical here, but real"), "{error}");
    Ok(())
}

#[test]
fn infinity_is_refused_with_its_place() {
    let mut cells = cells();
    cells[16] = f64::NEG_INFINITY;
    for types in ["real=1,2", "binned=1,2", "types=auto"] {
        let error = Dataset::from_values(&cells, 3, &options(types)).unwrap_err().to_string();
        assert!(error.starts_with("row 6, column 2: -inf is not a finite number"), "{error}");
    }
}

#[test]
fn a_row_of_weight_zero_changes_no_scale_bin_or_type() -> Result<()> {
    let read = |count: usize| {
        let values =
            Vec::from_iter((0..60).map(|it| f64::from(it) / 7.0).chain([-1e5]).take(count));
        let weights = Vec::from_iter(values.iter().map(|&it| f64::from(it >= 0.0)));
        let columns = [("x", &values), ("y", &values), ("w", &weights)];
        let columns = columns.map(|(name, cells)| rbm::Column::of_numbers(name, cells.clone()));
        rbm::data_from_columns(&columns, &options("types=auto binned=y weight-column=w"))
    };
    assert_eq!(read(61)?.reading(), read(60)?.reading());
    Ok(())
}
