//! LIBSVM: on each line a label, then `index:value` for every feature that is not zero.

use std::io::Write;

use rbm_core::{Result, ensure, error, filled, reserve};
use rbm_data::{Cells, ColumnType, DataOptions, Dataset, MAX_UNITS};
use rbm_data::{asks_for_levels, asks_for_numbers, cells_of, check_complete, refuse_options};

use super::lines::{Lines, is_marked};
use super::tally::{self, Tally};
use super::write::Number;
use crate::table::cell::{shown, utf8};
use crate::table::{Entry, Outline, Table};

/// A file may have so many features, and so many more for each value that it holds.
const FEATURES: [usize; 2] = [1 << 20, 100];
/// The same for its cells, if they may take more than a bit each. It counts as having at least [`ROWS`].
const TYPED_CELLS: [usize; 2] = [1 << 22, 1000];
/// What is kept about a column that has a type takes as much room as so many of its cells.
const ROWS: usize = 16;

/// Whether the `first` lines have a label and then mostly features. A time of day is no feature,
/// and cells with separators between them are no label.
pub(super) fn recognises(first: &[&[u8]]) -> bool {
    let lines = Vec::from_iter(first.iter().map(|line| String::from_utf8_lossy(line)));
    let is_label = |word: &str| {
        !word.contains([',', ';']) || word.split(',').all(|it| it.parse::<u32>().is_ok())
    };
    let is_time = |word: &str, is_alone: bool| {
        let Some((hour, minute)) = word.split_once(':').filter(|it| it.1.len() == 2) else {
            return false;
        };
        let is_clock = hour.parse::<u8>().is_ok_and(|it| it < 24)
            && minute.parse::<u8>().is_ok_and(|it| it < 60);
        is_clock && (is_alone || minute.starts_with('0'))
    };
    let later_words = || lines.iter().flat_map(|line| words(line).skip(1));
    let is_alone = later_words().count() == lines.len();
    let features =
        later_words().filter(|it| feature(it).is_some() && !is_time(it, is_alone)).count();
    2 * features > later_words().count()
        && lines.iter().filter_map(|line| words(line).next()).all(is_label)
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
    number: u64,
    label: String,
    features: Vec<(u32, f32)>,
    /// Their values with all their digits, if a column may be real or binned.
    exact: Box<[f64]>,
}

pub(super) fn read(mut text: Lines, options: &DataOptions) -> Result<Dataset> {
    refuse_options(options, &["transpose", "header"], "a LIBSVM file")?;
    let (mut lines, mut line, mut tally) = (Vec::new(), Vec::new(), Tally::default());
    let is_exact = asks_for_numbers(options);
    while text.read(&mut line)? {
        let number = text.number;
        if is_marked(&line) || line.trim_ascii().starts_with(b"#") {
            tally.add(tally::Line::Comment, number);
            continue;
        }
        let parsed = utf8(&line).and_then(|line| parse(line, number, is_exact));
        reserve(&mut lines, 1, 1)?;
        lines.extend(parsed.map_err(|error| error.at(format_args!("line {number}")))?);
    }
    let indices = || lines.iter().flat_map(|line| &line.features).map(|it| it.0 as usize);
    let earlier = options.earlier.reading.layout.as_deref().filter(|it| it.first_index.is_some());
    let lowest = indices().fold(1, usize::min);
    let first_index = earlier.and_then(|layout| layout.first_index).unwrap_or(lowest);
    let known = earlier.map(|layout| layout.width - 1).or(options.earlier.units);
    let features = known.unwrap_or(indices().max().map_or(0, |last| last + 1 - first_index));
    let most = FEATURES[0] + FEATURES[1] * indices().count();
    ensure!(
        known.is_some() || features <= most,
        TooLarge,
        "{features} features are past the limit of {most} for so few values; number them without gaps"
    );
    let (rows, most) = (lines.len(), TYPED_CELLS[0] + TYPED_CELLS[1] * indices().count());
    ensure!(
        known.is_some()
            || !asks_for_levels(options)
            || features.saturating_mul(rows.max(ROWS)) <= most,
        TooLarge,
        "{rows} rows of {features} features are too sparse for other types than binary; number the \
         features without gaps"
    );
    reserve(&mut Vec::<u64>::new(), lines.len(), features.div_ceil(64))?;

    let outline =
        Outline { width: features + 1, first_index: Some(first_index), ..Default::default() };
    let (mut table, mut values) = (Table::new(outline, options)?, filled(0.0, features, 1)?);
    for Line { number, label, features: listed, exact } in &lines {
        values.fill(0.0);
        for (at, &(index, value)) in listed.iter().enumerate() {
            let column = (index as usize).wrapping_sub(first_index);
            ensure!(
                column < features,
                ShapeMismatch,
                "line {number}: feature {index} is not among the model's, {first_index} to {}",
                features + first_index - 1
            );
            values[column] = exact.get(at).copied().unwrap_or(value.into());
        }
        let entries = values.iter().map(|&value| Entry::Number(value));
        table.push(*number, entries.chain([Entry::Text(label.as_bytes())]))?;
    }
    table.finish(tally.notes())
}

fn parse(line: &str, number: u64, is_exact: bool) -> Result<Option<Line>> {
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
        features.push((index as u32, value));
    }
    features.sort_by_key(|feature| feature.0);
    if let Some([(index, _), _]) = features.array_windows().find(|[a, b]| a.0 == b.0) {
        return Err(error!(InvalidData, "feature {index} is given twice"));
    }
    let exact = features.iter().filter(|_| is_exact).map(|feature| feature.1).collect();
    let features = features.iter().map(|&(index, value)| (index, value as f32)).collect();
    Ok(Some(Line { number, label, features, exact }))
}

/// Rows that were read from LIBSVM keep their features' numbers. A row's label is its unit of that
/// name, or its first label if all of those are numbers, and otherwise 0.
pub(crate) fn write(data: &Dataset, writer: &mut dyn Write) -> Result<()> {
    check_complete(data).map_err(|error| error.at("LIBSVM has no missing values"))?;
    let layout = data.reading().layout.as_deref().filter(|layout| layout.first_index.is_some());
    let first = layout.and_then(|layout| layout.first_index).unwrap_or(1);
    let features = layout.map_or(data.columns(), |layout| layout.width - 1);
    let place = |unit: usize| layout.map_or(unit, |layout| layout.units[unit]);
    let mut units = Vec::from_iter(0..data.columns());
    units.sort_by_key(|&unit| place(unit));
    let class = units.pop_if(|unit| place(*unit) == features);
    let are_numbers = |cells: &&Vec<String>| cells.iter().all(|cell| cell.parse::<f64>().is_ok());
    let own = data.labels().iter().find(|label| layout.is_none() || label.column == features);
    let labels = own.map(|label| &label.cells).filter(are_numbers);
    for row in 0..data.rows() {
        // Only real and binned cells have the digits of an f64.
        let values = data.decoded_numbers(row);
        let text = |unit: usize| match data.reading().has_numbers(unit) {
            true => Number(values[unit]).to_string(),
            false => (values[unit] as f32).to_string(),
        };
        match (class, cells_of(data)) {
            (Some(unit), Cells::Bits(_) | Cells::Codes(_) | Cells::Numbers(_))
                if data.reading().column_type(unit) == ColumnType::Binary =>
            {
                write!(writer, "{}", data.reading().words(unit)[values[unit] as usize])
            }
            (Some(unit), _) => write!(writer, "{}", text(unit)),
            (None, _) => write!(writer, "{}", labels.map_or("0", |cells| &cells[row])),
        }?;
        for (at, &unit) in units.iter().enumerate() {
            // Zeros at the ends of the first row keep the width.
            let is_end = at + 1 == units.len() || at == 0 && first == 0;
            if values[unit] != 0.0 || (row == 0 && is_end) {
                write!(writer, " {}:{}", place(unit) + first, text(unit))?;
            }
        }
        writeln!(writer)?;
    }
    Ok(())
}
