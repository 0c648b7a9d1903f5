use rbm_options::{OptionKind, Value, options};
use rbm_partition::AisOptions;
use rbm_partition::exact::MAX_SECONDS;

options! {
    /// What to measure during training, and how often.
    pub struct MonitorOptions {
        /// What to measure, with commas between: `exact`, `ais`, `weight-norm`, `reconstruction`,
        /// `pseudo-likelihood`, `gap`. `auto` takes those that cost little.
        "monitor" measures: Option<Measures> = None;
        /// The updates between two measurements. The start and the end are always measured.
        "monitor-every" every: u64 = 1000, in 1.0..=1e15;
        /// The updates between two exact likelihoods. `auto` is `monitor-every`.
        "exact.every" exact_every: Option<u64> = None, in 1.0..=1e15;
        /// The updates between two AIS estimates. `auto` is `monitor-every`.
        "ais.every" ais_every: Option<u64> = None, in 1.0..=1e15;
        /// The most training rows, drawn once, on which the reconstruction error and the
        /// pseudo-likelihood are measured. The other measures use all rows.
        "monitor-rows" rows: usize = 1000, in 1.0..=1e12;
        /// Refuse an exact sum that is expected to take more than this many seconds.
        "exact.max-seconds" exact_max_seconds: f64 = MAX_SECONDS, in 0.0..=1e9;
    }
    groups {
        /// Annealed importance sampling.
        ais: AisOptions,
    }
}

/// A set of measures. The default is empty.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Measures {
    /// `exact`: the mean log-likelihood, with the exact log Z.
    pub exact: bool,
    /// `ais`: the mean log-likelihood, with log Z from annealed importance sampling.
    pub ais: bool,
    /// `weight-norm`: the root of the sum of W².
    pub weight_norm: bool,
    /// `reconstruction`: the mean of |v − σ(b + W σ(c + Wᵀv))|².
    pub reconstruction: bool,
    /// `pseudo-likelihood`: the mean of Σᵢ ln p(vᵢ | the other units).
    pub pseudo_likelihood: bool,
    /// `gap`: the mean free energy of the validation rows, less that of the training rows.
    pub gap: bool,
}

impl Measures {
    fn by_name(&mut self) -> [(&'static str, &mut bool); 6] {
        [
            ("exact", &mut self.exact),
            ("ais", &mut self.ais),
            ("weight-norm", &mut self.weight_norm),
            ("reconstruction", &mut self.reconstruction),
            ("pseudo-likelihood", &mut self.pseudo_likelihood),
            ("gap", &mut self.gap),
        ]
    }
}

impl Value for Measures {
    const KIND: OptionKind = OptionKind::Text;

    fn parse(text: &str) -> Result<Self, String> {
        let mut measures = Self::default();
        let text = text.to_ascii_lowercase().replace('_', "-");
        for word in text.split([',', ' ']).filter(|word| !["", "none"].contains(word)) {
            let all = measures.by_name();
            let names = all.each_ref().map(|(name, _)| *name);
            match all.into_iter().find(|(name, _)| *name == word) {
                Some((_, wanted)) => *wanted = true,
                None => return Err(format!("a list of {}", names.join(", "))),
            }
        }
        Ok(measures)
    }

    fn show(&self) -> String {
        let mut measures = *self;
        let wanted = measures.by_name().into_iter().filter(|(_, wanted)| **wanted);
        let names: Vec<_> = wanted.map(|(name, _)| name).collect();
        if names.is_empty() { "none".into() } else { names.join(",") }
    }
}
