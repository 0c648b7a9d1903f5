//! Building, installing, compiling and running.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use rbm::{DataOptions, Dataset, read_data};
use tempfile::TempDir;

pub const STRICT: [&str; 4] = ["-Wall", "-Wextra", "-pedantic", "-Werror"];

pub fn built_in(name: &str) -> Dataset {
    read_data(name, &DataOptions::default()).unwrap()
}

/// A path in the repository.
pub fn source(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(relative)
}

pub fn read(relative: &str) -> String {
    std::fs::read_to_string(source(relative)).unwrap()
}

/// The standard output of a command that must succeed.
#[track_caller]
pub fn run(command: &mut Command) -> String {
    let output = command.output().unwrap_or_else(|error| panic!("{command:?}: {error}"));
    let [out, err] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    assert!(output.status.success(), "{command:?}: {}\n{out}{err}", output.status);
    out.into()
}

/// Whether a program is installed. If it is not, the test is skipped.
pub fn has(tool: &str) -> bool {
    let is_there = Command::new(tool).arg("--version").output().is_ok();
    if !is_there {
        rbm_tests::skip(&format!("{tool} is absent"));
    }
    is_there
}

/// Installs a fresh build of the dev profile.
pub fn install(prefix: &Path) {
    static BUILT: LazyLock<PathBuf> = LazyLock::new(|| {
        let target = Path::new(env!("CARGO_TARGET_TMPDIR")).parent().unwrap();
        // With a test among the targets, dependencies get the features that `cargo test
        // --workspace` gave them, and are not compiled again.
        let mut cargo = Command::new(env!("CARGO"));
        cargo.args(["build", "--workspace", "--lib", "--bins", "--test", "c", "--target-dir"]);
        run(cargo.arg(target).current_dir(source("")));
        target.join("debug")
    });
    run(Command::new(source("install.sh")).arg(prefix).arg("--from").arg(&*BUILT));
}

/// The installation that most tests share.
pub static PREFIX: LazyLock<PathBuf> = LazyLock::new(|| {
    let prefix = Path::new(env!("CARGO_TARGET_TMPDIR")).join("prefix");
    install(&prefix);
    prefix
});

/// A C or C++ program, linked with the shared library, in a folder of its own.
pub struct Program(TempDir);

impl Program {
    pub fn compile(relative: &str) -> Self {
        let [compiler, standard] =
            if relative.ends_with(".c") { ["cc", "-std=c99"] } else { ["c++", "-std=c++17"] };
        let (folder, lib) = (TempDir::new().unwrap(), PREFIX.join("lib"));
        let mut command = Command::new(compiler);
        command.args([standard, "-g", "-pthread"]).args(STRICT).arg(source(relative));
        command.arg("-I").arg(PREFIX.join("include")).arg("-L").arg(&lib);
        command.args(["-lrbm", "-lm", "-Xlinker", "-rpath", "-Xlinker"]).arg(&lib);
        run(command.args(["-o", "program"]).current_dir(&folder));
        Self(folder)
    }

    pub fn folder(&self) -> &Path {
        self.0.path()
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(self.folder().join("program"));
        command.current_dir(self.folder());
        command
    }

    /// Runs it, and again under Valgrind.
    #[track_caller]
    pub fn run_cleanly(&self, arguments: &[&str]) {
        run(self.command().args(arguments));
        self.check_memory(arguments);
    }

    #[track_caller]
    pub fn check_memory(&self, arguments: &[&str]) {
        if has("valgrind") {
            let mut valgrind = Command::new("valgrind");
            valgrind.args([
                "--quiet",
                "--error-exitcode=1",
                "--fair-sched=try",
                "--leak-check=full",
            ]);
            // Helper threads may still be on their way out at exit, which counts as possibly lost.
            valgrind.args(["--errors-for-leak-kinds=definite,indirect", "./program"]);
            run(valgrind.args(arguments).current_dir(self.folder()));
        }
    }
}
