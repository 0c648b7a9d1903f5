//! A finished page, and its files.

use std::path::Path;

use rbm_core::{Error, Result};
use rbm_formats::write_atomically;

/// One HTML page that needs no network and no scripts, and its plots as SVG.
#[derive(Clone)]
pub struct Report {
    pub(crate) html: String,
    pub(crate) plots: Vec<(String, String)>,
}

impl Report {
    /// The page.
    pub fn html(&self) -> &str {
        &self.html
    }

    /// Each plot's file name and SVG, in the order of the page.
    pub fn plots(&self) -> impl Iterator<Item = (&str, &str)> {
        self.plots.iter().map(|(name, svg)| (name.as_str(), svg.as_str()))
    }

    /// Writes the page, whole or not at all.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<()> {
        write_text(path.as_ref(), &self.html)
    }

    /// Writes every plot into `folder`, which is made if it is absent.
    pub fn save_plots(&self, folder: impl AsRef<Path>) -> Result<()> {
        let folder = folder.as_ref();
        std::fs::create_dir_all(folder).map_err(|cause| Error::from(cause).at(folder.display()))?;
        self.plots().try_for_each(|(name, svg)| write_text(&folder.join(name), svg))
    }
}

fn write_text(path: &Path, text: &str) -> Result<()> {
    write_atomically(path, |file| Ok(file.write_all(text.as_bytes())?))
}

impl std::fmt::Debug for Report {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let plots: Vec<_> = self.plots().map(|(name, _)| name).collect();
        formatter.debug_struct("Report").field("plots", &plots).finish_non_exhaustive()
    }
}
