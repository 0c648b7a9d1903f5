//! Between data sets and the states that a model works on.

use std::borrow::Cow;
use std::sync::Arc;

use rbm_core::{Result, ensure};
use rbm_kernels::{BitMatrix, Key, Purpose};

use crate::dataset::Cells;
use crate::{Batch, Binarize, Dataset, Reading, gaps_of};

/// A data set of states that a model made, coded as `reading` says that its own data was.
pub fn from_bits(bits: BitMatrix, reading: &Reading) -> Result<Dataset> {
    crate::from_cells(
        bits.columns(),
        Cells::Bits(bits),
        Reading { binarize: None, ..reading.clone() },
    )
}

/// A data set of probabilities that a model gave, row after row.
pub fn from_probabilities(values: Vec<f32>, columns: usize, reading: &Reading) -> Result<Dataset> {
    let reading = Reading { binarize: Some(Binarize::None), ..reading.clone() };
    crate::from_cells(columns, Cells::Probabilities(values), reading)
}

/// The same rows, with probabilities standing for the bits that are drawn from them.
pub fn as_sampled(data: &Dataset) -> Dataset {
    let mut sampled = data.clone();
    sampled.reading.binarize = Some(Binarize::Sample);
    sampled
}

/// The same rows with bits for cells. Data that is binarized by sampling is drawn once, from `seed`.
pub fn as_bits(data: &Dataset, seed: u64) -> Result<Dataset> {
    let mut fixed = data.clone();
    if let Cow::Owned(bits) = bits_with_gaps(data, seed)? {
        (fixed.cells, fixed.reading.binarize) = (Arc::new(Cells::Bits(bits)), None);
    }
    Ok(fixed)
}

/// The bits of [`as_bits`], none of which may be missing.
pub fn bits_of(data: &Dataset, seed: u64) -> Result<Cow<'_, BitMatrix>> {
    check_complete(data)?;
    bits_with_gaps(data, seed)
}

/// Bits at which chains or a search can start: a missing one is drawn at its column's mean.
pub fn starts_of(data: &Dataset, seed: u64) -> Result<Cow<'_, BitMatrix>> {
    let mut bits = bits_with_gaps(data, seed)?;
    if let Some(gaps) = gaps_of(data) {
        let means: Vec<f32> = data.means().into_iter().map(|mean| mean as f32).collect();
        let key = Key::new(seed, Purpose::Gaps).branch(u64::MAX);
        bits.to_mut().copy_where(gaps, &BitMatrix::drawn(data.rows(), &means, key)?);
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

/// The bits of [`as_bits`], with zero for a missing one.
pub fn bits_with_gaps(data: &Dataset, seed: u64) -> Result<Cow<'_, BitMatrix>> {
    if let Cells::Bits(bits) = &*data.cells {
        return Ok(Cow::Borrowed(bits));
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
