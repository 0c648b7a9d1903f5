//! The ABI only grows. `UPDATE_ABI=1` makes the present one the baseline.
//!
//! abidiff reads debug information, and the library's describes Rust's types. So it gets a library
//! of empty C functions with the header's declarations, which other tests tie to the real one.

use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

use crate::tools::{has, read, run, source};

const BASELINE: &str = "crates/librbm/abi.xml";

/// A folder with that library in it, as librbm.so.
fn stand_in(header: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    std::fs::write(folder.path().join("rbm.h"), header).unwrap();
    let compiler = || {
        let mut command = Command::new("cc");
        command.args(["-w", "-fno-eliminate-unused-debug-types"]).current_dir(&folder);
        command
    };
    let code = run(compiler().args(["-E", "-P", "rbm.h"]));
    let is_function =
        |part: &&str| part.ends_with(')') && part.contains("rbm_") && !part.contains("typedef");
    let bodies: String =
        code.split(';').filter(is_function).map(|it| format!("{it} {{}}")).collect();
    std::fs::write(folder.path().join("rbm.c"), format!("#include \"rbm.h\"\n{bodies}")).unwrap();
    run(compiler().args(["-g", "-shared", "-fPIC", "rbm.c", "-o", "librbm.so"]));
    folder
}

fn compare(folder: impl AsRef<Path>) -> Output {
    let mut abidiff = Command::new("abidiff");
    abidiff.args(["--no-added-syms", "--no-architecture", "--leaf-changes-only"]);
    abidiff.arg(source(BASELINE)).arg(folder.as_ref().join("librbm.so"));
    abidiff.output().unwrap()
}

#[test]
fn the_abi_has_only_grown_since_the_baseline() {
    if !has("abidiff") {
        return;
    }
    let folder = stand_in(&read("include/rbm.h"));
    if std::env::var_os("UPDATE_ABI").is_some() {
        let flags = "--no-show-locs --no-corpus-path --no-comp-dir-path --no-architecture --no-elf-needed --type-id-style hash";
        let baseline =
            run(Command::new("abidw").args(flags.split(' ')).arg("librbm.so").current_dir(&folder));
        std::fs::write(source(BASELINE), baseline).unwrap();
    }
    let Output { status, stdout, .. } = compare(&folder);
    assert!(status.success(), "{}", String::from_utf8_lossy(&stdout));
}

#[test]
fn additions_pass_that_check_and_breaks_do_not() {
    if !has("abidiff") {
        return;
    }
    let header = read("include/rbm.h");
    for (old, new, passes) in [
        ("} rbm_status;", "RBM_ERROR_NEW = 99 } rbm_status; void rbm_new(void);", true),
        ("double log_z;", "float log_z;", false),
        ("double log_z;", "double first; double log_z;", false),
        ("} rbm_matrix;", "double more; } rbm_matrix;", false),
        ("RBM_ERROR_IO = 5", "RBM_ERROR_IO = 55", false),
        ("rbm_model_free(", "rbm_model_free(int first, ", false),
        ("rbm_model_free(", "rbm_model_release(", false),
    ] {
        assert!(header.contains(old), "{old}");
        assert_eq!(compare(stand_in(&header.replace(old, new))).status.success(), passes, "{new}");
    }
}
