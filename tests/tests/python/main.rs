//! The Python package, installed by pip and used from outside the checkout.

#![cfg(target_os = "linux")]

use std::path::{Path, PathBuf};
use std::process::Command;

use rbm::{evaluate, read_data, train};
use rbm_tests::{options, skip};
use tempfile::TempDir;

const PACKAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../bindings/python");
const INSTALL: &str =
    "python3 -m pip install --quiet --no-index --no-deps --no-build-isolation --target site";

/// An empty folder in which shell scripts run, and Python finds what is installed under `site`.
struct Outside(TempDir);

impl Outside {
    fn new() -> Option<Self> {
        let modules = "import cffi, hatchling, numpy, pandas, pip, polars, pytest, sklearn";
        let found = Command::new("python3").args(["-c", modules]).output();
        if !found.is_ok_and(|output| output.status.success()) {
            skip("python3, or a package of .ci/requirements.txt, is absent");
            return None;
        }
        Some(Self(TempDir::new().unwrap()))
    }

    #[track_caller]
    fn run(&self, script: &str) -> String {
        let root = PathBuf::from(PACKAGE).join("../..").canonicalize().unwrap();
        // Every wheel gets the library that `cargo test --workspace` has all but built already.
        let build = format!(
            "--workspace --lib --bins --test python --manifest-path '{}/Cargo.toml'",
            root.display()
        );
        let mut shell = Command::new("sh");
        shell.args(["-ec", script]).current_dir(&self.0).env_remove("LD_LIBRARY_PATH");
        shell.env("CARGO_TARGET_DIR", Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap());
        shell.env("RBM_CARGO_ARGS", build).env("ROOT", root).env("PACKAGE", PACKAGE);
        let output = shell.env("PYTHONPATH", self.0.path().join("site")).output().unwrap();
        let [out, err] = [&output.stdout, &output.stderr].map(|it| String::from_utf8_lossy(it));
        assert!(output.status.success(), "{script}: {}\n{out}{err}", output.status);
        out.into()
    }

    #[track_caller]
    fn assert_trains_as_rust_does(&self) {
        let data = read_data("bars-and-stripes:4", &options("")).unwrap();
        let model = train(&data, &options("hidden=8 updates=5000 learning-rate=0.3 seed=1"));
        let expected = evaluate(&model.unwrap(), Some(&data), &options("")).unwrap();
        let printed = self.run(
            r#"python3 -c 'import os, rbm
assert rbm.__file__.startswith(os.environ["PYTHONPATH"])
rows = rbm.Dataset.bars_and_stripes(4).to_numpy()
model = rbm.train(rows, hidden=8, updates=5000, learning_rate=0.3, seed=1)
print(model.evaluate(rows).log_likelihood)'"#,
        );
        assert_eq!(printed.trim().parse().ok(), expected.log_likelihood);
    }
}

#[test]
fn a_wheel_installs_and_passes_the_tests_of_the_package() {
    let Some(outside) = Outside::new() else { return };
    outside.run(r#"python3 -m pip wheel --no-index --no-deps --no-build-isolation "$PACKAGE""#);
    outside.run(&format!("{INSTALL} librbm-{}-py3-none-linux_*.whl", env!("CARGO_PKG_VERSION")));
    outside.assert_trains_as_rust_does();
    outside.run(r#"python3 -m pytest --quiet -p no:cacheprovider "$PACKAGE/tests""#);
}

#[test]
fn pip_installs_the_checkout() {
    let Some(outside) = Outside::new() else { return };
    outside.run(&format!(r#"{INSTALL} "$PACKAGE""#));
    outside.assert_trains_as_rust_does();
}

#[test]
fn pip_installs_a_git_url() {
    let Some(outside) = Outside::new() else { return };
    if Command::new("git").arg("--version").output().is_err() {
        return skip("git is absent");
    }
    outside.run(
        r#"git init --quiet --bare repository
           export GIT_DIR="$PWD/repository" GIT_WORK_TREE="$ROOT"
           git add --all
           git -c user.name=test -c user.email=test@example.org commit --quiet --message test"#,
    );
    outside.run(&format!(r#"{INSTALL} "git+file://$PWD/repository#subdirectory=bindings/python""#));
    outside.assert_trains_as_rust_does();
}
