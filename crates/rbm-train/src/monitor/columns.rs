//! From options to the columns of the log: their names, their order and their intervals.

use rbm_conditionals::log_weights_seconds;
use rbm_data::{Binarize, Dataset};
use rbm_kernels::Layer;
use rbm_model::{Model, rbm_of};
use rbm_partition::Method;
use rbm_partition::exact::cheapest_sum;

use super::{Measures, MonitorOptions};

/// `auto` measures the exact likelihood if the smaller layer has at most this many units.
const CHEAP_EXACT_UNITS: usize = 20;
/// With categorical columns, it does if the sum takes at most this nominal time.
const CHEAP_EXACT_SECONDS: f64 = 0.05;
/// It weighs rows if summing out their missing cells takes at most this nominal time.
const CHEAP_GAP_SECONDS: f64 = 1.0;

/// What one column holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Quantity {
    Likelihood(Method, Rows),
    /// The likelihood of the validation rows, with log Z as the check of the fit finds it.
    HeldOut,
    WeightNorm,
    Reconstruction,
    PseudoLikelihood,
    Gap,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rows {
    Training,
    Validation,
}

#[derive(Clone, Copy)]
pub(super) struct Column {
    pub name: &'static str,
    pub quantity: Quantity,
    /// `None` for a column that is measured only at the end.
    pub every: Option<u64>,
}

impl Column {
    pub const HELD_OUT: Self =
        Self { name: "valid_log_likelihood", quantity: Quantity::HeldOut, every: None };

    pub fn has_std_error(&self) -> bool {
        matches!(self.quantity, Quantity::Likelihood(Method::Ais, _) | Quantity::HeldOut)
    }

    /// Whether it is `other`, or shares that one's log Z.
    pub fn goes_with(&self, other: &Self) -> bool {
        match (self.quantity, other.quantity) {
            (Quantity::Likelihood(own, _), Quantity::Likelihood(method, _)) => own == method,
            (own, quantity) => own == quantity,
        }
    }
}

/// What `auto` measures.
pub(super) fn cheap_measures(model: &Model, data: &Dataset, valid: Option<&Dataset>) -> Measures {
    let are_cheap = [Some(data), valid].iter().flatten().all(|rows| {
        let seconds = rows.rows() as f64 * log_weights_seconds(model, rows);
        rows.reading().binarize != Some(Binarize::None) && seconds <= CHEAP_GAP_SECONDS
    });
    let rbm = rbm_of(model);
    let (layer, seconds) = cheapest_sum(&rbm.visible, model.units(Layer::Hidden));
    let is_short = match rbm.visible.is_binary() {
        true => model.units(layer) <= CHEAP_EXACT_UNITS,
        false => seconds <= CHEAP_EXACT_SECONDS,
    };
    Measures {
        exact: are_cheap && is_short,
        weight_norm: true,
        reconstruction: data.missing() == 0,
        gap: are_cheap && valid.is_some(),
        ..Measures::default()
    }
}

pub(super) fn columns(wanted: Measures, has_valid: bool, options: &MonitorOptions) -> Vec<Column> {
    use Quantity::{Gap, Likelihood, PseudoLikelihood, Reconstruction, WeightNorm};
    let exact = |rows| (Likelihood(Method::Exact, rows), options.exact_every);
    let ais = |rows| (Likelihood(Method::Ais, rows), options.ais_every);
    let all = [
        (wanted.exact, "exact_log_likelihood", exact(Rows::Training)),
        (wanted.exact && has_valid, "exact_valid_log_likelihood", exact(Rows::Validation)),
        (wanted.ais, "ais_log_likelihood", ais(Rows::Training)),
        (wanted.ais && has_valid, "ais_valid_log_likelihood", ais(Rows::Validation)),
        (wanted.weight_norm, "weight_norm", (WeightNorm, None)),
        (wanted.reconstruction, "reconstruction_error", (Reconstruction, None)),
        (wanted.pseudo_likelihood, "pseudo_likelihood", (PseudoLikelihood, None)),
        (wanted.gap, "free_energy_gap", (Gap, None)),
    ];
    let column = |(is_wanted, name, (quantity, every)): (bool, _, (_, Option<u64>))| {
        is_wanted.then_some(Column { name, quantity, every: every.or(Some(options.every)) })
    };
    all.into_iter().filter_map(column).collect()
}
