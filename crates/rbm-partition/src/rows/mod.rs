//! What a model says of each row, some of whose cells may be missing.

mod annealed;
mod complete;
mod gaps;
mod transform;
mod weigh;

use rbm_core::{ProgressSink, Result};
use rbm_data::Dataset;
use rbm_kernels::{Cpu, Key, Layer, Marginal, Purpose, Threads};
use rbm_model::{Model, check_width, parameters_of};
use rbm_options::{RunOptions, options};

pub use self::complete::{CompleteOptions, Fill, complete, complete_with_progress};
use self::gaps::Gaps;
pub use self::transform::{TransformOptions, transform, transform_with_progress};
pub use self::weigh::{LogWeights, log_weights, log_weights_seconds};

/// The rows that a thread takes between two reports of progress.
const SLICE: usize = 8;

options! {
    /// The annealing that stands in for a sum over a row's missing cells, where that is too long.
    pub struct MissingOptions {
        /// The chains that are annealed for a row with too many missing cells to sum over.
        "missing.chains" chains: usize = 32, in 2.0..=65_536.0;
        /// The temperatures that they pass through.
        "missing.temperatures" temperatures: usize = 300, in 2.0..=1e8;
    }
}

/// Hands `keep` what `value` makes of each row's gaps, in the order of the rows.
fn each_row<T: Send>(
    model: &Model,
    data: &Dataset,
    (options, run): (&MissingOptions, &RunOptions),
    sink: &mut ProgressSink<'_>,
    value: impl Fn(Gaps<'_>) -> Result<T> + Sync,
    mut keep: impl FnMut(usize, T),
) -> Result<()> {
    check_width(model, Layer::Visible, data)?;
    let whole = Marginal::new(parameters_of(model), Layer::Visible)?;
    let (threads, cpu) = (Threads::new(run.threads), Cpu::new(Some(1)));
    let (rows, slice) = (data.rows(), SLICE * threads.count());
    for first in (0..rows).step_by(slice) {
        sink.now_and_then(first as u64, rows as u64)?;
        let values = threads.map(usize::MAX, slice.min(rows - first), |index| {
            let row = first + index;
            let key = Key::new(run.seed, Purpose::Completion).branch(row as u64);
            let (marginal, known) = whole.given(&data.row(row));
            Some(value(Gaps { marginal, known, options, cpu: &cpu, key }))
        });
        for (found, row) in values.into_iter().flatten().zip(first..) {
            keep(row, found?);
        }
    }
    sink.reached(rows as u64, rows as u64)
}
