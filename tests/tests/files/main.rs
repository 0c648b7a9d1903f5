//! Files of arrays and of models as other programs write them. `write.py` makes most of them.

mod arrays;
mod frames;
#[cfg(target_os = "linux")]
mod memory;
mod models;

use rbm::{Dataset, ErrorKind};
use rbm_tests::options;

fn fixture(name: &str) -> String {
    format!("{}/tests/files/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[track_caller]
fn read(name: &str) -> Dataset {
    rbm::read_data(fixture(name), &options("")).unwrap()
}

fn rows(data: &Dataset) -> Vec<Vec<f32>> {
    (0..data.rows()).map(|row| data.row(row)).collect()
}

/// The rows that `write.py` puts in its files.
fn pattern() -> Vec<Vec<f32>> {
    let cell = |row: usize, at: usize| f32::from((row * row + row * at + at).is_multiple_of(3));
    (0..12).map(|row| (0..5).map(|at| cell(row, at)).collect()).collect()
}

#[track_caller]
fn refusal(name: &str) -> String {
    let error = rbm::read_any(fixture(name), &options("")).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::InvalidData, "{error}");
    error.to_string().replace(&fixture(name.split(':').next().unwrap()), "")
}

/// A sound file that cannot be read is refused by what it is.
#[track_caller]
fn assert_named(name: &str, words: &str) {
    let message = refusal(name);
    assert!(message.contains(words) && !message.contains("damaged"), "{name}: {message}");
}
