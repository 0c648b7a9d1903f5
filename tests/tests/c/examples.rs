//! The examples, built as a user would build them: against an installation, outside the checkout.

use std::fs;
use std::path::Path;
use std::process::Command;

use rbm::{Dataset, Model, Trainer, evaluate, load_model, save_data, train};
use rbm_tests::options;
use tempfile::TempDir;

use crate::tools::{Program, built_in, has, install, run, source};

/// What bindings/c/train.c must print for `bars-and-stripes:4`, and its model.
fn c_example() -> (String, Model) {
    let (data, mut printed) = (built_in("bars-and-stripes:4"), String::new());
    let settings = options("hidden=8 updates=5000 learning-rate=0.3 seed=1");
    let mut trainer = Trainer::new(&data, &settings).unwrap();
    for updates in (1000..=5000).step_by(1000) {
        (0..1000).for_each(|_| trainer.step().unwrap());
        let found = evaluate(&trainer.model().unwrap(), Some(&data), &options("method=exact"));
        let likelihood = found.unwrap().log_likelihood.unwrap();
        printed += &format!("update {updates}: log-likelihood {likelihood:.9}\n");
    }
    (printed, trainer.model().unwrap())
}

#[test]
fn the_c_example_trains_as_rust_does() {
    let (program, (expected, model)) = (Program::compile("bindings/c/train.c"), c_example());
    assert_eq!(run(program.command().args(["bars-and-stripes:4", "model"])), expected);
    assert_eq!(load_model(program.folder().join("model")).unwrap(), model);
    program.run_cleanly(&["shifting-bar:2"]);

    let failed = program.command().arg("absent.csv").output().unwrap();
    assert_eq!(failed.status.code(), Some(1));
    assert!(failed.stderr.starts_with(b"error: absent.csv"));
}

/// A folder with copies of some examples, and under `prefix` an installation that has been moved.
fn outside(examples: &[&str], prefix: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    install(&folder.path().join("first place"));
    fs::rename(folder.path().join("first place"), folder.path().join(prefix)).unwrap();
    for example in examples.iter().map(|example| source(example)) {
        fs::copy(&example, folder.path().join(example.file_name().unwrap())).unwrap();
    }
    folder
}

/// Runs a script that sees no library path but what it sets.
#[track_caller]
fn shell(folder: impl AsRef<Path>, script: &str) -> String {
    run(Command::new("sh").args(["-ec", script]).current_dir(folder).env_remove("LD_LIBRARY_PATH"))
}

#[test]
fn c_builds_through_pkg_config_with_either_library() {
    if !has("pkg-config") {
        return;
    }
    let (folder, (expected, model)) = (outside(&["bindings/c/train.c"], "prefix"), c_example());
    let version = shell(
        &folder,
        "export PKG_CONFIG_PATH=$PWD/prefix/lib/pkgconfig
         cc train.c $(pkg-config --cflags --libs rbm) -Wl,-rpath,$PWD/prefix/lib -o shared
         cc -static train.c $(pkg-config --static --cflags --libs rbm) -o static
         pkg-config --modversion rbm",
    );
    assert_eq!(version.trim(), env!("CARGO_PKG_VERSION"));
    assert!(shell(&folder, "readelf -d shared").contains("[librbm.so.1]"));
    assert_eq!(shell(&folder, "./shared bars-and-stripes:4"), expected);
    assert_eq!(shell(&folder, "rm -r prefix/lib; ./static bars-and-stripes:4"), expected);

    let flags = "--hidden 8 --updates 5000 --learning-rate 0.3 --seed 1";
    shell(&folder, &format!("prefix/bin/rbm train bars-and-stripes:4 {flags} -o model"));
    assert_eq!(load_model(folder.path().join("model")).unwrap().weights(), model.weights());
}

/// What bindings/cpp/choose_hidden.cpp must print, and the model that it must choose.
fn cpp_example(data: &Dataset, valid: &Dataset) -> (String, Model) {
    let found = [2, 4, 8, 16].map(|hidden| {
        let settings = format!("updates=3000 learning-rate=0.2 seed=1 hidden={hidden}");
        let model = train(data, &options(&settings)).unwrap();
        let found = evaluate(&model, Some(valid), &options("")).unwrap().log_likelihood.unwrap();
        (format!("{hidden:2} hidden: {found:.9} (exact)\n"), found, model)
    });
    let printed = found.iter().map(|(line, ..)| line.as_str()).collect();
    (printed, found.into_iter().max_by(|a, b| a.1.total_cmp(&b.1)).unwrap().2)
}

#[test]
fn cpp_builds_through_cmake_with_either_library() {
    if !has("cmake") {
        return;
    }
    let files =
        ["bindings/cpp/choose_hidden.cpp", "bindings/cpp/CMakeLists.txt", "bindings/c/train.c"];
    let folder = outside(&files, "a prefix");
    let all = built_in("shifter:4");
    let [data, valid] = [("train.csv", false), ("valid.csv", true)].map(|(name, is_held_out)| {
        let rows = (0..all.rows()).filter(|row| (row % 5 == 0) == is_held_out);
        let values: Vec<f32> = rows.flat_map(|row| all.row(row)).collect();
        let part = Dataset::from_values(&values, all.columns(), &options("")).unwrap();
        save_data(&part, folder.path().join(name)).unwrap();
        part
    });
    shell(
        &folder,
        r#"echo 'enable_language(C)
                 add_executable(static train.c)
                 target_link_libraries(static PRIVATE rbm::static)' >> CMakeLists.txt
           cmake -S . -B build -DCMAKE_PREFIX_PATH="$PWD/a prefix"
           cmake --build build"#,
    );
    let (expected, best) = cpp_example(&data, &valid);
    assert_eq!(shell(&folder, "build/choose_hidden train.csv valid.csv best"), expected);
    assert_eq!(load_model(folder.path().join("best")).unwrap(), best);
    assert!(
        fs::read_to_string(folder.path().join("best.html")).unwrap().contains("The best model")
    );
    assert_eq!(shell(&folder, "rm -r 'a prefix'; build/static bars-and-stripes:4"), c_example().0);
}

#[test]
fn a_wrong_call_of_the_installer_installs_nothing() {
    let folder = TempDir::new().unwrap();
    for (arguments, status, words) in [
        (&[][..], 2, "Usage"),
        (&["--prefix", "prefix"], 2, "Usage"),
        (&["prefix", "--from", "empty"], 1, "empty/librbm.so is missing"),
    ] {
        let mut command = Command::new(source("install.sh"));
        let output = command.args(arguments).current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(status));
        assert!(String::from_utf8_lossy(&output.stderr).contains(words));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
    }
}
