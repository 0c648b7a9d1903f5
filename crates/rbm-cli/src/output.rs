//! Results on standard output, notes on standard error, and the checks on an output file.

use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, value_parser};
use rbm::{Record, Result};
use rbm_results::Field;

use crate::failure::wrong_call;
use crate::files;

pub fn json_flag() -> Arg {
    Arg::new("json").long("json").action(ArgAction::SetTrue).help("Print one JSON object")
}

/// `-o`, under the id `output`.
pub fn file_flag(value_name: &'static str, help: &'static str) -> Arg {
    let flag = Arg::new("output").short('o').long("output").value_name(value_name).help(help);
    flag.value_parser(value_parser!(PathBuf))
}

/// Checks, before the work starts, that `output` can be written.
pub fn check_file(output: &Path) -> Result<()> {
    if output == "-" {
        return Err(wrong_call("this output needs a file name, not '-'"));
    }
    rbm::check_writable(output)
}

/// A line on standard error. If that is closed, there is nobody to tell.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stderr(), "{line}");
}

pub fn note(text: impl Display) {
    say(format_args!("note: {}", crate::flags::spelt(text)));
}

/// The first few of a list.
pub fn listed(mut items: impl Iterator<Item = String>) -> String {
    let first = items.by_ref().take(8).collect::<Vec<_>>().join(", ");
    match items.count() {
        0 => first,
        more => format!("{first} and {more} more"),
    }
}

/// Standard output. A reader that leaves early, as `head` does, is no failure.
pub struct Stdout;

impl Write for Stdout {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        unless_closed(io::stdout().write(bytes), bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        unless_closed(io::stdout().flush(), ())
    }
}

fn unless_closed<T>(outcome: io::Result<T>, otherwise: T) -> io::Result<T> {
    outcome.or_else(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Ok(otherwise),
        kind => Err(io::Error::new(kind, format!("cannot write standard output: {error}"))),
    })
}

/// What a subcommand found: a record for `--json`, and labelled lines for people.
#[derive(Default)]
pub struct Results {
    record: Record,
    lines: Vec<(String, String)>,
}

impl Results {
    /// Says the record's notes at once, so that a later failure cannot hide them.
    pub fn of(record: Record) -> Self {
        record.notes().iter().for_each(note);
        Self { record, lines: Vec::new() }
    }

    /// Adds a key that only the command has, such as the name of a file that it wrote.
    pub fn key(&mut self, key: &str, value: impl Into<Field>) -> &mut Self {
        self.record = std::mem::take(&mut self.record).with(key, value);
        self
    }

    /// Adds a line to the text.
    pub fn line(&mut self, label: impl Display, text: impl Display) -> &mut Self {
        self.lines.push((label.to_string(), text.to_string()));
        self
    }

    /// Adds a key, and a line that says the same.
    pub fn both(&mut self, key: &str, value: impl Into<Field> + Display) -> &mut Self {
        self.line(key.replace('_', " "), &value).key(key, value)
    }

    /// Prints the object or the text, as [`json_flag`] says.
    pub fn print(&self, args: &ArgMatches) -> Result<()> {
        if args.get_flag("json") {
            writeln!(Stdout, "{}", self.record.to_json())?;
        } else if files::take_standard_output(args) {
            self.print_aside();
        } else {
            self.text().try_for_each(|line| writeln!(Stdout, "{line}"))?;
        }
        Ok(Stdout.flush()?)
    }

    /// Prints the text as notes, for when something else has taken standard output.
    pub fn print_aside(&self) {
        self.text().for_each(say);
    }

    fn text(&self) -> impl Iterator<Item = String> {
        let width = self.lines.iter().map(|(label, _)| label.chars().count()).max().unwrap_or(0);
        self.lines.iter().map(move |(label, text)| format!("{label:width$}  {text}"))
    }
}
