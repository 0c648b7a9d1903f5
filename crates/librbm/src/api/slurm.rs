//! Studies on Slurm

use rbm::study::SlurmOptions;

use super::study::rbm_study;
use crate::aliases::Text;
use crate::arguments::{list, require, to_path, utf8};
use crate::failure::{Result, guard};
use crate::outputs::Growing;
use crate::types::status::rbm_status;

/// Where a study stood when it was submitted.
#[repr(C)]
pub struct rbm_submission {
    size: usize,
    /// The number of its runs.
    runs: usize,
    /// How many of them had finished.
    finished: usize,
    /// The tasks of earlier calls that were still waiting or running.
    queued: usize,
    /// The tasks that this call submitted.
    submitted: usize,
    /// The id of their array, or 0.
    job: u64,
    /// The id of the job that writes the tables and the report, or 0.
    gather_job: u64,
}

/// Submits the runs that a folder does not hold and Slurm does not have, and returns at once.
/// rbm_results_read shows how far they have come.
///
/// @param[in]  study       The study.
/// @param[in]  folder      Where its runs are kept, under the same path on the nodes.
/// @param[in]  command     The `rbm` command of this version on the nodes, or NULL for "rbm".
/// @param[in]  tasks       The most tasks of the array, or 0 for 1000.
/// @param[in]  sbatch      Arguments of sbatch, such as "--time=2:00:00". NULL if there are none.
/// @param[in]  count       Their number.
/// @param[out] submission  The answer.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rbm_study_submit(
    study: Option<&rbm_study>,
    folder: Text<'_>,
    command: Text<'_>,
    tasks: usize,
    sbatch: *const Text<'_>,
    count: usize,
    submission: *mut rbm_submission,
) -> rbm_status {
    guard(|| {
        require!(study);
        let (folder, mut options) = (to_path(folder, "folder")?, SlurmOptions::default());
        // SAFETY: the caller vouches for the struct's size.
        let submission = unsafe { Growing::new(submission, "submission") }?;
        if command.is_some() {
            options.command = to_path(command, "command")?.into();
        }
        if tasks > 0 {
            options.tasks = tasks;
        }
        if count > 0 {
            // SAFETY: the caller vouches for `count` pointers.
            let texts = unsafe { list(sbatch, "sbatch", count, 1000) }?.iter().enumerate();
            let word = |(at, &text)| utf8(text, &format!("sbatch[{at}]")).map(String::from);
            options.sbatch = texts.map(word).collect::<Result<_>>()?;
        }
        let it = study.0.submit(folder, &options)?;
        submission.write(rbm_submission {
            size: 0,
            runs: it.runs,
            finished: it.finished,
            queued: it.queued,
            submitted: it.submitted,
            job: it.job.unwrap_or(0),
            gather_job: it.gather_job.unwrap_or(0),
        });
        Ok(())
    })
}
