//! Rows with categorical columns, in their own words.

use rbm_data::{Dataset, Reading, copy_codes};

use super::columns;
use crate::markup::count;
use crate::page::{Page, Table};

/// The most columns that are shown of a table, and of an alignment.
const COLUMNS: usize = 50;
const SITES: usize = 2000;

/// A row's label, and the code of each of its cells.
pub(super) type Row = (String, Vec<u8>);

/// Up to `most` rows of `data` at even steps, labelled with their numbers.
pub(super) fn some_of(data: &Dataset, most: usize) -> Vec<Row> {
    let shown = most.min(data.rows());
    let row = |step: usize| {
        let (row, mut codes) = (step * data.rows() / shown, vec![0; data.columns()]);
        copy_codes(data, row, &mut codes);
        (count(row as u64 + 1), codes)
    };
    (0..shown).map(row).collect()
}

/// Shows aligned sequences as text, and other rows as a table. `heading` says what the labels are.
pub(super) fn add(page: &mut Page, reading: &Reading, heading: &str, rows: Vec<Row>) {
    let (width, is_aligned) = (rows[0].1.len(), reading.alignment.is_some());
    let shown = width.min(if is_aligned { SITES } else { COLUMNS });
    let values = Vec::from_iter((0..shown).map(|column| reading.values(column)));
    let words = |codes: Vec<u8>| {
        let word = |(values, code): (&Vec<&str>, u8)| {
            String::from(*values.get(usize::from(code)).unwrap_or(&"?"))
        };
        values.iter().zip(codes).map(word)
    };
    if is_aligned {
        let room = rows.iter().map(|(label, _)| label.len()).max().unwrap_or(0);
        let line =
            |(label, codes): Row| format!("{label:>room$}  {}\n", String::from_iter(words(codes)));
        page.preformatted(&String::from_iter(rows.into_iter().map(line)));
    } else {
        let names = (0..shown).map(|column| columns::name(reading, column));
        let line = |(label, codes): Row| [label].into_iter().chain(words(codes)).collect();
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
