//! Studies in shards, and on Slurm.

#![cfg(unix)]

use std::path::PathBuf;

use serde_json::Value;

use crate::checkpoints::{signal, wait_for};
use crate::cluster::Cluster;
use crate::{Call, Folder};

const STUDY: &str = "data = \"rows.csv\"\nvalid = 0.25\nseeds = 2\nhidden = 4\nmonitor = \"exact\"\n\
                     monitor-every = 20_000\n[grid]\nupdates = [1_000_000, 10]\n";
const ROWS: &str = "0,1,1\n1,0,1\n0,0,1\n1,1,0\n";

fn folder_with_study(name: &str) -> Folder {
    let folder = Folder::new();
    folder.write(name, STUDY);
    folder.write("rows.csv", ROWS);
    folder
}

/// The folder of the first run, which is a long one, once that has measured twice.
fn first_run(study: &std::path::Path) -> Option<PathBuf> {
    let manifest: Value =
        serde_json::from_slice(&std::fs::read(study.join("study.json")).ok()?).ok()?;
    let run = study.join("runs").join(manifest["cells"][0]["runs"][0]["id"].as_str()?);
    (std::fs::read_to_string(run.join("log.csv")).ok()?.lines().count() > 2).then_some(run)
}

#[test]
fn shards_and_a_stopped_run_give_the_table_of_one_call() {
    let folder = folder_with_study("s.toml");
    folder.ok("study s.toml -o whole");

    let mut child = folder.spawn("study s.toml -o parts --shard 1/3 --threads 1");
    wait_for(&mut child, || first_run(&folder.path("parts")).is_some());
    signal(&child, "TERM");
    assert!(!child.wait().unwrap().success());
    let checkpoint = first_run(&folder.path("parts")).unwrap().join("checkpoint");
    assert!(folder.updates_of(&checkpoint) >= 20_000);

    assert_eq!(folder.json("study s.toml -o parts --shard 3/3")["missing"], 3);
    assert_eq!(folder.json("study s.toml -o parts --shard 1/3")["missing"], 1);
    assert!(!folder.path("parts/table.csv").exists() && !checkpoint.exists());
    assert_eq!(folder.call("study s.toml -o parts --gather").status, Some(1));
    folder.ok("study s.toml -o parts --shard 2/3");
    assert_eq!(folder.read("parts/table.csv"), folder.read("whole/table.csv"));
    folder.fails("study s.toml -o parts --shard 0/3", 2, "I from 1 to N");
}

#[test]
fn slurm_gives_the_local_table_also_after_a_task_is_cancelled() {
    let Some(cluster) = Cluster::start() else { return };
    let (file, out) =
        ("it's a \"study\" $(touch ran).toml", "100%j of 'it' `touch ran`; \"$HOME\"");
    let folder = folder_with_study(file);
    let call = |flags: &str| {
        let mut command = folder.command("study");
        command.args([file, "-o", out, "--slurm", "--json"]).args(flags.split(' '));
        Call::from(cluster.join(&mut command).output().unwrap())
    };
    let submit = |flags: &str| {
        let call = call(flags);
        assert_eq!(call.status, Some(0), "{call:?}");
        serde_json::from_str::<Value>(&call.stdout).unwrap()
    };
    let counts =
        |it: Value| ["finished", "queued_tasks", "submitted_tasks"].map(|key| it[key].clone());
    let drain = || cluster.wait_until("the queue is empty", || cluster.ask("squeue -h").is_empty());

    assert!(call("-- --partition=absent").stderr.contains("invalid partition"));
    let first = submit("-- --partition=small --time=10 --hold");
    assert_eq!(counts(submit("-- --partition=small")), [0, 4, 0]);
    assert_eq!(cluster.ask(&format!("squeue -h -j {} -o %l", first["job"])), "10:00");
    cluster.ask(&format!("scontrol release {},{}", first["job"], first["gather_job"]));

    cluster.wait_until("the first run is under way", || first_run(&folder.path(out)).is_some());
    cluster.ask(&format!("scancel {}_1", first["job"]));
    drain();
    let checkpoint = first_run(&folder.path(out)).unwrap().join("checkpoint");
    assert!(folder.updates_of(checkpoint) >= 20_000);
    assert_eq!(counts(submit("-- --partition=small")), [3, 0, 1]);
    assert_eq!(submit("--wait -- --partition=small")["missing"], 0);
    drain();

    assert!(folder.command("study -o local").arg(file).output().unwrap().status.success());
    for table in ["table.csv", "summary.csv"] {
        assert_eq!(folder.read(&format!("{out}/{table}")), folder.read(&format!("local/{table}")));
    }
    assert!(folder.path(out).join("report.html").exists() && !folder.path("ran").exists());
}
