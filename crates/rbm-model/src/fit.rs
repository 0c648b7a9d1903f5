//! What the check at the end of training found.

use rbm_options::choices;

choices! {
    /// Whether a model is like the data that it was trained on.
    pub enum FitVerdict {
        /// No check found a fault. Only new rows can show that it has not overfitted.
        Good = "good",
        /// It differs from the data more than it should, has too few rows, or could not be measured well.
        Doubtful = "doubtful",
        /// Its samples are unlike the data, or it is worse than independent columns.
        Poor = "poor",
    }
}

/// How well a model fits its training rows.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fit {
    /// The worst that any check found.
    pub verdict: FitVerdict,
    /// The mean ln p(v) of the training rows, or of a random part of them where all would take long.
    pub log_likelihood: f64,
    /// Its standard error, from log Z and from annealing over missing cells. Zero if it is exact.
    pub std_error: f64,
    /// The same for the best model of independent columns, on the same rows.
    pub independent_log_likelihood: f64,
    /// The root-mean-square difference between the model's means of the columns and the data's.
    pub mean_rmse: f64,
    /// Unless the verdict is good: what is wrong and what may help, for people. Its wording may
    /// change.
    pub note: Option<String>,
}

/// A [`Fit`], which other crates cannot spell out. `figures` are in the order of its fields.
pub fn fit_of(verdict: FitVerdict, figures: [f64; 4], note: Option<String>) -> Fit {
    let [log_likelihood, std_error, independent_log_likelihood, mean_rmse] = figures;
    Fit { verdict, log_likelihood, std_error, independent_log_likelihood, mean_rmse, note }
}
