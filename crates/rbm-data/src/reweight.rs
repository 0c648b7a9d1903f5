//! Weights that keep many near copies of a sequence from counting as many sequences.

use rbm_core::{Result, ensure};
use rbm_kernels::Cpu;

use crate::{Binarize, DataOptions, Dataset, copy_codes, units_of, weights_of, with_reading};

/// `data` with the weights that [`DataOptions::reweight`] asks for, if it asks for any.
pub fn reweighted(data: Dataset, options: &DataOptions) -> Result<Dataset> {
    let Some(share) = options.reweight else { return Ok(data) };
    ensure!(
        weights_of(&data).is_none(),
        InvalidOption,
        "the rows have weights already, and option 'reweight' would replace them"
    );
    ensure!(
        matches!(data.reading().binarize, None | Some(Binarize::Threshold)),
        InvalidOption,
        "option 'reweight' compares the cells of rows, and these are probabilities"
    );
    ensure!(
        !units_of(&data).has_gaussians(),
        InvalidOption,
        "option 'reweight' counts equal cells, and real columns have none; name them in 'binned'"
    );
    let shape @ [rows, columns] = [data.rows(), data.columns()];
    let is_near = |distance: &usize| (columns - distance) as f64 / columns as f64 > share;
    let others = match (0..columns).take_while(is_near).last() {
        Some(distance) => Cpu::new(options.threads)
            .neighbours(shape, distance, |row, codes| copy_codes(&data, row, codes))?,
        None => vec![0; rows],
    };
    let weights = Vec::from_iter(others.into_iter().map(|others| 1.0 / (1.0 + f64::from(others))));
    Ok(with_reading(data.with_weights(&weights)?, |reading| reading.reweight = Some(share)))
}
