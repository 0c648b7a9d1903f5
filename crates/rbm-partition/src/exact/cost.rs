//! What a sum costs. The rates are nominal, so that what is chosen or refused depends on no clock.

use rbm_options::DeviceKind;

/// A term is one unit of the larger layer under one state. A core takes this many from tables.
pub const CORE_TERMS_PER_SECOND: f64 = 2e10;
/// The same for a GPU that is built for f64.
const GPU_TERMS_PER_SECOND: f64 = 4e12;
/// The same for one core that has no tables, and takes an exponential for every term.
pub const PLAIN_TERMS_PER_SECOND: f64 = 1e8;
/// A sum that is asked for by name is refused past this many seconds, unless told otherwise.
pub const MAX_SECONDS: f64 = 600.0;
/// Adding up a state costs about as much as this many terms.
const STATE_TERMS: usize = 32;

/// The terms of the sum over so many `bits`, with `others` in the other layer.
pub fn terms(bits: usize, others: usize) -> f64 {
    (bits as f64).exp2() * (others + STATE_TERMS) as f64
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
