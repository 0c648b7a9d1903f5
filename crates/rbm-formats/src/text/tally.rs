//! The notes on single lines. With the rows and the header, they account for every line that is not
//! empty.

use std::collections::BTreeMap;

use crate::table::cell::{LISTED, listed};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Line {
    Title,
    /// A blank row above the table.
    Margin,
    Comment,
    /// A comment that has the form of a row.
    RowLikeComment,
    Blank,
    Footnote,
    /// A row that starts as a comment does.
    MarkedRow,
    /// A last row with nothing but a label.
    LoneRow,
}

/// For each kind of line, how many there were and the numbers of the first.
#[derive(Default)]
pub(super) struct Tally(BTreeMap<Line, (usize, Vec<u64>)>);

impl Tally {
    pub fn add(&mut self, kind: Line, number: u64) {
        let (count, numbers) = self.0.entry(kind).or_default();
        *count += 1;
        numbers.extend((*count <= LISTED).then_some(number));
    }

    pub fn notes(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(kind, (count, numbers))| {
            let (verb, noun, advice) = match kind {
                Line::Title => ("left out", "title", ""),
                Line::Margin => ("left out", "blank row", ", above the table"),
                Line::Comment => ("left out", "comment", ""),
                Line::RowLikeComment => ("left out", "comment", "; if such a line is a row, set 'comments' to off"),
                Line::Footnote => ("left out", "footnote", ""),
                Line::Blank => (
                    "left out",
                    "blank row",
                    "; to read such a row with every cell missing, set 'keep-blank-rows' to on",
                ),
                Line::MarkedRow => (
                    "read",
                    "row",
                    "; such a line starts as a comment does, and if it is one, set 'comments' to on",
                ),
                Line::LoneRow => ("read", "row", "; it has a label alone, so every cell is missing"),
            };
            let (s, list) = (if count == 1 { "" } else { "s" }, listed(numbers.iter().map(u64::to_string), count));
            format!("{verb} {count} {noun}{s} at line{s} {list}{advice}")
        })
    }
}
