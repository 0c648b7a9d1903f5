//! Filling in missing cells.

use std::ops::ControlFlow;

use rbm_context::Context;
use rbm_core::{Progress, ProgressSink, Result, filled, reserve, unwatched};
use rbm_data::{
    Dataset, annotated_like, as_bits, columns_in, from_bits, from_probabilities, select_rows,
    with_gaps,
};
use rbm_kernels::BitMatrix;
use rbm_model::{Model, rbm_of};
use rbm_options::{Options, RunOptions, choices, options};

use crate::gaps::Posterior;
use crate::posterior::posterior;
use crate::{Inference, MissingOptions};

choices! {
    /// What goes into a missing cell.
    pub enum Fill {
        /// Its probability of being on, given the row's known cells.
        Probabilities = "probabilities",
        /// A draw of all the row's missing cells together.
        Samples = "samples",
        /// The likelier of its two values.
        Likeliest = "likeliest",
    }
}

options! {
    /// How to fill in rows.
    pub struct CompleteOptions {
        /// What goes into a missing cell: its probability of being on given the row's known
        /// cells, a draw, or the likelier value.
        "fill" fill: Fill = Fill::Probabilities;
        /// Columns to fill even where they are known, with commas between: names, or numbers of
        /// units from 1, or ranges such as 393-784.
        "fill.columns" columns: String = String::new();
        /// How many times each row is filled in, one after another.
        "fill.copies" copies: usize = 1, in 1.0..=1e9;
    }
    groups {
        /// The annealing for rows with many missing cells.
        missing: MissingOptions,
        /// The seed, the threads and the device.
        run: RunOptions,
    }
}

/// The rows with their missing cells filled in from the known ones. Labels and weights stay.
///
/// That is exact for a row with few missing cells, and for a model with few hidden units. Otherwise
/// it comes from annealed chains.
pub fn complete(model: &Model, data: &Dataset, options: &CompleteOptions) -> Result<Dataset> {
    complete_with_progress(model, data, options, unwatched)
}

/// [`complete`], with a callback that counts rows and can cancel.
pub fn complete_with_progress(
    model: &Model,
    data: &Dataset,
    options: &CompleteOptions,
    mut progress: impl FnMut(Progress) -> ControlFlow<()>,
) -> Result<Dataset> {
    options.check()?;
    let known = &model.provenance().reading.column_names;
    let names = if known.is_empty() { &data.reading().column_names } else { known };
    let mut wanted = vec![false; data.columns()];
    for column in columns_in("fill.columns", &options.columns, names, data.columns())? {
        wanted[column] = true;
    }
    let blanks = BitMatrix::from_fn(data.rows(), data.columns(), |_, column| wanted[column])?;
    let mut rows = with_gaps(data.clone(), blanks);
    if options.fill != Fill::Probabilities {
        rows = as_bits(&rows, options.run.seed)?;
    }
    if options.copies > 1 {
        let mut order = filled(0, rows.rows(), options.copies)?;
        order.iter_mut().enumerate().for_each(|(place, row)| *row = place / options.copies);
        rows = select_rows(&rows, &order)?;
    }

    let (count, columns) = (rows.rows(), rows.columns());
    let (mut bits, mut probabilities) = (BitMatrix::default(), Vec::new());
    match options.fill {
        Fill::Probabilities => reserve(&mut probabilities, count, columns)?,
        _ => bits.reshape(count, columns)?,
    }
    let units = rbm_of(model).visible;
    let fill = |row: usize, Posterior { means, draw }: Posterior| {
        let mut values = units.encode(&rows.row(row));
        let gaps = values.iter_mut().filter(|value| value.is_nan());
        for (value, (mean, drawn)) in gaps.zip(means.visible.into_iter().zip(draw)) {
            *value = if options.fill == Fill::Samples { drawn } else { mean.min(1.0) as f32 };
        }
        let mut cells = units.decode(&values);
        match options.fill {
            Fill::Probabilities => probabilities.append(&mut cells),
            _ => bits.fill_row(row, |column| cells[column] > 0.5),
        }
    };
    let context = &Context::new(&options.run);
    let inference = Inference { context, missing: &options.missing, seed: options.run.seed };
    inference.each_row(model, &rows, &mut ProgressSink::new(&mut progress), posterior, fill)?;
    let whole = match options.fill {
        Fill::Probabilities => from_probabilities(probabilities, columns, rows.reading())?,
        _ => from_bits(bits, rows.reading())?,
    };
    Ok(annotated_like(whole, &rows))
}
