//! Runs that are stopped, killed or short of room.

#![cfg(unix)]

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};
use std::thread::sleep;
use std::time::Duration;

use crate::{Call, Folder};

const RUN: &str = "train bars-and-stripes:4 --valid bars-and-stripes:4 --hidden 8 --updates 150000 \
                   --momentum 0.5 --watch on --monitor exact,reconstruction --monitor-every 500";
const ENDLESS: &str = "train rows.csv --hidden 300 --epochs 1000000000 -o m";

pub fn signal(child: &Child, name: &str) {
    let line = format!("kill -{name} {}", child.id());
    assert!(Command::new("sh").args(["-c", &line]).status().unwrap().success());
}

pub fn wait_for(child: &mut Child, mut is_ready: impl FnMut() -> bool) {
    while !is_ready() {
        assert!(child.try_wait().unwrap().is_none(), "the command ended early");
        sleep(Duration::from_millis(1));
    }
}

impl Folder {
    pub fn spawn(&self, line: &str) -> Child {
        self.command(line).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    }

    fn lines_in(&self, name: &str) -> usize {
        std::fs::read_to_string(self.path(name)).map_or(0, |text| text.lines().count())
    }

    /// The updates of a model or a checkpoint, which must be whole.
    pub fn updates_of(&self, name: impl AsRef<std::path::Path>) -> u64 {
        let model = rbm::load_model(self.0.path().join(name)).unwrap();
        model.provenance().training["updates"].parse().unwrap()
    }

    /// A folder with an earlier model `m`, and the checkpoint of a run of [`ENDLESS`].
    fn with_checkpoint(flags: &str) -> Self {
        let folder = Self::new();
        folder.write("rows.csv", "0,1,1\n1,0,1\n");
        folder.write("other.csv", "0,1,1\n1,0,0\n");
        folder.write("m", "an earlier model");
        let mut child = folder.spawn(&format!("{ENDLESS} {flags} --checkpoint-every 0"));
        wait_for(&mut child, || folder.path("m.checkpoint").exists());
        signal(&child, "TERM");
        child.wait().unwrap();
        folder
    }
}

#[test]
fn a_run_that_is_stopped_and_killed_ends_with_the_same_model_and_log() {
    let folder = Folder::new();
    let whole = folder.json(&format!("{RUN} --log whole.csv -o whole"));
    let (line, mut saved) = (format!("{RUN} --log log.csv -o m --resume"), 0);
    for (name, number) in [("INT", 2), ("KILL", 9), ("TERM", 15)] {
        let (lines, mut child) = (folder.lines_in("log.csv"), folder.spawn(&line));
        wait_for(&mut child, || folder.lines_in("log.csv") > lines + 4);
        signal(&child, name);
        let ended = child.wait_with_output().unwrap();
        assert_eq!(ended.status.signal(), Some(number));
        let before = std::mem::replace(&mut saved, folder.updates_of("m.checkpoint"));
        let said = Call::from(ended).stderr.contains(&format!("stopped after {saved} updates"));
        assert_eq!([said, saved > before], [name != "KILL"; 2]);
        assert!(!folder.path("m").exists());
    }
    let resumed = folder.json(&format!("{line} --checkpoint-every 0 --threads 1"));
    assert!(folder.read("m") == folder.read("whole"));
    assert!(folder.read("log.csv") == folder.read("whole.csv"));
    assert_eq!((&resumed["events"], &resumed["updates"]), (&whole["events"], &whole["updates"]));
    assert!(!folder.path("m.checkpoint").exists());
    folder.fails(&line, 1, "the run that made m has ended");
}

#[test]
fn a_kill_while_saving_leaves_the_last_checkpoint_and_the_earlier_model() {
    let folder = Folder::with_checkpoint("");
    let drafts = || {
        let entries = folder.0.path().read_dir().unwrap().flatten();
        let drafts = entries.filter(|it| it.file_name().to_string_lossy().starts_with(".rbm-"));
        drafts.filter(|it| it.metadata().is_ok_and(|it| it.len() > 0)).count()
    };
    let mut saved = folder.updates_of("m.checkpoint");
    for _ in 0..5 {
        let left = drafts();
        let mut child = folder.spawn("train rows.csv -o m --resume --checkpoint-every 0");
        wait_for(&mut child, || drafts() > left || folder.updates_of("m.checkpoint") > saved);
        child.kill().unwrap();
        child.wait().unwrap();
        let before = std::mem::replace(&mut saved, folder.updates_of("m.checkpoint"));
        assert!(saved >= before);
        assert_eq!(folder.read("m"), b"an earlier model");
    }
}

#[test]
fn a_full_disk_leaves_the_last_checkpoint_and_the_earlier_model() {
    let folder = Folder::with_checkpoint("");
    let checkpoint = folder.read("m.checkpoint");
    // Past this limit a write fails halfway, as it does on a full disk.
    let cramped = |line: &str| {
        let mut shell = Command::new("sh");
        shell.args(["-c", "trap '' XFSZ; ulimit -f 2; exec \"$@\" 2>notes", "sh"]);
        shell.arg(env!("CARGO_BIN_EXE_rbm")).args(line.split(' '));
        shell.current_dir(folder.0.path()).spawn().unwrap()
    };
    let notes = || std::fs::read_to_string(folder.path("notes")).unwrap_or_default();

    let mut child = cramped(&format!("{ENDLESS} --resume --checkpoint-every 0"));
    wait_for(&mut child, || notes().contains("training goes on"));
    signal(&child, "TERM");
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(notes().contains("error: cannot write m.checkpoint"), "{}", notes());

    let mut child = cramped("train rows.csv --hidden 300 --updates 1 -o m --checkpoint new");
    assert_eq!(child.wait().unwrap().code(), Some(1));
    assert!(notes().contains("error: cannot write m:"), "{}", notes());
    assert!(folder.read("m.checkpoint") == checkpoint);
    assert_eq!(folder.read("m"), b"an earlier model");
    assert_eq!(folder.0.path().read_dir().unwrap().count(), 5);
}

#[test]
fn a_checkpoint_refuses_other_data_and_other_options() {
    let folder = Folder::with_checkpoint("--valid rows.csv --log log.csv");
    let before = ["m", "m.checkpoint", "log.csv"].map(|name| (name, folder.read(name)));
    for (flags, status, message) in [
        ("other.csv --valid rows.csv", 1, "trained on other data"),
        ("rows.csv --valid rows.csv --flip", 1, "read otherwise"),
        ("rows.csv --valid other.csv", 1, "other validation rows"),
        ("rows.csv", 2, "give --valid"),
        ("rows.csv --valid rows.csv --hidden 16", 2, "has --hidden 300, not 16"),
        ("rows.csv --valid rows.csv --epochs 5", 2, "has --epochs 1000000000, not 5"),
        ("rows.csv --checkpoint other.csv", 1, "other.csv: "),
        ("rows.csv --checkpoint rows.csv", 2, "is an input too"),
        ("rows.csv --checkpoint m", 2, "m is the checkpoint too"),
        ("rows.csv --checkpoint-every soon", 2, "a number of seconds"),
    ] {
        folder.fails(&format!("train {flags} --resume --log log.csv -o m"), status, message);
    }
    assert!(before.iter().all(|(name, bytes)| folder.read(name) == *bytes));
}

#[test]
fn a_new_run_sets_an_old_checkpoint_aside_and_can_start_from_it() {
    let folder = Folder::with_checkpoint("");
    let checkpoint = folder.read("m.checkpoint");
    folder.ok("train rows.csv --from m.checkpoint --updates 1 -o next");
    assert!(folder.ok("train rows.csv --updates 1 -o m").stderr.contains("m.checkpoint.old"));
    assert!(folder.read("m.checkpoint.old") == checkpoint);
    folder.fails("train rows.csv --resume -o /dev/null", 2, "needs --checkpoint");
}

#[test]
fn a_run_goes_on_only_from_the_model_that_it_started_from() {
    let folder = Folder::with_checkpoint("");
    folder.ok("train rows.csv --hidden 300 --updates 1 -o first");
    folder.ok("train rows.csv --hidden 300 --updates 1 --seed 1 -o second");
    folder.fails("train rows.csv --from first --resume -o m", 2, "started with a new model");

    folder.write("renamed", folder.read("first"));
    let mut saved = 0;
    for from in ["--from first", "", "--from renamed"] {
        let line = format!("train rows.csv {from} --epochs 1000000000 --resume -o n");
        let mut child = folder.spawn(&format!("{line} --checkpoint-every 0"));
        let path = folder.path("n.checkpoint");
        wait_for(&mut child, || path.exists() && folder.updates_of(&path) > saved);
        signal(&child, "TERM");
        child.wait().unwrap();
        saved = folder.updates_of(&path);
        folder.fails("train rows.csv --from second --resume -o n", 2, "from another model");
    }
}

#[test]
fn a_checkpoint_that_has_changed_is_refused() {
    let folder = Folder::with_checkpoint("");
    let whole = folder.read("m.checkpoint");
    let start = 8 + u64::from_le_bytes(whole[..8].try_into().unwrap()) as usize;
    let header: serde_json::Value = serde_json::from_slice(&whole[8..start]).unwrap();
    let zeroed = |tensor: &str| {
        let [first, end] = [0, 1].map(|it| header[tensor]["data_offsets"][it].as_u64().unwrap());
        let mut bytes = whole.clone();
        bytes[start..][first as usize..end as usize].fill(0);
        bytes
    };
    let (mut reseeded, seed) = (whole.clone(), br#"\"seed\":\"0"#);
    let place = whole.windows(seed.len()).rposition(|bytes| bytes == seed).unwrap();
    reseeded[place + seed.len() - 1] = b'1';
    for bytes in [zeroed("weights"), zeroed("checkpoint.chains.hidden"), reseeded] {
        folder.write("m.checkpoint", bytes);
        folder.fails("train rows.csv --resume -o m", 1, "do not match its checksum");
        folder.fails("eval m.checkpoint", 1, "do not match its checksum");
    }
}
