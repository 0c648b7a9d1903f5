//! The Julia package: its own tests, its example, and the ways to install it.

#![cfg(target_os = "linux")]

mod installing;
#[allow(dead_code, reason = "the C tests use the rest")]
#[path = "../c/tools.rs"]
mod tools;

use std::path::Path;
use std::process::Command;

use rbm_tests::assert_close;
use tempfile::TempDir;

use crate::tools::{PREFIX, has, run, source};

/// Julia with a depot of its own in `home`, no network and no settings of the user's.
fn julia(home: &Path) -> Command {
    // Without any registry, Pkg would try to fetch one.
    let registry = home.join("depot/registries/Empty");
    std::fs::create_dir_all(&registry).unwrap();
    let listing = "name = 'Empty'\nuuid = '00000000-0000-0000-0000-000000000001'\n[packages]\n";
    std::fs::write(registry.join("Registry.toml"), listing).unwrap();

    let mut julia = Command::new("julia");
    julia.args(["--startup-file=no", "--optimize=0"]).current_dir(home);
    julia.env("JULIA_DEPOT_PATH", format!("{}/depot:", home.display()));
    julia.envs([("JULIA_PKG_OFFLINE", "true"), ("JULIA_PKG_SERVER", "")]);
    julia.env_remove("JULIA_LOAD_PATH").env_remove("LIBRBM");
    julia
}

/// Julia with the package as it lies in the repository.
fn in_place(home: &Path, library: &Path) -> Command {
    let mut julia = julia(home);
    julia.env("JULIA_PROJECT", source("bindings/julia")).env("LIBRBM", library);
    julia
}

fn run_script(relative: &str) -> String {
    let home = TempDir::new().unwrap();
    let mut julia = in_place(home.path(), &PREFIX.join("lib/librbm.so"));
    run(julia.args(["--threads=2", "--depwarn=error"]).arg(source(relative)))
}

/// The standard error of a command that must fail.
#[track_caller]
fn complaint(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{command:?}");
    String::from_utf8_lossy(&output.stderr).into()
}

#[test]
fn the_package_passes_its_own_tests() {
    if has("julia") {
        assert!(run_script("bindings/julia/test/runtests.jl").contains("Test Summary"));
    }
}

#[test]
fn the_example_learns_an_ising_chain() {
    if !has("julia") {
        return;
    }
    let printed = run_script("bindings/julia/examples/ising.jl");
    let after = |start: &str| -> f64 {
        let rest = printed.lines().find_map(|line| line.strip_prefix(start)).expect(start);
        rest.split_whitespace().next().unwrap().parse().unwrap()
    };
    // Each of 15 bonds agrees with probability p. The entropy bounds the likelihood, and its
    // estimate from 5,000 samples has a standard error of 0.03.
    let p = rbm_tests::sigmoid(2.0 * 0.6);
    let best = -2f64.ln() + 15.0 * (p * p.ln() + (1.0 - p) * (1.0 - p).ln());
    assert_close(after("held-out log-likelihood:"), best, 0.15, "the likelihood");
    for distance in 1..=4 {
        let found = after(&format!("correlation at distance {distance}:"));
        assert_close(found, 0.6f64.tanh().powi(distance), 0.05, distance);
    }
}

#[test]
fn a_library_that_is_too_old_is_refused_on_load() {
    if !has("julia") {
        return;
    }
    let home = TempDir::new().unwrap();
    let code = "const char *rbm_version(void) { return \"0.0.9\"; }";
    std::fs::write(home.path().join("old.c"), code).unwrap();
    run(Command::new("cc").args(["-shared", "-fPIC", "old.c", "-o", "old.so"]).current_dir(&home));
    let mut julia = in_place(home.path(), Path::new("old.so"));
    let message = complaint(julia.args(["--eval", "using LibRBM"]));
    assert!(message.contains("old.so is librbm 0.0.9, and this package needs"), "{message}");
}
