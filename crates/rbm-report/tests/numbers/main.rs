//! Comparisons and pages of data and models with real and binned columns.

mod comparisons;
mod pages;

use rbm_data::{DataOptions, Dataset, options_like};
use rbm_formats::{Column, data_from_columns};
use rbm_kernels::Key;
use rbm_options::Options;

/// Options from words such as `real=all`.
fn options<T: Options + Default>(settings: &str) -> T {
    let mut options = T::default();
    for (name, text) in settings.split_whitespace().filter_map(|it| it.split_once('=')) {
        options.set(name, text).unwrap();
    }
    options
}

/// Named columns, in which NaN is a missing cell.
type Table = Vec<(&'static str, Vec<f64>)>;

fn read_with(table: &Table, options: &DataOptions) -> Dataset {
    let columns = table.iter().map(|(name, cells)| Column::of_numbers(*name, cells.clone()));
    data_from_columns(&Vec::from_iter(columns), options).unwrap()
}

fn read(table: &Table, settings: &str) -> Dataset {
    read_with(table, &options(settings))
}

fn read_like(data: &Dataset, table: &Table) -> Dataset {
    read_with(table, &options_like(data, &options("keep-new-levels=true")))
}

const MIXED: &str = "real=tiny,huge binned=skewed categorical=grade";

/// Columns of every type that depend on each other, at scales from 1e-6 to 1e9.
fn mixed(rows: u64, seed: u64) -> Table {
    let column = |place: usize, cell: fn(f64, f64) -> f64| {
        let uniform = |row, at| f64::from(Key(seed).branch(row).uniform(at));
        Vec::from_iter((0..rows).map(|row| cell(uniform(row, 0), uniform(row, place))))
    };
    vec![
        ("tiny", column(1, |shared, own| 1e-6 * (shared + own))),
        ("bit", column(2, |shared, own| f64::from(shared > own))),
        ("skewed", column(3, |shared, own| if own < 0.4 { 0.0 } else { (9.0 * shared).exp() })),
        ("grade", column(4, |shared, own| (2.0 * shared + own).floor() + 3.0)),
        ("huge", column(5, |shared, own| (1e9 * (3.0 - shared + own)).round())),
    ]
}
