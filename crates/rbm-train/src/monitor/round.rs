//! One round of measurements: all the columns that are due after some number of updates.

use std::ops::ControlFlow;
use std::time::Instant;

use rbm_context::Context;
use rbm_core::{ErrorKind, Progress, ProgressSink, Result};
use rbm_likelihood::scores_in;
use rbm_model::Model;
use rbm_partition::Census;

use super::columns::{Column, Quantity, Rows};
use super::measures::{mean_free_energy, pseudo_likelihood, reconstruction_error, weight_norm};
use super::{Measurement, Monitor};

/// The share of the updates' work that the held-out rows' log Z may take, and its fewest and most
/// Gibbs steps.
const LOG_Z_SHARE: f64 = 0.15;
const LOG_Z_STEPS: [f64; 2] = [2e4, 2e6];

struct Round<'a> {
    context: &'a Context,
    model: &'a Model,
    updates: u64,
    /// The log Z for the next likelihood of validation rows, and its error unless it is exact.
    log_z: (f64, Option<f64>),
}

impl Monitor {
    /// Measures what is due. At the `end` of a run, that is the work of its updates in Gibbs steps.
    /// After an error, or if `progress` cancels, all of it is still due.
    pub fn measure(
        &mut self,
        context: &Context,
        model: &Model,
        updates: u64,
        end: Option<f64>,
        progress: &mut dyn FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<()> {
        let mut round = Round { context, model, updates, log_z: (0.0, None) };
        let (mut found, mut seconds) = (Vec::new(), 0.0);
        for column in Vec::from_iter(self.due(updates, end.is_some()).copied()) {
            if !self.columns.iter().any(|kept| kept.name == column.name) {
                continue;
            }
            if let (Quantity::HeldOut, Some(work)) = (column.quantity, end) {
                round.log_z = self.final_log_z(&round, work, &mut ProgressSink::new(progress))?;
            }
            let (start, mut is_late) = (Instant::now(), false);
            let mut in_time = |now| {
                progress(now)?;
                let spent = seconds + start.elapsed().as_secs_f64();
                is_late = self.limit.is_some_and(|limit| spent > limit) && now.done < now.total;
                if is_late { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
            };
            match self.measure_column(column, &mut round, &mut ProgressSink::new(&mut in_time)) {
                Err(error) if is_late && error.kind() == ErrorKind::Cancelled => {
                    self.give_up(column)
                }
                measured => {
                    found.push(measured?);
                    seconds += start.elapsed().as_secs_f64();
                }
            }
        }
        self.write_log(|log| log.write(updates, &found));
        self.measurements.append(&mut found);
        self.last = Some(updates);
        self.longest = self.limit.map_or(0.0, |_| self.longest.max(seconds));
        Ok(())
    }

    fn give_up(&mut self, column: Column) {
        self.columns.retain(|other| !other.goes_with(&column));
        self.notes.push(format!(
            "{} is left out, as measuring it would take over a quarter of 'time'; give more time, \
             or evaluate the model afterwards",
            column.name
        ));
    }

    fn final_log_z(
        &self,
        round: &Round<'_>,
        work: f64,
        sink: &mut ProgressSink<'_>,
    ) -> Result<(f64, Option<f64>)> {
        let ([least, most], key) = (LOG_Z_STEPS, self.key.branch(round.updates).branch(0));
        let steps = (LOG_Z_SHARE * work).clamp(least, most);
        let census = Census::of(round.context, round.model, &self.data, steps, key, sink)?;
        Ok((census.log_z, Some(census.std_error)))
    }

    fn measure_column(
        &self,
        Column { name, quantity, .. }: Column,
        round: &mut Round<'_>,
        sink: &mut ProgressSink<'_>,
    ) -> Result<Measurement> {
        let Round { context, model, updates, .. } = *round;
        let (threads, seed) = (context.threads(), self.key.branch(updates).0);
        let valid = self.valid.as_ref().unwrap_or(&self.data);
        let mut free_energy = |data| mean_free_energy(context, model, data, &self.eval, sink);
        let (value, std_error) = match quantity {
            Quantity::Likelihood(method, Rows::Training) => {
                let mut eval = self.eval.clone();
                (eval.method, eval.run.seed) = (method, seed);
                let it = scores_in(context, model, Some(&self.data), &eval, sink)?.evaluation;
                round.log_z = (it.log_z, it.effective_samples.map(|_| it.std_error));
                (it.log_likelihood.unwrap_or(f64::NAN), round.log_z.1)
            }
            Quantity::Likelihood(_, Rows::Validation) | Quantity::HeldOut => {
                (-free_energy(valid)? - round.log_z.0, round.log_z.1)
            }
            Quantity::WeightNorm => (weight_norm(model), None),
            Quantity::Reconstruction => {
                (reconstruction_error(model, &self.some_rows, threads)?, None)
            }
            Quantity::PseudoLikelihood => {
                (pseudo_likelihood(model, &self.some_rows, seed, threads, sink)?, None)
            }
            Quantity::Gap => (free_energy(valid)? - free_energy(&self.data)?, None),
        };
        Ok(Measurement { updates, name, value, std_error })
    }
}
