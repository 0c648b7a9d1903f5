//! How well tempered chains moved, for people.

use rbm::Mixing;

use crate::output::Results;

/// Adds the rates that apply to the sampler, if any do.
pub fn add(results: &mut Results, mixing: &Mixing) {
    let listed = |values: &[f64]| {
        values.iter().map(|value| format!("{value:.3}")).collect::<Vec<_>>().join(" ")
    };
    for (label, values) in [
        ("betas", &mixing.betas[..]),
        ("swap rates", &mixing.swap_rates),
        ("acceptance rate", mixing.acceptance_rate.as_slice()),
    ] {
        if !values.is_empty() {
            results.line(label, listed(values));
        }
    }
}
