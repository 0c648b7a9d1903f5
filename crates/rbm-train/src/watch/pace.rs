//! How often the watch checks the model. Work is counted, so that no result depends on a clock.

use rbm_conditionals::log_weights_seconds;
use rbm_data::Dataset;
use rbm_kernels::PerLayer;
use rbm_model::Model;
use rbm_partition::{QuickLogZ, half_step_seconds};

use super::judges::{INCOMPLETE_ROWS, ROWS};
use crate::plan::Plan;

/// The updates between two checks take this many times as long as a check.
const THRIFT: f64 = 10.0;
const LEAST_INTERVAL: u64 = 1000;
/// Drawing a row and scoring it under two models, in f64, is worth this many half steps.
const ROW_HALF_STEPS: f64 = 40.0;

#[derive(Clone, Copy)]
pub(super) struct Pace {
    /// The updates between two checks.
    pub interval: u64,
    /// The shortest run that is worth watching unasked.
    pub least_length: u64,
}

impl Pace {
    pub fn new(plan: &Plan, model: &Model, data: &Dataset) -> Self {
        let (units, rows) = (PerLayer::from_fn(|layer| model.units(layer)), data.rows());
        let half_step = half_step_seconds(units);
        let worth = |seconds: f64| (THRIFT * seconds / plan.update_seconds()) as u64;
        let scoring = rows.min(ROWS) as f64 * ROW_HALF_STEPS * half_step
            + 2.0 * rows.min(INCOMPLETE_ROWS) as f64 * log_weights_seconds(model, data);
        let interval = worth(QuickLogZ::log_z_seconds(units) + scoring).max(LEAST_INTERVAL);
        let interval = interval.next_multiple_of(100);
        Self { interval, least_length: worth(QuickLogZ::surplus_seconds(units)).max(2 * interval) }
    }
}
