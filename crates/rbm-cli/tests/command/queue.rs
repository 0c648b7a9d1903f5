//! Submitting a study again, and with whatever options and environment a user has.

#![cfg(unix)]

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;

use serde_json::Value;

use crate::cluster::Cluster;
use crate::{Call, Folder};

const STUDY: &str = "data = 'rows.csv'\nseeds = 2\nhidden = 2\nupdates = 10\n";
const HELD: &str = "-- --partition=small --hold";

/// A study beside a cluster of its own. Scripts in its `bin` come before Slurm's commands.
struct Site {
    cluster: Cluster,
    folder: Folder,
}

impl Site {
    fn new() -> Option<Self> {
        let (cluster, folder) = (Cluster::start()?, Folder::new());
        folder.write("s.toml", STUDY);
        folder.write("rows.csv", "0,1,1\n1,0,1\n0,0,1\n");
        fs::create_dir(folder.path("bin")).unwrap();
        Some(Self { cluster, folder })
    }

    fn command(&self, flags: &str) -> Command {
        let mut command = self.folder.command(&format!("study s.toml --slurm --json {flags}"));
        let path =
            format!("{}:{}", self.folder.path("bin").display(), std::env::var("PATH").unwrap());
        self.cluster.join(command.env("PATH", path));
        command
    }

    fn call(&self, flags: &str) -> Call {
        self.command(flags).output().unwrap().into()
    }

    #[track_caller]
    fn submit(&self, flags: &str) -> Value {
        json_of(self.call(flags))
    }

    /// Puts a script in front of one of Slurm's commands, which it knows as `real`.
    fn wrap(&self, name: &str, script: &str) {
        let path = self.folder.path("bin").join(name);
        let real = format!("real() {{ PATH=${{PATH#*:}} {name} \"$@\"; }}");
        // A file that this process had open could still be busy in another test's forked child.
        self.folder.write("script", format!("#!/bin/sh\n{real}\n{script}\n"));
        assert!(
            Command::new("cp")
                .arg(self.folder.path("script"))
                .arg(&path)
                .status()
                .unwrap()
                .success()
        );
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    fn queued(&self) -> usize {
        self.cluster.ask("squeue -h -r -t PD,R").lines().count()
    }

    fn drain(&self) {
        self.cluster.wait_until("the queue is empty", || self.cluster.ask("squeue -h").is_empty());
    }

    fn release(&self, submission: &Value) {
        self.cluster
            .ask(&format!("scontrol release {},{}", submission["job"], submission["gather_job"]));
    }

    /// The logs of all tasks that have run in a study's folder.
    fn task_logs(&self, study: &str) -> Vec<String> {
        let places = self.folder.path(study).join("slurm").read_dir().unwrap().flatten();
        let files = places.flat_map(|place| place.path().read_dir().unwrap().flatten());
        let logs = files.filter(|file| file.file_name().to_string_lossy().starts_with("task-"));
        logs.map(|file| fs::read_to_string(file.path()).unwrap()).collect()
    }
}

#[track_caller]
fn json_of(call: Call) -> Value {
    assert_eq!(call.status, Some(0), "{call:?}");
    serde_json::from_str(&call.stdout).unwrap()
}

fn counts(submission: &Value) -> [u64; 2] {
    ["queued_tasks", "submitted_tasks"].map(|key| submission[key].as_u64().unwrap())
}

#[test]
fn each_run_is_queued_once_and_every_result_is_kept() {
    let Some(site) = Site::new() else { return };
    let first = site.submit(&format!("-o a {HELD}"));
    symlink("a", site.folder.path("link")).unwrap();
    for flags in ["-o a/", "-o link", "-o bin/../a --tasks 1", "-o a --set title=Other"] {
        assert_eq!(counts(&site.submit(&format!("{flags} {HELD}"))), [2, 0], "{flags}");
    }
    for (name, value) in [("PARTITION", "none"), ("STATES", "R"), ("USERS", "nobody")] {
        let output =
            site.command(&format!("-o a {HELD}")).env(format!("SQUEUE_{name}"), value).output();
        assert_eq!(counts(&json_of(output.unwrap().into())), [2, 0], "{name}");
    }
    let other = site.call(&format!("-o a --set hidden=3 {HELD}"));
    assert!(other.stderr.contains("Slurm still has 2 runs of other settings"), "{other:?}");

    let more = site.submit(&format!("-o link --set seeds=5 --tasks 2 {HELD}"));
    assert_eq!((counts(&more), site.queued()), ([2, 2], 6));
    // The first tasks run last, and know nothing of the further seeds.
    site.release(&more);
    site.cluster.wait_until("the new tasks have ended", || site.queued() == 4);
    assert_eq!(site.folder.path("a/runs").read_dir().unwrap().count(), 3);
    site.release(&first);
    site.drain();
    site.folder.ok("study s.toml -o local --set seeds=5");
    for file in ["table.csv", "study.json"] {
        assert_eq!(
            site.folder.read(&format!("a/{file}")),
            site.folder.read(&format!("local/{file}"))
        );
    }

    // Finished jobs are no queued ones, whatever the environment asks to see.
    let run = site.folder.path("a/runs").read_dir().unwrap().next().unwrap().unwrap();
    fs::remove_dir_all(run.path()).unwrap();
    let mut again = site.command(&format!("-o a --set seeds=5 {HELD}"));
    let again = json_of(again.env("SQUEUE_STATES", "all").output().unwrap().into());
    assert_eq!(counts(&again), [0, 1]);
    site.folder.write("rows.csv", "1,1,1\n0,0,0\n");
    site.release(&again);
    site.drain();
    assert!(site.task_logs("a").iter().any(|log| log.contains("has changed since")));
    assert_eq!(site.folder.read("a/study.json"), site.folder.read("local/study.json"));
}

#[test]
fn a_wait_outlasts_a_silent_controller_and_a_task_takes_its_whole_allocation() {
    let Some(site) = Site::new() else { return };
    // One call fails alone, and later more in a row than a reading of the queue tries.
    let script = "echo >>calls; case $(wc -l <calls) in 1|3|4|5|6) \
                  echo 'Socket timed out' >&2; exit 1; esac; real \"$@\"";
    site.wrap("squeue", script);
    let call = site.call("-o a --wait -- --partition=small --exclusive");
    assert!(call.stderr.contains("Socket timed out; trying again"), "{call:?}");
    assert_eq!(json_of(call)["missing"], 0);
    site.submit("-o b --wait -- --partition=small --cpus-per-task=1");
    for (study, threads) in [("a", 2), ("b", 1)] {
        let said = |log: &String| log.contains(&format!("threads of this task: {threads}"));
        assert_eq!(site.task_logs(study).iter().filter(|log| said(log)).count(), 2, "{study}");
    }
}

#[test]
fn a_submission_is_whole_or_absent_whatever_sbatch_is_told() {
    let Some(site) = Site::new() else { return };
    for (number, flags) in ["--array=1-5%1 --quiet", "-a %1 -Q"].into_iter().enumerate() {
        let mut command = site.command(&format!("-o {number} {HELD} {flags}"));
        let found = json_of(command.env("SBATCH_ARRAY_INX", "1-3").output().unwrap().into());
        let tasks = |job: &str| site.cluster.ask(&format!("squeue -h -j {} -o %K", found[job]));
        assert_eq!([tasks("job"), tasks("gather_job")], ["1-2%1", "N/A"], "{flags}");
    }
    site.cluster.ask("scancel --partition=small");

    for (flags, cause) in [
        (format!("{HELD} --array=1-5"), "--array=%N"),
        (format!("--set seeds=30 {HELD}"), "give fewer 'tasks' than the cluster's MaxArraySize"),
        (format!("{HELD} -HQ"), "sbatch gave no job id"),
    ] {
        let call = site.call(&format!("-o a {flags}"));
        assert!(call.stderr.contains(cause) && site.queued() == 0, "{call:?}");
    }
    site.wrap("sbatch", "case $* in *gather.sh) echo full >&2; exit 1; esac; real \"$@\"");
    let call = site.call(&format!("-o a {HELD}"));
    assert!(call.stderr.contains("sbatch failed: full") && site.queued() == 0, "{call:?}");
}

/// Real clusters know of each other only through a database, so here scripts play that part.
#[test]
fn jobs_are_looked_for_on_the_cluster_that_they_went_to() {
    let Some(site) = Site::new() else { return };
    let split = "for word; do shift; case $word in --clusters=far|-Mfar) far=1;; \
                 *) set -- \"$@\" \"$word\";; esac; done";
    site.wrap("sbatch", &format!("{split}; [ $far ] && echo \"$(real \"$@\");far\""));
    site.wrap("squeue", &format!("{split}; [ $far ] || exit 0; echo CLUSTER: far; real \"$@\""));
    for (study, flag) in [("a", "--clusters=far"), ("b", "-Mfar")] {
        assert_eq!(counts(&site.submit(&format!("-o {study} {HELD} {flag}"))), [0, 2]);
        assert_eq!(counts(&site.submit(&format!("-o {study} {HELD} {flag}"))), [2, 0]);
        assert_eq!(counts(&site.submit(&format!("-o {study} --set seeds=3 {HELD}"))), [2, 1]);
    }
}
