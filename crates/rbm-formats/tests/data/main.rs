//! A data file gives its rows, or one message that names the cause and the place.

mod alignments;
mod arrays;
mod categories;
mod columns;
mod frames;
mod kinds;
mod numbers;
mod properties;
mod round_trips;
mod text;
mod types;
mod variants;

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

/// Options from text such as `"flip=on labels=1"`.
fn options(settings: &str) -> DataOptions {
    let mut options = DataOptions::default();
    for (name, value) in settings.split_whitespace().filter_map(|it| it.split_once('=')) {
        options.set(name, value).unwrap();
    }
    options
}

/// All that a data set holds, with NaN equal to itself.
fn as_csv(data: &Dataset) -> String {
    let mut text = Vec::new();
    rbm_formats::write_csv(data, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

fn read(bytes: impl AsRef<[u8]>) -> Result<Dataset> {
    read_with(bytes, &DataOptions::default())
}

/// A further file, as a model of `first` would read it.
fn read_like(first: &Dataset, bytes: impl AsRef<[u8]>) -> Result<Dataset> {
    read_with(bytes, &rbm_data::options_like(first, &options("")))
}

/// Each row in its own words, with spaces between them and `_` for a missing cell.
fn words(data: &Dataset) -> Vec<String> {
    let word = |(column, code): (usize, f32)| match code.is_nan() {
        true => "_",
        false => data.reading().values(column)[code as usize],
    };
    let row = |row: Vec<f32>| Vec::from_iter(row.into_iter().enumerate().map(word)).join(" ");
    rows(data).into_iter().map(row).collect()
}

/// Checks that there is a note for each of these pieces of text, and no other.
#[track_caller]
fn assert_notes(data: &Dataset, pieces: &[&str]) {
    let notes = data.notes();
    let are_there = pieces.iter().all(|piece| notes.iter().any(|note| note.contains(piece)));
    assert!(are_there && notes.len() == pieces.len(), "{notes:?}");
}

#[track_caller]
fn assert_fails(outcome: Result<Dataset>, piece: &str) {
    let error = outcome.unwrap_err().to_string();
    assert!(error.contains(piece), "{error}");
}

fn rows(data: &Dataset) -> Vec<Vec<f32>> {
    (0..data.rows()).map(|row| data.row(row)).collect()
}

/// The type of each column, with spaces between them.
fn types(data: &Dataset) -> String {
    Vec::from_iter((0..data.columns()).map(|it| data.reading().column_type(it).to_string()))
        .join(" ")
}

/// A header, and a line for each of so many rows.
fn table(header: &str, rows: usize, line: impl Fn(usize) -> String) -> String {
    (0..rows).fold(format!("{header}\n"), |text, row| text + &line(row) + "\n")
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
