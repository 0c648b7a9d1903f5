//! Weka's ARFF: a line for each column, and after `@data` a table.

use rbm_core::{Result, ensure};
use rbm_data::{DataOptions, Dataset, asks_for_levels, refuse_options};

use super::grid::Grid;
use super::lines::Lines;
use super::records::{Record, Splitter};
use super::{FIRST_LINES, separator};
use crate::table::cell::utf8;

pub(super) fn recognises(first: &[&[u8]]) -> bool {
    first
        .iter()
        .find(|line| !is_comment(line))
        .is_some_and(|line| after("@relation", line).is_some())
}

fn is_comment(line: &[u8]) -> bool {
    line.trim_ascii_start().starts_with(b"%")
}

/// The rest of a line that starts with this keyword.
fn after<'a>(keyword: &str, line: &'a [u8]) -> Option<&'a [u8]> {
    let (start, rest) = line.trim_ascii().split_at_checked(keyword.len())?;
    start.eq_ignore_ascii_case(keyword.as_bytes()).then(|| rest.trim_ascii())
}

pub(super) fn read(mut lines: Lines, options: &DataOptions) -> Result<Dataset> {
    refuse_options(options, &["transpose", "header"], "an ARFF file")?;
    let (mut names, mut worded, mut line) = (Vec::new(), Vec::new(), Vec::new());
    while lines.read(&mut line)? && after("@data", &line).is_none() {
        let Some(rest) = after("@attribute", &line) else { continue };
        let rest = utf8(rest).map_err(|error| error.at(format_args!("line {}", lines.number)))?;
        let name = match rest.chars().next() {
            Some(quote @ ('\'' | '"')) => rest[1..].split(quote).next(),
            _ => rest.split([' ', '\t', '{']).next(),
        };
        let kind = rest.rsplit([' ', '\t']).next().unwrap_or_default();
        if rest.ends_with('}') || kind.eq_ignore_ascii_case("string") {
            worded.push(names.len());
        }
        names.extend(name.map(String::from));
    }
    let mut first = lines.peek(FIRST_LINES)?;
    first.retain(|line| !is_comment(line));
    let is_sparse = first.iter().any(|line| line.trim_ascii().starts_with(b"{"));
    ensure!(
        !is_sparse,
        InvalidData,
        "this ARFF file is sparse; save it from Weka as LIBSVM, or as dense ARFF"
    );
    let quote = if first.iter().any(|line| line.contains(&b'"')) { b'"' } else { b'\'' };
    let separator = separator::of(&first, quote, asks_for_levels(options))?;
    let mut splitter = Splitter::new(separator, quote);
    let mut next = |record: &mut Record| splitter.read(&mut lines, is_comment, record);
    let mut options = options.clone();
    options.comments = Some(true);
    let mut grid = Grid::new(&mut next, separator, &options)?;
    grid.worded = worded;
    grid.read_rows(names, false)
}
