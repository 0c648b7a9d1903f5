//! Rows of a table or an alignment, in their own words and units.

use rbm_data::{Dataset, Reading};

use crate::columns;
use crate::markup::{count, short};
use crate::page::{Page, Table};

/// The most columns that are shown of a table, and of an alignment.
const COLUMNS: usize = 50;
const SITES: usize = 2000;

/// What is shown of a binned cell.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Binned {
    Number,
    Bin,
}

/// Shows up to `most` rows of `data` at even steps, labelled with their numbers.
pub(super) fn add_some(page: &mut Page, data: &Dataset, heading: &str, most: usize) {
    let shown = most.min(data.rows());
    let rows = (0..shown).map(|step| step * data.rows() / shown);
    let rows = Vec::from_iter(rows.map(|row| (count(row as u64 + 1), row)));
    add(page, data, heading, rows, Binned::Number);
}

/// Shows aligned sequences as text, and other rows as a table. Each of the `rows` has a label, and
/// `heading` says what those are.
pub(super) fn add(
    page: &mut Page,
    data: &Dataset,
    heading: &str,
    rows: Vec<(String, usize)>,
    binned: Binned,
) {
    let (reading, width) = (data.reading(), data.columns());
    let is_aligned = reading.alignment.is_some();
    let shown = width.min(if is_aligned { SITES } else { COLUMNS });
    let words = |row: usize| {
        let cells = data.row(row).into_iter().zip(data.decoded_numbers(row)).take(shown);
        let word = |(column, (seen, number))| word(reading, column, seen, number, binned);
        Vec::from_iter(cells.enumerate().map(word))
    };
    if is_aligned {
        let room = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let line = |(label, row)| format!("{label:>room$}  {}\n", words(row).concat());
        page.preformatted(&String::from_iter(rows.into_iter().map(line)));
    } else {
        let names = (0..shown).map(|column| columns::name(reading, column));
        let line = |(label, row)| [label].into_iter().chain(words(row)).collect();
        page.table(&Table {
            header: [heading.into()].into_iter().chain(names).collect(),
            rows: rows.into_iter().map(line).collect(),
            labels: usize::MAX,
        });
    }
    if shown < width {
        let [shown, width] = [shown, width].map(|columns| count(columns as u64));
        page.paragraph(&format!("These are the first {shown} of the {width} columns."));
    }
}

/// A cell, from what a model has `seen` of it and its decoded `number`. A number keeps the digits that
/// matter beside its column's scale, or the width of its bin.
fn word(reading: &Reading, column: usize, seen: f32, number: f64, binned: Binned) -> String {
    let code = seen as usize;
    let scale = match (reading.scaling(column), reading.bins(column)) {
        _ if seen.is_nan() => return "?".into(),
        (Some([_, scale]), _) => scale,
        (_, Some([edges, _])) if binned == Binned::Number => {
            edges.get(code + 1).map_or(0.0, |end| end - edges[code])
        }
        _ => return reading.values(column)[code].into(),
    };
    short(number, scale.min(number.abs()) / 100.0)
}
