//! The command's flags and the keys of `--json`.

use std::fs;

use serde_json::Value;

use crate::folder::{Folder, frozen};
use crate::tools::{PREFIX, run};

/// The paragraphs of a frozen list: the arguments of a call, and the words that go with it.
fn paragraphs(list: &str) -> Vec<(String, Vec<String>)> {
    let paragraph = |text: &str| {
        let (arguments, words) = text.split_once('\n').unwrap();
        (arguments.into(), words.split_whitespace().map(String::from).collect())
    };
    fs::read_to_string(frozen(list)).unwrap().split("\n\n").map(paragraph).collect()
}

fn rbm(folder: &Folder, arguments: &str) -> String {
    run(folder.command(PREFIX.join("bin/rbm")).args(arguments.split(' ')))
}

/// Each word is a flag, with the choices that it had after `=`.
#[test]
fn every_released_flag_is_still_offered() {
    let (folder, mut lost) = (Folder::new(), Vec::new());
    for (subcommand, flags) in paragraphs("command/flags.txt") {
        let help = rbm(&folder, &format!("{subcommand} --help"));
        let is_in_word = |letter: char| letter.is_alphanumeric() || "-.".contains(letter);
        let offered: Vec<&str> = help.split(|letter| !is_in_word(letter)).collect();
        let words = flags.iter().flat_map(|flag| flag.split(['=', '|']));
        let missing = words.filter(|word| !offered.contains(word));
        lost.extend(missing.map(|word| format!("{subcommand} {word}")));
    }
    assert!(lost.is_empty(), "{lost:?}");
}

/// Each word is a JSON pointer, and after `:` the type of its value.
#[test]
fn every_released_json_key_keeps_its_type() {
    let (folder, mut lost) = (Folder::new(), Vec::new());
    for (arguments, keys) in paragraphs("command/keys.txt") {
        let printed: Value =
            serde_json::from_str(&rbm(&folder, &format!("{arguments} --json"))).unwrap();
        for key in keys {
            let (pointer, expected) = key.split_once(':').unwrap();
            let found = match printed.pointer(pointer) {
                None => "absent",
                Some(Value::Null) => "null",
                Some(Value::Bool(_)) => "bool",
                Some(Value::Number(number)) if number.is_f64() => "real",
                Some(Value::Number(_)) => "integer",
                Some(Value::String(_)) => "text",
                Some(Value::Array(_)) => "list",
                Some(Value::Object(_)) => "object",
            };
            if found != expected {
                lost.push(format!("{arguments}: {key} is {found}"));
            }
        }
    }
    assert!(lost.is_empty(), "{lost:#?}");
}
