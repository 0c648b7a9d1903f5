use std::ops::ControlFlow;
use std::path::Path;

use rbm_core::{Error, Progress, Result, unwatched};
use rbm_data::Dataset;
use rbm_formats::write_atomically;
use rbm_model::Model;
use rbm_options::Options;
use rbm_study::Results;

use crate::compare::section;
use crate::page::Page;
use crate::{Comparison, ReportOptions, model, study};

/// One HTML page that needs no network and no scripts, and its plots as SVG.
#[derive(Clone)]
pub struct Report {
    pub(crate) html: String,
    pub(crate) plots: Vec<(String, String)>,
}

impl Report {
    /// A study's learning curves, AIS against exact values, summary and failed runs.
    pub fn of_study(results: &Results, options: &ReportOptions) -> Result<Self> {
        options.check()?;
        study::report(results, options)
    }

    /// A model's log Z, its likelihood on `data`, its weights, samples beside the data, and how it was trained.
    pub fn of_model(
        title: &str,
        model: &Model,
        data: Option<&Dataset>,
        options: &ReportOptions,
    ) -> Result<Self> {
        Self::of_model_with_progress(title, model, data, options, unwatched)
    }

    /// [`of_model`](Self::of_model), with a callback that can cancel.
    pub fn of_model_with_progress(
        title: &str,
        model: &Model,
        data: Option<&Dataset>,
        options: &ReportOptions,
        mut progress: impl FnMut(Progress) -> ControlFlow<()>,
    ) -> Result<Self> {
        options.check()?;
        model::report(title, model, data, options, &mut progress)
    }

    /// Two sets of rows side by side, under these names.
    pub fn of_comparison(comparison: &Comparison, name: &str, other_name: &str) -> Self {
        let mut page = Page::new(&format!("{other_name} beside {name}"), "Two sets of rows");
        section::add(&mut page, comparison, [name, other_name]);
        page.finish()
    }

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
