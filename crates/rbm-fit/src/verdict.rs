//! From figures to a verdict, and to advice.

use rbm_model::{Fit, FitVerdict, fit_of};

use crate::likeness::Likeness;

// Of each pair of limits, the first makes a fit doubtful and the second poor. Chance comes on top.
/// The error of the means, over the root-mean-square deviation of a cell.
const MEANS: [f64; 2] = [0.05, 0.2];
/// The share of the samples that lies in other clusters than the rows.
const SHARES: [f64; 2] = [0.06, 0.2];
/// The logarithm of the ratio of spreads along a principal axis.
const SPREAD: [f64; 2] = [0.25, 0.7];
/// The nats by which the likelihood may lie below that of independent columns.
const SHORTFALL: f64 = 0.05;
/// A model should gain at least this share of what repeated rows show there is to gain.
const PATTERNS: f64 = 0.1;
/// A gain of less than this share of the likelihood does no harm, even if it is chance.
const HARMLESS: f64 = 0.02;

/// What is known of the run.
#[derive(Clone, Copy, Debug)]
pub struct Training {
    /// The independent rows that its data is worth: infinitely many if it is taken to be a whole distribution.
    pub evidence: f64,
    /// The same, unless that distribution may as well be a small sample.
    pub least_evidence: f64,
    /// Its L2 weight decay.
    pub l2: f64,
    /// Whether it followed the default recipe.
    pub is_recipe: bool,
    /// Whether its modes were balanced.
    pub is_balanced: bool,
    /// Whether it was shorter than a run of no stated length.
    pub is_short: bool,
}

pub(crate) struct Findings {
    pub log_likelihood: f64,
    pub std_error: f64,
    pub independent: f64,
    /// What both likelihoods gain in the units of the data. No finding depends on those.
    pub jacobian: f64,
    /// The nats that repeated rows show there is to gain on independent columns.
    pub patterns: f64,
    /// By how much its free weights would fit their own rows better than new ones
    /// (Akaike, 1974).
    pub chance_gain: f64,
    pub mean_rmse: f64,
    /// The root-mean-square deviation of a cell from its column's mean.
    pub deviation: f64,
    /// One over the draws that the means are worth.
    pub noise: f64,
    pub is_converged: bool,
    pub has_gaussians: bool,
    pub likeness: Likeness,
}

impl Findings {
    pub fn judged(&self, training: Training) -> Fit {
        let faults = self.faults(training);
        let worst = faults.iter().rev().max_by_key(|fault| fault.is_poor);
        let verdict = match worst.map(|fault| fault.is_poor) {
            None => FitVerdict::Good,
            Some(false) => FitVerdict::Doubtful,
            Some(true) => FitVerdict::Poor,
        };
        let words: Vec<&str> = faults.iter().map(|fault| fault.words.as_str()).collect();
        let note =
            worst.map(|it| format!("the fit is {verdict}: {}. {}", words.join("; "), it.advice));
        let [own, independent] = self.shown();
        let figures = [own, self.std_error, independent, self.mean_rmse];
        // A file's JSON has no infinity.
        fit_of(verdict, figures.map(|it| it.clamp(f64::MIN, f64::MAX)), note)
    }

    /// The model's likelihood and that of independent columns, in the units of the data.
    fn shown(&self) -> [f64; 2] {
        [self.log_likelihood, self.independent].map(|it| it + self.jacobian)
    }

    fn faults(&self, training: Training) -> Vec<Fault> {
        let Self { log_likelihood, independent, mean_rmse, .. } = *self;
        let Likeness { surplus: [sampled, own], surplus_noise, log_spread } = self.likeness;
        let (mut faults, advice) = (Vec::new(), advice(training, self.has_gaussians));
        let mut judge = |excess: f64, [doubtful, poor]: [f64; 2], words: String, advice| {
            if excess > doubtful {
                faults.push(Fault { is_poor: excess > poor, words, advice });
            }
        };
        let (never, gain) = (f64::INFINITY, log_likelihood - independent);
        let most_gain = gain + 2.0 * self.std_error;
        let [found, baseline] = self.shown();
        let beside = format!("independent columns ({found:.2} beside {baseline:.2})");
        if most_gain < -SHORTFALL {
            judge(
                -most_gain,
                [SHORTFALL; 2],
                format!("its log-likelihood is below that of {beside}"),
                advice,
            );
        } else if self.patterns > 0.0 {
            let words = format!("the data has patterns, but the model hardly beats {beside}");
            judge(PATTERNS * self.patterns - most_gain, [0.0, never], words, advice);
        }
        // Nearly constant columns cannot be fitted to a share of their deviation, and need not be.
        let error = mean_rmse / self.deviation.max(0.1);
        let beyond_chance = error - 2.0 * self.noise.sqrt();
        judge(beyond_chance, MEANS, format!("its means are off by {mean_rmse:.3} (RMS)"), advice);
        let [sampled_share, own_share] =
            [sampled, own].map(|share| format!("{:.0}%", 100.0 * share));
        let words = format!(
            "{sampled_share} of its samples lie in clusters that hold {own_share} of the rows"
        );
        judge(sampled - own - surplus_noise, SHARES, words, advice);
        let way = if log_spread > 0.0 { "more" } else { "less" };
        let words = format!("its samples vary far {way} than the rows along a principal component");
        judge(log_spread.abs(), SPREAD, words, advice);

        if gain > -HARMLESS * independent {
            let words = format!("on so few rows, chance could explain its gain on {beside}");
            let advice =
                "Score it on held-out rows; fewer 'hidden' units or a larger 'l2' may help";
            judge(self.chance_gain - gain, [0.0, never], words, advice);
        }
        // Chance may excuse a large error, but then the draws are too few to vouch for the model.
        if !self.is_converged || error > MEANS[0] + MEANS[1] && beyond_chance <= MEANS[0] {
            let words = "its modes could not be weighed well enough to check it".into();
            let advice =
                "Evaluate it and compare its samples with the data, which weighs them longer";
            faults.push(Fault { is_poor: false, words, advice });
        }
        faults
    }
}

struct Fault {
    /// Whether it alone makes the fit poor.
    is_poor: bool,
    words: String,
    advice: &'static str,
}

/// For a model that is unlike its data.
fn advice(
    Training { is_recipe, is_balanced, is_short, .. }: Training,
    has_gaussians: bool,
) -> &'static str {
    match (is_balanced || is_recipe, is_short) {
        (true, false) if !is_balanced => {
            "Leave 'balance.steps' on auto, so that the modes are balanced"
        }
        (false, false) => {
            "Leave 'sampler', 'learning-rate' and 'schedule' on auto, for the default recipe"
        }
        (false, true) => "Train for longer, with 'sampler', 'learning-rate' and 'schedule' on auto",
        (true, true) => "Train for longer",
        (true, false) if has_gaussians => {
            "If real columns have skew, outliers or repeated values, name them in 'binned'; or try more \
             'hidden' units"
        }
        (true, false) => "Try more 'hidden' units, a smaller 'l2' or more 'time'",
    }
}
