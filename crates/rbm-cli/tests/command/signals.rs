//! Ctrl-C in work that would not end by itself.

#![cfg(unix)]

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::Command;

use crate::Folder;
use crate::checkpoints::{signal, wait_for};

impl Folder {
    fn pipe(&self, name: &str) {
        assert!(Command::new("mkfifo").arg(self.path(name)).status().unwrap().success());
    }

    /// Whether the log has a measurement, which the first update follows.
    fn has_measured(&self) -> bool {
        std::fs::read_to_string(self.path("log")).is_ok_and(|text| text.lines().count() > 1)
    }
}

#[test]
fn a_long_update_is_given_up_and_the_run_is_saved() {
    for flags in [
        "--sampler exact --hidden 20",
        "--sampler pcd --gibbs-steps 1000000 --chains 10000",
        "--sampler pt --gibbs-steps 1000000 --chains 1000",
    ] {
        let folder = Folder::new();
        let line = format!("train shifting-bar:784 {flags} --monitor weight-norm --log log -o m");
        let mut child = folder.spawn(&line);
        wait_for(&mut child, || folder.has_measured());
        signal(&child, "INT");
        assert_eq!(child.wait().unwrap().signal(), Some(2), "{flags}");
        assert_eq!(folder.updates_of("m.checkpoint"), 0, "{flags}");
    }
}

#[test]
fn a_second_ctrl_c_ends_a_process_that_cannot_save() {
    let folder = Folder::new();
    // Nobody reads this checkpoint, so saving it never ends.
    folder.pipe("stuck");
    let line = "train shifting-bar --epochs 1000000000 --log log --checkpoint stuck -o m";
    let mut child = folder.spawn(line);
    wait_for(&mut child, || folder.has_measured());
    signal(&child, "INT");
    let mut notes = BufReader::new(child.stderr.take().unwrap()).lines();
    assert!(notes.next().unwrap().unwrap().contains("Ctrl-C now ends it"));
    signal(&child, "INT");
    assert_eq!(child.wait().unwrap().signal(), Some(2));
}

#[test]
fn a_command_that_is_reading_ends_at_once() {
    let folder = Folder::new();
    folder.pipe("rows");
    folder.write("s.toml", "data = 'rows'");
    for (line, name, number) in [
        ("study s.toml -o out", "INT", 2),
        ("study s.toml -o out", "TERM", 15),
        ("train rows -o m", "INT", 2),
    ] {
        let mut child = folder.spawn(line);
        // This returns once the command has opened the other end.
        let _writer = std::fs::File::create(folder.path("rows")).unwrap();
        signal(&child, name);
        assert_eq!(child.wait().unwrap().signal(), Some(number), "{line}");
    }
}
