//! Comparing two data sets

use std::ffi::{c_char, c_int, c_void};

use rbm::{Comparison, Record, Report};
use safer_ffi::prelude::repr_c;

use super::dataset::rbm_dataset;
use super::options::{or_defaults, rbm_options};
use super::progress::{rbm_progress_fn, watcher};
use super::report::rbm_report;
use crate::aliases::Text;
use crate::arguments::{item, require, utf8};
use crate::failure::guard;
use crate::outputs::{Growing, Out, hand_over, word};
use crate::types::status::rbm_status;

/// Two sets of rows side by side: means, covariances, row sums, components and nearest neighbours.
pub struct rbm_comparison {
    found: Comparison,
    singles: Vec<(&'static str, f64)>,
    pub(crate) record: Record,
}

impl rbm_comparison {
    /// Each figure's name and values, and whether it is a list.
    fn figures(&self) -> Vec<(&str, &[f64], bool)> {
        let singles = self.singles.iter().map(|it| (it.0, std::slice::from_ref(&it.1), false));
        singles.chain(self.found.series().into_iter().map(|it| (it.0, it.1, true))).collect()
    }
}

/// One number or list of a comparison.
#[repr(C)]
pub struct rbm_figure {
    size: usize,
    /// Its key in the JSON of `rbm compare`, such as "mean_rmse".
    name: *const c_char,
    /// The comparison's, until that is freed.
    values: *const f64,
    /// Their number.
    count: usize,
    /// 0 if it is always one number.
    is_list: c_int,
}

/// Sets other rows, such as a model's samples, beside data.
///
/// @param[in]  data        The data.
/// @param[in]  other       Rows of the same columns.
/// @param[in]  options     Those of RBM_USE_COMPARE, or NULL.
/// @param[in]  progress    Can cancel, or NULL.
/// @param[in]  context     Anything, for `progress`.
/// @param[out] comparison  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_dataset_compare(
    data: Option<&rbm_dataset>,
    other: Option<&rbm_dataset>,
    options: Option<&rbm_options>,
    progress: rbm_progress_fn,
    context: *mut c_void,
    comparison: Option<Out<repr_c::Box<rbm_comparison>>>,
) -> rbm_status {
    hand_over(comparison, "comparison", || {
        require!(data, other);
        let (options, progress) = (&or_defaults(options).compare, watcher(progress, context));
        let found = rbm::compare_with_progress(&data.0, &other.0, options, progress)?;
        let record = Record::of_comparison(&found, &data.0, &other.0);
        Ok(rbm_comparison { singles: found.figures(), found, record })
    })
}

/// Frees a comparison.
///
/// @param[in] comparison  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_comparison_free(comparison: Option<repr_c::Box<rbm_comparison>>) {
    drop(comparison);
}

/// Counts a comparison's figures. A later version may have more.
///
/// @param[in]  comparison  The comparison.
/// @param[out] count       Their number.
/// @see rbm_comparison_inspect
#[unsafe(no_mangle)]
pub extern "C" fn rbm_comparison_count_figures(
    comparison: Option<&rbm_comparison>,
    count: Option<Out<usize>>,
) -> rbm_status {
    guard(|| {
        require!(comparison, count);
        count.write(comparison.figures().len());
        Ok(())
    })
}

/// Gives one of a comparison's figures.
///
/// @param[in]  comparison  The comparison.
/// @param[in]  index       Less than their number.
/// @param[out] figure      The answer.
/// @see rbm_comparison_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_comparison_get_figure(
    comparison: Option<&rbm_comparison>,
    index: usize,
    figure: *mut rbm_figure,
) -> rbm_status {
    guard(|| {
        require!(comparison);
        let (name, values, is_list) = item(comparison.figures(), index, "index")?;
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(figure, "figure") }?.write(rbm_figure {
            size: 0,
            name: word(name),
            values: values.as_ptr(),
            count: values.len(),
            is_list: is_list.into(),
        });
        Ok(())
    })
}

/// Makes a page of a comparison's plots.
///
/// @param[in]  comparison  The comparison.
/// @param[in]  name        What the page calls the data.
/// @param[in]  other_name  What it calls the other rows.
/// @param[out] report      The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_report_new_for_comparison(
    comparison: Option<&rbm_comparison>,
    name: Text<'_>,
    other_name: Text<'_>,
    report: Option<Out<repr_c::Box<rbm_report>>>,
) -> rbm_status {
    hand_over(report, "report", || {
        require!(comparison);
        let (name, other_name) = (utf8(name, "name")?, utf8(other_name, "other_name")?);
        Ok(Report::of_comparison(&comparison.found, name, other_name).into())
    })
}
