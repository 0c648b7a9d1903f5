//! Running a study

use std::ffi::c_void;

use rbm::study::Study;
use safer_ffi::prelude::repr_c;

use super::progress::{rbm_progress_fn, watcher};
use super::study_results::rbm_results;
use crate::aliases::Text;
use crate::arguments::{require, to_path, utf8};
use crate::failure::guard;
use crate::outputs::{Out, hand_over};
use crate::types::status::rbm_status;

/// A grid of training options, each cell of which is run with several seeds.
pub struct rbm_study(pub(crate) Study);

/// Reads a study file, and checks each key and value. Reads no data yet.
///
/// @param[in]  path   The TOML file.
/// @param[out] study  The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_study_read(
    path: Text<'_>,
    study: Option<Out<repr_c::Box<rbm_study>>>,
) -> rbm_status {
    hand_over(study, "study", || Ok(rbm_study(Study::read(to_path(path, "path")?)?)))
}

/// Copies a study.
///
/// @param[in]  study  The study.
/// @param[out] copy   The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_study_clone(
    study: Option<&rbm_study>,
    copy: Option<Out<repr_c::Box<rbm_study>>>,
) -> rbm_status {
    hand_over(copy, "copy", || {
        require!(study);
        Ok(rbm_study(study.0.clone()))
    })
}

/// Frees a study.
///
/// @param[in] study  The handle, which the caller gives up, or NULL.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_study_free(study: Option<repr_c::Box<rbm_study>>) {
    drop(study);
}

/// Gives a key of the study file one value in every run, whatever the file says.
///
/// @param[in,out] study  The study.
/// @param[in]     key    Such as "seeds" or "epochs". An axis of that key is dropped.
/// @param[in]     value  The value, as text.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_study_set(
    study: Option<&mut rbm_study>,
    key: Text<'_>,
    value: Text<'_>,
) -> rbm_status {
    guard(|| {
        require!(study);
        Ok(study.0.set(utf8(key, "key")?, utf8(value, "value")?)?)
    })
}

/// Says where a study's data is, if not beside its file.
///
/// @param[in,out] study   The study.
/// @param[in]     folder  Where to look for "data" and "valid".
#[unsafe(no_mangle)]
pub extern "C" fn rbm_study_set_data_dir(
    study: Option<&mut rbm_study>,
    folder: Text<'_>,
) -> rbm_status {
    guard(|| {
        require!(study);
        study.0.set_data_dir(to_path(folder, "folder")?);
        Ok(())
    })
}

/// Does the runs that a folder does not hold yet, and writes its tables.
///
/// Whatever is known to be wrong with any run is an error before the first starts. A run that
/// fails later is marked so in the results, and the others go on.
///
/// @param[in]  study     The study.
/// @param[in]  folder    Where its runs are kept. It is made if it is absent.
/// @param[in]  threads   The threads that the runs share, or 0 for one per core.
/// @param[in]  progress  Counts thousandths of the missing runs and can cancel, or NULL. Finished
///                       runs are kept.
/// @param[in]  context   Anything, for `progress`.
/// @param[out] results   The new handle.
#[unsafe(no_mangle)]
pub extern "C" fn rbm_study_run(
    study: Option<&rbm_study>,
    folder: Text<'_>,
    threads: usize,
    progress: rbm_progress_fn,
    context: *mut c_void,
    results: Option<Out<repr_c::Box<rbm_results>>>,
) -> rbm_status {
    hand_over(results, "results", || {
        require!(study);
        let (folder, threads) = (to_path(folder, "folder")?, (threads > 0).then_some(threads));
        Ok(study.0.run_with_progress(folder, threads, watcher(progress, context))?.into())
    })
}
