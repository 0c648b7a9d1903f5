//! Reports

use std::ffi::{CString, c_char, c_void};

use rbm::Report;
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::model::rbm_model;
use super::options::{or_defaults, rbm_options};
use super::progress::{rbm_progress_fn, watcher};
use super::study_results::rbm_results;
use crate::aliases::Text;
use crate::arguments::{require, to_path, utf8};
use crate::failure::guard;
use crate::outputs::{Growing, Out, hand_over};
use crate::strings::{Strings, c_string};
use crate::types::status::rbm_status;
use crate::types::strings::rbm_strings;

/// One HTML page that needs no network and no scripts, and its plots as SVG.
pub struct rbm_report {
    report: Report,
    html: CString,
    plot_names: Strings,
    plots: Strings,
}

impl From<Report> for rbm_report {
    fn from(report: Report) -> Self {
        Self {
            html: c_string(report.html()),
            plot_names: Strings::new(report.plots().map(|(name, _)| name)),
            plots: Strings::new(report.plots().map(|(_, svg)| svg)),
            report,
        }
    }
}

/// What a report holds. The strings belong to the report, and last until it is freed.
#[repr(C)]
pub struct rbm_report_info {
    size: usize,
    /// The page.
    html: *const c_char,
    /// A file name for each plot, in the order of the page.
    plot_names: rbm_strings,
    /// The SVG of each.
    plots: rbm_strings,
}

/// Reports on a model: its log Z, its likelihood, its weights, samples and how it was trained.
///
/// @param[in]  title     The heading of the page.
/// @param[in]  model     The model.
/// @param[in]  data      Rows for the likelihood, or NULL.
/// @param[in]  options   Those of RBM_USE_REPORT, or NULL.
/// @param[in]  progress  Can cancel, or NULL.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] report    The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_report_new_for_model(
    title: Text<'_>,
    model: Option<&rbm_model>,
    data: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    report: Option<Out<repr_c::Box<rbm_report>>>,
) -> rbm_status {
    hand_over(report, "report", || {
        require!(model);
        let (title, data) = (utf8(title, "title")?, data.map(|data| &data.0));
        let (options, progress) = (&or_defaults(options).report, watcher(progress, context));
        Ok(Report::of_model_with_progress(title, &model.0, data, options, progress)?.into())
    })
}

/// Reports on a study: its learning curves, AIS against exact values, summary and failed runs.
///
/// @param[in]  results  What the study found.
/// @param[in]  options  Those of RBM_USE_REPORT, or NULL.
/// @param[out] report   The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_report_new_for_study(
    results: Option<&rbm_results>,
    options: Option<&rbm_options>,
    report: Option<Out<repr_c::Box<rbm_report>>>,
) -> rbm_status {
    hand_over(report, "report", || {
        require!(results);
        Ok(Report::of_study(&results.found, &or_defaults(options).report)?.into())
    })
}

/// Frees a report.
///
/// @param[in] report  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_report_free(report: Option<repr_c::Box<rbm_report>>) {
    drop(report);
}

/// Gives a report's page and plots.
///
/// @param[in]  report  The report.
/// @param[out] info    What it holds.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_report_describe(
    report: Option<&rbm_report>,
    info: *mut rbm_report_info,
) -> rbm_status {
    guard(|| {
        require!(report);
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(info, "info") }?.write(rbm_report_info {
            size: 0,
            html: report.html.as_ptr(),
            plot_names: report.plot_names.lend(),
            plots: report.plots.lend(),
        });
        Ok(())
    })
}

/// Writes the page, whole or not at all.
///
/// @param[in] report  The report.
/// @param[in] path    The file to make or replace.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_report_save(report: Option<&rbm_report>, path: Text<'_>) -> rbm_status {
    guard(|| {
        require!(report);
        Ok(report.report.save(to_path(path, "path")?)?)
    })
}

/// Writes every plot as an SVG file.
///
/// @param[in] report  The report.
/// @param[in] folder  Where they go. It is made if it is absent.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_report_save_plots(
    report: Option<&rbm_report>,
    folder: Text<'_>,
) -> rbm_status {
    guard(|| {
        require!(report);
        Ok(report.report.save_plots(to_path(folder, "folder")?)?)
    })
}
