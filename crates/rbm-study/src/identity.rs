//! The options that a run's name is made from.
//!
//! A run keeps its name from one version to the next, so that a folder's finished runs still count.
//! Options are therefore spelt as in the first version, and later ones count only where they are set.

use rbm_options::Options;

use crate::settings::RunSettings;

/// The options that the first version lacked.
const LATER: [&str; 7] =
    ["renewal", "averaging", "balance.steps", "scale", "encoding", "comments", "keep-blank-rows"];
/// The options whose default has become `auto`, and what it was.
const FIRST_DEFAULTS: [(&str, &str); 2] = [("sampler", "pcd"), ("schedule", "linear")];

/// Each option's name and value. By these the default recipe cannot be told from plain PCD.
pub(crate) fn first_spelling(options: &RunSettings) -> Vec<(&'static str, String)> {
    let mut values = options.values();
    values.retain(|(name, text)| !(LATER.contains(name) && text == "auto"));
    for (name, text) in values.iter_mut().filter(|(_, text)| text == "auto") {
        if let Some((_, first)) = FIRST_DEFAULTS.iter().find(|(known, _)| known == name) {
            *text = (*first).into();
        }
    }
    values
}

/// Whether a cell with these settings, by key, follows the default recipe.
pub(crate) fn is_recipe<'a>(settings: impl IntoIterator<Item = (&'a String, &'a String)>) -> bool {
    let mut options = RunSettings::default();
    // The keys that name rows are no options.
    settings.into_iter().for_each(|(key, text)| drop(options.set(key, text)));
    rbm_train::follows_recipe(&options.train)
}
