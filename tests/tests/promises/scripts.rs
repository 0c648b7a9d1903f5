//! Python and Julia, with their packages as they lie in the repository.

use rbm_tests::skip;

use crate::folder::{Folder, frozen};
use crate::tools::{PREFIX, has, run, source};

#[test]
fn the_python_program_runs() {
    let folder = Folder::new();
    let found = folder.command("python3").args(["-c", "import cffi, numpy, sklearn"]).output();
    if !found.is_ok_and(|output| output.status.success()) {
        return skip("python3, or a package of .ci/requirements.txt, is absent");
    }
    folder.add(&frozen("python/."), ".");
    folder.add(&source("bindings/python/src/rbm"), "rbm");
    folder.add(&PREFIX.join("lib/librbm.so"), "rbm");
    folder.add(&PREFIX.join("include/rbm.h"), "rbm");
    run(folder.command("python3").arg("program.py"));
}

#[test]
fn the_julia_program_runs() {
    if !has("julia") {
        return;
    }
    let folder = Folder::new();
    let mut julia = folder.command("julia");
    julia.args(["--startup-file=no", "--optimize=0", "--depwarn=error"]);
    julia.env("JULIA_DEPOT_PATH", format!("{}/depot:", folder.path().display()));
    julia.env("JULIA_PROJECT", source("bindings/julia")).env_remove("JULIA_LOAD_PATH");
    julia.env("LIBRBM", PREFIX.join("lib/librbm.so"));
    assert!(run(julia.arg(frozen("julia/program.jl"))).contains("Test Summary"));
}
