//! What `auto` uses for a model, whether for log Z or for samples.

use rbm_core::Result;
use rbm_kernels::Rbm;
use rbm_options::DeviceKind;

use crate::exact::{ExactSum, terms_per_second};

/// `auto` is exact up to this nominal time on one core or GPU: 784×28 or 784×36.
const LITTLE_WORK_SECONDS: f64 = 15.0;

/// The best method that a model's size and kinds of units allow.
pub enum Choice {
    /// The sum, which is little work.
    Exact(Box<ExactSum>),
    /// The guarded estimate.
    Guarded,
}

/// The choice where the sum would run on `device`. It does not depend on the thread count.
pub fn choose(rbm: &Rbm<'_>, device: DeviceKind) -> Result<Choice> {
    let sum = ExactSum::new(rbm)?;
    Ok(match sum.seconds(terms_per_second(device), 1) <= LITTLE_WORK_SECONDS {
        true => Choice::Exact(Box::new(sum)),
        false => Choice::Guarded,
    })
}
