//! Carrying out a plan: the data set, and the record of how it was read.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::hint::black_box;

use rbm_core::{Result, ensure, filled, reserve};
use rbm_data::{Binarize, Cells, Coding, Dataset, Label, Reading, from_cells, shaped};
use rbm_data::{
    ColumnKind, MISSING, from_codes, kinds_of, with_gaps, with_labels, with_notes, with_numbers,
    words_of,
};
use rbm_kernels::BitMatrix;

use super::Table;
use super::cell::{Cell, Value, shown};
use super::columns::Columns;
use super::pair;
use super::plan::{Plan, is_fraction};

/// The codings of the first [`TRUTHS`](super::cell::TRUTHS).
const SPELT_OUT: [Coding; 3] = [Coding::Truth, Coding::Letters, Coding::Answers];

pub(super) fn of(table: Table<'_>, plan: Plan) -> Result<Dataset> {
    let (weights, labels, reading) =
        (weights(&table)?, labels(&table, &plan)?, reading(&table, &plan));
    let Table { columns, options, .. } = table;
    let mut data = match plan.levels.is_empty() && plan.numbers.is_empty() {
        true => binary_rows(columns, &plan, reading)?,
        false => with_numbers(coded_rows(columns, &plan, reading)?, &plan.numbers)?,
    };
    if let Some(weights) = weights {
        data = data.with_weights(&weights)?;
    }
    shaped(with_notes(with_labels(data, labels), plan.notes), options.image_shape)
}

/// The state of a binary unit that a cell is, unless it is missing.
fn state(plan: &Plan, unit: usize, cell: Cell<'_>) -> Option<f64> {
    match plan.words.get(&unit).filter(|it| it.is_spelt) {
        Some(own) => pair::is_on(&own.words, cell).map(f64::from),
        None => plan.states.of(cell),
    }
}

fn coded_rows(columns: Columns, plan: &Plan, reading: Reading) -> Result<Dataset> {
    ensure!(
        matches!(reading.binarize, None | Some(Binarize::Threshold)),
        InvalidOption,
        "beside categorical columns, or real or binned ones, option 'binarize' can only be threshold"
    );
    let width = plan.units.len();
    let mut codes = filled(MISSING, columns.rows(), width)?;
    for (unit, &column) in plan.units.iter().enumerate().filter(|it| !plan.has_numbers(it.0)) {
        let bit = |cell| state(plan, unit, cell).map_or(MISSING, |state| (state > 0.5).into());
        let of_distinct = match plan.levels.get(&unit) {
            Some(levels) => Cow::from(&levels.codes),
            None => columns.distinct(column).map(bit).collect(),
        };
        for (row, code) in codes[unit..].iter_mut().step_by(width).enumerate() {
            *code = of_distinct[columns.place(row, column)];
        }
    }
    from_codes(codes, width, reading)
}

fn binary_rows(columns: Columns, plan: &Plan, reading: Reading) -> Result<Dataset> {
    let (rows, width, flip) = (columns.rows(), plan.units.len(), reading.flip);
    let mut states =
        columns.numbers(&plan.units, |unit, cell| state(plan, unit, cell).unwrap_or(f64::NAN))?;
    let (cells, gaps) = if matches!(reading.binarize, None | Some(Binarize::Threshold)) {
        let [bits, gaps] = states.into_bits(|state| (state > 0.5) != flip)?;
        (Cells::Bits(bits), gaps)
    } else {
        let mut values = Vec::new();
        reserve(&mut values, rows, width)?;
        for row in 0..rows {
            values.extend(states.row(row).iter().map(|&p| if flip { 1.0 - p } else { p } as f32));
        }
        let gaps = BitMatrix::from_fn(rows, width, |row, at| values[row * width + at].is_nan())?;
        (Cells::Probabilities(values), gaps)
    };
    Ok(with_gaps(from_cells(width, cells, reading)?, gaps))
}

fn weights(table: &Table<'_>) -> Result<Option<Vec<f64>>> {
    let Some(column) = table.request.weights else { return Ok(None) };
    let weight =
        |cell: Cell<'_>| cell.value.number().filter(|it| (0.0..f64::INFINITY).contains(it));
    if let Some(found) = table.first([column], |cell| weight(cell).is_none()) {
        let text = shown(&found.2.text());
        return Err(
            table.fault(found, format_args!("a weight must be a number of 0 or more, not {text}"))
        );
    }
    Ok(Some(table.columns.cells(column).filter_map(weight).collect()))
}

fn labels(table: &Table<'_>, plan: &Plan) -> Result<Vec<Label>> {
    let Table { columns, outline, .. } = table;
    // Each cell is a string of its own, and all must fit before the first is made.
    reserve(black_box(&mut Vec::<[String; 3]>::new()), columns.rows(), plan.labels.len())?;
    let label = |&column: &usize| {
        let cells = columns.cells(column).map(Cell::text).collect();
        rbm_data::label(outline.origin(column), outline.name(column).into(), cells)
    };
    Ok(plan.labels.iter().map(label).collect())
}

fn reading(table: &Table<'_>, plan: &Plan) -> Reading {
    let Table { columns, outline, options, .. } = table;
    let (mut reading, earlier) = (Reading::default(), &options.earlier.reading);
    let is_spelt = |unit: usize| plan.words.get(&unit).is_some_and(|it| it.is_spelt);
    let is_binary = |unit: &usize| !plan.levels.contains_key(unit) && !plan.has_numbers(*unit);
    let has = |is_wanted: fn(f64) -> bool| {
        let plain = plan.units.iter().enumerate().filter(|it| !is_spelt(it.0) && is_binary(&it.0));
        let cells = plain.flat_map(|(_, &column)| columns.distinct(column));
        cells.filter_map(|cell| plan.states.of(cell)).any(is_wanted)
    };
    if table.has_rounded || has(is_fraction) {
        reading.binarize = options.binarize.or(Some(Binarize::Threshold));
    }
    (reading.scale, reading.flip) = (plan.states.scale, options.flip == Some(true));
    if !outline.names.is_empty() {
        reading.column_names = match earlier.column_names.len() == plan.units.len() {
            true => earlier.column_names.clone(),
            false => plan.units.iter().map(|&column| outline.names[column].clone()).collect(),
        };
    }

    // A column is spelt as its first known cell is, and the commonest spelling is the coding.
    let of_numbers = match (has(|state| state < 0.0), table.has_rounded || has(|state| state < 1.0))
    {
        (true, _) => Coding::Spins,
        (false, true) => Coding::Bits,
        (false, false) => earlier.coding,
    };
    let spelling = |unit: usize| match columns.known(plan.units[unit]).next().map(|it| it.value) {
        Some(Value::Truth(pair, _)) => SPELT_OUT[usize::from(pair)],
        _ => of_numbers,
    };
    let plain =
        || (0..plan.units.len()).filter(is_binary).filter(|unit| !plan.words.contains_key(unit));
    let count = |coding: &Coding| plain().filter(|&unit| spelling(unit) == *coding).count();
    let codings = SPELT_OUT.into_iter().rev().chain([of_numbers]);
    reading.coding = codings.max_by_key(count).unwrap_or_default();
    let others = plain().filter(|&unit| spelling(unit) != reading.coding);
    let others = others.map(|unit| (unit, words_of(spelling(unit)).map(Into::into)));
    let own = plan.words.iter().map(|(&unit, own)| (unit, own.words.clone()));
    reading.own_words = BTreeMap::from_iter(others.chain(own));
    reading.layout = outline.layout(plan.units.clone(), plan.width, table.request.weights);
    if !plan.levels.is_empty() {
        let kind =
            |unit| plan.levels.get(&unit).map(|it| ColumnKind::Categorical(it.words.clone()));
        reading.kinds =
            kinds_of((0..plan.units.len()).map(|unit| kind(unit).unwrap_or(ColumnKind::Binary)));
        reading.alignment = earlier.alignment.clone().filter(|_| reading.kinds == earlier.kinds);
    }
    reading
}
