//! A write replaces a file entirely, or leaves everything as it was.

#![cfg(unix)]

use std::fs::{self, Permissions};
use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::path::Path;
use std::process::Command;

use rbm_core::error;
use rbm_formats::{check_writable, write_atomically};
use tempfile::tempdir;

fn write_new(path: &Path) {
    check_writable(path).unwrap();
    write_atomically(path, |writer| Ok(writer.write_all(b"new")?)).unwrap();
}

#[test]
fn a_failure_or_a_check_leaves_no_trace() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("out");
    fs::write(&path, "old").unwrap();
    let failed = write_atomically(&path, |writer| {
        writer.write_all(&[0; 100_000])?;
        Err(error!(Io, "the disk is full"))
    });
    assert!(failed.unwrap_err().to_string().ends_with("out: the disk is full"));
    check_writable(&path).unwrap();
    check_writable(folder.path().join("other")).unwrap();
    assert_eq!(fs::read(&path).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn permissions_are_the_ordinary_ones_or_those_it_had() {
    let folder = tempdir().unwrap();
    let [plain, path] = ["plain", "out"].map(|name| folder.path().join(name));
    let mode = |path| fs::metadata(path).unwrap().permissions().mode() & 0o777;
    fs::write(&plain, "").unwrap();
    write_new(&path);
    assert_eq!(mode(&path), mode(&plain));
    fs::set_permissions(&path, Permissions::from_mode(0o640)).unwrap();
    write_new(&path);
    assert_eq!(mode(&path), 0o640);
}

#[test]
fn a_link_stays_and_its_target_is_written() {
    let folder = tempdir().unwrap();
    let [link, target] = ["link", "target"].map(|name| folder.path().join(name));
    symlink("target", &link).unwrap();
    for _dangling_then_not in 0..2 {
        write_new(&link);
        assert!(link.is_symlink());
        assert_eq!(fs::read(&target).unwrap(), b"new");
        fs::write(&target, "old").unwrap();
    }
}

#[test]
fn a_pipe_is_written_in_place() {
    let folder = tempdir().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let path = pipe.clone();
    let reader = std::thread::spawn(|| fs::read(path).unwrap());
    write_new(&pipe);
    assert!(fs::metadata(&pipe).unwrap().file_type().is_fifo());
    assert_eq!(reader.join().unwrap(), b"new");
}

#[test]
fn a_path_that_cannot_be_written_is_found_beforehand() {
    let folder = tempdir().unwrap();
    symlink("cycle", folder.path().join("cycle")).unwrap();
    for name in ["", "absent/", "absent/out", "cycle"] {
        let error = check_writable(folder.path().join(name)).unwrap_err();
        assert!(error.to_string().starts_with("cannot write "), "{error}");
    }
}
