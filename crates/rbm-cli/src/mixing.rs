//! How well tempered chains moved.

use rbm::Mixing;

use crate::output::Results;

/// Adds the rates that apply to the sampler, if any do.
pub fn add(results: &mut Results, mixing: &Mixing) {
    let listed = |values: &[f64]| {
        values.iter().map(|value| format!("{value:.3}")).collect::<Vec<_>>().join(" ")
    };
    for (key, label, values) in
        [("betas", "betas", &mixing.betas), ("swap_rates", "swap rates", &mixing.swap_rates)]
    {
        if !values.is_empty() {
            results.key(key, values.as_slice()).line(label, listed(values));
        }
    }
    if let Some(rate) = mixing.acceptance_rate {
        results.key("acceptance_rate", rate).line("acceptance rate", listed(&[rate]));
    }
}
