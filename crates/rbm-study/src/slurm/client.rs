//! Slurm's own commands: `sbatch`, `squeue` and `scancel`.

use std::path::Path;
use std::process::Command;
use std::time::Duration;

use rbm_core::{Error, Result, ensure, error};

/// The seconds before each new try at reading the queue. A busy controller lets calls time out.
const PAUSES: [u64; 3] = [1, 2, 4];

/// A job, or a task of an array, that will still do something.
pub(super) struct Queued {
    pub name: String,
    /// The id of the job, or of the whole array.
    pub id: u64,
    pub task: Option<usize>,
}

/// The user's arguments of `sbatch`.
pub(super) struct Arguments {
    passed: Vec<String>,
    /// The most tasks that may run at once.
    pub throttle: Option<usize>,
}

impl Arguments {
    /// Keeps back `--quiet`, which would hide the jobs' ids, and all of `--array` but its `%N`.
    pub fn new(words: &[String]) -> Result<Self> {
        let (mut own, mut words) = (Self { passed: Vec::new(), throttle: None }, words.iter());
        while let Some(word) = words.next() {
            let (flag, value) = match word.strip_prefix("-a") {
                Some(rest) => ("--array", Some(rest).filter(|rest| !rest.is_empty())),
                None => word.split_once('=').map_or((&word[..], None), |it| (it.0, Some(it.1))),
            };
            // sbatch takes the start of a flag for the whole.
            let is = |whole: &str| flag.len() >= 4 && whole.starts_with(flag);
            if is("--array") {
                let value = value.or_else(|| words.next().map(String::as_str));
                let limit = value.and_then(|it| it.split_once('%')?.1.parse().ok());
                ensure!(
                    limit.is_some(),
                    InvalidOption,
                    "the study numbers its own tasks; --array=%N lets N of them run at once"
                );
                own.throttle = limit;
            } else if !is("--quiet") && flag != "-Q" {
                own.passed.push(word.clone());
            }
        }
        Ok(own)
    }
}

/// Submits a script, and gives the job's id, and its cluster if sbatch names one. The user's
/// `arguments` may override `defaults`, but not what is `fixed`.
pub(super) fn sbatch(
    defaults: &[&str],
    arguments: &Arguments,
    fixed: &[String],
    script: &Path,
) -> Result<(u64, Option<String>)> {
    let mut command = Command::new("sbatch");
    command.args(defaults).args(&arguments.passed).arg("--parsable").args(fixed).arg(script);
    let answer = ask(command.env_remove("SBATCH_ARRAY_INX")).map_err(with_hint)?;
    let mut parts = answer.lines().last().unwrap_or_default().trim().split(';');
    let id = parts.next().and_then(|id| id.parse().ok());
    let id = id.ok_or_else(|| error!(Io, "sbatch gave no job id, but said {answer:?}"))?;
    Ok((id, parts.next().map(String::from)))
}

fn with_hint(error: Error) -> Error {
    let message = error.to_string();
    match ["Invalid job array", "job submit limit"].iter().any(|it| message.contains(it)) {
        true => error!(
            Io,
            "{message}; give fewer 'tasks' than the cluster's MaxArraySize and its limit on \
             submitted jobs, and each will do several runs"
        ),
        false => error,
    }
}

/// The jobs with these names.
pub(super) fn squeue(cluster: Option<&str>, names: &[String]) -> Result<Vec<Queued>> {
    let mut command = about("squeue", cluster, names);
    command.args(["--noheader", "--all", "--array", "--format=%j %F %K %T"]);
    let mut answer = ask(&mut command);
    for seconds in PAUSES {
        if answer.is_err() {
            std::thread::sleep(Duration::from_secs(seconds));
            answer = ask(&mut command);
        }
    }
    let job = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [name, id, task, state] if state != "COMPLETING" => {
            Some(Queued { name: name.into(), id: id.parse().ok()?, task: task.parse().ok() })
        }
        _ => None,
    };
    Ok(answer?.lines().filter_map(job).collect())
}

/// Cancels the jobs with this name.
pub(super) fn scancel(cluster: Option<&str>, name: &str) -> Result<()> {
    ask(&mut about("scancel", cluster, &[name.into()])).map(drop)
}

/// A command about the jobs with these names, which no filter in the environment narrows.
fn about(program: &str, cluster: Option<&str>, names: &[String]) -> Command {
    let (mut command, prefix) = (Command::new(program), format!("{}_", program.to_uppercase()));
    for (variable, _) in std::env::vars_os() {
        if variable.to_string_lossy().starts_with(&prefix) || variable == "SLURM_CLUSTERS" {
            command.env_remove(variable);
        }
    }
    command.arg(format!("--name={}", names.join(",")));
    command.args(cluster.map(|name| format!("--clusters={name}")));
    command
}

fn ask(command: &mut Command) -> Result<String> {
    let program = command.get_program().to_string_lossy().into_owned();
    let output =
        command.output().map_err(|cause| error!(Io, "cannot run Slurm's {program}: {cause}"))?;
    let complaint = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), Io, "{program} failed: {}", complaint.trim());
    Ok(String::from_utf8_lossy(&output.stdout).into())
}
