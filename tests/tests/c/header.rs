//! The header and the symbols. `UPDATE_HEADER=1` writes the header anew.

use std::collections::BTreeSet;
use std::process::Command;

use cbindgen::{Builder, Config};

use crate::tools::{PREFIX, STRICT, read, run, source};

const WIDTH: usize = 100;

/// The declarations of one module, under its heading. Taking one module at a time keeps each type
/// beside its functions.
fn section(module: &str) -> String {
    let path = format!("crates/librbm/src/api/{module}.rs");
    let text = read(&path);
    let heading = text.lines().next().unwrap().strip_prefix("//! ").unwrap();
    let mut config = Config::from_file(source("crates/librbm/cbindgen.toml")).unwrap();
    for line in text.lines() {
        let name = ["pub struct ", "pub enum ", "pub type "].map(|start| line.strip_prefix(start));
        config.export.include.extend(name.into_iter().flatten().map(|rest| word(rest).into()));
    }
    let mut declarations = Vec::new();
    Builder::new()
        .with_config(config)
        .with_src(source(&path))
        .generate()
        .unwrap()
        .write(&mut declarations);
    // cbindgen takes an alias that is renamed to a pointer for a plain name.
    let declarations = short_comments(String::from_utf8(declarations).unwrap().trim())
        .replace("const const char * *", "const char *const *")
        .replace("const char * ", "const char *")
        .replace("rbm_trainer * ", "rbm_trainer *");
    format!("/* {:-<rule$} */\n\n{declarations}\n\n", format!("{heading} "), rule = WIDTH - 6)
}

fn word(text: &str) -> &str {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').next().unwrap()
}

/// Puts each comment of one line on one line.
fn short_comments(text: &str) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in text.lines() {
        lines.push(line.into());
        if let [.., open, only, close] = &lines[..]
            && (open.trim(), close.trim()) == ("/**", "*/")
        {
            let short = format!("{open}{} */", &only.trim()[1..]);
            if short.len() <= WIDTH {
                lines.splice(lines.len() - 3.., [short]);
            }
        }
    }
    lines.join("\n")
}

fn fresh_header() -> String {
    let modules = read("crates/librbm/src/api/mod.rs");
    let modules = modules.lines().filter_map(|line| line.strip_prefix("pub mod "));
    read("crates/librbm/src/rbm.h.in")
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
        .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
        .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH"))
        .replace("@SECTIONS@\n\n", &modules.map(word).map(section).collect::<String>())
}

/// The library's functions that some C or C++ text declares or calls.
pub fn functions(text: &str) -> BTreeSet<&str> {
    let calls = text.match_indices("rbm_").map(|(at, _)| (word(&text[at..]), &text[at..]));
    calls.filter(|(name, rest)| rest[name.len()..].starts_with('(')).map(|(name, _)| name).collect()
}

#[test]
fn the_header_is_fresh() {
    let fresh = fresh_header();
    if std::env::var_os("UPDATE_HEADER").is_some() {
        std::fs::write(source("include/rbm.h"), &fresh).unwrap();
    }
    assert!(read("include/rbm.h") == fresh, "include/rbm.h is stale: set UPDATE_HEADER=1");
}

#[test]
fn the_headers_compile_alone_as_c99_and_cpp17() {
    for (compiler, flags, header) in [
        ("cc", ["-xc", "-std=c99"], "include/rbm.h"),
        ("c++", ["-xc++", "-std=c++17"], "include/rbm.h"),
        ("c++", ["-xc++", "-std=c++17"], "include/rbm.hpp"),
    ] {
        let mut command = Command::new(compiler);
        command.args(flags).args(STRICT).args(["-Wshadow", "-Wconversion", "-fsyntax-only"]);
        run(command.arg(source(header)));
    }
}

#[test]
fn cpp_wraps_every_function() {
    let parts = std::fs::read_dir(source("include/rbm")).unwrap();
    let cpp: String =
        parts.map(|part| std::fs::read_to_string(part.unwrap().path()).unwrap()).collect();
    let mut used: BTreeSet<_> = cpp.match_indices("rbm_").map(|(at, _)| word(&cpp[at..])).collect();
    // C++ turns whole numbers into text itself, so that every uint64_t can be a seed.
    used.insert("rbm_options_set_integer");
    let header = read("include/rbm.h");
    let missing = &functions(&header) - &used;
    assert!(missing.is_empty(), "include/rbm lacks {missing:?}");
}

#[test]
fn every_parameter_is_documented_with_its_direction() {
    let header = read("include/rbm.h");
    for (comment, declaration) in header.split("\n/**").filter_map(|part| part.split_once("*/\n")) {
        let declaration = declaration.split(';').next().unwrap();
        let Some((_, list)) = declaration.rsplit_once('(').filter(|_| declaration.ends_with(')'))
        else {
            continue;
        };
        let names = list.split(',').map(|one| word(one.rsplit([' ', '*']).next().unwrap()));
        let documented =
            comment.split("@param[").skip(1).map(|line| line.split_whitespace().nth(1).unwrap());
        assert!(names.filter(|&name| name != "void").eq(documented), "{declaration}");
    }
}

#[test]
fn the_library_exports_what_the_header_declares_and_nothing_else() {
    let library = PREFIX.join("lib/librbm.so");
    let symbols = run(Command::new("nm").args(["-D", "--defined-only"]).arg(library));
    let exported: BTreeSet<_> = symbols.lines().filter_map(|line| line.split(' ').nth(2)).collect();
    assert_eq!(exported, functions(&read("include/rbm.h")));
}
