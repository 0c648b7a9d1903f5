use rbm::{DataOptions, EvalOptions, Options, ReportOptions, SampleOptions, TrainOptions};

use crate::Folder;

#[test]
fn every_option_of_the_library_is_a_flag() {
    for (subcommand, options) in [
        ("train", TrainOptions::list()),
        ("train", DataOptions::list()),
        ("eval", EvalOptions::list()),
        ("sample", SampleOptions::list()),
        ("report", ReportOptions::list()),
    ] {
        let help = Folder::new().ok(&format!("{subcommand} --help")).stdout;
        for option in options {
            assert!(help.contains(&format!("  --{}", option.name)), "{}", option.name);
        }
    }
}

#[test]
fn a_wrong_call_has_status_2_and_names_the_flag() {
    let folder = Folder::new();
    for (flags, message) in [
        ("--hidden many", "'hidden' must be a whole number"),
        ("--learning-rate -1", "'learning-rate' must be at least 0"),
        ("--learning-rate nan", "'learning-rate' must be finite"),
        ("--sampler gibs", "'sampler' must be one of cd, pcd"),
        ("--flip=perhaps", "'flip' must be true or false"),
        ("--updates 1 --epochs 1", "set only one"),
        ("--hiden 4", "--hidden"),
    ] {
        folder.fails(&format!("train shifter -o m {flags}"), 2, message);
    }
    folder.fails("train shifter", 2, "--output");
    folder.fails("train shifter -o -", 2, "needs a file name");
    folder.fails("train shifter:wide -o m", 2, "shifter:WIDTH");
    folder.fails("eval - -", 2, "the model or the data, not both");
    folder.fails("sample m -n 0", 2, "--count");
    folder.fails("sample m -n 1 --json", 2, "need -o");
    assert_eq!(folder.call("").status, Some(2));
    assert!(!folder.path("m").exists());
}

#[test]
fn a_switch_leaves_the_next_word_alone_and_the_last_flag_wins() {
    let folder = Folder::new();
    assert_eq!(folder.json("inspect --flip shifting-bar:9")["ones"], 72);
    assert_eq!(folder.json("inspect --flip --flip=off shifting-bar:9")["ones"], 9);
}
