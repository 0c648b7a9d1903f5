//! Tables as text.

mod dialect;
mod heading;
mod libsvm;
mod lines;
mod records;
mod write;

use std::io::{Cursor, Read};

use rbm_core::{Result, ensure};
use rbm_data::{DataOptions, Dataset, refuse_options};

use crate::input::{Input, read_error};
use crate::table::{Row, Table, is_transposed};
use dialect::Dialect;
pub(crate) use libsvm::write as write_libsvm;
use lines::Lines;
use records::{Record, Records, first_lines};
pub(crate) use write::{write_numbers, write_table};

/// The separator and the header are told from this many lines.
const FIRST_LINES: usize = 48;

pub(crate) fn recognises(head: &[u8]) -> bool {
    !head.contains(&0)
}

pub(crate) fn read(input: Input, options: &DataOptions) -> Result<Dataset> {
    refuse_options(options, &["array"], "a text file")?;
    let mut lines = Lines::new(input).map_err(|error| read_error(&error))?;
    let start = first_lines(&mut lines, FIRST_LINES)?;
    if libsvm::recognises(&start) {
        return libsvm::read(Cursor::new(start).chain(lines), options);
    }
    let dialect = Dialect::of(&start);
    let mut records = Records::new(Cursor::new(start).chain(lines), dialect);
    let earlier = options.earlier.reading.layout.as_ref().is_some_and(|it| it.transposed);
    let may_be_transposed = options.transpose.unwrap_or(earlier);
    let mut first = records.take(if may_be_transposed { usize::MAX } else { FIRST_LINES })?;
    let transposed = may_be_transposed && {
        heading::drop_titles(&mut first, dialect, true);
        is_transposed(options, first.len())
    };
    if transposed {
        first = transpose(&first)?;
    }
    let rest = first.split_off(FIRST_LINES.min(first.len()));
    let mut outline = heading::outline(&mut first, dialect, options.header)?;
    ensure!(!first.is_empty(), InvalidData, "the data has no rows");
    outline.transposed = transposed;

    let (width, least) = (outline.width, outline.width - outline.padding);
    let (mut table, mut values) = (Table::new(outline, options)?, Vec::new());
    let mut add = |record: &Record| {
        let place = || format!("{} {}", if transposed { "sample" } else { "line" }, record.line);
        let found = record.cells.len().min(record.filled().max(least));
        ensure!(
            (least..=width).contains(&found),
            InvalidData,
            "{}: expected {least} values as in the first row, found {found}",
            place()
        );
        values.clear();
        values.extend(record.cells.iter().map(|cell| dialect.value(cell)));
        values.resize(width, f64::NAN);
        table.push(&TextRow { record, values: &values }, place)
    };
    first.iter().chain(&rest).try_for_each(&mut add)?;
    let mut record = Record::default();
    while records.read(&mut record)? {
        add(&record)?;
    }
    table.finish()
}

struct TextRow<'a> {
    record: &'a Record,
    values: &'a [f64],
}

impl Row for TextRow<'_> {
    fn values(&self) -> &[f64] {
        self.values
    }

    fn text(&self, column: usize) -> Result<String> {
        dialect::text(self.record.cells.get(column).unwrap_or_default())
    }
}

/// A record for each column.
fn transpose(records: &[Record]) -> Result<Vec<Record>> {
    let width = records.iter().map(Record::filled).max().unwrap_or(0);
    for Record { cells, line } in records {
        let found = cells.len();
        ensure!(found >= width, InvalidData, "line {line}: expected {width} values, found {found}");
    }
    let column = |at: usize| Record {
        cells: records.iter().map(|record| &record.cells[at]).collect(),
        line: at as u64 + 1,
    };
    Ok((0..width).map(column).collect())
}
