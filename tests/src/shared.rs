//! Tests that need something from outside the repository.

use std::io::Write;
use std::path::{Path, PathBuf};

/// A file under `shared`, beside the repository. If it is absent, the test is [`skip`]ped.
pub fn shared(relative: &str) -> Option<PathBuf> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared").join(relative);
    if !path.exists() {
        skip(&format!("../shared/{relative} is absent"));
        return None;
    }
    Some(path)
}

/// Says why the calling test is about to return early. With `CI=true` it fails instead.
pub fn skip(reason: &str) {
    let thread = std::thread::current();
    let test = thread.name().unwrap_or("a test");
    assert!(std::env::var("CI").as_deref() != Ok("true"), "{test} may not skip in CI: {reason}");
    // The harness captures `eprintln!`, but not the stream itself.
    let line = format!("skipped {test}: {reason}\n");
    std::io::stderr().write_all(line.as_bytes()).expect("standard error is open");
}
