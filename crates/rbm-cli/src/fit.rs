//! The check of a fit, for people.

use rbm::Model;

use crate::output::Results;

/// Adds the fit of each layer that has been checked. One that is not good is a note besides.
pub fn add(results: &mut Results, layers: &[Model]) {
    for (number, model) in (1..).zip(layers) {
        let Some(fit) = &model.provenance().fit else { continue };
        let label = if layers.len() == 1 { "fit".into() } else { format!("fit of layer {number}") };
        let error =
            if fit.std_error > 0.0 { format!(" ± {:.2}", fit.std_error) } else { String::new() };
        let text = format!(
            "{}: log-likelihood {:.2}{error} (independent columns: {:.2}), means off by {:.3}",
            fit.verdict, fit.log_likelihood, fit.independent_log_likelihood, fit.mean_rmse
        );
        results.line(label, text);
    }
}
