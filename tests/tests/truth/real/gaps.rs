//! Filled cells and their spread.

use rbm::Result;
use rbm_tests::{assert_close, options};

use super::{numbers_of, rows_with_gaps, twin};

#[test]
fn a_filled_number_has_its_conditional_mean_and_spread() -> Result<()> {
    for (hidden, tolerance) in [(4, 1e-6), (40, 0.06)] {
        let (twin, rows) = (twin(hidden, 5), rows_with_gaps());
        let filled = rbm::complete(&twin.model(), &twin.data(&rows), &options("fill.spread=true"))?;
        assert_eq!(filled.reading().column_names[4..], ["1_sd", "4_sd"]);
        for (row, found) in rows.iter().zip(numbers_of(&filled)) {
            for (column, spread) in [(0, 4), (3, 5)] {
                let moments = twin.expected(row, |row| vec![row[column], row[column].powi(2)]);
                let deviation = (moments[1] - moments[0].powi(2)).max(0.0).sqrt();
                assert_close(found[column], moments[0], tolerance, "the mean");
                assert_close(found[spread], deviation, tolerance, "the spread");
            }
        }
    }
    Ok(())
}

#[test]
fn drawn_cells_follow_the_conditional_distribution() -> Result<()> {
    let (twin, row) = (twin(4, 6), rows_with_gaps().remove(2));
    let data = twin.data(std::slice::from_ref(&row));
    let drawn = rbm::complete(&twin.model(), &data, &options("fill=samples fill.copies=20000"))?;
    let statistics = |it: &[f64]| vec![it[0], it[2], it[3], it[0] * it[3], it[3] * it[3]];
    for (at, expected) in twin.expected(&row, statistics).into_iter().enumerate() {
        let found =
            numbers_of(&drawn).iter().map(|row| statistics(row)[at]).sum::<f64>() / 20_000.0;
        assert_close(found, expected, 0.03 * (1.0 + expected.abs()), at);
    }
    Ok(())
}

#[test]
fn probabilities_stand_beside_means() -> Result<()> {
    let (twin, rows) = (twin(4, 7), rows_with_gaps());
    let filled = rbm::complete(&twin.model(), &twin.data(&rows), &options("fill=probabilities"))?;
    assert_eq!(filled.reading().column_names, ["1", "2=0", "2=1", "2=2", "3", "4"]);
    for (row, found) in rows.iter().zip(numbers_of(&filled)) {
        rbm_tests::assert_all_close(
            &found,
            &twin.expected(row, |it| twin.mixed.encode(it)),
            1e-6,
            "a row",
        );
    }
    Ok(())
}
