//! Between data sets and the states that a model works on.

use std::sync::Arc;

use rbm_core::{Result, ensure, gathered};
use rbm_kernels::{BitMatrix, Key, Purpose, Span, States, Threads, Units};

use crate::dataset::Cells;
use crate::{Batch, Binarize, ColumnKind, Dataset, Numbers, Reading, gaps_of, units_in, units_of};
use crate::{from_codes, reading_without_numbers, weights_of, with_numbers};

/// The rows that a model's `states` stand for, coded as `reading` says that its own data was. `key`
/// draws each binned cell within its bin.
pub fn from_states(states: States, reading: &Reading, key: Key) -> Result<Dataset> {
    let reading = Reading { binarize: None, reweight: None, ..reading.clone() };
    if reading.kinds.is_empty() {
        return crate::from_cells(states.columns(), Cells::Bits(states.into_bits()), reading);
    }
    let (spans, rows) = (Vec::from_iter(units_in(&reading, 0).spans()), states.rows());
    let cell = |row: usize, column: usize| spans[column].cell_in(&states, row);
    let code = |row, column| if reading.has_numbers(column) { 0 } else { cell(row, column) as u8 };
    let codes = (0..rows).flat_map(|row| (0..spans.len()).map(move |column| (row, column)));
    let codes = gathered(rows * spans.len(), codes.map(|(row, column)| code(row, column)))?;
    let mut numbers = Vec::new();
    for (column, kind) in reading.kinds.iter().enumerate().filter(|it| reading.has_numbers(it.0)) {
        let number = |row: usize| match (kind, cell(row, column)) {
            (ColumnKind::Binned(bins), code) => {
                bins.draw(code as usize, key.branch(row as u64).uniform(column).into())
            }
            (ColumnKind::Real(scaling), value) => scaling.restored(value.into()),
            (_, code) => code.into(),
        };
        let cells = gathered(rows, (0..rows).map(number))?;
        numbers.push(Numbers { column, kind: kind.clone(), cells });
    }
    with_numbers(from_codes(codes, spans.len(), reading_without_numbers(&reading))?, &numbers)
}

/// Writes the states that these `rows` of codes or numbers stand for. The units of a missing cell
/// are zero.
pub(crate) fn encode_rows(
    data: &Dataset,
    rows: impl ExactSizeIterator<Item = usize>,
    states: &mut States,
) -> Result<()> {
    let units = units_of(data);
    let spans: Vec<Span> = units.spans().collect();
    states.reshape(rows.len(), units.count(), units.has_gaussians())?;
    if let Cells::Codes(codes) = &*data.cells {
        states.bits_mut().words_mut().fill(0);
        for (place, row) in rows.enumerate() {
            let words = states.bits_mut().row_mut(place);
            data.units_on(codes, &spans, row).for_each(|unit| words[unit / 64] |= 1 << (unit % 64));
        }
        return Ok(());
    }
    let Cells::Numbers(all) = &*data.cells else { unreachable!("bits need no encoding") };
    let mut values = vec![0.0; units.count()];
    for (place, row) in rows.enumerate() {
        values.fill(0.0);
        let cells = all[row * spans.len()..].iter().zip(&*data.reading.kinds);
        for ((&cell, kind), Span { units, .. }) in cells.zip(&spans) {
            match kind {
                ColumnKind::Real(scaling) => {
                    values[units.start] = scaling.standardised(cell) as f32
                }
                ColumnKind::Binary => values[units.start] = cell as f32,
                _ => values[units.start + kind.seen(cell) as usize] = 1.0,
            }
        }
        for column in gaps_of(data).into_iter().flat_map(|gaps| gaps.ones(row)) {
            values[spans[column].units.clone()].fill(0.0);
        }
        states.set_row(place, &values);
    }
    Ok(())
}

/// The units of `data`, in which each Gaussian one has the variance of its column's known cells.
pub fn fitted_units(data: &Dataset) -> Units {
    let units = units_of(data);
    if !units.has_gaussians() {
        return units;
    }
    let (means, mut sums) = (data.means(), vec![[0.0; 2]; units.count()]);
    for row in 0..data.rows() {
        let weight = weights_of(data).map_or(1.0, |weights| weights[row]);
        let values = units.encode(&data.row(row)).into_iter().zip(&means);
        for ([squares, total], (value, mean)) in sums.iter_mut().zip(values) {
            if !value.is_nan() {
                *squares += weight * (f64::from(value) - mean).powi(2);
                *total += weight;
            }
        }
    }
    let variance = |[squares, total]: [f64; 2]| if total > 0.0 { squares / total } else { 1.0 };
    units.with_variances(&Vec::from_iter(sums.into_iter().map(variance)))
}

/// A one for each unit of a missing cell, if any is missing.
pub fn unit_gaps(data: &Dataset) -> Result<Option<BitMatrix>> {
    gaps_of(data).map(|gaps| units_of(data).widen(gaps)).transpose()
}

/// A data set of probabilities that a model gave, row after row.
pub fn from_probabilities(values: Vec<f32>, columns: usize, reading: &Reading) -> Result<Dataset> {
    let reading = Reading { binarize: Some(Binarize::None), ..reading.clone() };
    crate::from_cells(columns, Cells::Probabilities(values), reading)
}

/// The same rows, with probabilities standing for the bits that are drawn from them.
pub fn as_sampled(data: &Dataset) -> Dataset {
    let mut sampled = data.clone();
    if data.reading.kinds.is_empty() {
        sampled.reading.binarize = Some(Binarize::Sample);
    }
    sampled
}

/// The same rows with no probabilities for cells. Data that is binarized by sampling is drawn once, from `seed`.
pub fn as_bits(data: &Dataset, seed: u64) -> Result<Dataset> {
    let mut fixed = data.clone();
    if let Cells::Levels(_) | Cells::Probabilities(_) = &*data.cells {
        let bits = states_with_gaps(data, seed)?.into_bits();
        (fixed.cells, fixed.reading.binarize) = (Arc::new(Cells::Bits(bits)), None);
    }
    Ok(fixed)
}

/// The states of the units for the rows of [`as_bits`], in which no cell may be missing.
pub fn states_of(data: &Dataset, seed: u64) -> Result<States> {
    check_complete(data)?;
    states_with_gaps(data, seed)
}

/// States at which chains or a search can start: a missing cell is drawn from its column's means.
pub fn starts_of(data: &Dataset, seed: u64) -> Result<States> {
    let mut states = states_with_gaps(data, seed)?;
    if let Some(gaps) = unit_gaps(data)? {
        let means: Vec<f32> = data.means().into_iter().map(|mean| mean as f32).collect();
        let key = Key::new(seed, Purpose::Gaps).branch(u64::MAX);
        states.copy_where(&gaps, &units_of(data).draws(data.rows(), &means, key)?);
    }
    Ok(states)
}

/// Refuses rows with missing values.
pub fn check_complete(data: &Dataset) -> Result<()> {
    ensure!(
        gaps_of(data).is_none(),
        InvalidData,
        "this needs whole rows, and {} cells are missing; training, evaluate, score, transform \
         and complete take such rows",
        data.missing()
    );
    Ok(())
}

/// Those of [`states_of`], with zeros for the units of a missing cell.
pub fn states_with_gaps(data: &Dataset, seed: u64) -> Result<States> {
    if let Cells::Bits(bits) = &*data.cells {
        return bits.select(0..bits.rows()).map(States::from);
    }
    if let Cells::Codes(_) | Cells::Numbers(_) = &*data.cells {
        let mut states = States::default();
        return encode_rows(data, 0..data.rows(), &mut states).map(|()| states);
    }
    ensure!(
        data.reading.binarize == Some(Binarize::Sample),
        InvalidData,
        "these rows are probabilities, and only rows of bits have a likelihood or an energy; \
         set 'binarize' to threshold or sample"
    );
    let mut batch = Batch::default();
    // A branch that no update of training reaches.
    batch.gather(
        data,
        0..data.rows(),
        Key::new(seed, Purpose::Binarization).branch(u64::MAX),
        &Threads::new(Some(1)),
    )?;
    Ok(batch.states)
}
