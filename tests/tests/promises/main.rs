//! Programs written against a release still build and run, and what it stored still opens.
//!
//! `tests/promises` holds the programs, their lists of names and the stored files. They are frozen:
//! when one fails, the library is what has to change.

#![cfg(target_os = "linux")]

mod c;
mod command;
mod folder;
mod scripts;
#[allow(dead_code, reason = "the C tests use the rest")]
#[path = "../c/tools.rs"]
mod tools;

#[path = "../../promises/ae2dc53/rust/program.rs"]
mod program;
#[path = "../../promises/ae2dc53/rust/surface.rs"]
mod surface;

#[test]
fn the_rust_program_runs() -> rbm::Result<()> {
    program::run(folder::Folder::new().path())
}
