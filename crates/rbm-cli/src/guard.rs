//! What the guarded estimate found, for people.

use rbm::Guard;

use crate::output::Results;

pub fn add(results: &mut Results, guard: &Guard) {
    results
        .line("verdict", guard.verdict)
        .line("log Z at least", format_args!("{:.4} (proven)", guard.log_z_lower_bound))
        .line("log Z by AIS", format_args!("{:.4} ± {:.4}", guard.ais_log_z, guard.ais_std_error));
    let percent = |share: f64| format!("{:.0}%", 100.0 * share);
    let shares: Vec<_> = guard.modes.iter().map(|mode| percent(mode.share)).collect();
    results.line("shares of modes", shares.join(" "));
    for mode in guard.modes.iter().filter(|mode| mode.is_missed) {
        let (share, found) = (percent(mode.share), percent(mode.ais_share));
        results.line("missed mode", format_args!("{share} of the mass, where AIS saw {found}"));
    }
}
