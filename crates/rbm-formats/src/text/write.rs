//! Tables as text, on their way out.

use std::fmt::{self, Display};
use std::io::Write;

use rbm_core::Result;
use rbm_data::{
    Cells, Dataset, Label, MISSING, Reading, cells_of, copy_codes, gaps_of, weights_of,
};

use crate::table::cell::{FORMULA_STARTS, Value};
use crate::table::names_of;

#[derive(Clone, Copy)]
enum Column<'a> {
    Unit(usize),
    Label(&'a Label),
    Weights(&'a [f64]),
}

/// The cell of a real or binned column, in the fewest digits that read back as the same number.
pub(super) struct Number(pub f64);

impl Display for Number {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.abs() {
            0.0 | 1e-5..1e16 => write!(formatter, "{}", self.0),
            _ => write!(formatter, "{:e}", self.0),
        }
    }
}

/// The cells that a column is written in.
struct Words {
    values: Vec<String>,
    gap: &'static str,
}

impl Words {
    fn of(reading: &Reading, column: usize) -> Self {
        let Some(levels) = reading.levels(column) else {
            let mut values = Vec::from(reading.words(column).map(word));
            values.rotate_left(reading.flip.into());
            return Self { values, gap: "NA" };
        };
        // A caller may have named a level NA.
        let gap = ["NA", "?", "NaN"].into_iter().find(|gap| !levels.iter().any(|it| it == gap));
        Self { values: levels.iter().map(|it| level(it)).collect(), gap: gap.unwrap_or("<NA>") }
    }

    fn of_code(&self, code: u8) -> &str {
        if code == MISSING { self.gap } else { &self.values[usize::from(code)] }
    }
}

/// Writes rows in the words that they were read in, with their labels and weights.
pub(crate) fn write_table(data: &Dataset, separator: u8, writer: &mut dyn Write) -> Result<()> {
    let (reading, columns) = (data.reading(), columns_of(data));
    let end = |at: usize| if at + 1 == columns.len() { b'\n' } else { separator };
    // A model that remembers another encoding must be told that this is UTF-8.
    let mut line = Vec::from(reading.file.encoding.as_ref().map_or("", |_| "\u{feff}"));
    let names = names_of(reading);
    if !names.is_empty() {
        let weights = reading.layout.as_ref().and_then(|layout| layout.weights.as_ref());
        for (at, column) in columns.iter().enumerate() {
            let name = match column {
                Column::Unit(unit) => &names[*unit],
                Column::Label(label) => &label.name,
                Column::Weights(_) => weights.map_or("weight", |(_, name)| name),
            };
            line.extend(cell(name).bytes().chain([end(at)]));
        }
    }
    let are_words = matches!(cells_of(data), Cells::Bits(_) | Cells::Codes(_) | Cells::Numbers(_));
    let words: Vec<_> = (0..data.columns()).map(|unit| Words::of(reading, unit)).collect();
    let (mut codes, mut shares) = (vec![0; data.columns()], Vec::new());
    for row in 0..data.rows() {
        match are_words {
            true => copy_codes(data, row, &mut codes),
            false => shares = data.decoded_row(row),
        }
        let numbers = match cells_of(data) {
            Cells::Numbers(all) => &all[row * data.columns()..],
            _ => &[],
        };
        for (at, column) in columns.iter().enumerate() {
            match *column {
                Column::Unit(unit) if reading.has_numbers(unit) => match gaps_of(data) {
                    Some(gaps) if gaps.get(row, unit) => line.extend(b"NA"),
                    _ => write!(line, "{}", Number(numbers[unit]))?,
                },
                Column::Unit(unit) if are_words => {
                    line.extend(words[unit].of_code(codes[unit]).as_bytes())
                }
                Column::Unit(unit) if shares[unit].is_nan() => line.extend(b"NA"),
                Column::Unit(unit) => write!(line, "{}", shares[unit])?,
                Column::Label(label) => line.extend(cell(&label.cells[row]).as_bytes()),
                Column::Weights(weights) => write!(line, "{}", weights[row])?,
            }
            line.push(end(at));
        }
        writer.write_all(&line)?;
        line.clear();
    }
    Ok(())
}

/// The columns where the file had them, or else labels, units and weights in that order.
fn columns_of(data: &Dataset) -> Vec<Column<'_>> {
    let (labels, weights) = (data.labels().iter().map(Column::Label), weights_of(data));
    let width = labels.len() + data.columns() + usize::from(weights.is_some());
    // An alignment's layout counts its sites alone.
    let layout = data.reading().layout.as_deref().filter(|_| data.reading().alignment.is_none());
    let layout = layout.filter(|it| it.width == width && it.weights.is_some() == weights.is_some());
    let Some(layout) = layout else {
        let units = (0..data.columns()).map(Column::Unit);
        return labels.chain(units).chain(weights.map(Column::Weights)).collect();
    };
    let (mut placed, mut labels) = (vec![None; width], labels);
    layout.units.iter().enumerate().for_each(|(unit, &at)| placed[at] = Some(Column::Unit(unit)));
    layout.weights.iter().for_each(|&(at, _)| placed[at] = weights.map(Column::Weights));
    placed.into_iter().filter_map(|column| column.or_else(|| labels.next())).collect()
}

/// Writes named columns of numbers after the rows' labels.
pub(crate) fn write_numbers(
    labels: &[Label],
    columns: &[(&str, &[f64])],
    separator: u8,
    writer: &mut dyn Write,
) -> Result<()> {
    let separator = char::from(separator).to_string();
    let label_name = |(label, number): (&Label, usize)| match label.name.as_str() {
        "" => format!("label_{number}"),
        name => cell(name),
    };
    let names = labels.iter().zip(1..).map(label_name).chain(columns.iter().map(|it| cell(it.0)));
    writeln!(writer, "{}", names.collect::<Vec<_>>().join(&separator))?;
    for row in 0..columns.first().map_or(0, |(_, values)| values.len()) {
        let number = |(_, values): &(&str, &[f64])| match values[row] {
            value if value.is_nan() => "NA".into(),
            value => value.to_string(),
        };
        let cells = labels.iter().map(|it| cell(&it.cells[row])).chain(columns.iter().map(number));
        writeln!(writer, "{}", cells.collect::<Vec<_>>().join(&separator))?;
    }
    Ok(())
}

/// The same for a unit's word. One such as `group 1` must not look like a table with spaces.
fn word(text: &str) -> String {
    let has_datum = text.contains(' ') && text.split(' ').any(|it| Value::of_text(it).is_datum());
    match cell(text) {
        cell if has_datum && !cell.starts_with('"') => format!("\"{cell}\""),
        cell => cell,
    }
}

/// The same for a level. A table of words alone must not look like one with spaces, like LIBSVM
/// or like FASTA.
fn level(text: &str) -> String {
    match cell(text) {
        cell if cell.starts_with('"') => cell,
        cell if text.is_empty() || text.contains([' ', ':']) || text.starts_with('>') => {
            format!("\"{cell}\"")
        }
        cell => cell,
    }
}

/// A cell of a result that librbm never reads back. The gap of an alignment is no formula, and stays as it is.
pub fn text_cell(text: &str) -> String {
    if text == "-" { text.into() } else { cell(text) }
}

/// Text as a cell that a spreadsheet does not run, and a reader takes for neither a comment nor two.
fn cell(text: &str) -> String {
    let is_formula = text.trim_start_matches('\'').starts_with(FORMULA_STARTS)
        && !text.parse::<f64>().is_ok_and(f64::is_finite);
    let guard = if is_formula { "'" } else { "" };
    if text.contains([',', ';', '\t', '"', '#', '%', '\r', '\n']) {
        format!("\"{guard}{}\"", text.replace('"', "\"\""))
    } else {
        format!("{guard}{text}")
    }
}
