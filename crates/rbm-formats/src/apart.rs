//! The one place that keeps a call's outputs apart from its inputs, and from each other.

use std::collections::HashSet;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};

use rbm_core::{Result, ensure};

use crate::file_of;
use crate::output::file_to_replace;

const STANDARD_INPUT: &str = "/dev/stdin";
const STANDARD_OUTPUT: &str = "/dev/stdout";

/// What makes two names one file.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Identity {
    /// The device and the inode.
    Inode(u64, u64),
    /// Where a file will be, with every link on the way followed.
    Place(PathBuf),
}

impl Identity {
    /// `None` for a folder, and for a device such as `/dev/null`, which any number of outputs can share.
    fn of(path: &Path) -> Option<Self> {
        match fs::metadata(path) {
            Ok(found) if found.is_dir() => None,
            Ok(found) => Self::of_existing(path, &found),
            Err(_) => {
                let target = file_to_replace(path).ok()??;
                Some(Self::Place(target.parent()?.canonicalize().ok()?.join(target.file_name()?)))
            }
        }
    }

    #[cfg(unix)]
    fn of_existing(_: &Path, found: &Metadata) -> Option<Self> {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        (!found.file_type().is_char_device()).then(|| Self::Inode(found.dev(), found.ino()))
    }

    #[cfg(not(unix))]
    fn of_existing(path: &Path, _: &Metadata) -> Option<Self> {
        path.canonicalize().ok().map(Self::Place)
    }
}

/// The files that one call reads and writes. Its inputs are named first.
#[derive(Clone, Debug, Default)]
pub struct Files {
    inputs: HashSet<Identity>,
    outputs: HashSet<Identity>,
}

impl Files {
    /// Adds the file of a source, which may be `FILE:NAME`, or `-` for standard input.
    pub fn reads(&mut self, source: &Path) {
        let file = if source == "-" { Path::new(STANDARD_INPUT) } else { file_of(source) };
        if file.is_file() {
            self.inputs.extend(Identity::of(file));
        }
    }

    /// Adds an output, unless it is an input or another output. `role` is a word for it.
    pub fn writes(&mut self, role: &str, path: &Path) -> Result<()> {
        let (Some(identity), name) = (Identity::of(path), path.display()) else { return Ok(()) };
        ensure!(
            !self.inputs.contains(&identity),
            InvalidOption,
            "{name} is an input too; give the {role} another name"
        );
        ensure!(
            self.outputs.insert(identity),
            InvalidOption,
            "{name} is the {role} too; two outputs cannot be the same file"
        );
        Ok(())
    }

    /// Refuses a standard output that the shell has led into an input.
    pub fn prints(&self) -> Result<()> {
        ensure!(
            Identity::of(STANDARD_OUTPUT.as_ref()).is_none_or(|it| !self.inputs.contains(&it)),
            InvalidOption,
            "standard output is an input too; send it to another file"
        );
        Ok(())
    }

    /// Adds an output that the caller did not name: the first of `name(1)`, `name(2)`, … that is free.
    pub fn spare(&mut self, name: impl Fn(usize) -> PathBuf) -> PathBuf {
        let free = (1..).map(name).find(|path| self.writes("output", path).is_ok());
        free.expect("a call has only so many files")
    }
}

/// Whether what is written to `path` lands in the file or the pipe of standard output.
pub fn is_standard_output(path: &Path) -> bool {
    Identity::of(path).is_some_and(|it| Some(it) == Identity::of(STANDARD_OUTPUT.as_ref()))
}
