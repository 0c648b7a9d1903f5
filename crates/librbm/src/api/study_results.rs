//! What a study has found

use std::ffi::{CString, c_char};
use std::ptr::null;

use rbm::study::{Cell, Results, Run, RunState};
use safer_ffi::prelude::repr_c;

use crate::aliases::Text;
use crate::arguments::{item, require, to_path};
use crate::failure::guard;
use crate::outputs::{Growing, Out, hand_over};
use crate::strings::{Strings, c_string};
use crate::types::status::rbm_status;
use crate::types::strings::rbm_strings;

/// The contents of a study's folder, finished or not. Every string in the structs that describe it
/// belongs to this handle, and lasts until it is freed.
pub struct rbm_results {
    pub(crate) found: Results,
    title: CString,
    measures: Strings,
    axes: Vec<(CString, Strings)>,
    cells: Vec<CellText>,
}

struct CellText {
    levels: Strings,
    keys: Strings,
    values: Strings,
    /// Each run's error and model path.
    runs: Vec<[Option<CString>; 2]>,
}

impl From<Results> for rbm_results {
    fn from(found: Results) -> Self {
        let run = |run: &Run| {
            let error = if let RunState::Failed(error) = &run.state { Some(error) } else { None };
            let path = run.model.as_ref().map(|path| path.as_os_str().as_encoded_bytes());
            [error.map(c_string), path.map(c_string)]
        };
        let cell = |cell: &Cell| CellText {
            levels: Strings::new(&cell.levels),
            keys: Strings::new(cell.settings.keys()),
            values: Strings::new(cell.settings.values()),
            runs: cell.runs.iter().map(run).collect(),
        };
        let axes = found.axes.iter().map(|axis| (c_string(&axis.name), Strings::new(&axis.levels)));
        Self {
            title: c_string(&found.title),
            measures: Strings::new(found.measures()),
            axes: axes.collect(),
            cells: found.cells.iter().map(cell).collect(),
            found,
        }
    }
}

/// How far a run came.
#[repr(C)]
pub enum rbm_run_state {
    /// It made all its updates.
    RBM_RUN_FINISHED = 1,
    /// It ended with an error.
    RBM_RUN_FAILED = 2,
    /// It has not started, is going on, or was cut short.
    RBM_RUN_MISSING = 3,
}

/// The outline of a study's results.
#[repr(C)]
pub struct rbm_results_info {
    size: usize,
    /// The study's title, or else the name of its file.
    title: *const c_char,
    /// The name of every measure that some run has, such as "exact_log_likelihood".
    measures: rbm_strings,
    /// The number of things that vary.
    axes: usize,
    /// The number of combinations of their levels. The last axis changes fastest.
    cells: usize,
    /// The runs in the folder that had other settings, data or seeds. They count nowhere.
    other_runs: usize,
}

/// An option that varies, or a set of named variants.
#[repr(C)]
pub struct rbm_axis {
    size: usize,
    name: *const c_char,
    /// The option's values, or the variants' names.
    levels: rbm_strings,
}

/// The runs that differ only in their seeds.
#[repr(C)]
pub struct rbm_cell {
    size: usize,
    /// Its level on each axis.
    levels: rbm_strings,
    /// Every key that the study sets for it, "data" included. The rest have their defaults.
    keys: rbm_strings,
    /// The value of each key.
    values: rbm_strings,
    /// The number of training rows.
    rows: usize,
    /// The number of runs, one for each seed.
    runs: usize,
}

/// The training of one model.
#[repr(C)]
pub struct rbm_run {
    size: usize,
    seed: u64,
    /// Why it failed, or NULL.
    error: *const c_char,
    /// The file of its last model, or NULL if it has not finished.
    model_path: *const c_char,
    state: rbm_run_state,
}

/// Reads the folder in which a study ran, or is running.
///
/// @param[in]  folder   Its path.
/// @param[out] results  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_results_read(
    folder: Text<'_>,
    results: Option<Out<repr_c::Box<rbm_results>>>,
) -> rbm_status {
    hand_over(results, "results", || Ok(Results::read(to_path(folder, "folder")?)?.into()))
}

/// Frees results.
///
/// @param[in] results  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_results_free(results: Option<repr_c::Box<rbm_results>>) {
    drop(results);
}

/// Gives the outline of results.
///
/// @param[in]  results  The results.
/// @param[out] info     The outline.
/// @see rbm_results_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_results_describe(
    results: Option<&rbm_results>,
    info: *mut rbm_results_info,
) -> rbm_status {
    guard(|| {
        require!(results);
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(info, "info") }?.write(rbm_results_info {
            size: 0,
            title: results.title.as_ptr(),
            measures: results.measures.lend(),
            axes: results.axes.len(),
            cells: results.cells.len(),
            other_runs: results.found.other_runs,
        });
        Ok(())
    })
}

/// Describes an axis. They are in the order of the study file.
///
/// @param[in]  results  The results.
/// @param[in]  index    Less than the number of axes.
/// @param[out] axis     The description.
/// @see rbm_results_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_results_get_axis(
    results: Option<&rbm_results>,
    index: usize,
    axis: *mut rbm_axis,
) -> rbm_status {
    guard(|| {
        require!(results);
        let (name, levels) = item(&results.axes, index, "index")?;
        let found = rbm_axis { size: 0, name: name.as_ptr(), levels: levels.lend() };
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(axis, "axis") }?.write(found);
        Ok(())
    })
}

/// Describes a cell.
///
/// @param[in]  results  The results.
/// @param[in]  index    Less than the number of cells.
/// @param[out] cell     The description.
/// @see rbm_results_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_results_get_cell(
    results: Option<&rbm_results>,
    index: usize,
    cell: *mut rbm_cell,
) -> rbm_status {
    guard(|| {
        require!(results);
        let text = item(&results.cells, index, "index")?;
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(cell, "cell") }?.write(rbm_cell {
            size: 0,
            levels: text.levels.lend(),
            keys: text.keys.lend(),
            values: text.values.lend(),
            rows: results.found.cells[index].rows,
            runs: text.runs.len(),
        });
        Ok(())
    })
}

/// Describes a run.
///
/// @param[in]  results  The results.
/// @param[in]  cell     The index of its cell.
/// @param[in]  index    Less than the number of runs in that cell.
/// @param[out] run      The description.
/// @see rbm_results_inspect
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_results_get_run(
    results: Option<&rbm_results>,
    cell: usize,
    index: usize,
    run: *mut rbm_run,
) -> rbm_status {
    guard(|| {
        require!(results);
        let found = item(&item(&results.found.cells, cell, "cell")?.runs, index, "index")?;
        let texts = results.cells[cell].runs[index].each_ref();
        let [error, model_path] = texts.map(|text| text.as_ref().map_or(null(), |it| it.as_ptr()));
        let state = match found.state {
            RunState::Finished => rbm_run_state::RBM_RUN_FINISHED,
            RunState::Failed(_) => rbm_run_state::RBM_RUN_FAILED,
            _ => rbm_run_state::RBM_RUN_MISSING,
        };
        let found = rbm_run { size: 0, seed: found.seed, error, model_path, state };
        // SAFETY: the caller vouches for the struct's size.
        unsafe { Growing::new(run, "run") }?.write(found);
        Ok(())
    })
}
