//! What the watch says.

use rbm_options::choices;

choices! {
    /// What the watch did or saw.
    pub enum EventKind {
        /// The likelihood collapsed. Training went back to the best model, at half the rate.
        RolledBack = "rolled-back",
        /// The run ended below its best model, so that one is its result.
        KeptBest = "kept-best",
        /// The result shares its mass among modes very differently from the data's rows.
        UnevenModes = "uneven-modes",
    }
}

/// One thing that the watch has to say.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Event {
    /// The updates that had been made.
    pub updates: u64,
    /// What happened.
    pub kind: EventKind,
    /// A sentence for people. Its wording may change.
    pub message: String,
}
