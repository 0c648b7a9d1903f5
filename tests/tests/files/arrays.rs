//! NumPy, HDF5 and MATLAB files give the rows that their own programs would, or say why not.

use rbm_tests::options;

use crate::{assert_named, fixture, pattern, read, refusal, rows};

#[track_caller]
fn assert_patterns(names: &[&str]) {
    names.iter().for_each(|name| assert_eq!(rows(&read(name)), pattern(), "{name}"));
}

#[test]
fn headers_of_python_2_are_read() {
    assert_eq!(rows(&read("python2-header.npy")), [[0.0, 1.0], [1.0, 1.0]]);
    assert_patterns(&["python2.npz"]);
}

#[test]
fn a_boolean_is_true_whatever_byte_stores_it() {
    assert!(std::fs::read(fixture("pillow.npy")).unwrap().contains(&255));
    assert_patterns(&["pillow.npy", "strange-members.npz:rows", "numbers.h5:truth"]);
}

#[test]
fn members_of_strange_types_matter_only_when_asked_for() {
    assert_patterns(&["strange-members.npz", "sparse.mat"]);
    assert_named("strange-members.npz:when", "\"when\" is of the type '<M8[D]'");
    assert_named("strange-members.npz:record", "a record of fields");
    assert_named("sparse.mat:settings", "\"settings\" is a struct");
}

#[test]
fn a_zip_file_that_is_not_numpys_is_named() {
    assert_named("checkpoint.pt", "a PyTorch checkpoint; load it with torch.load");
    assert_named("plain.zip", "unzip it");
}

#[test]
fn half_floats_are_read_in_either_byte_order() {
    let data = read("half-floats.h5");
    assert_eq!((data.rows(), data.columns(), data.ones()), (60, 5, 154));
    assert_eq!(data.row(0), [0.0, 1.0, 1.0, 1.0, 0.0]);
    assert_patterns(&["numbers.h5:half", "numbers.h5:scaled"]);
}

#[test]
fn links_are_followed_when_named_and_otherwise_passed_over() {
    for file in ["links.h5", "links-latest.h5"] {
        assert_patterns(&[file, &format!("{file}:alias"), &format!("{file}:/group/up/alias")]);
        assert_named(&format!("{file}:lost"), "a link to \"/gone\"");
        assert_named(&format!("{file}:far"), "in \"far.h5\"");
    }
    assert_patterns(&["cycle.h5:rows"]);
}

#[test]
fn unwritten_chunks_hold_the_fill_value() {
    let ones = pattern().concat().iter().sum::<f32>() as usize;
    let data = read("unwritten.h5");
    assert_eq!((data.rows(), data.columns(), data.ones() as usize), (30_000, 100, ones));
    assert_eq!(
        (20_000..20_012).map(|at| data.row(at)[50..55].to_vec()).collect::<Vec<_>>(),
        pattern()
    );
    let data = read("unwritten-gaps.h5");
    assert_eq!((data.missing() as usize, data.ones() as usize), (5 * (240_000 - 12), ones));
}

#[test]
fn gzip_of_hdf5_2_is_read_under_every_index_but_one() {
    assert_patterns(&["gzip-latest.h5:fixed", "gzip-latest.h5:single", "gzip-latest.h5:growing"]);
    assert_named("gzip-latest.h5:unlimited", "several unlimited axes");
}

#[test]
fn what_hdf5_cannot_give_is_named() {
    assert_named("numbers.h5:szip", "the filter szip");
    assert_named("numbers.h5:virtual", "a virtual data set");
    assert_named("numbers.h5:long", "numbers of over 64 bits");
    assert_named("numbers.h5:complex", "complex");
}

#[test]
fn sparse_matrices_are_read_even_if_all_zero() {
    assert_patterns(&["sparse-73.mat:rows", "sparse-csr.npz", "sparse-csc.npz", "sparse-coo.npz"]);
    assert_eq!(rows(&read("sparse-73.mat:zeros")), [[0.0; 5]; 12]);
    assert_eq!(rows(&read("sparse-73.mat:false")), [[0.0; 5]; 3]);
}

#[test]
fn a_claim_that_the_file_does_not_bear_out_is_refused() {
    assert!(refusal("damaged-chunk.h5").contains("damaged"));
    for name in ["damaged-sparse.mat", "sparse-tall.npz", "unwritten-vast.h5"] {
        assert!(refusal(name).contains("out of all proportion"), "{name}");
    }
}

#[test]
fn hdf5_is_written_in_the_format_of_version_1_8() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("written.h5");
    let superblock = || std::fs::read(&path).unwrap()[8];
    rbm::save_data(&read("packed.mat"), &path).unwrap();
    assert_eq!(superblock(), 2);
    for format in ["format=rbms", "format=julia", "format=ising"] {
        rbm::export_model(&rbm_tests::random_model(3, 2, 1.0, 0), &path, &options(format)).unwrap();
        assert_eq!(superblock(), 2, "{format}");
    }
}
