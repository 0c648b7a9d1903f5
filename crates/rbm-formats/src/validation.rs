//! Validation rows: a share of the training data, or further data that is read like it.

use std::path::Path;

use rbm_core::Result;
use rbm_data::{DataOptions, Dataset, options_like};

use crate::read::read_data;

/// The rows to train on and the rows to validate on, as `--valid` and a study's `valid` give them.
///
/// A `source` that is a number, and names no file, is the share of `data` to hold out by `seed`.
/// Any other is read as by [`read_data_like`](crate::read_data_like).
pub fn split_validation(
    data: &Dataset,
    source: impl AsRef<Path>,
    options: &DataOptions,
    seed: u64,
) -> Result<(Dataset, Dataset)> {
    let source = source.as_ref();
    let read = |options: &DataOptions| read_data(source, options);
    Validation::of(data, source, Path::new(""), options, read)?.split(data, seed)
}

/// Where validation rows come from.
#[expect(clippy::large_enum_variant, reason = "a call has one, or a study one for each cell")]
pub enum Validation {
    /// This share of the training data, chosen anew for each seed.
    Share(f64),
    /// Further data.
    Rows(Dataset),
}

impl Validation {
    /// What `source` means for `data`, where its file would lie in `folder`. If it names rows,
    /// `read` gets the options to read them with.
    pub fn of(
        data: &Dataset,
        source: &Path,
        folder: &Path,
        options: &DataOptions,
        read: impl FnOnce(&DataOptions) -> Result<Dataset>,
    ) -> Result<Self> {
        let number = source.to_str().and_then(|text| text.parse().ok());
        match number.filter(|_| !folder.join(source).exists()) {
            Some(share) => Ok(Self::Share(share)),
            None => read(&options_like(data, options)).map(Self::Rows),
        }
    }

    /// The training rows, and then the validation rows.
    pub fn split(&self, data: &Dataset, seed: u64) -> Result<(Dataset, Dataset)> {
        match self {
            Self::Share(share) => data.split(*share, seed),
            Self::Rows(valid) => Ok((data.clone(), valid.clone())),
        }
    }
}
