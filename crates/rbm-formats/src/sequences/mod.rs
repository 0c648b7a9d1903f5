//! Aligned sequences. Each site is a categorical column, whose levels are an alphabet's letters.
//!
//! A reader gives the sequences as they are spelt. `sites` tells their sites from their insertions,
//! and `letters` gives the letters their codes.

mod fasta;
mod letters;
mod rows;
mod sites;
mod stockholm;
mod strings;

use rbm_core::{Result, reserve};
use rbm_data::{DataOptions, Dataset};

use crate::input::Input;
use crate::table::cell::shown;
pub(crate) use fasta::write as write_fasta;
pub use strings::{data_from_sequences, sequence_of};

type Reader = fn(Input, &DataOptions) -> Result<Dataset>;

/// What reads a file that starts so, if it is an alignment.
pub(crate) fn reader(head: &[u8]) -> Option<Reader> {
    // This knows the byte-order marks.
    let (head, ..) = encoding_rs::UTF_8.decode(head);
    if head.trim_start().starts_with("# STOCKHOLM") {
        Some(stockholm::read)
    } else {
        fasta::recognises(&head).then_some(fasta::read)
    }
}

struct Sequence {
    name: String,
    /// The line that it starts on, if it is in a file.
    line: Option<u64>,
    /// With its gaps and its insertions.
    letters: Vec<u8>,
}

impl Sequence {
    fn new(name: &str, line: u64) -> Self {
        Self { name: name.into(), line: Some(line), letters: Vec::new() }
    }

    /// Adds the letters of a line.
    fn extend(&mut self, line: &[u8]) -> Result<()> {
        reserve(&mut self.letters, line.len(), 1)?;
        self.letters.extend(line.iter().filter(|byte| !byte.is_ascii_whitespace()));
        Ok(())
    }

    /// What a message calls it, if it is at this place among the sequences.
    fn call(&self, place: usize) -> String {
        match self.name.as_str() {
            "" => format!("sequence {}", place + 1),
            name => format!("sequence {} ({})", place + 1, shown(name)),
        }
    }

    /// How a message about it starts: with its line, if it has one.
    fn start(&self) -> String {
        self.line.map(|line| format!("line {line}: ")).unwrap_or_default()
    }
}
