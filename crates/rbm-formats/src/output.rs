//! Files that are written whole or not at all.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf, is_separator};

use rbm_core::{Error, Result, ensure};
use tempfile::NamedTempFile;

/// Replaces the file at `path` with what `write` writes. After any failure it is as it was.
///
/// A symbolic link is followed. A device or a pipe cannot be replaced, so it is written in place.
pub fn write_atomically(
    path: impl AsRef<Path>,
    write: impl FnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    let path = path.as_ref();
    let fill = |file: &File| {
        let mut writer = BufWriter::new(file);
        write(&mut writer)?;
        Ok(writer.flush()?)
    };
    let written = file_to_replace(path).and_then(|target| {
        let Some(target) = target else { return fill(&File::options().append(true).open(path)?) };
        let draft = draft_beside(&target)?;
        fill(draft.as_file())?;
        draft.as_file().sync_all()?;
        draft.persist(&target).map_err(|failure| failure.error)?;
        Ok(())
    });
    written.map_err(|error| cannot_write(path, error))
}

/// Finds what would stop a file from being written, before the work that it is to save.
///
/// It changes nothing.
pub fn check_writable(path: impl AsRef<Path>) -> Result<()> {
    let path = path.as_ref();
    let draft = file_to_replace(path)
        .and_then(|target| Ok(target.as_deref().map(draft_beside).transpose()?));
    draft.map(drop).map_err(|error| cannot_write(path, error))
}

/// Whether `path` leads to a device, a pipe or an open descriptor, beside which no file can lie.
pub fn is_stream(path: &Path) -> bool {
    matches!(file_to_replace(path), Ok(None))
}

fn cannot_write(path: &Path, error: Error) -> Error {
    error.at(format_args!("cannot write {}", path.display()))
}

/// The regular file, existing or not, that `path` leads to, or `None` if it leads to a stream.
pub(crate) fn file_to_replace(path: &Path) -> Result<Option<PathBuf>> {
    let names_folder = path.file_name().is_none() || path.to_string_lossy().ends_with(is_separator);
    ensure!(!names_folder && !path.is_dir(), Io, "that names a folder, not a file");
    match fs::metadata(path) {
        Ok(found) if !found.is_file() => return Ok(None),
        // A rename would get past a file's write protection.
        Ok(_) => drop(File::options().append(true).open(path)?),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {}
        Err(error) => return Err(error.into()),
    }
    // This ends, because `metadata` fails on a cycle of links.
    let mut target = std::path::absolute(path)?;
    loop {
        let folder = folder_of(&target).canonicalize()?;
        // Through here /dev/stdout leads to a file that the shell has open.
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return Ok(None);
        }
        match fs::read_link(&target) {
            Ok(next) => target = folder.join(next),
            Err(_) => return Ok(Some(target)),
        }
    }
}

fn folder_of(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

/// A temporary file with the permissions of `target`, or those of any new file.
fn draft_beside(target: &Path) -> io::Result<NamedTempFile> {
    let draft = (tempfile::Builder::new().prefix(".rbm-"))
        .make_in(folder_of(target), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(target) {
        draft.as_file().set_permissions(old.permissions())?;
    }
    Ok(draft)
}
