//! Measurements of a model in training. A monitor sees only copies of the model.

mod columns;
mod log;
mod measurement;
mod measures;
mod options;

use std::ops::ControlFlow;
use std::path::Path;

use rbm_context::Context;
use rbm_core::{ErrorKind, Progress, ProgressSink, Result, ensure};
use rbm_data::{Binarize, Dataset, as_bits, check_complete, in_order_of, representatives};
use rbm_kernels::{Key, Layer, Purpose};
use rbm_likelihood::{EvalOptions, scores_in};
use rbm_model::{Model, check_width};
use rbm_options::{Options, RunOptions};
use rbm_partition::Method;

use self::columns::{Column, Quantity, Rows, cheap_measures, columns};
use self::log::Log;
pub(crate) use self::measurement::Measured;
pub use self::measurement::Measurement;
use self::measurement::recall;
use self::measures::{mean_free_energy, pseudo_likelihood, reconstruction_error, weight_norm};
pub use self::options::{Measures, MonitorOptions};

pub(crate) struct Monitor {
    columns: Vec<Column>,
    data: Dataset,
    pub valid: Option<Dataset>,
    /// The training rows that the costlier sums over rows use.
    some_rows: Dataset,
    eval: EvalOptions,
    key: Key,
    log: Option<Log>,
    /// The number of updates at the last measurement.
    last: Option<u64>,
    pub measurements: Vec<Measurement>,
}

impl Monitor {
    /// Refuses now whatever would stop a measurement of a model like this one.
    pub fn new(
        context: &Context,
        model: &Model,
        data: &Dataset,
        valid: Option<&Dataset>,
        options: &MonitorOptions,
        run: &RunOptions,
    ) -> Result<Self> {
        options.check()?;
        if let Some(valid) = valid {
            check_width(model, Layer::Visible, valid).map_err(|e| e.at("the validation data"))?;
        }
        let names = &data.reading().column_names;
        let valid = valid.map(|valid| in_order_of(valid.clone(), names)).transpose();
        let valid = valid.map_err(|e| e.at("the validation data"))?;
        let valid = valid.as_ref();
        let wanted = options.measures.unwrap_or_else(|| cheap_measures(model, data, valid));
        ensure!(
            !wanted.gap || valid.is_some(),
            InvalidOption,
            "monitor 'gap' compares training and validation rows: give 'valid'"
        );
        if wanted.reconstruction || wanted.pseudo_likelihood {
            check_complete(data)
                .map_err(|e| e.at("monitors 'reconstruction' and 'pseudo-likelihood'"))?;
        }
        let key = Key::new(run.seed, Purpose::Monitoring);
        let mut eval = EvalOptions::default();
        (eval.ais, eval.run) = (options.ais.clone(), run.clone());
        (eval.exact_max_seconds, eval.run.seed) = (options.exact_max_seconds, key.branch(0).0);
        if wanted.exact {
            eval.method = Method::Exact;
            let stop = &mut |_| ControlFlow::Break(());
            let started = scores_in(context, model, None, &eval, &mut ProgressSink::new(stop));
            if let Some(error) = started.err().filter(|e| e.kind() != ErrorKind::Cancelled) {
                return Err(error.at("monitor 'exact'"));
            }
        }
        eval.method = Method::Auto;
        // Grey rows are drawn once, so that a curve moves with the model alone.
        let needs_bits = wanted.exact || wanted.ais || wanted.pseudo_likelihood || wanted.gap;
        let fixed = |data: &Dataset| {
            if needs_bits || data.reading().binarize == Some(Binarize::Sample) {
                as_bits(data, eval.run.seed)
            } else {
                Ok(data.clone())
            }
        };
        let (data, valid) = (fixed(data)?, valid.map(fixed).transpose()?);
        Ok(Self {
            columns: columns(wanted, valid.is_some(), options),
            some_rows: match data.rows() > options.rows {
                true => representatives(&data, options.rows, key.branch(1))?,
                false => data.clone(),
            },
            data,
            valid,
            eval,
            key: key.branch(2),
            log: None,
            last: None,
            measurements: Vec::new(),
        })
    }

    /// Takes over those of a checkpoint's measurements that it makes itself.
    pub fn go_on_from(&mut self, measured: &Measured) {
        self.measurements = recall(measured, self.columns.iter().map(|column| column.name));
        self.last = self.measurements.last().map(|measurement| measurement.updates);
    }

    pub fn log_to(&mut self, path: &Path) -> Result<()> {
        let is_estimate = |quantity| matches!(quantity, Quantity::Likelihood(Method::Ais, _));
        let names: Vec<_> =
            self.columns.iter().map(|column| (column.name, is_estimate(column.quantity))).collect();
        let log = self.log.insert(Log::create(path, &names)?);
        for line in self.measurements.chunk_by(|a, b| a.updates == b.updates) {
            log.write(line[0].updates, line)?;
        }
        Ok(())
    }

    /// The next number of updates, past this one, at which an interval ends.
    pub fn next_after(&self, updates: u64) -> u64 {
        let ends = self.columns.iter().map(|column| (updates / column.every + 1) * column.every);
        ends.min().unwrap_or(u64::MAX)
    }

    pub fn is_due(&self, updates: u64, is_end: bool) -> bool {
        self.due(updates, is_end).next().is_some()
    }

    fn due(&self, updates: u64, is_end: bool) -> impl Iterator<Item = &Column> {
        self.columns.iter().filter(move |column| match self.last {
            None => true,
            Some(last) => last < updates && (is_end || updates.is_multiple_of(column.every)),
        })
    }

    /// Measures what is due. After an error, or if `progress` cancels, all of that is still due.
    pub fn measure(
        &mut self,
        context: &Context,
        model: &Model,
        updates: u64,
        is_end: bool,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let (mut eval, mut found) = (self.eval.clone(), Vec::new());
        eval.run.seed = self.key.branch(updates).0;
        let valid = self.valid.as_ref().unwrap_or(&self.data);
        let (mut log_z, mut log_z_error) = (0.0, None);
        for &Column { name, quantity, .. } in self.due(updates, is_end) {
            let mut free_energy = |data| {
                mean_free_energy(
                    context,
                    model,
                    data,
                    &self.eval,
                    &mut ProgressSink::new(&mut *progress),
                )
            };
            let value = match quantity {
                Quantity::Likelihood(method, Rows::Training) => {
                    eval.method = method;
                    let sink = &mut ProgressSink::new(&mut *progress);
                    let it = scores_in(context, model, Some(&self.data), &eval, sink)?.evaluation;
                    (log_z, log_z_error) = (it.log_z, it.effective_samples.map(|_| it.std_error));
                    it.log_likelihood.unwrap_or(f64::NAN)
                }
                // This column follows that of the training rows, and shares its log Z.
                Quantity::Likelihood(_, Rows::Validation) => -free_energy(valid)? - log_z,
                Quantity::WeightNorm => weight_norm(model),
                Quantity::Reconstruction => {
                    reconstruction_error(model, &self.some_rows, context.threads())?
                }
                Quantity::PseudoLikelihood => {
                    pseudo_likelihood(model, &self.some_rows, eval.run.seed, context.threads())?
                }
                Quantity::Gap => free_energy(valid)? - free_energy(&self.data)?,
            };
            let std_error = log_z_error.filter(|_| matches!(quantity, Quantity::Likelihood(..)));
            found.push(Measurement { updates, name, value, std_error });
        }
        if let Some(log) = &mut self.log {
            log.write(updates, &found)?;
        }
        self.measurements.append(&mut found);
        self.last = Some(updates);
        Ok(())
    }
}
