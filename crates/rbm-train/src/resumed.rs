//! What a checkpoint keeps of a run besides the state of training.

use std::collections::BTreeMap;

use rbm_core::{Result, ensure};
use rbm_data::{Dataset, fingerprint};
use rbm_formats::Checkpoint;

use crate::monitor::{Measured, Measurement};

/// What the tensor of each measure has in front of its name.
const PREFIX: &str = "measured.";

/// What a resumed run knows of the run before it.
#[derive(Default)]
pub(crate) struct Resumed {
    /// The options as they were first given, if the trainer was resumed.
    pub asked: Option<BTreeMap<String, String>>,
    /// The fingerprint of the validation rows.
    pub valid: Option<String>,
    /// A checkpoint's measurements, until a monitor takes them over.
    pub measured: Measured,
}

impl Resumed {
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

pub(crate) fn hexadecimal(data: &Dataset) -> String {
    format!("{:016x}", fingerprint(data))
}
