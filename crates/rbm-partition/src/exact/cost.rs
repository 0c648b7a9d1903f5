//! What a sum costs. The rates are nominal, so that what is chosen or refused depends on no clock.

use rbm_kernels::{Enumeration, Layer, Units};
use rbm_options::DeviceKind;

/// A term is one unit of the larger layer under one state. A core takes this many from tables.
pub const CORE_TERMS_PER_SECOND: f64 = 2e10;
/// The same where that layer has categorical columns.
pub const LEVEL_TERMS_PER_SECOND: f64 = 4e9;
/// The same for a GPU that is built for f64.
const GPU_TERMS_PER_SECOND: f64 = 4e12;
/// The same for one core that has no tables, and takes an exponential for every term.
pub const PLAIN_TERMS_PER_SECOND: f64 = 1e8;
/// A sum that is asked for by name is refused past this many seconds, unless told otherwise.
pub const MAX_SECONDS: f64 = 600.0;
/// Adding up a state costs about as much as this many terms.
const STATE_TERMS: usize = 32;

/// The terms of the sum over 2 to the `bits` states, with `others` in the other layer.
pub fn terms(bits: f64, others: usize) -> f64 {
    bits.exp2() * (others + STATE_TERMS) as f64
}

/// The layer over which a machine with these units is summed soonest, and the nominal time of that on
/// one core, unless its weights are huge.
pub fn cheapest_sum(visible: &Units, hidden: usize) -> (Layer, f64) {
    let seconds = |summed: &Units, other: &Units| {
        let has_tables = summed.is_binary() && summed.count() >= 2 * Enumeration::BITS;
        let rate = match (has_tables, other.is_binary()) {
            (false, _) => PLAIN_TERMS_PER_SECOND,
            (true, false) => LEVEL_TERMS_PER_SECOND,
            (true, true) => CORE_TERMS_PER_SECOND,
        };
        terms(summed.bits(), other.count()) / rate
    };
    let hidden = &Units::binary(hidden);
    let [over_visible, over_hidden] = [seconds(visible, hidden), seconds(hidden, visible)];
    let is_visible = match visible.is_binary() {
        true => visible.count() < hidden.count(),
        false => over_visible < over_hidden,
    };
    if is_visible { (Layer::Visible, over_visible) } else { (Layer::Hidden, over_hidden) }
}

/// The terms that one core, or the GPU, takes from tables in a second.
pub fn terms_per_second(device: DeviceKind) -> f64 {
    if device == DeviceKind::Cpu { CORE_TERMS_PER_SECOND } else { GPU_TERMS_PER_SECOND }
}

/// A rough time in words.
pub fn duration(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86_400.0;
    if seconds > 1e9 * YEAR {
        return "more than a billion years".into();
    }
    let units = [(YEAR, "years"), (86_400.0, "days"), (3600.0, "hours"), (60.0, "minutes")];
    match units.iter().find(|(length, _)| seconds >= 2.0 * length) {
        Some((length, name)) => format!("about {:.0} {name}", seconds / length),
        None => format!("about {seconds:.1} seconds"),
    }
}
