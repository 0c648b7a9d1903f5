//! What the guarded estimate found.

use rbm::{Guard, MissedMode};
use serde_json::json;

use crate::output::Results;

pub fn add(results: &mut Results, guard: &Guard) {
    let mode = |mode: &MissedMode| json!({ "share": mode.share, "ais_share": mode.ais_share });
    results
        .both("verdict", guard.verdict.to_string())
        .key("log_z_lower_bound", guard.log_z_lower_bound)
        .line("log Z at least", format_args!("{:.4} (proven)", guard.log_z_lower_bound))
        .key("ais_log_z", guard.ais_log_z)
        .key("ais_std_error", guard.ais_std_error)
        .line("log Z by AIS", format_args!("{:.4} ± {:.4}", guard.ais_log_z, guard.ais_std_error))
        .key("missed_modes", guard.missed_modes.iter().map(mode).collect::<Vec<_>>());
    for MissedMode { share, ais_share, .. } in &guard.missed_modes {
        let (share, found) = (100.0 * share, 100.0 * ais_share);
        results.line("missed mode", format_args!("{share:.1}% of the mass; AIS saw {found:.1}%"));
    }
}
