//! The header and the symbols. `UPDATE_HEADER=1` writes the header anew.

use std::collections::BTreeSet;
use std::process::Command;

use cbindgen::{Builder, Config};

use crate::tools::{PREFIX, STRICT, read, run, source};

const WIDTH: usize = 100;

/// The declarations of one module, under its heading. Taking one module at a time keeps each type
/// beside its functions.
fn section(text: &str) -> String {
    // cbindgen knows `NonNull` as a pointer. A trainer is shared only because it has a lock inside.
    let spelt = text.replace("Out<", "NonNull<").replace("&rbm_trainer", "&mut rbm_trainer");
    let file = tempfile::Builder::new().suffix(".rs").tempfile().unwrap();
    std::fs::write(&file, spelt).unwrap();
    let heading = text.lines().next().unwrap().strip_prefix("//! ").unwrap();
    let mut config = Config::from_file(source("crates/librbm/cbindgen.toml")).unwrap();
    for line in text.lines() {
        let name = ["pub struct ", "pub enum ", "pub type "].map(|start| line.strip_prefix(start));
        config.export.include.extend(name.into_iter().flatten().map(|rest| word(rest).into()));
    }
    let mut declarations = Vec::new();
    Builder::new().with_config(config).with_src(&file).generate().unwrap().write(&mut declarations);
    // cbindgen takes an alias that is renamed to a pointer for a plain name.
    let declarations = short_comments(String::from_utf8(declarations).unwrap().trim())
        .replace("const const char * *", "const char *const *")
        .replace("const char * ", "const char *");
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

/// The source of each section, in the header's order.
fn modules() -> Vec<String> {
    let of_folder = |folder| {
        let file = |module| read(&format!("crates/librbm/src/{folder}/{module}.rs"));
        let list = read(&format!("crates/librbm/src/{folder}/mod.rs"));
        list.lines()
            .filter_map(|line| line.strip_prefix("pub mod "))
            .map(word)
            .map(file)
            .collect::<Vec<_>>()
    };
    ["types", "api"].map(of_folder).concat()
}

fn fresh_header() -> String {
    read("crates/librbm/src/rbm.h.in")
        .replace("@VERSION@", env!("CARGO_PKG_VERSION"))
        .replace("@MAJOR@", env!("CARGO_PKG_VERSION_MAJOR"))
        .replace("@MINOR@", env!("CARGO_PKG_VERSION_MINOR"))
        .replace("@PATCH@", env!("CARGO_PKG_VERSION_PATCH"))
        .replace("@SECTIONS@\n\n", &modules().iter().map(|text| section(text)).collect::<String>())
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

/// Two `&mut` to one place are undefined behaviour, whether or not a run shows it.
#[test]
fn no_function_takes_a_mutable_reference_but_to_its_one_handle() {
    let text = modules().concat();
    let signatures =
        text.split("extern \"C\" fn rbm_").skip(1).filter_map(|it| it.split('{').next());
    assert_eq!(signatures.clone().count(), functions(&read("include/rbm.h")).len());
    for signature in signatures {
        let handles = signature.matches("&mut rbm_").count();
        assert!(handles <= 1 && signature.matches("&mut ").count() == handles, "rbm_{signature}");
    }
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
