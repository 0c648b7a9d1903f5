//! What a checkpoint keeps of a run besides the state of training.

use std::collections::BTreeMap;

use rbm_core::{Result, ensure};
use rbm_data::{Dataset, fingerprint};
use rbm_formats::Checkpoint;

use crate::Measurement;

/// What the tensor of each measure has in front of its name.
const PREFIX: &str = "measured.";

/// Each measure's values: the updates, then the bits of the value and of its error or of NaN.
pub(crate) type Measured = BTreeMap<String, Vec<u64>>;

#[derive(Default)]
pub(super) struct Past {
    /// The options as they were first given, if the trainer was resumed.
    pub asked: Option<BTreeMap<String, String>>,
    /// The fingerprint of the validation rows.
    pub valid: Option<String>,
    /// A checkpoint's measurements, until a monitor takes them over.
    pub measured: Measured,
}

impl Past {
    pub fn of(Checkpoint { place, integers, .. }: &Checkpoint) -> Self {
        let measured = (integers.iter())
            .filter_map(|(name, words)| Some((name.strip_prefix(PREFIX)?.into(), words.clone())));
        let (asked, valid) = (Some(place.asked.clone()), place.valid.clone());
        Self { asked, valid, measured: measured.collect() }
    }

    pub fn store(&self, measurements: &[Measurement], to: &mut Checkpoint) {
        let mut all = self.measured.clone();
        for it in measurements {
            let [value, error] = [it.value, it.std_error.unwrap_or(f64::NAN)].map(f64::to_bits);
            all.entry(it.name.into()).or_default().extend([it.updates, value, error]);
        }
        to.integers.extend(all.into_iter().map(|(name, words)| (format!("{PREFIX}{name}"), words)));
    }

    /// The curves and the watch's best model would mean nothing beside other rows.
    pub fn check_valid(&self, valid: Option<&str>) -> Result<()> {
        ensure!(
            self.valid.as_deref().zip(valid).is_none_or(|(then, now)| then == now),
            InvalidData,
            "the checkpoint was made with other validation rows, or with these read otherwise"
        );
        Ok(())
    }
}

/// The measurements under these names, in the order in which a monitor of them makes them.
pub(crate) fn recall(
    measured: &Measured,
    names: impl Iterator<Item = &'static str>,
) -> Vec<Measurement> {
    let of_name = |name: &'static str| {
        let words = measured.get(name).map_or(&[][..], Vec::as_slice);
        words.as_chunks().0.iter().map(move |&[updates, value, error]| {
            let std_error = Some(f64::from_bits(error)).filter(|error| !error.is_nan());
            Measurement { updates, name, value: f64::from_bits(value), std_error }
        })
    };
    let mut all: Vec<_> = names.flat_map(of_name).collect();
    all.sort_by_key(|measurement| measurement.updates);
    all
}

pub(super) fn hexadecimal(data: &Dataset) -> String {
    format!("{:016x}", fingerprint(data))
}
