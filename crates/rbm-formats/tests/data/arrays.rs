//! Files of arrays. The Python tests read those that NumPy and SciPy write.

use rbm_core::ErrorKind;
use rbm_data::Dataset;
use rbm_formats::save_data;

use crate::{ROWS, as_csv, assert_refused, options, read, read_with, rows};

pub const ENDINGS: [&str; 7] = ["npy", "npz", "mat", "h5", "npy.gz", "h5.gz", "tsv"];

pub fn saved(data: &Dataset, ending: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(format!("rows.{ending}"));
    save_data(data, &path).unwrap();
    std::fs::read(path).unwrap()
}

pub fn npy(element: &str, shape: &str, values: &[u8]) -> Vec<u8> {
    let header = format!("{{'descr': '{element}', 'fortran_order': False, 'shape': ({shape})}}\n");
    [b"\x93NUMPY\x01\0", &[header.len() as u8, 0][..], header.as_bytes(), values].concat()
}

#[test]
fn every_format_gives_back_spins_gaps_and_probabilities() {
    for text in ["-1,1,1\n1,-1,-1\n", "0,NA\n1,1\n", "0.25,1\n0,0.125\n"] {
        let data = read_with(text, &options("binarize=none flip=on")).unwrap();
        for ending in ENDINGS {
            let again = read_with(saved(&data, ending), &options("binarize=none")).unwrap();
            assert_eq!(as_csv(&again), text, "{ending}");
        }
    }
    assert_eq!(rows(&read(saved(&read("0,1,1\n1,0,0\n").unwrap(), "libsvm")).unwrap()), ROWS);
}

#[test]
fn further_axes_are_flattened_and_transposition_moves_the_last() {
    let bytes = npy("|i1", "1, 3, 2", &[0, 1, 1, 0, 1, 0]);
    assert_eq!(read(&bytes).unwrap().reading().image_shape, Some([3, 2]));
    let data = read_with(bytes, &options("transpose=on")).unwrap();
    assert_eq!(
        (rows(&data), data.reading().image_shape),
        (ROWS.map(Vec::from).into(), Some([1, 3]))
    );
}

#[test]
fn bytes_are_grey_levels_only_when_asked() {
    let bytes = npy("|u1", "2, 3", &[0, 255, 128, 200, 1, 127]);
    assert_refused(&bytes, "row 1: column 2: 255 is not 0 or 1");
    assert_eq!(rows(&read_with(bytes, &options("binarize=threshold")).unwrap()), ROWS);
}

#[test]
fn a_header_alone_cannot_claim_memory() {
    assert_refused(npy("<f8", "1000000000, 1000000", &[0; 8]), "the file is truncated");
    assert_refused(
        crate::gzip(&npy("<f8", "1000000000, 1000000", &[0; 8])),
        "the NumPy file is trunc",
    );
    let huge = "4611686018427387904";
    let kind = |bytes: &[u8]| read(bytes).unwrap_err().kind();
    assert_eq!(kind(&npy("|u1", &format!("{huge}, {huge}"), &[])), ErrorKind::TooLarge);
    assert_eq!(kind(b"1 99999999999:1\n"), ErrorKind::TooLarge);
    assert_eq!(kind(b"1 16000000:1\n"), ErrorKind::TooLarge);
    assert_refused(npy("<U3", "1, 1", &[0; 12]), "the array's type is '<U3'");
}

#[test]
fn a_file_that_is_cut_short_is_refused() {
    let data = read("0,1,1\n1,0,0\n").unwrap();
    for ending in &ENDINGS[..4] {
        let bytes = saved(&data, ending);
        for length in 0..bytes.len() {
            assert!(read(&bytes[..length]).is_err(), "{ending} of {length} bytes");
        }
    }
}
