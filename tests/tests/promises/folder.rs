//! Where a frozen program runs.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::tools::{run, source};

/// A frozen file or folder.
pub fn frozen(relative: &str) -> PathBuf {
    source("tests/promises/ae2dc53").join(relative)
}

/// A scratch copy of what the release stored.
pub struct Folder(TempDir);

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        folder.add(&frozen("stored/."), ".");
        fs::create_dir(folder.path().join("slurm")).unwrap();
        for (name, script) in [("squeue", "true"), ("sbatch", "echo 7")] {
            let path = folder.path().join("slurm").join(name);
            fs::write(&path, format!("#!/bin/sh\n{script}\n")).unwrap();
            fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
        }
        folder
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    /// Copies a file or a folder here.
    pub fn add(&self, from: &Path, name: &str) {
        run(Command::new("cp").arg("-RL").arg(from).arg(self.path().join(name)));
    }

    /// A command that runs here, and finds a Slurm that accepts every job and starts none.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let path = format!("{}/slurm:{}", self.path().display(), std::env::var("PATH").unwrap());
        let mut command = Command::new(program);
        // Cargo's library path would take the place of the installed library.
        command.current_dir(self.path()).env("PATH", path).env_remove("LD_LIBRARY_PATH");
        command
    }
}
