//! What the guarded estimate says about AIS, and about itself.

use rbm_modes::Landscape;
use rbm_options::choices;

use super::tally::{Region, Tally};
use crate::ais::Estimate;

/// The share of the mass that AIS must clearly have left out.
const MISSED_SHARE: f64 = 0.1;
/// A larger standard error rests on fewer than 16 chains, and is itself unreliable.
const MAX_STD_ERROR: f64 = 0.25;

/// Runs can agree with each other and all miss the same states, which no spread shows. The error
/// allows for that by this share of the mass that is not proven, and at most this much. Both are
/// set by the worst misses on trained models of known log Z.
const UNSEEN: [f64; 2] = [0.2, 0.05];

choices! {
    /// What the guarded estimate found.
    pub enum Verdict {
        /// No mass was found that AIS had clearly missed. That does not prove that there is none.
        Consistent = "consistent",
        /// AIS left out a tenth of the mass or more, beyond two standard errors.
        AisMissedMass = "ais-missed-mass",
        /// The estimate rests on too few chains, or its own parts contradict it.
        Unconverged = "unconverged",
    }
}

/// What the guarded estimate adds to log Z and its error.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Guard {
    /// What it found.
    pub verdict: Verdict,
    /// A proven lower bound on ln Z. It gives a proven ceiling on the likelihood.
    pub log_z_lower_bound: f64,
    /// What plain AIS gives with the same options.
    pub ais_log_z: f64,
    /// The standard error that plain AIS claims.
    pub ais_std_error: f64,
    /// The known modes that hold a hundredth of the mass or more, heaviest first.
    pub modes: Vec<Mode>,
}

/// The states around one mode.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mode {
    /// Its share of the model's mass. Modes of independent parts of a model overlap, so the shares
    /// may add up to more than 1.
    pub share: f64,
    /// The share of that same mass which AIS found there.
    pub ais_share: f64,
    /// Whether AIS missed mass, and found less than half of this mode's.
    pub is_missed: bool,
    /// The means of the visible units in its heaviest state: its picture.
    pub visible_means: Vec<f32>,
}

pub(super) fn judge(
    tally: &Tally,
    ais: Estimate,
    landscape: &Landscape,
    chains: usize,
) -> (Estimate, Guard) {
    let value = tally.log_z.max(tally.lower_bound);
    let unproven = -(tally.lower_bound - value).exp_m1();
    let std_error = tally.variance.sqrt().hypot((UNSEEN[0] * unproven).min(UNSEEN[1]));
    let surely_missed = value - ais.value - 2.0 * std_error.hypot(ais.std_error);
    let has_missed = surely_missed >= -(1.0 - MISSED_SHARE).ln();
    // The guarded value is the one that is reported, so a doubt about it comes before any about AIS.
    let verdict = if std_error > MAX_STD_ERROR || tally.is_contradicted {
        Verdict::Unconverged
    } else if has_missed {
        Verdict::AisMissedMass
    } else {
        Verdict::Consistent
    };
    let mode = |region: &Region| Mode {
        share: region.share,
        ais_share: region.ais_share,
        is_missed: has_missed && 2.0 * region.ais_share < region.share,
        visible_means: landscape.visible_means(&region.state),
    };
    let mut modes: Vec<_> = tally.regions.iter().map(mode).collect();
    modes.sort_by(|a, b| b.share.total_cmp(&a.share));
    let guard = Guard {
        verdict,
        log_z_lower_bound: tally.lower_bound,
        ais_log_z: ais.value,
        ais_std_error: ais.std_error,
        modes,
    };
    // The number of plain chains whose weights would have to be equal to give this error.
    let effective_samples = (tally.variance + 1.0 / chains as f64).recip();
    (Estimate { value, std_error, effective_samples }, guard)
}
