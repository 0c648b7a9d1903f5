use rbm_options::{choices, options};

choices! {
    /// How log Z is found.
    pub enum Method {
        /// Exactly when that is little work, and otherwise by the best estimate that there is.
        Auto = "auto",
        /// The sum over every state of the smaller layer.
        Exact = "exact",
        /// Annealed importance sampling, from independent units to the model.
        Ais = "ais",
        /// Annealed importance sampling from the model back to independent units.
        ReverseAis = "reverse-ais",
        /// Annealed importance sampling, and the mass around the modes that a search finds.
        Guarded = "guarded",
    }
}

choices! {
    /// A named set of values for the options of AIS that are left on `auto`.
    pub enum AisPreset {
        /// 10,000 temperatures and 256 chains, with no smoothing.
        Standard = "standard",
        /// That of Schulz, Müller and Behnke: 14,500 temperatures, 512 chains, smoothing 0.1.
        Paper = "paper",
    }
}

choices! {
    /// How the inverse temperatures of AIS are spread.
    pub enum AisSpacing {
        /// Of every 29, one lies below 0.5, eight below 0.9 and twenty above (Salakhutdinov and
        /// Murray, 2008).
        Graded = "graded",
        /// Evenly from 0 to 1.
        Even = "even",
    }
}

choices! {
    /// The distribution of independent units at the far end of the annealing path.
    pub enum AisBase {
        /// Each visible unit is on as often as in the data. With no data, the model's visible
        /// offsets serve, or else the means of Gibbs chains on it.
        Rates = "rates",
        /// Every state is equally likely.
        Uniform = "uniform",
    }
}

options! {
    /// The settings of annealed importance sampling.
    pub struct AisOptions {
        /// The values of the AIS options that are left on `auto`. `standard` is 10,000
        /// temperatures and 256 chains; `paper` is 14,500, 512 and smoothing 0.1.
        "ais.preset" preset: AisPreset = AisPreset::Standard;
        /// The number of annealed chains.
        "ais.chains" chains: Option<usize> = None, in 2.0..=16_777_216.0;
        /// The number of temperatures, both ends included.
        "ais.temperatures" temperatures: Option<usize> = None, in 2.0..=1e8;
        /// How the temperatures are spread. `graded` is denser near the model.
        "ais.spacing" spacing: AisSpacing = AisSpacing::Graded;
        /// Where annealing starts: independent units with the data's base rates, or uniform.
        "ais.base" base: AisBase = AisBase::Rates;
        /// This is added to every base rate.
        "ais.smoothing" smoothing: Option<f64> = None, in 0.0..=1.0;
    }
}

/// [`AisOptions`] with nothing left on `auto`.
#[derive(Clone, Copy, Debug)]
pub struct AisPlan {
    /// See [`AisOptions::chains`].
    pub chains: usize,
    /// See [`AisOptions::temperatures`].
    pub temperatures: usize,
    /// See [`AisOptions::spacing`].
    pub spacing: AisSpacing,
    /// See [`AisOptions::base`].
    pub base: AisBase,
    /// See [`AisOptions::smoothing`].
    pub smoothing: f64,
}

impl AisPlan {
    /// Fills in what is on `auto` from the preset.
    pub fn new(options: &AisOptions) -> Self {
        let (temperatures, chains, smoothing) = match options.preset {
            AisPreset::Standard => (10_000, 256, 0.0),
            AisPreset::Paper => (14_500, 512, 0.1),
        };
        Self {
            chains: options.chains.unwrap_or(chains),
            temperatures: options.temperatures.unwrap_or(temperatures),
            spacing: options.spacing,
            base: options.base,
            smoothing: options.smoothing.unwrap_or(smoothing),
        }
    }

    /// The inverse temperature with this number: 0 for the first and 1 for the last.
    pub(crate) fn beta(&self, number: usize) -> f32 {
        let place = number as f64 / (self.temperatures - 1) as f64;
        let beta = match (self.spacing, 29.0 * place) {
            (AisSpacing::Even, _) => place,
            (AisSpacing::Graded, x @ ..1.0) => 0.5 * x,
            (AisSpacing::Graded, x @ ..9.0) => 0.5 + 0.4 * (x - 1.0) / 8.0,
            (AisSpacing::Graded, x) => 1.0 - 0.1 * (29.0 - x) / 20.0,
        };
        beta as f32
    }
}
