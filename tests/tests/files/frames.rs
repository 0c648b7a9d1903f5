//! A DataFrame in HDF5 is read whole, or refused.

use crate::{assert_named, pattern, read, rows};

#[test]
fn blocks_of_several_types_are_one_table_in_the_order_of_the_frame() {
    let data = read("pandas-blocks.h5");
    assert_eq!(data.reading().column_names, ["smoker", "q2", "q3", "q4", "q5"]);
    // A gap adds nothing, as in pandas.
    let sums =
        [0, 1, 2, 3, 4].map(|at| rows(&data).iter().map(|row| row[at].max(0.0)).sum::<f32>());
    assert_eq!(data.missing(), 1);
    assert_eq!((data.rows(), sums), (60, [31.0, 35.0, 30.0, 25.0, 32.0]));
    assert_eq!(read("pandas-blocks.h5:df").ones(), data.ones());
    assert_eq!(read("pandas-blocks.h5:df/block1_values").columns(), 4);
}

#[test]
fn columns_go_by_words_by_numbers_or_by_several_levels() {
    for (file, names) in [
        ("pandas-mixed.h5", &["e", "a", "é", "b", "d"][..]),
        ("pandas-numbered.h5", &[]),
        ("pandas-levels.h5", &["y/2", "x/1", "y/1", "x/2", "z/1"]),
    ] {
        let data = read(file);
        assert_eq!(rows(&data), pattern(), "{file}");
        assert_eq!(data.reading().column_names, names);
    }
}

#[test]
fn a_frame_that_cannot_be_read_whole_is_refused_with_the_reason() {
    assert_named("pandas-table.h5", "format=\"fixed\"");
    assert_named("pandas-text.h5", "column \"who\" holds text");
    assert_named("pandas-dates.h5", "column \"day\" holds text, dates");
    assert_named("pandas-blosc.h5", "the filter Blosc");
}
