//! Outputs that would land on an input, on each other, or among the printed results.

#![cfg(unix)]

use std::fs::{self, File};
use std::os::unix::fs::symlink;

use crate::{Call, Folder};

const ROWS: &str = "0,1,1\n1,0,1\n0,0,1\n1,1,0\n";
const TRAIN: &str = "train rows.csv --hidden 2 --updates 5";

fn folder_with_model() -> Folder {
    let folder = Folder::new();
    folder.write("rows.csv", ROWS);
    folder.write("more.csv", ROWS);
    folder.ok(&format!("{TRAIN} -o m"));
    folder
}

#[test]
fn no_output_of_any_command_is_an_input_under_any_name() {
    let folder = folder_with_model();
    folder.ok("convert rows.csv -o rows.npz");
    let calls = [
        ("train rows.csv -o OUT", "rows.csv"),
        ("train rows.csv -o new --log OUT", "rows.csv"),
        ("train rows.npz:data -o new --log OUT", "rows.npz"),
        ("train rows.csv --from m -o new --log OUT", "m"),
        ("train rows.csv --from m -o OUT", "m"),
        ("train rows.csv --valid more.csv -o new --checkpoint OUT", "more.csv"),
        ("train rows.csv --hidden 2,2 -o OUT", "rows.csv"),
        ("sample m -n 1 --start rows.csv -o OUT", "rows.csv"),
        ("score m rows.csv -o OUT", "m"),
        ("transform m rows.csv -o OUT", "rows.csv"),
        ("complete m rows.csv -o OUT", "rows.csv"),
        ("compare rows.csv more.csv -o OUT", "more.csv"),
        ("convert m -o OUT", "m"),
        ("report m rows.csv -o OUT", "m"),
    ];
    for (number, (line, input)) in calls.into_iter().enumerate() {
        let (before, hard, soft) = (folder.read(input), format!("h{number}"), format!("s{number}"));
        fs::hard_link(folder.path(input), folder.path(&hard)).unwrap();
        symlink(input, folder.path(&soft)).unwrap();
        for name in [input, &hard, &soft] {
            folder.fails(&line.replace("OUT", name), 2, "is an input too");
        }
        assert_eq!(folder.read(input), before, "{line}");
    }
}

#[test]
fn nor_is_one_that_the_shell_redirects() {
    let folder = folder_with_model();
    let open = || File::options().read(true).append(true).open(folder.path("rows.csv")).unwrap();
    for output in [
        folder.command("train - -o new --log rows.csv").stdin(open()).output(),
        folder.command("convert rows.csv").stdout(open()).output(),
    ] {
        let call = Call::from(output.unwrap());
        assert!(call.status == Some(2) && call.stderr.contains("is an input too"), "{call:?}");
    }
    assert_eq!(folder.read("rows.csv"), ROWS.as_bytes());
}

#[test]
fn two_outputs_are_never_one_file_but_may_share_a_device() {
    let folder = folder_with_model();
    symlink("new", folder.path("dangling")).unwrap();
    symlink(".", folder.path("here")).unwrap();
    fs::hard_link(folder.path("m"), folder.path("twin")).unwrap();
    for flags in [
        "-o new --log dangling",
        "-o new --log here/new",
        "-o new --log new.checkpoint",
        "-o m --log twin",
        "-o /dev/stdout --log /dev/stdout",
    ] {
        folder.fails(&format!("{TRAIN} {flags}"), 2, "two outputs cannot be the same file");
    }
    folder.ok(&format!("{TRAIN} -o /dev/null --log /dev/null --json"));

    let plot = folder.json("report m -o page --plots plots")["plots"][0].clone();
    let plot = plot.as_str().unwrap();
    folder.fails(&format!("report m -o {plot} --plots plots"), 2, "is the plot too");
    folder.write(plot, ROWS);
    folder.fails(&format!("report m {plot} -o page --plots plots"), 2, "is an input too");
}

#[test]
fn a_file_that_train_names_itself_steps_aside_for_an_input() {
    let folder = folder_with_model();
    let model = folder.read("m");
    for name in ["new.last-good.safetensors", "new.checkpoint.old", "new.checkpoint"] {
        folder.write(name, &model);
    }
    let call = folder.ok("train rows.csv --from new.checkpoint.old --updates 1 -o new");
    assert!(call.stderr.contains("is now new.checkpoint.old-2"), "{call:?}");
    let diverging = "train rows.csv --from new.last-good.safetensors --learning-rate 1e39 -o new";
    folder.fails(diverging, 1, "saved as new.last-good-2.safetensors");
    assert!(folder.read("new.last-good.safetensors") == model);
}

#[test]
fn a_study_and_its_report_replace_none_of_their_inputs() {
    let folder = folder_with_model();
    folder.write("s.toml", "data = 'rows.csv'\nhidden = 2\nupdates = 5\n");
    folder.ok("study s.toml -o out");
    let run = folder.path("out/runs").read_dir().unwrap().next().unwrap().unwrap().path();
    let result = run.join("result.json");
    for target in ["out/study.json", "out/table.csv", result.to_str().unwrap()] {
        folder.fails(&format!("report out -o {target}"), 2, "is an input too");
    }

    fs::remove_file(result).unwrap();
    for target in [run.join("log.csv"), folder.path("out/table.csv")] {
        fs::remove_file(&target).unwrap();
        fs::hard_link(folder.path("rows.csv"), &target).unwrap();
        folder.fails("study s.toml -o out", 2, "is an input too");
        fs::remove_file(&target).unwrap();
    }
    symlink("../s.toml", folder.path("out/report.html")).unwrap();
    folder.fails("study s.toml -o out --gather", 2, "is an input too");
    assert_eq!(folder.read("rows.csv"), ROWS.as_bytes());
}

#[test]
fn standard_output_holds_a_file_that_goes_there_and_nothing_else() {
    let folder = folder_with_model();
    for line in [
        &format!("{TRAIN} -o"),
        &format!("{TRAIN} -o other --log"),
        "train rows.csv --hidden 2,2 --updates 5 -o",
        "sample m -n 3 -o",
        "score m rows.csv -o",
        "transform m rows.csv -o",
        "complete m rows.csv -o",
        "convert rows.csv -o",
        "convert m --format npz -o",
        "compare rows.csv more.csv -o",
        "report m -o",
    ] {
        folder.ok(&format!("{line} file"));
        let mut command = folder.command(&format!("{line} /dev/stdout"));
        let piped = command.output().unwrap();
        assert!(piped.stdout == folder.read("file") && !piped.stderr.is_empty(), "{line}");
        command.stdout(File::create(folder.path("redirected")).unwrap()).output().unwrap();
        assert!(folder.read("redirected") == folder.read("file"), "{line}");
    }
    folder.fails(&format!("{TRAIN} -o /dev/stdout --json"), 2, "--json takes standard output");
}
