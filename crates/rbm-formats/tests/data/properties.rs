//! What holds for any table and any bytes.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use rbm_formats::{data_from_bytes, data_to_bytes};

use crate::arrays::{ENDINGS, saved};
use crate::{as_csv, options, read, read_with, rows};

fn bits() -> impl Strategy<Value = Vec<Vec<bool>>> {
    let table =
        |columns| prop::collection::vec(prop::collection::vec(any::<bool>(), columns), 1..70);
    (2..9_usize).prop_flat_map(table)
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_table_is_the_same_however_it_is_saved(
        bits in bits(),
        words in select(&[["0", "1"], ["-1", "+1"], ["0.0", "1.0"], ["False", "TRUE"], ["N", "y"]]),
        separator in select(&[",", ";", "\t", " ", ", ", "   "]),
        end in select(&["\n", "\r\n", "\r", "\n\n", "\n# a comment, too\n"]),
        start in select(&["", "\u{feff}", "Answers\n", "\n# 0,1\n"]),
        [quoted, trailing, named, labelled] in any::<[bool; 4]>(),
    ) {
        let line = |first: &str, cells: Vec<String>| {
            let cells = labelled.then(|| first.to_owned()).into_iter().chain(cells);
            let cells: Vec<_> = cells.map(|it| if quoted { format!("\"{it}\"") } else { it }).collect();
            cells.join(separator) + if trailing { separator } else { "" } + end
        };
        let mut text = start.to_owned();
        if named {
            text += &line("id", (0..bits[0].len()).map(|at| format!("q{at}")).collect());
        }
        for row in &bits {
            text += &line("ann", row.iter().map(|&bit| words[usize::from(bit)].into()).collect());
        }
        let data = read(&text).unwrap();
        let expected: Vec<Vec<f32>> =
            bits.iter().map(|row| row.iter().map(|&bit| bit.into()).collect()).collect();
        prop_assert_eq!(rows(&data), expected);
        prop_assert_eq!(data.labels().len(), usize::from(labelled));
        prop_assert_eq!(data.reading().column_names.is_empty(), !named);
    }

    #[test]
    fn names_and_labels_come_back_and_none_is_a_formula(
        name in "[=+@'#%a-c-][a-c0-9 ,;\t\"'=é\n-]{0,6}z",
    ) {
        let quoted = format!("\"{}\"", name.replace('"', "\"\""));
        let data = read(format!("id,{quoted},b\n{quoted},0,1\nx,1,0\n")).unwrap();
        let text = as_csv(&data);
        for again in [read(&text).unwrap(), data_from_bytes(&data_to_bytes(&data).unwrap()).unwrap()] {
            prop_assert_eq!(again.reading(), data.reading());
            prop_assert_eq!(again.labels(), data.labels());
        }
        let mut reader = csv::ReaderBuilder::new().has_headers(false).from_reader(text.as_bytes());
        for record in reader.records() {
            prop_assert!(!record.unwrap().iter().any(|cell| cell.starts_with(['=', '+', '-', '@'])));
        }
    }

    #[test]
    fn any_text_gives_rows_that_can_be_written_or_a_message(
        text in "([01,; \t\n\r\"#:?.a2y-]|1:1){0,40}",
        settings in select(&["", "transpose=on", "header=on", "columns=2-", "two-valued=1", "weight-column=2"]),
    ) {
        match read_with(&text, &options(settings)) {
            Ok(data) => prop_assert!(as_csv(&data).lines().count() >= data.rows()),
            Err(error) => prop_assert!(error.to_string().contains("rows: ")),
        }
    }

    #[test]
    fn a_damaged_array_gives_rows_or_a_message(
        ending in select(&ENDINGS[..4]),
        changes in prop::collection::vec(any::<(prop::sample::Index, u8)>(), 1..4),
    ) {
        let mut bytes = saved(&read("0,1,1\n1,0,0\n").unwrap(), ending);
        changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
        match read(&bytes) {
            Ok(data) => prop_assert!(data.rows() * data.columns() <= bytes.len()),
            Err(error) => prop_assert!(error.to_string().contains("rows: ")),
        }
    }
}
