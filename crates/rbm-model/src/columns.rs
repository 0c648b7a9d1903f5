//! Between a data set's columns and a layer's units. Rows are encoded on their way into a model,
//! and states are decoded on their way out.

use std::borrow::Cow;

use rbm_core::{Result, ensure};
use rbm_data::{Dataset, Reading, bits_of, from_bits, starts_of};
use rbm_kernels::{BitMatrix, Layer, Units};

use crate::model::{Model, rbm_of};

/// Checks that the rows of `data` can be states of `layer`.
pub fn check_width(model: &Model, layer: Layer, data: &Dataset) -> Result<()> {
    let (wanted, columns) = (rbm_of(model).units(layer).columns(), data.columns());
    ensure!(
        wanted == columns,
        ShapeMismatch,
        "the model has {wanted} {layer} units, but the data has {columns} columns"
    );
    Ok(())
}

/// The states that whole rows stand for. Rows that are binarized by sampling are drawn from `seed`.
pub fn encode<'a>(units: &Units, data: &'a Dataset, seed: u64) -> Result<Cow<'a, BitMatrix>> {
    units.need_binary("a row of bits")?;
    bits_of(data, seed)
}

/// States at which chains or a search can start: as [`encode`], with missing cells drawn too.
pub fn encode_starts<'a>(
    units: &Units,
    data: &'a Dataset,
    seed: u64,
) -> Result<Cow<'a, BitMatrix>> {
    units.need_binary("a row of bits")?;
    starts_of(data, seed)
}

/// The rows that `states` stand for, to be written as `reading` says.
pub fn decode(units: &Units, states: BitMatrix, reading: &Reading) -> Result<Dataset> {
    units.need_binary("a row of bits")?;
    from_bits(states, reading)
}
