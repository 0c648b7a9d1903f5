//! A study as a job array of Slurm's, whose tasks are shards, and a job that gathers them.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf, absolute};
use std::process::Command;

use rbm_core::{Error, Result, ensure, error};
use rbm_formats::write_atomically;
use xxhash_rust::xxh3::xxh3_64;

use crate::Study;
use crate::folder::Folder;
use crate::shard::Shard;

/// How to submit a study.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct SlurmOptions {
    /// The `rbm` command on the nodes. It must be of this library's version.
    pub command: PathBuf,
    /// Arguments of `sbatch`, such as `--time=2:00:00`.
    pub sbatch: Vec<String>,
    /// The most tasks of the array. With more runs than that, a task does several.
    pub tasks: usize,
}

impl Default for SlurmOptions {
    fn default() -> Self {
        // Slurm allows indices up to 1,000 unless it is set up otherwise.
        Self { command: "rbm".into(), sbatch: Vec::new(), tasks: 1000 }
    }
}

/// Where a study stood when it was submitted.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Submission {
    /// The number of its runs.
    pub runs: usize,
    /// How many of them had finished.
    pub finished: usize,
    /// The tasks of earlier calls that were still waiting or running.
    pub queued: usize,
    /// The tasks that this call submitted.
    pub submitted: usize,
    /// The id of their array, if there were any.
    pub job: Option<u64>,
    /// The id of the job that writes the tables and the report, if this call submitted one.
    pub gather_job: Option<u64>,
    name: String,
}

impl Submission {
    /// Whether Slurm still has a task of the study, or a job that gathers it.
    pub fn is_queued(&self) -> Result<bool> {
        Ok(!queue(&format!("{0},{0}-gather", self.name))?.is_empty())
    }
}

impl Study {
    /// Submits the runs that `folder` does not hold and Slurm does not have, and returns at once.
    ///
    /// Whatever is known to be wrong with any run is an error here. The jobs use a copy of the study
    /// file. The folder, the data and the command must have the same paths on the nodes.
    pub fn submit(&self, folder: impl AsRef<Path>, options: &SlurmOptions) -> Result<Submission> {
        ensure!(options.tasks > 0, InvalidOption, "an array needs at least one task");
        ensure!(self.shard.is_none(), InvalidOption, "Slurm gets the whole study, not a 'shard'");
        let path = absolute(folder)?;
        // Slurm drops backslashes from the names of its logs.
        ensure!(
            !text(&path)?.contains('\\'),
            InvalidOption,
            "Slurm takes no \\ in a folder's path"
        );
        let (folder, (manifest, jobs)) = (Folder::new(&path), self.plan(false)?);
        let ids: Vec<String> = self.runs(&jobs).iter().map(|(job, seed)| job.id(*seed)).collect();
        let count = options.tasks.min(ids.len());
        // The name is all that a later call needs to find these jobs.
        let name =
            format!("rbm-{:016x}", xxh3_64(format!("{:?}", (&path, &ids, count)).as_bytes()));

        // The queue comes first, so that a task that ends meanwhile is not taken for missing.
        let queued = queue(&name)?;
        let active: BTreeSet<usize> = queued.iter().filter_map(|(_, task)| *task).collect();
        let is_done: Vec<bool> = ids.iter().map(|id| folder.has_finished(id)).collect();
        let is_missing = |&number: &usize| Shard { number, count }.of(&is_done).any(|done| !done);
        let tasks = (1..=count).filter(|number| !active.contains(number)).filter(is_missing);
        let tasks: Vec<usize> = tasks.map(|number| number - 1).collect();
        folder.start(&manifest)?;

        let (place, mut job, mut gather_job) = (path.join("slurm").join(&name), None, None);
        let mut arrays: BTreeSet<u64> = queued.iter().map(|(array, _)| *array).collect();
        if !tasks.is_empty() || queued.is_empty() {
            let call = self.write_call(&place, &path, &options.command)?;
            if !tasks.is_empty() {
                let shard = format!("--shard \"$SLURM_ARRAY_TASK_ID/{count}\"");
                let line = format!("{call} {shard} --threads \"${{SLURM_CPUS_PER_TASK:-1}}\"");
                let array = format!("--array={}", rbm_data::list_of(&tasks));
                job = Some(sbatch(&place, "task", &line, &name, Some(array), options)?);
                arrays.extend(job);
            }
            let after: String = arrays.iter().map(|id| format!(":{id}")).collect();
            let after = (!arrays.is_empty()).then(|| format!("--dependency=afterany{after}"));
            let (line, name) = (format!("{call} --gather"), format!("{name}-gather"));
            gather_job = Some(sbatch(&place, "gather", &line, &name, after, options)?);
        }
        let finished = is_done.iter().filter(|&&done| done).count();
        let (runs, queued, submitted) = (ids.len(), active.len(), tasks.len());
        Ok(Submission { runs, finished, queued, submitted, job, gather_job, name })
    }

    /// Copies the study file into `place`, and gives the shell's words for running that copy.
    fn write_call(&self, place: &Path, folder: &Path, command: &Path) -> Result<String> {
        fs::create_dir_all(place).map_err(|cause| Error::from(cause).at(place.display()))?;
        let file = place.join("study.toml");
        write_atomically(&file, |writer| Ok(writer.write_all(self.text.as_bytes())?))?;
        let data_dir = absolute(Path::new(".").join(&self.data_dir))?;
        let is_on_the_path = command.components().count() == 1;
        let command = if is_on_the_path { command.into() } else { absolute(command)? };
        let paths = [text(&command)?, "study", text(&file)?, "-o", text(folder)?];
        let mut words: Vec<String> = paths.map(String::from).into();
        words.push(format!("--data-dir={}", text(&data_dir)?));
        words.extend(self.changes.iter().map(|(key, value)| format!("--set={key}={value}")));
        words.push(format!("--set=title={}", self.title));
        let quoted = words.iter().map(|word| format!("'{}'", word.replace('\'', r"'\''")));
        Ok(quoted.collect::<Vec<_>>().join(" "))
    }
}

fn text(path: &Path) -> Result<&str> {
    path.to_str().ok_or_else(|| error!(InvalidOption, "{} is not UTF-8", path.display()))
}

/// Writes a script of one line into `place`, and submits it.
fn sbatch(
    place: &Path,
    kind: &str,
    line: &str,
    name: &str,
    argument: Option<String>,
    options: &SlurmOptions,
) -> Result<u64> {
    let script = place.join(format!("{kind}.sh"));
    // With `exec`, the signal before a requeue reaches the run, which then saves a checkpoint.
    write_atomically(&script, |writer| Ok(writeln!(writer, "#!/bin/sh\nexec {line}")?))?;
    let id = if kind == "task" { "%A_%a" } else { "%j" };
    let log = format!("--output={}/{kind}-{id}.log", text(place)?.replace('%', "%%"));
    let mut command = Command::new("sbatch");
    // Of two equal options the later counts: the user may change the first few, and not the last.
    command.args([&log, "--open-mode=append", "--requeue"]).args(&options.sbatch);
    command.args(["--parsable", &format!("--job-name={name}")]).args(argument).arg(script);
    let answer = ask(&mut command)?;
    let id = answer.lines().last().and_then(|line| line.split(';').next()?.trim().parse().ok());
    id.ok_or_else(|| error!(Io, "sbatch gave no job id, but said {answer:?}"))
}

/// The array and the index of each job with these names that will still do something.
fn queue(names: &str) -> Result<Vec<(u64, Option<usize>)>> {
    let flags = ["--noheader", "--all", "--array", "--format=%F %K %T", "--name", names];
    let lines = ask(Command::new("squeue").args(flags))?;
    let job = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [array, task, state] if state != "COMPLETING" => {
            Some((array.parse().ok()?, task.parse().ok()))
        }
        _ => None,
    };
    Ok(lines.lines().filter_map(job).collect())
}

fn ask(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output =
        command.output().map_err(|cause| error!(Io, "cannot run Slurm's {program}: {cause}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), Io, "{program} failed: {}", complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
