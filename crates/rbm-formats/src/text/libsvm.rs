//! LIBSVM: on each line a label, then `index:value` for every feature that is not zero.

use std::io::{BufRead, Write};

use rbm_core::{Result, ensure, error, reserve};
use rbm_data::{DataOptions, Dataset, MAX_UNITS, check_complete, refuse_options};

use crate::input::read_error;
use crate::table::cell::{shown, value_of};
use crate::table::{Outline, Row, Table};

/// Whether every line has features where a table would have cells, and some line has one.
pub(super) fn recognises(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let later_words = || text.lines().flat_map(|line| words(line).skip(1));
    let features = later_words().filter(|word| feature(word).is_some()).count();
    2 * features > later_words().count()
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    let line = line.split_once('#').map_or(line, |(data, _)| data);
    line.split_ascii_whitespace().filter(|word| !word.starts_with("qid:"))
}

fn feature(word: &str) -> Option<(usize, f64)> {
    let (index, value) = word.split_once(':')?;
    index.parse().ok().zip(value.parse().ok())
}

/// The width is known only at the end, so the features wait here.
struct Line {
    number: usize,
    label: String,
    features: Vec<(u32, f32)>,
}

pub(super) fn read(text: impl BufRead, options: &DataOptions) -> Result<Dataset> {
    refuse_options(options, &["transpose", "header"], "a LIBSVM file")?;
    let mut lines = Vec::new();
    for (line, number) in text.lines().zip(1..) {
        let line = line.map_err(|error| read_error(&error)).and_then(|line| parse(&line, number));
        lines.extend(line.map_err(|error| error.at(format_args!("line {number}")))?);
    }
    let indices = || lines.iter().flat_map(|line| &line.features).map(|it| it.0 as usize);
    let earlier = options.earlier.reading.layout.as_deref().filter(|it| it.first_index.is_some());
    let lowest = indices().fold(1, usize::min);
    let first_index = earlier.and_then(|layout| layout.first_index).unwrap_or(lowest);
    let known = earlier.map(|layout| layout.width - 1).or(options.earlier.units);
    let features = known.unwrap_or(indices().max().map_or(0, |last| last + 1 - first_index));
    reserve(&mut Vec::<u64>::new(), lines.len(), features.div_ceil(64))?;

    let outline =
        Outline { width: features + 1, first_index: Some(first_index), ..Default::default() };
    let (mut table, mut values) = (Table::new(outline, options)?, vec![0.0; features + 1]);
    for Line { number, label, features: listed } in &lines {
        values.fill(0.0);
        for &(index, value) in listed {
            let column = (index as usize).wrapping_sub(first_index);
            ensure!(
                column < features,
                ShapeMismatch,
                "line {number}: feature {index} is not among the model's, {first_index} to {}",
                features + first_index - 1
            );
            values[column] = value.into();
        }
        values[features] = value_of(label);
        table.push(&SparseRow { values: &values, label }, || format!("line {number}"))?;
    }
    table.finish()
}

fn parse(line: &str, number: usize) -> Result<Option<Line>> {
    let mut words = words(line).peekable();
    if words.peek().is_none() {
        return Ok(None);
    }
    let label = words.next_if(|word| !word.contains(':')).unwrap_or_default().into();
    let mut features = Vec::new();
    for word in words {
        let (index, value) = feature(word)
            .ok_or_else(|| error!(InvalidData, "{} is not INDEX:VALUE", shown(word)))?;
        ensure!(index < MAX_UNITS, TooLarge, "feature {index} is past the limit of {MAX_UNITS}");
        features.push((index as u32, value as f32));
    }
    features.sort_by_key(|feature| feature.0);
    if let Some([(index, _), _]) = features.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(error!(InvalidData, "feature {index} is given twice"));
    }
    features.shrink_to_fit();
    Ok(Some(Line { number, label, features }))
}

struct SparseRow<'a> {
    values: &'a [f64],
    label: &'a str,
}

impl Row for SparseRow<'_> {
    fn values(&self) -> &[f64] {
        self.values
    }

    fn text(&self, column: usize) -> Result<String> {
        let is_label = column + 1 == self.values.len();
        Ok(if is_label { self.label.into() } else { self.values[column].to_string() })
    }
}

/// A row's label is its first if all of those are numbers, and otherwise 0.
pub(crate) fn write(data: &Dataset, writer: &mut dyn Write) -> Result<()> {
    check_complete(data).map_err(|error| error.at("LIBSVM has no missing values"))?;
    let are_numbers = |cells: &&Vec<String>| cells.iter().all(|cell| cell.parse::<f64>().is_ok());
    let labels = data.labels().first().map(|label| &label.cells).filter(are_numbers);
    for row in 0..data.rows() {
        write!(writer, "{}", labels.map_or("0", |cells| &cells[row]))?;
        for (value, index) in data.decoded_row(row).into_iter().zip(1..) {
            // A zero at the end of the first row keeps the width.
            if value != 0.0 || (row == 0 && index == data.columns()) {
                write!(writer, " {index}:{value}")?;
            }
        }
        writeln!(writer)?;
    }
    Ok(())
}
