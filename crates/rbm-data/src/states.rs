//! Between data sets and the states that a model works on.

use std::borrow::Cow;
use std::sync::Arc;

use rbm_core::{Result, ensure, gathered};
use rbm_kernels::{BitMatrix, Key, Purpose, Span};

use crate::dataset::Cells;
use crate::{Batch, Binarize, Dataset, Reading, gaps_of, units_in, units_of};

/// The rows that a model's `states` stand for, coded as `reading` says that its own data was.
pub fn from_bits(states: BitMatrix, reading: &Reading) -> Result<Dataset> {
    let reading = Reading { binarize: None, reweight: None, ..reading.clone() };
    if reading.kinds.is_empty() {
        return crate::from_cells(states.columns(), Cells::Bits(states), reading);
    }
    let spans: Vec<Span> = units_in(&reading, 0).spans().collect();
    let of_row = |row| spans.iter().map(move |span| (span, row));
    let codes =
        (0..states.rows()).flat_map(of_row).map(|(span, row)| span.code_in(&states, row) as u8);
    let codes = gathered(states.rows() * spans.len(), codes)?;
    crate::from_cells(spans.len(), Cells::Codes(codes), reading)
}

/// Writes the states that these `rows` of the `codes` of `data` stand for. A missing cell has no unit on.
pub(crate) fn encode_rows(
    data: &Dataset,
    codes: &[u8],
    rows: impl ExactSizeIterator<Item = usize>,
    states: &mut BitMatrix,
) -> Result<()> {
    let spans: Vec<Span> = units_of(data).spans().collect();
    states.reshape(rows.len(), spans[spans.len() - 1].units.end)?;
    states.words_mut().fill(0);
    for (place, row) in rows.enumerate() {
        let words = states.row_mut(place);
        data.units_on(codes, &spans, row).for_each(|unit| words[unit / 64] |= 1 << (unit % 64));
    }
    Ok(())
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
        let bits = bits_with_gaps(data, seed)?.into_owned();
        (fixed.cells, fixed.reading.binarize) = (Arc::new(Cells::Bits(bits)), None);
    }
    Ok(fixed)
}

/// The states of the units for the rows of [`as_bits`], in which no cell may be missing.
pub fn bits_of(data: &Dataset, seed: u64) -> Result<Cow<'_, BitMatrix>> {
    check_complete(data)?;
    bits_with_gaps(data, seed)
}

/// States at which chains or a search can start: a missing cell is drawn from its column's means.
pub fn starts_of(data: &Dataset, seed: u64) -> Result<Cow<'_, BitMatrix>> {
    let mut bits = bits_with_gaps(data, seed)?;
    if let Some(gaps) = unit_gaps(data)? {
        let means: Vec<f32> = data.means().into_iter().map(|mean| mean as f32).collect();
        let key = Key::new(seed, Purpose::Gaps).branch(u64::MAX);
        bits.to_mut().copy_where(&gaps, &units_of(data).draws(data.rows(), &means, key)?);
    }
    Ok(bits)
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

/// Those of [`bits_of`], with no unit on for a missing cell.
pub fn bits_with_gaps(data: &Dataset, seed: u64) -> Result<Cow<'_, BitMatrix>> {
    if let Cells::Bits(bits) = &*data.cells {
        return Ok(Cow::Borrowed(bits));
    }
    if let Cells::Codes(codes) = &*data.cells {
        let mut states = BitMatrix::default();
        return encode_rows(data, codes, 0..data.rows(), &mut states).map(|()| Cow::Owned(states));
    }
    ensure!(
        data.reading.binarize == Some(Binarize::Sample),
        InvalidData,
        "these rows are probabilities, and only rows of bits have a likelihood or an energy; \
         set 'binarize' to threshold or sample"
    );
    let mut batch = Batch::default();
    // A branch that no update of training reaches.
    batch.gather(data, 0..data.rows(), Key::new(seed, Purpose::Binarization).branch(u64::MAX))?;
    Ok(Cow::Owned(batch.bits))
}
