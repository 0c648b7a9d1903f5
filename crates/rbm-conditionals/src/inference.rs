//! The pass over all rows, each of which becomes its own smaller RBM.

use rbm_context::Context;
use rbm_core::{ProgressSink, Result};
use rbm_data::Dataset;
use rbm_kernels::{Key, Layer, Purpose};
use rbm_model::{Marginal, Model, rbm_of, rows_for};

use crate::MissingOptions;
use crate::gaps::Gaps;

/// The rows that a thread takes between two reports of progress.
const SLICE: usize = 8;

/// How missing cells are summed out.
#[derive(Clone, Copy)]
pub struct Inference<'a> {
    /// Where that runs.
    pub context: &'a Context,
    /// The annealing for rows with too many to sum over.
    pub missing: &'a MissingOptions,
    /// The source of all draws.
    pub seed: u64,
}

impl Inference<'_> {
    /// Hands `keep` what `value` makes of each row's gaps, in the order of the rows.
    pub(crate) fn each_row<T: Send>(
        &self,
        model: &Model,
        data: &Dataset,
        sink: &mut ProgressSink<'_>,
        value: impl Fn(Gaps<'_>) -> Result<T> + Sync,
        mut keep: impl FnMut(usize, T),
    ) -> Result<()> {
        let data = rows_for(model, Layer::Visible, data)?;
        let whole = Marginal::new(&rbm_of(model), Layer::Visible)?;
        let (rows, threads) = (data.rows(), self.context.threads());
        let slice = SLICE * threads.count();
        for first in (0..rows).step_by(slice) {
            sink.now_and_then(first as u64, rows as u64)?;
            let values = threads.map(usize::MAX, slice.min(rows - first), |index| {
                let (row, context) = (first + index, &self.context.for_task());
                let key = Key::new(self.seed, Purpose::Completion).branch(row as u64);
                let given = whole.given(&whole.units().encode(&data.row(row)));
                Some(given.and_then(|(marginal, known)| {
                    value(Gaps { marginal, known, options: self.missing, context, key })
                }))
            });
            for (found, row) in values.into_iter().flatten().zip(first..) {
                keep(row, found?);
            }
        }
        sink.reached(rows as u64, rows as u64)
    }
}
