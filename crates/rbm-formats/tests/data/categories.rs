//! Categorical columns of tables and arrays: their levels, and the way out and in again.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use rbm_core::ErrorKind;
use rbm_data::{Dataset, codes_of};
use rbm_formats::{data_from_bytes, data_to_bytes};

use crate::arrays::{npy, saved};
use crate::{as_csv, assert_fails, assert_notes, options, read_like, read_with, words};

const TABLE: &str =
    "id,colour,size,ok,n\nann,red,10,yes,2\nbob,Blue,9,no,1\ncy,NA,-1.5,NA,0.5\ndi,red,NA,no,1\n";
const ALL: &str = "categorical=colour,size labels=id weight-column=n";

fn read(text: &str, settings: &str) -> Dataset {
    read_with(text, &options(settings)).unwrap()
}

fn levels(data: &Dataset, column: usize) -> &[String] {
    data.reading().levels(column).unwrap()
}

#[test]
fn they_mix_with_bits_labels_weights_and_gaps() {
    let data = read(TABLE, ALL);
    assert_eq!(words(&data), ["red 10 yes", "Blue 9 no", "_ -1.5 _", "red _ no"]);
    assert_eq!(levels(&data, 0), ["Blue", "red"]);
    assert_eq!(levels(&data, 1), ["-1.5", "9", "10"]);
    assert_eq!(data.reading().levels(2), None);
    assert_eq!(as_csv(&data), TABLE);
    assert_notes(&data, &[]);
}

#[test]
fn levels_do_not_depend_on_the_order_of_the_rows() {
    let mut cells = [
        "b",
        "1.0",
        "Aa",
        "aa",
        "1",
        "AA",
        "-0",
        "0",
        "20",
        "3",
        "9007199254740993",
        "9007199254740992",
    ];
    for _ in 0..cells.len() {
        cells.rotate_left(1);
        let data = read(&cells.join("\n"), "categorical=1 header=off");
        assert_eq!(
            levels(&data, 0),
            ["0", "1", "3", "20", "9007199254740992", "9007199254740993", "AA", "Aa", "aa", "b"]
        );
        assert_notes(&data, &["for being the same number", "much alike: \"AA\" and \"Aa\""]);
    }
}

#[test]
fn none_is_a_level_beside_words_alone() {
    let data = read("pain,n\nNone,3\nMild,None\nSevere,4\nNA,3\n", "categorical=all");
    assert_eq!(words(&data), ["None 3", "Mild _", "Severe 4", "_ 3"]);
    assert_notes(
        &data,
        &["taken for the header", "\"None\" was read as a level: column 1 (\"pain\");"],
    );
    assert_eq!(words(&read_like(&data, as_csv(&data)).unwrap()), words(&data));
}

#[test]
fn no_column_is_categorical_unasked_but_it_is_offered() {
    let data = read("who,colour,a\nann,red,0\nbob,blue,1\ncy,red,1\n", "");
    assert!(data.reading().kinds.is_empty());
    assert_notes(&data, &["\"colour\"; to model numbers and words, set 'types' to auto"]);
    for text in ["a,b\nred,x\nblue,y\n", "0,1\n2,0\n1,1\n"] {
        assert_fails(read_with(text, &options("")), "set 'types' to auto");
        assert!(!read(text, "types=auto").reading().kinds.is_empty());
    }
}

#[test]
fn all_means_the_columns_that_have_no_other_role() {
    for (settings, expected) in [
        ("labels=id weight-column=n", "red 10 yes"),
        ("columns=size,colour", "10 red"),
        ("columns=colour,ok two-valued=ok", "red yes"),
    ] {
        assert_eq!(words(&read(TABLE, &format!("categorical=all {settings}")))[0], expected);
    }
    let data = read(",a,empty,b,\n0,x,,01,\n1,y,,10,\n2,x,,11,\n", "categorical=all");
    assert_eq!(words(&data), ["x 01", "y 10", "x 11"]);
    assert_eq!(words(&read(TABLE, "columns=ok categorical=colour"))[0], "yes red");
}

#[test]
fn a_table_of_words_alone_has_its_separator_found() {
    for separator in [",", ";", "\t"] {
        let rows = [
            ["home", "tools"],
            ["New York City", "\"saw;axe\""],
            ["Rome", "\"Yes, all\""],
            ["Rome", "\"saw;axe\""],
        ];
        let data = read(&rows.map(|row| row.join(separator)).join("\n"), "categorical=all");
        assert_eq!(words(&data), ["New York City saw;axe", "Rome Yes, all", "Rome saw;axe"]);
    }
    let data =
        read("often\twhere\nYes, daily\there\nNever\tthere\nNever\there\n", "categorical=all");
    assert_eq!(levels(&data, 0), ["Never", "Yes, daily"]);
}

#[test]
fn arff_and_workbooks_take_the_option() {
    let arff = "@relation r\n@attribute sky {sun,'light rain'}\n@attribute play {y,n}\n@data\nsun,y\n'light rain',n\n?,y\n";
    assert_eq!(words(&read(arff, "categorical=sky")), ["sun y", "light rain n", "_ y"]);
    let book = include_bytes!("survey.xlsx");
    let (bits, data) = (
        read_with(book, &options("")).unwrap(),
        read_with(book, &options("categorical=all")).unwrap(),
    );
    assert_eq!(data.columns(), bits.columns() + bits.labels().len());
    assert!((0..data.columns()).all(|column| data.reading().levels(column).is_some()));
}

#[test]
fn a_wrong_request_names_its_cause() {
    for (settings, message) in [
        ("categorical=color", "the nearest is \"colour\""),
        ("categorical=id labels=id", "cannot be a unit and also left out"),
        ("categorical=ok two-valued=ok", "cannot be both"),
        ("categorical=all flip=on", "option 'flip'"),
        ("columns=n categorical=size,n alphabet=dna", "'alphabet' does not apply"),
    ] {
        assert_fails(read_with(TABLE, &options(settings)), message);
    }
    assert_fails(
        read_with("a,b\nNA,1\nNA,0\n", &options("categorical=a")),
        "(\"a\"): every cell is missing",
    );
    let shares = "a,p\nx,0.2\ny,0.9\n";
    assert_fails(
        read_with(shares, &options("categorical=a binarize=none")),
        "can only be threshold",
    );
    assert_eq!(words(&read(shares, "categorical=a binarize=threshold")), ["x 0", "y 1"]);
}

#[test]
fn a_level_too_many_is_refused_at_its_place_and_before_the_end() {
    let table = |levels: usize| {
        (0..levels).fold("ok,id\n".to_owned(), |text, at| text + &format!("1,p{at}\n"))
    };
    assert_eq!(levels(&read(&table(255), "categorical=id"), 1).len(), 255);
    for text in [table(256), table(300) + "a line,that is,no row,1,1\n1,p0\n"] {
        let error = read_with(text, &options("categorical=id")).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{error}");
        assert!(error.to_string().contains("line 257: column 2 (\"id\"): \"p255\""), "{error}");
    }
    // More spellings than a byte can count may still be few levels.
    let spellings: String = (0..200).map(|at| format!("{at},1\n{at}.0,0\n")).collect();
    let data = read(&spellings, "categorical=1");
    assert_eq!((levels(&data, 0).len(), &words(&data)[399][..]), (200, "199 0"));
}

#[test]
fn a_later_file_ends_in_the_earlier_levels() {
    let first = read(TABLE, ALL);
    for text in ["ok,more,SIZE,colour\nno,x,9.0,red\n", "ed,red,9,no,1\n", "red,9,no\n"] {
        let data = read_like(&first, text).unwrap();
        assert_eq!(
            (words(&data), &data.reading().kinds),
            (vec!["red 9 no".into()], &first.reading().kinds)
        );
    }
    let data = read_like(&first, "colour,size,ok\npink,9,no\nNA,NA,no\npink,7,yes\n").unwrap();
    assert_eq!(words(&data), ["_ 9 no", "_ _ no", "_ _ yes"]);
    assert_notes(
        &data,
        &[
            "3 cells have a level that training never saw, and count as missing: \"pink\" in column 1",
        ],
    );
    assert_fails(
        read_like(&first, "ed,red,9,no\n"),
        "the model has 3 visible columns, but the data has 4",
    );
    let again = rbm_data::options_like(&first, &options(ALL));
    assert_eq!(words(&read_with(TABLE, &again).unwrap()), words(&first));
}

#[test]
fn a_row_of_levels_is_never_taken_for_a_header() {
    let first = read("3,3,3,3\n0,1,2,0\n1,0,0,2\n", "categorical=all");
    assert_eq!(read_like(&first, "0,1,2,3\n1,0,0,0\n").unwrap().rows(), 2);
    let first = read("a,x\nb,y\na,y\n", "categorical=all");
    assert_notes(&first, &["if line 1 holds the columns' names"]);
    assert_eq!(words(&read_like(&first, "b,x\na,y\n").unwrap()), ["b x", "a y"]);
}

#[test]
fn an_array_holds_numbers_or_else_the_codes_of_words() {
    let array = npy("|u1", "3, 2", &[7, 1, 200, 0, 7, 1]);
    let data = read_with(&array, &options("categorical=1 binarize=threshold")).unwrap();
    assert_eq!(words(&data), ["7 1", "200 0", "7 1"]);
    let singles = [0.1_f32, 2.0, f32::NAN].map(f32::to_le_bytes).concat();
    let data = read_with(npy("<f4", "3, 1", &singles), &options("categorical=1")).unwrap();
    assert_eq!(words(&data), ["0.1", "2", "_"]);

    let first = read("a,1\nb,0\na,0\n", "categorical=1");
    assert_eq!(
        words(&read_like(&first, npy("|u1", "2, 2", &[1, 1, 0, 0])).unwrap()),
        ["b 1", "a 0"]
    );
    assert_fails(
        read_like(&first, array),
        "row 1: column 1: its levels are words, so it takes their codes from 0 to 1",
    );
}

const WORDS: [&str; 20] = [
    "0",
    "1",
    "2",
    "3",
    "-1",
    "2.5",
    "300",
    "20240101",
    "T",
    "yes",
    "None",
    "a b",
    "x, 1",
    "p;q",
    "=f",
    ">50K",
    "# c",
    "5\" é",
    "1:1",
    "Source: me",
];

/// Columns of some of those words, and the place among them of each cell. One past the end is a gap.
fn tables() -> impl Strategy<Value = Vec<(Vec<&'static str>, Vec<usize>)>> {
    (1..8_usize).prop_flat_map(|rows| {
        let column = subsequence(&WORDS[..], 1..6).prop_flat_map(move |words| {
            let cells = prop::collection::vec(0..=words.len(), rows);
            (Just(words), cells)
        });
        prop::collection::vec(column, 1..5)
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(0),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_levels_are_written_read_back_under_their_model(
        table in tables(),
        is_named in any::<bool>(),
        ending in select(&["tsv", "tsv", "csv.gz", "npy", "npz", "mat", "h5"]),
    ) {
        let (mut reading, rows) = (rbm_data::Reading::default(), table[0].1.len());
        let kind = |words: &[&str]| rbm_data::ColumnKind::Categorical(words.iter().map(|&it| it.into()).collect());
        reading.kinds = table.iter().map(|(words, _)| kind(words)).collect();
        reading.column_names = (0..table.len()).filter(|_| is_named).map(|at| format!("q{at}")).collect();
        let codes = (0..rows).flat_map(|row| {
            table.iter().map(move |(words, cells)| if cells[row] < words.len() { cells[row] as u8 } else { rbm_data::MISSING })
        });
        let data = rbm_data::from_codes(codes.collect(), table.len(), reading).unwrap();
        let text = as_csv(&data);
        let unpickled = data_from_bytes(&data_to_bytes(&data).unwrap());
        for again in [read_like(&data, &text), read_like(&data, saved(&data, ending)), unpickled] {
            let again = again.map_err(|error| TestCaseError::fail(format!("{text}{error}")))?;
            prop_assert_eq!(codes_of(&again).unwrap(), codes_of(&data).unwrap(), "{}{:?}", text, again.notes());
            prop_assert_eq!(&again.reading().kinds, &data.reading().kinds);
        }
    }
}
