//! A data file gives its rows, or one message that names the cause and the place.

use std::io::Write;

use flate2::{Compression, write::GzEncoder};
use rbm_core::{ErrorKind, Result};
use rbm_data::{Binarize, DataOptions, Dataset};
use rbm_formats::read_data;
use rbm_options::Options;

const ROWS: [[f32; 3]; 2] = [[0.0, 1.0, 1.0], [1.0, 0.0, 0.0]];

fn read_with(bytes: impl AsRef<[u8]>, options: &DataOptions) -> Result<Dataset> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("rows");
    std::fs::write(&path, bytes).unwrap();
    read_data(path, options)
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Dataset> {
    read_with(bytes, &DataOptions::default())
}

fn rows(data: &Dataset) -> Vec<Vec<f32>> {
    (0..data.rows()).map(|row| data.row(row)).collect()
}

#[track_caller]
fn assert_refused(bytes: impl AsRef<[u8]>, message: &str) {
    let error = read(bytes).unwrap_err();
    assert!(error.to_string().contains(&format!("rows: {message}")), "{error}");
    assert_eq!(error.kind(), ErrorKind::InvalidData);
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::default());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

fn idx(shape: &[u32], values: &[u8]) -> Vec<u8> {
    let lengths: Vec<u8> = shape.iter().flat_map(|length| length.to_be_bytes()).collect();
    [&[0, 0, 8, shape.len() as u8], &lengths[..], values].concat()
}

#[test]
fn csv_as_people_save_it_gives_the_clean_rows() {
    for text in [
        "0,1,1\n1,0,0\n",
        "0,1,1\n1,0,0",
        "\u{feff}0,1,1\r\n1,0,0\r\n",
        "0,1,1\r1,0,0\r",
        "\n0,1,1\n\n,,\n  \n1,0,0\n\n",
        " 0, 1 ,1 \n1,\u{a0}0,0\t\n",
        "\"0\",\"1\",\"1\"\r\n\"1\", \"0\", \"0\"\r\n",
        "0.0,1.0,1.000e+00\n+1,-0,0.\n",
        "0,1,1,\n1,0,0,\n",
        "a,b,c\n0,1,1\n1,0,0\n",
        "\u{feff}\"a;1\",\"b,\n2\",c\n0,1,1\n1,0,0\n",
        "a,x;b,y;c\n0;1;1\n1;0;0\n",
        "0,0;1,0;1,0\n1,0;0,0;0,0\n",
        "0\t1\t1\n1\t0\t0\n",
        "FALSE;TRUE;TRUE\nTrue;False;false\n",
        "# a,b,c\n0,1,1\n1,0,0\n",
        "\u{feff}# Source: a survey, 2020\r\n#\r\na,b,c\r\n0,1,1\r\n1,0,0\r\n",
        "Answers by patient,,\n,,\na,b,c\n0,1,1\n1,0,0\n",
        "sep=;\n0;1;1\n1;0;0\n",
    ] {
        let data = read(text).unwrap_or_else(|error| panic!("{text:?}: {error}"));
        assert_eq!(rows(&data), ROWS, "{text:?}");
    }
}

#[test]
fn bad_csv_names_its_line_and_column() {
    for (text, message) in [
        ("0,1,1\n1,0\n", "line 2: expected 3 values as in the first row, found 2"),
        ("0,1,1\n1,0,0,1", "line 2: expected 3 values as in the first row, found 4"),
        ("a,b\n0,1,1\n", "line 2: expected 2 values as in the first row, found 3"),
        ("0,1,1\r\n\r\n\r\n1,2,0\r\n", "line 4: column 2: 2 is not 0 or 1"),
        ("0,1,1\n\n\n1,255,0", "line 4: column 2: 255 is not 0 or 1"),
        ("0,1,1\r1,0,inf\r", "line 2: column 3: inf is not 0 or 1"),
        ("0,1,1\n1,0.5,0\n", "line 2: column 2: 0.5 is not 0 or 1; for probabilities"),
        ("0,x,1\n1,0,0\n", "line 1: column 2: \"x\" is not a number"),
        ("0,1,1\na,b,c\n", "line 2: column 1: \"a\" is not a number"),
        ("0,1,1\n1,,0\n", "line 2: column 2: the cell is empty"),
        ("0,1,1\n1,0,\n", "line 2: column 3: the cell is empty"),
        ("?,?,?\n1,0,0\n", "line 1: column 1: \"?\" marks a missing value"),
        ("0,1,1\n\n1,\"0,0\n0,1,1\n", "line 3: column 2: a quote is not closed"),
        ("0 1 1\n1 0 0\n", "line 1: column 1: \"0 1 1\" is not one number"),
        (",a,b\n0,1,1\n1,0,0\n", "line 1: column 1 has no name"),
        ("0,1,2,3\n0,1,1,0\n", "line 1: this row numbers the columns"),
        ("A title\n\n# a comment\n0,1,1\n1,2,0\n", "line 5: column 2: 2 is not 0 or 1"),
        ("#DIV/0!,1,1\n1,0,0\n", "line 1: column 1: \"#DIV/0!\" is not a number"),
        ("1\n1,0,0\n", "line 2: expected 1 values as in the first row, found 3"),
        ("vote\nyes\n1\n", "line 2: column 1: \"yes\" is not a number"),
        ("a,b,c\n", "the data has no rows"),
        ("\n\n", "the data has no rows"),
        ("", "the file is empty"),
        ("0\0,\x001\0", "the file is neither IDX nor CSV text in UTF-8"),
    ] {
        assert_refused(text, message);
    }
}

#[test]
fn csv_holds_probabilities_when_asked() {
    let mut options = DataOptions::default();
    options.set("binarize", "none").unwrap();
    assert_eq!(rows(&read_with("0,1\n0.25,1\n", &options).unwrap()), [[0.0, 1.0], [0.25, 1.0]]);
}

#[test]
fn idx_images_are_thresholded_and_keep_their_shape() {
    let data = read(idx(&[2, 1, 3], &[127, 128, 255, 200, 0, 1])).unwrap();
    assert_eq!(rows(&data), ROWS);
    assert_eq!(data.reading().binarize, Some(Binarize::Threshold));
    assert_eq!(data.reading().image_shape, Some([1, 3]));

    let flat = read(idx(&[2, 3], &[0, 1, 1, 1, 0, 0])).unwrap();
    assert_eq!(rows(&flat), ROWS);
    assert_eq!((flat.reading().binarize, flat.reading().image_shape), (None, None));
}

#[test]
fn bad_idx_names_its_fault() {
    assert_refused(
        idx(&[3], &[7, 2, 1]),
        "the IDX file has fewer than two axes, so it holds labels",
    );
    assert_refused(idx(&[2, 3], &[0; 4]), "the IDX file is truncated: it ends in row 2 of 2");
    assert_refused(&idx(&[2, 3], &[])[..9], "the IDX file is truncated in its header");
    assert_refused(idx(&[2, 3], &[0; 7]), "the IDX file holds more than the shape [2, 3]");
    assert_refused(idx(&[0, 3], &[]), "the data has no rows");
    assert_refused(idx(&[3, 0], &[]), "the data has no columns");
    assert_refused([0, 0, 0x0d, 2], "the IDX file holds values of type 0x0d");
}

#[test]
fn an_idx_header_alone_cannot_claim_memory() {
    // 2^56 bytes: reserving them would fail with another message.
    assert_refused(idx(&[u32::MAX, 4096, 4096], &[0; 10]), "the IDX file is truncated");
    assert_eq!(read(idx(&[u32::MAX; 5], &[])).unwrap_err().kind(), ErrorKind::TooLarge);
}

#[test]
fn gzip_is_read_to_its_last_member() {
    assert_eq!(rows(&read([gzip(b"0,1,1\n"), gzip(b"1,0,0\n")].concat()).unwrap()), ROWS);
    assert_eq!(rows(&read(gzip(&idx(&[2, 3], &[0, 1, 1, 1, 0, 0]))).unwrap()), ROWS);
}

#[test]
fn gzip_that_is_cut_or_damaged_is_refused() {
    // Both are longer than the part that is read to tell the format.
    for plain in ["0,1,1\n".repeat(20_000).into_bytes(), idx(&[40_000, 3], &[1; 120_000])] {
        let mut packed = gzip(&plain);
        for length in 2..packed.len() {
            assert_refused(&packed[..length], "the gzip file is truncated");
        }
        let checksum = packed.len() - 8;
        packed[checksum] ^= 1;
        assert_refused(packed, "the gzip file is damaged");
    }
}

#[test]
fn a_name_that_is_no_file_may_be_built_in() {
    assert_eq!(read_data("bars-and-stripes:3", &DataOptions::default()).unwrap().columns(), 9);
    let error = read_data("absent.csv", &DataOptions::default()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Io);
    assert!(error.to_string().starts_with("absent.csv: "));
}
